"""Choosing the known words, and starting their embeddings from pretrained vectors."""

from collections import Counter

import numpy as np
from spacy.vectors import Vectors

from ...en.lexicon import FIRST_WORD, Lexicon, normalise
from ...en.packed import Packed


def build_lexicon(corpus: Packed, lemmas: dict[str, str], size: int) -> Lexicon:
    counts: Counter[str] = Counter()
    for form, count in zip(corpus.forms, np.bincount(corpus.form).tolist(), strict=True):
        counts[normalise(form)] += count
    return Lexicon([word for word, count in counts.most_common(size) if count > 1], lemmas)


def initial_table(lexicon: Lexicon, width: int, vectors: Vectors | None, seed: int) -> np.ndarray:
    table = np.random.default_rng(seed).normal(0, 0.05, (lexicon.size, width)).astype(np.float32)
    if vectors is not None:
        lower, title = (
            vectors.find(keys=[case(word) for word in lexicon.words]) for case in (str, str.title)
        )
        rows = np.where(lower >= 0, lower, title)
        known = np.flatnonzero(rows >= 0)
        found = np.asarray(vectors.data)[rows[known]]
        found = found / (np.linalg.norm(found, axis=1, keepdims=True) + 1e-6)
        found -= found.mean(0)
        _, axes = np.linalg.eigh(found.T @ found)
        reduced = found @ axes[:, -width:]
        # Halfway to whitening: the first components would drown the rest.
        reduced /= np.sqrt(reduced.std(0))
        table[FIRST_WORD + known] = reduced * (0.4 / reduced.std())
    return table
