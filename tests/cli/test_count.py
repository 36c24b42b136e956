import random
from pathlib import Path

import pandas as pd
import pytest

from spacy_reducedpassive import InputError
from spacy_reducedpassive.jobs import count, count_dataframe, tally
from spacy_reducedpassive.jobs.sentences import split_sentences

SENTENCES = [
    "The workers kidnapped by rebels were released today.",
    "The dog chased the cat.",
    "The letter was written by the mayor.",
]
TABLE = f"id,text,note\n007,{SENTENCES[0]} {SENTENCES[1]},a\n008,,b\n\n009,{SENTENCES[2]},c\n"


def test_rows_stay_in_place_with_their_columns(run, write):
    first, empty, blank, last = run("count", write("a.csv", TABLE)).rows()
    assert list(first)[:5] == ["id", "text", "note", "source", "row"]
    assert [first[name] for name in tally.COUNTS] == ["2", "3", "2", "1", "1", "1", "1"]
    assert [first[name] for name in tally.RATES] == ["0.6667", "0.3333", "0.3333", "0.3333", "0.5"]
    assert (first["id"], first["phrases"]) == ("007", "kidnapped by rebels | were released")
    assert (empty["note"], empty["verbs"], empty["passive_rate"], blank["row"]) == ("b", "0", "", "3")
    assert (last["id"], last["phrases"]) == ("009", "was written by the mayor")


def test_per_sentence(run, write):
    rows = run("count", write("a.csv", TABLE), "--per-sentence").rows()
    assert [(row["id"], row["sentence"], row["text"], row["passives"]) for row in rows] == [
        ("007", "1", SENTENCES[0], "2"),
        ("007", "2", SENTENCES[1], "0"),
        ("008", "", "", "0"),
        ("", "", "", "0"),
        ("009", "1", SENTENCES[2], "1"),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_parts_add_up(write, english, seed):
    parts = [*SENTENCES, "\n\n", "\n", '"', "1.", "...", "sold", "by them", "?"]
    text = " ".join(random.Random(seed).choices(parts, k=1500))
    (total,) = count(write("a.txt", text), model=english)
    sentences = list(count("a.txt", per_sentence=True, model=english))
    for name in tally.COUNTS:
        assert total[name] == sum(sentence[name] for sentence in sentences) > 0
    assert total["passives"] == total["passives_with_agent"] + total["passives_without_agent"]
    assert all(text[s["start"] : s["end"]].split() == s["text"].split() for s in sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.5 dollars in 1999.", '"Stop!" she said.', '"Why?"', "it ended."],
        ["A heading\n\n", "1. A line that\nwraps."],
        ["「来た。」と言った。", "本当？", "はい"],
    ],
)
def test_sentences(english, sentences):
    text = " ".join(sentences).replace('"Why?" it', '"Why?"\n\nit')
    found = [text[s.start : s.end] for s in split_sentences(english.make_doc(text), text, [])]
    assert found == [sentence.strip() for sentence in sentences]


def test_inputs_with_different_columns_share_one_table(run, write):
    write("a.csv", "Text,verbs\nIt was sold.,many\n")
    write("b.jsonl", '{"text": "Yes."}\n{"tags": ["x"], "text": "No."}\n')
    rows = run("count", "a.csv", "b.jsonl", write("c.txt", "")).rows()
    assert [(row["Text"], row["verbs"], row["tags"], row["source"], row["verbs_2"]) for row in rows] == [
        ("It was sold.", "many", "", "a.csv", "1"),
        ("Yes.", "", "", "b.jsonl", "0"),
        ("No.", "", '["x"]', "b.jsonl", "0"),
        ("", "", "", "c.txt", "0"),
    ]


def test_a_table_without_rows_keeps_its_columns(run, write):
    assert run("count", write("a.csv", "id,text\n")).stdout.startswith("id,text,source,row,sentences,")


def test_phrases_fit_a_cell(write, english, monkeypatch):
    monkeypatch.setattr(tally, "PHRASE_CHARACTERS", 60)
    (row,) = count(write("a.txt", f"{SENTENCES[2]} " * 10), model=english)
    assert (row["passives"], row["phrases"]) == (10, "was written by the mayor | " * 2 + "…")


def test_no_cell_becomes_a_formula(run, write):
    write("a.csv", "=name,text\n=1+1,@a\n-5.5,+ok\n -2+3,- item\n")
    run("count", "a.csv", "-o", "out.csv")
    lines = Path("out.csv").read_text("utf-8-sig").splitlines()
    assert [line.split(",")[:2] for line in lines] == [
        ["'=name", "text"],
        ["'=1+1", "'@a"],
        ["-5.5", "'+ok"],
        ["' -2+3", "'- item"],
    ]


def test_a_dataframe_keeps_its_index_and_is_left_alone(english):
    texts = [SENTENCES[0], None, float("nan"), f"{SENTENCES[1]} {SENTENCES[2]}"]
    frame = pd.DataFrame({"Body": texts, "n": [4, 3, 2, 1]}, index=["z", "a", "a", "m"])
    before = frame.copy()
    counts = count_dataframe(frame, "body", model=english)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(counts[["Body", "n"]], frame)
    assert counts["passives"].tolist() == [2, 0, 0, 1]
    assert counts["passive_rate"].isna().tolist() == [False, True, True, False]

    sentences = count_dataframe(frame, "Body", per_sentence=True, model=english)
    assert sentences.index.tolist() == ["z", "a", "a", "m", "m"]
    assert sentences.loc["m", "Body"].tolist() == SENTENCES[1:]
    assert list(count_dataframe(frame[:0], "Body", model=english)) == list(counts)
    with pytest.raises(InputError, match="'Body', 'n'"):
        count_dataframe(frame)
