from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_reducedpassive import InputError
from spacy_reducedpassive.corpora.rp import read_rp
from spacy_reducedpassive.en.candidates import find_candidates
from spacy_reducedpassive.en.knowledge import COLUMNS, KnowledgeBase
from spacy_reducedpassive.en.labels import Kind
from spacy_reducedpassive.training.classifier import ClassifierConfig, fit_classifier, labelled_batches
from spacy_reducedpassive.training.thesis.corpora import Document
from spacy_reducedpassive.training.thesis.experiments import FOLDS, cross_validate
from spacy_reducedpassive.training.thesis.published import PUBLISHED
from spacy_reducedpassive.training.thesis.tables import Tables

CONFIGS = Path(__file__).parents[2] / "configs"
PATTERNS = ["The {0} {1}/RP by the police was old.", "The {0} {1} the car.", "She {1} the {0}."]


@pytest.fixture(scope="module")
def docs(tmp_path_factory):
    path = tmp_path_factory.mktemp("labelled") / "small.rp"
    words = product(["man", "woman", "boy", "driver"], ["stopped", "found", "followed", "watched", "moved"])
    path.write_text("\n".join(pattern.format(*pair) for pair in words for pattern in PATTERNS))
    return list(read_rp(path))


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("reduced_passive")
    return nlp


def analyser(nlp):
    return nlp.get_pipe("reduced_passive").analyser


@pytest.mark.parametrize("name", ["default", "tree", "linear-svm", "polynomial-svm"])
def test_each_config_gives_a_pipeline_that_saves_and_works(nlp, docs, tmp_path, name):
    analyser(nlp).classifier = fit_classifier(analyser(nlp).parser, docs, CONFIGS / f"classifier-{name}.cfg")
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("The girl arrested by the army was young. He arrested the girl.")
    assert [frame.voice for frame in doc._.frames] == ["reduced_passive", "active"]


def test_a_users_knowledge_and_dictionary_travel_in_the_model(nlp, docs, tmp_path):
    knowledge, dictionary = tmp_path / "verbs.bin", tmp_path / "nouns.txt"
    knowledge.write_bytes(KnowledgeBase({"stop": [7] * len(COLUMNS)}).to_bytes())
    dictionary.write_text("driver GOLF_CLUB/PHYSICAL")
    config = ClassifierConfig.from_disk(CONFIGS / "classifier-linear-svm.cfg")
    config = replace(config, knowledge=str(knowledge), dictionary=str(dictionary))
    analyser(nlp).classifier = fit_classifier(analyser(nlp).parser, docs, config)
    loaded = type(analyser(nlp)).from_bytes(analyser(nlp).to_bytes())
    [batch] = labelled_batches(loaded.parser, [nlp.make_doc("The driver stopped by the police was old.")])
    row = loaded.classifier.features(batch.parse, batch.candidates)[0]
    assert (row["M1"], row["THEM4"]) == ("GOLF_CLUB", "1-10")


def test_the_strict_filter_goes_by_the_parsers_best_guess(written_parse):
    kinds = (Kind.PASSIVE, Kind.PERFECT, Kind.PLAIN, Kind.NO_VERB, Kind.REDUCED)
    parse = written_parse("washed/P " * 5, *((i, "wash", kind, {}) for i, kind in enumerate(kinds)))
    parse.past, parse.kinds = np.ones(5), 0.6 * parse.kinds + 0.05
    assert find_candidates(parse, strict=False).tolist() == [0, 1, 2, 3, 4]
    assert find_candidates(parse, strict=True).tolist() == [2, 3, 4]


def test_a_corpus_with_no_reduced_passive_is_refused(nlp, docs):
    with pytest.raises(InputError, match="0 are marked as reduced passives"):
        fit_classifier(analyser(nlp).parser, docs[1::3], CONFIGS / "classifier-tree.cfg")


@pytest.mark.parametrize("text", ["", '[classifier]\nlearner = "tree"', "[classifier]\ngroup = 1", "junk"])
def test_a_bad_config_is_named(tmp_path, text):
    (tmp_path / "mine.cfg").write_text(text)
    with pytest.raises(InputError, match=r"mine.cfg needs a \[classifier\] section"):
        ClassifierConfig.from_disk(tmp_path / "mine.cfg")


@pytest.fixture
def documents(nlp, docs):
    return [Document(list(labelled_batches(analyser(nlp).parser, docs[i : i + 3]))) for i in range(0, 60, 3)]


def test_cross_validation_tests_each_document_once_and_never_learns_from_it(documents):
    tested = []

    class Oracle:
        def fit(self, training):
            def predict(fold):
                assert set(fold).isdisjoint(training)
                tested.append(fold)
                return np.array([label for document in fold for label in document.is_reduced])

            return predict

    score = cross_validate(Oracle(), documents)
    assert (len(tested), sum(map(len, tested)), score.tp, score.fscore) == (FOLDS, 20, 20, 1.0)


def test_the_tables_hold_every_experiment(documents, monkeypatch):
    monkeypatch.setattr("spacy_reducedpassive.training.thesis.experiments.FOLDS", 2)
    lines = Tables({"toy": documents[:16]}, {"toy": documents[16:]}, CONFIGS, sample=30).lines()
    rows = {cells[0]: cells[1:] for line in lines if (cells := line.strip("| ").split(" | "))}
    assert rows.keys() >= PUBLISHED.keys()
    assert rows["+ByPP"][1] == rows["linear SVM, full"][1] == "1.00 1.00 **1.00**"
    assert rows["only lexical"][1] == ".00 .00 **.00**"
