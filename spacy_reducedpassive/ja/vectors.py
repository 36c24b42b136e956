"""Word vectors, shared among near synonyms and stored as bytes."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy as np

from .packing import pack_words, unpack_words


class Vectors:
    """Row 0 of `table` is zero, for unknown words. `clusters` gives each row a fine and a coarse class."""

    def __init__(self, row_of: dict[str, int], quantised: np.ndarray, clusters: np.ndarray) -> None:
        self.row_of = row_of
        self.quantised = quantised
        self.clusters = clusters
        self.table = unit_rows(quantised.astype(np.float32))

    def rows(self, words: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.row_of.get, words, repeat(0)), np.intp)

    def of(self, words: Iterable[str]) -> np.ndarray:
        return self.table[self.rows(words)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": pack_words(self.row_of),
            "rows": np.fromiter(self.row_of.values(), np.uint16),
            "table": self.quantised,
            "clusters": self.clusters,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Vectors":
        words = unpack_words(data["words"])
        return cls(dict(zip(words, data["rows"].tolist(), strict=True)), data["table"], data["clusters"])


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-9)
