"""Word vectors, shared among near synonyms and stored as bytes."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import numpy as np

from .packing import pack_integers, pack_words, unpack_integers, unpack_words

WIDTH = 64


class Vectors:
    """Row 0 of `table` is zero, for unknown words. `clusters` gives each row a fine and a coarse class."""

    def __init__(self, row_of: dict[str, int], quantised: np.ndarray, clusters: np.ndarray) -> None:
        self.row_of = row_of
        self.quantised = quantised
        self.clusters = clusters
        self.classes = int(clusters[:, 0].max()) + 1
        self.table = unit_rows(quantised.astype(np.float32))

    def rows(self, words: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.row_of.get, words, repeat(0)), np.intp)

    def of(self, words: Iterable[str]) -> np.ndarray:
        return self.table[self.rows(words)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": pack_words(self.row_of),
            "rows": pack_integers(np.fromiter(self.row_of.values(), np.intp)),
            "table": self.quantised.tobytes(),
            "clusters": pack_integers(self.clusters),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Vectors":
        words, table = unpack_words(data["words"]), np.frombuffer(data["table"], np.int8).reshape(-1, WIDTH)
        rows = unpack_integers(data["rows"], len(words), most=len(table) - 1)
        clusters = unpack_integers(data["clusters"], len(table), 2, most=len(table))
        return cls(dict(zip(words, rows.tolist(), strict=True)), table, clusters)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-9)
