"""The training workflows, from end to end on a tiny corpus."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli.train import train
from spacy.training import Example
from spacy.util import load_config
from typer.testing import CliRunner

from spacy_reducedpassive import InputError
from spacy_reducedpassive.training.__main__ import app
from spacy_reducedpassive.training.fetch import fetch

ROOT = Path(__file__).parents[2]
TREES = (
    "The/DT/2/det {noun}/NNS/5/nsubj {verb}/VBN/2/acl there/RB/3/advmod left/VBD/0/root",
    "The/DT/2/det {noun}/NNS/3/nsubj {verb}/VBD/0/root us/PRP/3/obj",
    "The/DT/2/det {noun}/NNS/4/nsubj:pass were/VBD/4/aux:pass {verb}/VBN/0/root",
)
NOUNS = "men girls cooks pilots clerks nurses actors guards poets twins".split()
VERBS = "hired trained helped warned called joined tested judged".split()


def conllu():
    trees = (tree.format(noun=noun, verb=verb) for noun in NOUNS for verb in VERBS for tree in TREES)
    return "".join(
        "".join(
            f"{n}\t{form}\t{form}\t_\t{tag}\t_\t{head}\t{dep}\t_\t_\n"
            for n, (form, tag, head, dep) in enumerate((word.split("/") for word in tree.split()), 1)
        )
        + "\n"
        for tree in trees
    )


@pytest.fixture
def upstream(tmp_path):
    """A manifest, with its files in the folder beside it."""
    names = [f"{corpus}/0/{corpus}{n}.conllu\ttrain" for corpus in ("EWT", "GUM", "CRAFT") for n in range(8)]
    data, lines = conllu().encode(), ["path\tuse\tsha256"]
    for name in [*names, "EWT/0/dev.conllu\tdev"]:
        path = tmp_path / "upstream/owner" / name.split("\t")[0]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        lines.append(f"owner/{name}\t{hashlib.sha256(data).hexdigest()}")
    (tmp_path / "manifest.tsv").write_text("\n".join(lines))
    return tmp_path / "manifest.tsv"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_a_model_is_built_from_scratch(upstream, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("parses").mkdir()
    for name in "ab":
        Path(f"parses/{name}.conllu").write_text(conllu())
    config = load_config(ROOT / "configs/english.cfg", interpolate=True)
    config["words"]["vectors"] = []
    mixture = {"ewt": 1, "doubtful": 0.2}
    for network in config["networks"].values():
        network["shape"] |= {"embedding": 16, "width": 12, "keys": 8, "hidden": 16}
        network["phases"] = {
            "only": {"epochs": 2, "mixture": mixture, "learn_rate": [0.03, 0], "batch_words": 150}
        }
    config.to_disk("tiny.cfg")
    run("fetch", upstream, "treebanks", "--source", "upstream")
    run("convert", upstream, "treebanks", "parses", "arrays")
    run("convert-doubts", "parses", "arrays")
    run("vocabulary", "tiny.cfg", "arrays")
    for name, out in (("quick", "quick"), ("careful", "careful"), ("quick", "again")):
        run("network", "tiny.cfg", name, "arrays", out)
    assert Path("quick").read_bytes() == Path("again").read_bytes()
    run("assemble", ROOT / "configs/classifier-default.cfg", "arrays", "pipeline", "quick", "careful")
    run("evaluate", "pipeline", upstream, "treebanks", "scores.json")
    scores = srsly.read_json("scores.json")["ewt-dev"]
    assert min(scores["reduced_passive_f"], scores["passive_f"], scores["roles_f"]) > 0.95


def test_each_round_of_doubts_gets_a_file_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("parses", "text"):
        Path(folder).mkdir()
    Path("parses/a.conllu").write_text(conllu())
    run("convert-doubts", "parses", "arrays")
    parsed, new = "The men hired there left", ["The shop closed on Monday.", "The ship moved to Cork."]
    for sentence in new:
        Path("text/a.txt").write_text(f"{parsed}\n{sentence}")
        run("pick-doubts", "text", "arrays", "doubts")
    assert {file.read_text() for file in Path("doubts").iterdir()} == set(new)
    Path("text/a.txt").write_text(parsed)
    result = CliRunner().invoke(app, ["pick-doubts", "text", "arrays", "doubts"])
    assert result.exit_code == 1
    assert "no sentence that the teacher has not parsed" in result.output


def test_fetch_refuses_a_changed_file(upstream, tmp_path):
    (tmp_path / "upstream/owner/GUM/0/GUM3.conllu").write_text("changed")
    with pytest.raises(InputError, match=r"3\.conllu does not have the SHA-256"):
        fetch(upstream, tmp_path / "treebanks", str(tmp_path / "upstream"))
    assert not (tmp_path / "treebanks/owner/GUM/0/GUM3.conllu").exists()


# The bundled model takes this verb for an active one, as anyone would who did not know the domain.
JARGON = [
    f"The {noun} shipped{{}} in {month}." for noun in NOUNS for month in ("May", "June", "July", "March")
]


def test_project_run_train_learns_and_does_not_forget(nlp, tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    (tmp_path / "assets").mkdir()
    shutil.copy(ROOT / "assets/starter.rp", tmp_path / "assets")
    (tmp_path / "assets/own.rp").write_text("\n".join(line.format("/RP") for line in JARGON * 3))
    printed = subprocess.check_output(
        [sys.executable, "-m", "spacy", "project", "run", "train"], cwd=tmp_path
    )
    assert b"reduced_passive" in printed
    adapted = spacy.load(tmp_path / "training/adapted")
    assert nlp("The pilots shipped in April.")[2]._.voice == "active"
    assert adapted("The pilots shipped in April.")[2]._.voice == "reduced_passive"
    frames = adapted("The dog chased a cat and was scolded by its owner.")._.frames
    assert [(f.voice, f.role("agent").text) for f in frames] == [
        ("active", "The dog"),
        ("passive", "its owner"),
    ]


def test_spacy_train_fine_tunes_and_scores(nlp, tmp_path):
    corpus = tmp_path / "own.rp"
    corpus.write_text("\n".join(line.format("/RP") for line in JARGON * 8))
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "training.optimizer.learn_rate": 0.002}
    train(
        ROOT / "configs/spacy-train.cfg",
        tmp_path / "out",
        overrides=overrides | {"training.eval_frequency": 6},
    )
    trained = spacy.load(tmp_path / "out/model-best")
    assert trained.meta["performance"]["reduced_passive_f"] > 0.9
    assert trained("The pilots shipped in April.")[2]._.voice == "reduced_passive"
    subprocess.check_call(
        [sys.executable, "-m", "spacy", "package", tmp_path / "out/model-best", tmp_path, "--build", "none"]
    )
    [meta] = tmp_path.glob("en_*/meta.json")
    assert any("reducedpassive" in name for name in srsly.read_json(meta)["requirements"])


def test_a_corpus_with_no_labels_is_refused(nlp):
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in ("It was sold.", "We left.")]
    with pytest.raises(InputError, match="No training example has a voice label"):
        nlp.get_pipe("reduced_passive").initialize(lambda: examples)
