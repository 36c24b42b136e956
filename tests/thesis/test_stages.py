import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_reducedpassive import InputError
from spacy_reducedpassive.en.explain import explain

STAGES = [f"reduced_passive_{stage}" for stage in ("candidates", "features", "classifier")]
TEXT = "The workers kidnapped by rebels were released today."


@pytest.fixture(scope="module")
def staged():
    nlp = spacy.blank("en")
    for name in STAGES:
        nlp.add_pipe(name)
    return nlp


@pytest.fixture(scope="module")
def whole():
    nlp = spacy.blank("en")
    nlp.add_pipe("reduced_passive")
    return nlp


def frames(doc):
    return [frame.to_dict() for frame in doc._.frames]


WORDS = st.sampled_from([*TEXT.split(), "She", "has", "found", "and", ",", "\n\n", " ", "ラーメン"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(WORDS, max_size=25).map(" ".join), max_size=3))
def test_the_stages_answer_as_the_whole_does(staged, whole, texts):
    assert list(map(frames, staged.pipe(texts))) == list(map(frames, whole.pipe(texts)))


def test_each_stage_shows_its_work_and_it_can_be_saved(staged):
    saved = DocBin(docs=[staged(TEXT)], store_user_data=True).to_bytes()
    [doc] = DocBin().from_bytes(saved).get_docs(staged.vocab)
    assert (doc[1]._.is_candidate, doc[2]._.is_candidate, doc[1]._.voice_features) == (False, True, None)
    assert doc[2]._.voice_features.items() >= {"L1": "kidnap", "S4": True, "M2": "HUMAN"}.items()
    assert (doc[2]._.voice, doc[2]._.agent.text) == ("reduced_passive", "rebels")


def test_later_stages_honour_another_filter(staged):
    find, describe, classify = (staged.get_pipe(name) for name in STAGES)
    doc = find(staged.make_doc(TEXT))
    doc[2]._.is_candidate, doc[0]._.is_candidate = False, True
    classify(describe(doc))
    assert (doc[2]._.voice_features, doc[0]._.voice_features["P5"]) == (None, "NOUN")
    assert "reduced_passive" not in [token._.voice for token in doc]


def test_the_classifier_honours_other_features(staged):
    doc = staged("She washed the dog.")
    assert doc[1]._.voice == "active"
    doc[1]._.is_candidate = True
    doc[1]._.voice_features = staged(TEXT)[2]._.voice_features | {"mine": [1, 2]}
    assert staged.get_pipe(STAGES[2])(doc)[1]._.voice == "reduced_passive"


def test_a_staged_pipeline_can_be_saved_and_pickled(staged, tmp_path):
    staged.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.reduced_passive_features.groups": ["lexical"]})
    assert loaded(TEXT)[2]._.voice_features == {"L1": "kidnap"}
    assert frames(loaded(TEXT)) == frames(pickle.loads(pickle.dumps(staged))(TEXT)) == frames(staged(TEXT))


def test_a_stage_out_of_place_says_so():
    with pytest.raises(InputError, match="stage of the English model"):
        spacy.blank("de").add_pipe(STAGES[0])
    with pytest.warns(UserWarning, match="Add reduced_passive_candidates first"):
        spacy.blank("en").add_pipe(STAGES[2])


def test_explain_gives_the_failed_test_or_the_features(whole):
    doc = whole(TEXT)
    assert explain(whole, doc[0]).rejected_by == ["not a main verb or participle"]
    assert explain(whole, doc[6]).rejected_by == ["passive auxiliary"]
    explanation = explain(whole, doc[2])
    assert explanation.probability == pytest.approx(doc[2]._.voice_score, abs=1e-3)
    assert explanation.features["syntactic"]["S5"] == "rebel"
