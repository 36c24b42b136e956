"""Choosing the known words, and gathering what pretrained pipelines know of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language

from ...en.lexicon import FIRST_WORD, Lexicon, normalise
from ...en.packed import Packed
from ...errors import InputError
from ...storage import Format, write_bytes

_FORMAT = Format("English vocabulary", 1)
_MOST_AXES = 300


@dataclass
class Vocabulary:
    """`vectors` has a line for each known word, and the first pipeline's main axes come first."""

    lexicon: Lexicon
    vectors: np.ndarray

    @classmethod
    def of(cls, corpus: Packed, lemmas: dict[str, str], size: int, pipelines: Sequence[str]) -> "Vocabulary":
        counts: Counter[str] = Counter()
        for form, count in zip(corpus.forms, np.bincount(corpus.form).tolist(), strict=True):
            counts[normalise(form)] += count
        words = [word for word, count in counts.most_common(size) if count > 1]
        parts = [_main_axes(_vectors(name, words), name) for name in pipelines]
        return cls(Lexicon(words, lemmas), np.hstack([np.empty((len(words), 0), np.float32), *parts]))

    def initial_table(self, width: int, seed: int) -> np.ndarray:
        table = np.random.default_rng(seed).normal(0, 0.05, (self.lexicon.size, width)).astype(np.float32)
        if (main := self.vectors[:, :width]).size:
            table[FIRST_WORD:, : main.shape[1]] += main * (0.4 / main.std())
        return table

    def save(self, path: Path) -> None:
        write_bytes(path, _FORMAT.dumps({"lexicon": self.lexicon.to_dict(), "vectors": self.vectors}))

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        with _FORMAT.reading(path.read_bytes(), path) as data:
            return cls(Lexicon.from_dict(data["lexicon"]), data["vectors"])


def _vectors(pipeline: str, words: list[str]) -> np.ndarray:
    """Zeros for a word that the pipeline does not know."""
    try:
        nlp = spacy.load(pipeline)
    except OSError as error:
        raise InputError(f"The word vectors come from {pipeline}, which is not installed.") from error
    if not (vectors := nlp.vocab.vectors).size:
        return _piece_vectors(nlp, pipeline, words)
    lower, title = (vectors.find(keys=[case(word) for word in words]) for case in (str, str.title))
    rows = np.where(lower >= 0, lower, title)
    return np.asarray(vectors.data)[rows] * (rows >= 0)[:, None]


def _piece_vectors(nlp: Language, pipeline: str, words: list[str]) -> np.ndarray:
    """The mean of a transformer's input embeddings for each word's pieces."""
    component: Any = dict(nlp.pipeline).get("transformer")
    layers = list(component.model.walk()) if component else []
    splitter = next(filter(None, (layer.attrs.get("byte_bpe_processor") for layer in layers)), None)
    if splitter is None:
        raise InputError(f"{pipeline} has neither word vectors nor a transformer like en_core_web_trf's.")
    transformer = next(shim for layer in layers for shim in layer.shims)._model
    table = max(transformer.parameters(), key=len).detach().numpy()
    return np.array([table[splitter.encode_as_ids(" " + word)].mean(0) for word in words])


def _main_axes(vectors: np.ndarray, pipeline: str) -> np.ndarray:
    if (known := vectors.any(1)).sum() < 2:
        raise InputError(f"{pipeline} has no vectors for the corpus's words.")
    vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    vectors[known] -= vectors[known].mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :_MOST_AXES]
    # Halfway to whitening: the first axes would drown the rest.
    vectors /= np.sqrt(vectors.std(0) + 1e-9)
    return vectors / vectors.std()
