"""Pretrained vectors, and the embeddings that are tied to them."""

import numpy as np
import pytest
import spacy

from spacy_reducedpassive import InputError
from spacy_reducedpassive.en.lexicon import FIRST_WORD
from spacy_reducedpassive.en.network.embedding import Embedding
from spacy_reducedpassive.en.packed import Packed
from spacy_reducedpassive.en.sentence import COLUMNS, Sentence
from spacy_reducedpassive.training.en.tied_embedding import TiedEmbedding
from spacy_reducedpassive.training.en.vocabulary import Vocabulary

WORDS = ["cat", "Cat", "dog", "dog", "paris", "Paris", "zork", "zork", "once"]
CORPUS = Packed.of([Sentence(WORDS, [" "] * len(WORDS), [[0] * COLUMNS for _ in WORDS])])


def test_a_known_word_occurs_twice_and_takes_its_vector_in_either_case(tmp_path):
    nlp = spacy.blank("en")
    for word, vector in {"cat": [1, 0.1, 0], "dog": [1, 0, 0.1], "Paris": [0, 1, 1]}.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    nlp.to_disk(tmp_path / "vectors")
    Vocabulary.of(CORPUS, {}, 10, [str(tmp_path / "vectors")]).save(tmp_path / "vocabulary")
    vocabulary = Vocabulary.load(tmp_path / "vocabulary")
    assert vocabulary.lexicon.words == ["cat", "dog", "paris", "zork"]
    cat, dog, paris, zork = vocabulary.vectors
    assert cat @ dog > 0 > cat @ paris
    assert not zork.any()


@pytest.mark.parametrize(("pipeline", "cause"), [("en_absent", "not installed"), ("blank:en", "neither")])
def test_a_pipeline_with_no_vectors_is_refused(pipeline, cause):
    with pytest.raises(InputError, match=cause):
        Vocabulary.of(CORPUS, {}, 10, [pipeline])


@pytest.mark.parametrize("seed", range(3))
def test_an_unseen_word_learns_from_one_with_its_vector_and_keeps_that_when_saved(seed):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(4, 8)).astype(np.float32)
    vectors[1] = vectors[0]
    table = random.normal(0, 0.01, (FIRST_WORD + 4, 5)).astype(np.float32)
    embedding = TiedEmbedding(table, vectors, decay=2.0)
    rows = FIRST_WORD + np.arange(4)[:, None]
    np.testing.assert_allclose(embedding(rows), table[FIRST_WORD:], atol=1e-6)
    target = np.array([1, -1, 1, -1, 1], np.float32)
    for _ in range(300):
        embedding.add_gradient(rows[:1], embedding(rows[:1]) - target)
        embedding.update(0.02)
    saved = Embedding.from_dict(embedding.to_dict())
    np.testing.assert_allclose(saved(rows), embedding(rows), atol=0.02)
    np.testing.assert_allclose(saved(rows)[1], target, atol=0.2)
