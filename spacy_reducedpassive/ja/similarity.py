"""Lin's (1998) distributional similarity of nouns, and the similarity of case slots that rests on it."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import coo_matrix

from .vectors import Vectors

# With this many contexts, a noun's own distribution and its word vector count alike.
_HALF_TRUST = 30
# Unrelated words have a cosine near this, where Lin's measure is 0.
_UNRELATED = 0.1


class NounSimilarity:
    def __init__(self, counts: Iterable[tuple[str, str, int]], vectors: Vectors) -> None:
        """`counts` are of a noun in a context, which is a verb with a voice and a case."""
        self.vectors = vectors
        self.row_of: dict[str, int] = {}
        column_of: dict[str, int] = {}
        numbered = (
            (
                self.row_of.setdefault(noun, len(self.row_of)),
                column_of.setdefault(context, len(column_of)),
                count,
            )
            for noun, context, count in counts
        )
        rows, columns, values = np.fromiter(numbered, np.dtype((np.int64, 3))).T
        matrix = coo_matrix((values.astype(float), (rows, columns)), (len(self.row_of), len(column_of)))
        matrix.sum_duplicates()
        expected = (
            np.bincount(rows, values)[matrix.row] * np.bincount(columns, values)[matrix.col] / values.sum()
        )
        matrix.data = np.log(matrix.data / expected).clip(0).astype(np.float32)
        matrix.eliminate_zeros()
        self.information = matrix.tocsr()

    def lin(self, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        """The information in the contexts that two nouns share, over that in all their contexts."""
        a, b = (self.information[[self.row_of[noun] for noun in nouns]] for nouns in (left, right))
        shared = (a @ b.sign().T + a.sign() @ b.T).toarray()
        return shared / np.maximum(np.asarray(a.sum(axis=1)) + np.asarray(b.sum(axis=1)).T, 1e-9)

    def between(self, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        """Lin's measure, giving way to the word vectors as far as the rarer noun lacks contexts."""
        pointers = self.information.indptr
        rows = [np.array([self.row_of[noun] for noun in nouns]) for nouns in (left, right)]
        contexts = np.minimum.outer(*(pointers[row + 1] - pointers[row] for row in rows))
        trust = contexts / (contexts + _HALF_TRUST)
        cosine = (self.vectors.of(left) @ self.vectors.of(right).T - _UNRELATED).clip(0) / (1 - _UNRELATED)
        blended = trust * self.lin(left, right) + (1 - trust) * cosine
        return np.where(np.equal.outer(*rows), 1, blended)

    def of_slots(self, left: Sequence[Mapping[str, int]], right: Sequence[Mapping[str, int]]) -> np.ndarray:
        """sim_s of each slot in `left` with each in `right`. A noun counts as often as it filled its slot."""
        nouns = [[noun for slot in slots for noun in slot] for slots in (left, right)]
        (a, a_places), (b, b_places) = (np.unique(side, return_inverse=True) for side in nouns)
        pairs = self.between(a.tolist(), b.tolist())[a_places][:, b_places]
        return (_asymmetric(pairs, left, right) + _asymmetric(pairs.T, right, left).T) / 2


def _asymmetric(
    pairs: np.ndarray, rows: Sequence[Mapping[str, int]], columns: Sequence[Mapping[str, int]]
) -> np.ndarray:
    """sim_a: the mean over a slot's instances of their similarity to the nearest in the other slot."""
    row_starts, column_starts = (np.cumsum([0, *map(len, slots[:-1])]) for slots in (rows, columns))
    counts = np.array([count for slot in rows for count in slot.values()], float)[:, None]
    nearest = np.maximum.reduceat(pairs, column_starts, axis=1)
    return np.add.reduceat(nearest * counts, row_starts) / np.add.reduceat(counts, row_starts)
