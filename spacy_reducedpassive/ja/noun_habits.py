"""How a noun behaves with any verb: as a doer, a thing, a place. It stands in where counts are thin."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..storage import require
from .packing import pack_integers, pack_words, unpack_integers, unpack_words
from .vectors import Vectors

# "doer" is the active ga of a verb that takes objects.
HABITS = (
    *("doer", "active ga", "active wo", "active ni", "active de", "active kara", "active to", "active no"),
    *("passive ga", "passive ni", "passive niyotte"),
)
DOER = HABITS.index("doer")
_FEWEST = 4
# A noun's own counts are blended with this many of its class in the word vectors.
_CLASS_WEIGHT = 8


class NounHabits:
    """`table` has a row for each class of the word vectors, and then one for each of `nouns`."""

    def __init__(self, nouns: Sequence[str], quantised: np.ndarray) -> None:
        self.classes = len(quantised) - len(nouns)
        self.row_of = {noun: row for row, noun in enumerate(nouns, self.classes)}
        self.quantised = quantised
        self.table = quantised.astype(np.float32) / 255

    @classmethod
    def learn(cls, counts: Mapping[str, Sequence[int]], vectors: Vectors) -> "NounHabits":
        """The square roots of each noun's smoothed shares of `HABITS`."""
        matrix = np.array(list(counts.values()), float).reshape(-1, len(HABITS))
        classes = vectors.clusters[vectors.rows(counts), 0]
        by_class = np.full((vectors.classes, len(HABITS)), 0.01)
        # Each noun has about one vote, so that a few frequent ones do not speak for their class.
        np.add.at(by_class, classes, matrix / (matrix.sum(axis=1, keepdims=True) + _FEWEST))
        by_class /= by_class.sum(axis=1, keepdims=True)
        kept = matrix.sum(axis=1) >= _FEWEST
        blended = matrix[kept] + _CLASS_WEIGHT * by_class[classes[kept]]
        shares = np.vstack([by_class, blended / blended.sum(axis=1, keepdims=True)])
        nouns = [noun for noun, keep in zip(counts, kept, strict=True) if keep]
        return cls(nouns, np.rint(np.sqrt(shares) * 255).astype(np.uint8))

    def rows(self, nouns: Sequence[str], classes: np.ndarray) -> np.ndarray:
        """Each noun's own row, or else that of its class."""
        return np.fromiter(map(self.row_of.get, nouns, classes.tolist()), np.intp)

    def to_dict(self) -> dict[str, Any]:
        return {"nouns": pack_words(self.row_of), "table": pack_integers(self.quantised)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "NounHabits":
        habits = cls(
            list(unpack_words(data["nouns"])), unpack_integers(data["table"], -1, len(HABITS), most=255)
        )
        require(habits.classes > 0, "habits for each noun and class")
        return habits
