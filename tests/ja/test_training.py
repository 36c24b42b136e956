"""The readers, and the whole workflow on a tiny corpus."""

import json
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_reducedpassive.corpora.knp import read_knp
from spacy_reducedpassive.errors import InputError
from spacy_reducedpassive.ja.analyser import JapaneseAnalyser
from spacy_reducedpassive.ja.morphemes import read_morphemes
from spacy_reducedpassive.training.ja import own_labels
from spacy_reducedpassive.training.ja.__main__ import app
from spacy_reducedpassive.training.ja.alternations import read_alternations
from spacy_reducedpassive.training.ja.tables import mcnemar

CONFIGS = Path(__file__).parents[2] / "configs"
LABELS = Path(own_labels.__file__).with_name("labels")


def knp(phrases, relations):
    """Every phrase depends on the last, whose `relations` are (type, phrase number)."""
    tags = "".join(f'<rel type="{kind}" target="x" sid="s" id="{target}"/>' for kind, target in relations)
    lines = ["# S-ID:s KNP:5.0"]
    for phrase in phrases:
        arc = f"-1D {tags}" if phrase == phrases[-1] else f"{len(phrases) - 1}D"
        lines += [
            f"* {arc.split()[0]}",
            f"+ {arc}",
            f"{phrase} {phrase} {phrase} 名詞 6 普通名詞 1 * 0 * 0 NIL",
        ]
    return "\n".join([*lines, "EOS\n"])


TREEBANK = (
    knp(["男は", "本を", "読んだ"], [("ガ", 0), ("ヲ", 1)])
    + knp(["本は", "男が", "読んだ"], [("ヲ", 0), ("ガ", 1)])
    + knp(["実は", "男が", "走った"], [("ガ", 1)])
)


def test_knp_gives_text_arcs_and_relations(tmp_path):
    (tmp_path / "a.knp").write_text(
        TREEBANK.replace('sid="s" id="1"', 'sid="other" id="1"', 1), encoding="utf-8"
    )
    sentence = next(read_knp(tmp_path / "a.knp"))
    assert sentence.text == "男は本を読んだ"
    assert [(p.start, p.end, p.parent) for p in sentence.phrases] == [(0, 2, 2), (2, 4, 2), (4, 7, -1)]
    assert sentence.phrases[2].relations == [("ガ", 0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xff\xfe", "not UTF-8"),
        (b"plain text\n", "line 1"),
        (TREEBANK.removesuffix("EOS\n").encode(), "EOS is missing"),
        (TREEBANK.replace("+ 2D", "+ 9D").encode(), "that the sentence lacks"),
    ],
    ids=["encoding", "format", "cut off", "arc"],
)
def test_bad_knp_is_named(tmp_path, content, message):
    (tmp_path / "a.knp").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_knp(tmp_path / "a.knp"))


def test_standoff_labels_find_their_sentence(tmp_path):
    text = "犬に噛まれた。"
    header = (LABELS / "raw-text.tsv").read_text(encoding="utf-8").partition("\n")[0]
    (tmp_path / "a.tsv").write_text(
        f"{header}\n{own_labels.sentence_id(text)}\t2\t4\tpassive\t1\tni\tga|ni\n"
    )
    [verb] = own_labels.read_standoff(tmp_path / "a.tsv", ["別の文。", text, text])
    assert (verb.text[verb.start : verb.end], verb.arguments[0].active) == ("噛ま", ("ga", "ni"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"end": 99}, "no verb from 2 to 99"),
        ({"voice": "middle"}, "middle"),
        ({"arguments": [{"end": 1, "surface": "ni", "active": []}]}, "active cases"),
        ({"arguments": [{"end": 1}]}, "surface"),
    ],
)
def test_bad_alternations_are_named(tmp_path, change, message):
    verb = {"start": 2, "end": 4, "voice": "passive", "arguments": []} | change
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "犬に噛まれた。", "verbs": [verb]}))
    with pytest.raises(InputError, match=f"a.jsonl.*{message}"):
        read_alternations(tmp_path / "a.jsonl")


def test_mcnemars_exact_test():
    assert mcnemar([True] * 9 + [False, True], [False] * 9 + [True, True]) == pytest.approx(22 / 1024)
    assert mcnemar([True], [True]) == 1


def test_the_workflow_builds_a_model_that_works(analyser, toy_corpus, tmp_path, monkeypatch):
    configs = [CONFIGS / f"japanese{name}.cfg" for name in ("", "-model3", "-model2")]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_reducedpassive.training.ja.vectors.CLUSTERS", (20, 5))
    Path("a.knp").write_text(TREEBANK * 5, encoding="utf-8")
    Path("manifest.tsv").write_text("path\tuse\na.knp\ttrain\na.knp\tdev\n")
    Path("text.txt").write_text("\n".join(toy_corpus), encoding="utf-8")
    rows = [
        {"text": v.text, "verbs": [vars(v) | {"arguments": [vars(a) for a in v.arguments]}]}
        for v in own_labels.read_markup(LABELS / "written.txt")[::2]
    ]
    Path("labelled.jsonl").write_text("\n".join(map(json.dumps, rows)))
    vectors, donor = analyser.surface.vectors, spacy.blank("ja")
    for word in [*"男女海川池頭", "少年", "兵士", "友人", *list(vectors.row_of)[::2000]]:
        donor.vocab.set_vector(word, vectors.of([word])[0])
    donor.to_disk("vectors")

    labelled = ["surface.bin", "labelled.jsonl", LABELS, "text.txt"]
    for step in [
        ["attachment", "manifest.tsv", ".", "labelled.jsonl", "attacher.bin", "--vectors", "vectors"],
        ["count", "attacher.bin", "text.txt", "text.counts"],
        ["frames", "attacher.bin", "text.counts", "frames.bin"],
        ["links", "manifest.tsv", ".", "attacher.bin", "frames.bin", "surface.bin"],
        ["alternation", configs[0], *labelled, "default.bin"],
        ["alternation", configs[2], *labelled, "model2.bin"],
        ["tables", *configs[:2], *labelled, "tables.md"],
    ]:
        result = CliRunner().invoke(app, list(map(str, step)), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    for name in ("default.bin", "model2.bin"):
        model = JapaneseAnalyser.from_bytes(Path(name).read_bytes())
        analysis = model.analyse_words(read_morphemes(["女が男に頭を殴られた。"]), 0.5)
        # So few examples cannot tell a possessor passive from an indirect one.
        assert analysis.voices == ["passive"]
        assert analysis.actives in (["no", "ga", "wo"], ["none", "ga", "wo"])
    tables = Path("tables.md").read_text(encoding="utf-8")
    assert all(
        part in tables for part in ("Table 5", "Table 6", "Table 8", "| Model 1D | 0.", "| Model 3 | 0.")
    )
