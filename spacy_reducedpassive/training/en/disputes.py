"""Participles after "be" that the corpora call a passive in one sentence and an adjective in the next."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from ...corpora import word_lists as lists
from ...en.labels import Chunk, Kind, Tag
from ...en.packed import Packed
from ...en.sentence import CHUNK, KIND, PAST, TAG, UNKNOWN

_MAJORITY = 0.6
_COPULAS = "am are be been being get gets got is was were 'm 're 's ’m ’re ’s".split()
_OF_DEGREE = lists.DEGREE_ADVERBS | {"as", "how", "least", "less", "more", "most"}


def open_disputes(corpora: Collection[Packed]) -> None:
    """Drop the label "adjective" from a word that is mostly a passive there, unless an adverb grades it."""
    counts: Counter[tuple[str, int]] = Counter()
    places = [_predicative_participles(corpus) for corpus in corpora]
    for corpus, words in zip(corpora, places, strict=True):
        counts.update(zip(_spellings(corpus, words), corpus.labels[words, KIND].tolist(), strict=True))
    passives = {
        form
        for (form, kind), count in counts.items()
        if kind == Kind.PASSIVE and count >= _MAJORITY * (count + counts[form, Kind.NO_VERB])
    }
    for corpus, words in zip(corpora, places, strict=True):
        disputed = words[np.array([form in passives for form in _spellings(corpus, words)], bool)]
        corpus.labels = corpus.labels.copy()
        corpus.labels[disputed[corpus.labels[disputed, TAG] == Tag.ADJECTIVE], KIND] = UNKNOWN


def _predicative_participles(corpus: Packed) -> np.ndarray:
    def among(words: Collection[str]) -> np.ndarray:
        return np.array([form.lower() in words for form in corpus.forms], bool)[corpus.form]

    copula, labels = among(_COPULAS), corpus.labels
    adverb = (labels[:, TAG] == Tag.ADVERB) & ~among(_OF_DEGREE)
    follows = np.roll(copula | (adverb & np.roll(copula, 1)), 1)
    return np.flatnonzero(follows & (labels[:, PAST] == 1) & (labels[:, CHUNK] == Chunk.OUTSIDE))


def _spellings(corpus: Packed, words: np.ndarray) -> list[str]:
    return [corpus.forms[form].lower() for form in corpus.form[words].tolist()]
