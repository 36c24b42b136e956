"""Shrink a spaCy pipeline's word vectors to what the Japanese model needs."""

import re
from pathlib import Path

import numpy as np
import spacy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from spacy.vocab import Vocab

from ...errors import InputError
from ...ja.vectors import WIDTH, Vectors, unit_rows

WORDS = 160_000
# Fine and coarse classes of words.
CLUSTERS = (400, 48)
_JAPANESE = re.compile(r"[ぁ-ヿ一-鿿々]{1,8}")


def read_vocab(pipeline: str) -> Vocab:
    """Only the vocabulary of an installed or saved pipeline, so that its components need not load."""
    folder = Path(pipeline)
    if spacy.util.is_package(pipeline):
        folder = spacy.util.get_package_path(pipeline)
    found = sorted(folder.glob("**/vocab/vectors"))
    if not found:
        raise InputError(
            f"{pipeline} is no pipeline with word vectors. Try `pip install --no-deps ja-ginza`."
        )
    return Vocab().from_disk(found[0].parent)


def shrink(vocab: Vocab, seed: int) -> Vectors:
    """Keep the first Japanese words, since vector tables list the commonest first."""
    keys = ((vocab.strings[key], row) for key, row in vocab.vectors.key2row.items())
    kept = [(word, row + 1) for word, row in keys if _JAPANESE.fullmatch(word)][:WORDS]
    table = unit_rows(PCA(WIDTH, random_state=seed).fit_transform(unit_rows(np.asarray(vocab.vectors.data))))
    clusters = [KMeans(count, n_init=1, random_state=seed).fit_predict(table) + 1 for count in CLUSTERS]
    unknown = ((1, 0), (0, 0))
    return Vectors(
        dict(sorted(kept)),
        np.pad(np.rint(table * 127 / np.abs(table).max(axis=1, keepdims=True)), unknown).astype(np.int8),
        np.pad(np.array(clusters).T, unknown).astype(np.uint16),
    )
