import csv
import gzip
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_reducedpassive import InputError
from spacy_reducedpassive.jobs import docbin, extract, pipeline

TEXT = "The dog chased the cat.\nThe letter was written by the mayor.\n\nThe house was not sold.\n"


def test_records_point_into_the_original(run, write):
    active, passive, negated = run("extract", write("a.txt", TEXT)).records()
    assert 0.5 < passive.pop("score") <= 1
    assert passive == {
        **{"source": "a.txt", "row": None, "start": 39, "end": 46, "line": 2, "column": 16},
        **{"verb": "written", "lemma": "write", "voice": "passive", "negated": False},
        **{"agent": "the mayor", "agent_start": 50, "agent_end": 59},
        **{"theme": "The letter", "theme_start": 24, "theme_end": 34},
        **{"recipient": None, "recipient_start": None, "recipient_end": None},
    }
    assert (active["voice"], active["agent"], negated["negated"]) == ("active", "The dog", True)


def test_records_say_what_the_extensions_say(write, english):
    text = TEXT + "The workers kidnapped by rebels were released. She was given a book by her aunt."
    keys = ("start", "lemma", "voice", "agent", "theme", "recipient")
    found = [[record[key] for key in keys] for record in extract(write("a.txt", text), model=english)]
    assert len(found) == 6
    assert found == [
        [
            frame.verb.idx,
            frame.lemma,
            frame.voice,
            *(span and span.text for span in map(frame.role, keys[3:])),
        ]
        for frame in english(text)._.frames
    ]


def test_markup_hides_no_passive_and_code_is_none(run, write):
    text = (
        "# Café\n\n```\nIt was eaten.\n```\n\n> The `a.cfg` file *was*\n> [signed](x.md) by **the** mayor.\n"
    )
    (record,) = run("extract", write("a.md", text)).records()
    assert (text[record["start"] : record["end"]], record["line"], record["column"]) == ("signed", 8, 4)
    assert (record["voice"], record["agent"], record["theme"]) == ("passive", "the mayor", "The `a.cfg` file")
    assert text[record["agent_start"] : record["agent_end"]] == "the** mayor"


@pytest.mark.parametrize(
    ("options", "verbs"),
    [
        ("--voice passive,reduced-passive", "written sold"),
        ("--voice active --voice passive", "chased written sold"),
        ("--agentless", "sold"),
        ("--ignore Write,sold", "chased"),
        ("--ignore-file ignored", "sold"),
    ],
)
def test_filters(run, write, options, verbs):
    write("ignored", "chase\r\nwrite\r\n")
    assert [
        r["verb"] for r in run("extract", write("a.txt", TEXT), *options.split()).records()
    ] == verbs.split()


def test_the_least_score(run, write):
    records = run("extract", write("a.txt", TEXT + "Rebels attacked in the north")).records()
    least = sorted({record["score"] for record in records})[1]
    kept = run("extract", "a.txt", "--min-score", str(least)).records()
    assert kept == [record for record in records if record["score"] >= least]


def test_standard_input_may_be_a_packed_table(run):
    table = gzip.compress(b"id,body\n1,\n2,The house was sold.\n")
    (record,) = run("extract", "-", "--format", "csv", "--column", "Body", input=table).records()
    assert (record["source"], record["row"], record["start"]) == ("-", 2, 14)


def test_csv_output(run, write):
    run("extract", write("a.txt", TEXT), "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["agent"] for row in csv.DictReader(file)] == ["The dog", "the mayor", ""]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_docbin_output_holds_the_selected_frames(run, write, jobs):
    write("a.csv", f'text\nNothing.\n"{TEXT}"\n')
    run("extract", "a.csv", "--voice", "passive", "-o", "out.spacy", "--jobs", jobs)
    _, doc = DocBin(store_user_data=True).from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert [frame.verb.text for frame in doc._.frames] == ["written", "sold"]
    assert (doc.text, doc.user_data["source"], doc.user_data["row"]) == (TEXT, "a.csv", 2)


def test_docbin_limit(run, write, monkeypatch):
    monkeypatch.setattr(docbin, "DOCBIN_CHARACTERS", 10)
    assert "limit of 10 " in run("extract", write("a.txt", TEXT), "-o", "out.spacy", status=1).stderr
    assert not Path("out.spacy").exists()


def test_text_past_the_length_limit_of_spacy(write, english):
    text = (TEXT + "\n" * 9_000) * 115
    assert len(text) > english.max_length
    found = [text[r["start"] : r["end"]] for r in extract(write("a.txt", text), model=english)]
    assert found == ["chased", "written", "sold"] * 115


def test_the_vocabulary_stops_growing_and_answers_stay(write, monkeypatch):
    nlp = pipeline.load_pipeline()
    expected = list(extract(write("a.txt", TEXT), model=nlp))
    monkeypatch.setattr(pipeline, "LASTING_STRINGS", 0)
    before = len(nlp.vocab.strings)
    assert len(list(extract(write("b.txt", "The zorblat was painted by a quux."), model=nlp))) == 1
    assert len(nlp.vocab.strings) == before
    assert list(extract("a.txt", model=nlp)) == expected


def test_a_saved_pipeline_gets_the_component_if_it_lacks_it(run, write):
    spacy.blank("en").to_disk("host")
    assert run("extract", write("a.txt", TEXT), "--model", "host").stdout == run("extract", "a.txt").stdout
    assert "'en', not 'ja'" in run("extract", "a.txt", "--model", "host", "--lang", "ja", status=1).stderr
    with pytest.raises(InputError, match="add_pipe"):
        list(extract("a.txt", model=spacy.blank("en")))


def test_japanese_past_the_length_limit_of_sudachi(run, write):
    pytest.importorskip("sudachipy")
    text = "子供が先生に褒められた。" * 1400
    records = run("extract", write("a.txt", text), "--lang", "ja").records()
    assert len(records) == 1400
    assert {(r["voice"], text[r["agent_start"] : r["agent_end"]]) for r in records} == {("passive", "先生")}


def test_a_japanese_compound_verb_stays_whole(run, write):
    pytest.importorskip("sudachipy")
    run("extract", write("a.txt", "女が男に突き落とされた。"), "--lang", "ja", "-o", "out.spacy")
    (doc,) = DocBin(store_user_data=True).from_disk("out.spacy").get_docs(spacy.blank("xx").vocab)
    assert [frame.verb.text for frame in doc._.frames] == ["突き落とさ"]


def test_japanese_read_as_english_warns(run, write):
    assert "--lang ja" in run("extract", write("a.txt", "子供が先生に褒められた。")).stderr
