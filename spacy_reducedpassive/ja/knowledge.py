"""What the case frames say about verbs and nouns, looked up for many at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from thinc.api import NumpyOps

from .case_frames import MOST_FRAMES, CaseFrames
from .ragged import bounds_of, spread
from .vectors import Vectors

_OPS = NumpyOps()
# So that their terms stay in the processor's cache.
_SUMS_AT_ONCE = 128


class Slots(NamedTuple):
    """Cases of verbs in a voice, in all their senses. The three broadcast against each other."""

    verbs: np.ndarray
    voices: np.ndarray | int
    cases: np.ndarray


class Knowledge:
    """Verbs, voices and cases are given by their numbers in the frames."""

    def __init__(self, frames: CaseFrames, vectors: Vectors) -> None:
        self.frames = frames
        self.vectors = vectors
        self._place_of = {noun: place for place, noun in enumerate(frames.nouns)}
        self._vector_rows, self._habit_rows = self._rows(frames.nouns)

    def _rows(self, nouns: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        rows = self.vectors.rows(nouns)
        return rows, self.frames.habits.rows(nouns, self.vectors.clusters[rows, 0])

    def describe(self, nouns: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each noun's vector and habits."""
        vector_rows, habit_rows = self._rows(nouns)
        return self.vectors.table[vector_rows], self.frames.habits.table[habit_rows]

    def verb_number(self, key: str) -> int:
        """A compound that the frames lack behaves like its last part: 突き落とす like 落とす."""
        number = self.frames.number
        if key in number:
            return number[key]
        shortest = 4 if key.endswith("する") else 2
        endings = (key[start:] for start in range(len(key) - shortest + 1))
        return next((number[end] for end in endings if end in number and end[0] >= "一"), len(number))

    def typical(self, slots: Slots, *, habits: bool = False) -> np.ndarray:
        """The mean vector of the nouns that fill each slot, or their mean habits."""
        numbers = np.ravel_multi_index(slots, self.frames.totals.shape)
        distinct, places = np.unique(numbers, return_inverse=True)
        owners, frames, cases = self._senses(*np.unravel_index(distinct, self.frames.totals.shape))
        return self._means(len(distinct), owners, frames, cases, habits)[places.reshape(numbers.shape)]

    def seen(self, slots: Slots, nouns: Sequence[str]) -> np.ndarray:
        """How often each noun filled each slot in its row of `slots`."""
        verbs, voices, cases = np.broadcast_arrays(*slots)
        owners, frames, cases = self._senses(verbs.ravel(), voices.ravel(), cases.ravel())
        senses, at = self._fillers(frames, cases)
        owners, wanted = owners[senses], np.array([self._place_of.get(noun, -1) for noun in nouns])
        hits = self.frames.fillers[at] == wanted[owners // verbs.shape[1]]
        return np.bincount(owners[hits], self.frames.filler_counts[at[hits]], verbs.size).reshape(verbs.shape)

    def best_frames(
        self, verbs: np.ndarray, voices: np.ndarray, owners: np.ndarray, cases: np.ndarray, nouns: list[str]
    ) -> np.ndarray:
        """For each verb, the frame that best explains its arguments. `owners` gives each one's verb."""
        first, senses = self.frames.first_frames[verbs, voices], self.frames.senses[verbs, voices]
        none, ranks = len(self.frames.slot_totals) - 1, np.arange(MOST_FRAMES)
        frames = np.where(ranks < senses[:, None], first[:, None] + ranks, none)
        sizes = self.frames.slot_totals[frames].sum(axis=2)
        fits = np.log(sizes + 1e-30) / 2
        arguments, rank = spread((senses * (senses > 1))[owners])
        verb, case = owners[arguments], cases[arguments]
        frame = frames[verb, rank]
        centres = self._means(len(frame), np.arange(len(frame)), frame, case)
        likeness = np.einsum("aw,aw->a", centres, self.vectors.of(nouns)[arguments]).clip(0)
        shares = self.frames.slot_totals[frame, case] / np.maximum(sizes[verb, rank], 1)
        np.add.at(fits, (verb, rank), np.log(0.001 + np.sqrt(shares) * (0.05 + likeness) ** 3))
        return frames[np.arange(len(verbs)), fits.argmax(axis=1)]

    def _senses(self, verbs: np.ndarray, voices: np.ndarray, cases: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each frame of each slot: the slot's place, the frame, and the case."""
        owners, ranks = spread(self.frames.senses[verbs, voices])
        return owners, self.frames.first_frames[verbs, voices][owners] + ranks, cases[owners]

    def _fillers(self, frames: np.ndarray, cases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each filler of these cases of these frames: which it fills, and its place in the arrays."""
        owners, ranks = spread(self.frames.slot_sizes[frames, cases])
        return owners, self.frames.first_fillers[frames, cases][owners] + ranks

    def _means(
        self, size: int, owners: np.ndarray, frames: np.ndarray, cases: np.ndarray, habits: bool = False
    ) -> np.ndarray:
        """The mean vector or habits of the fillers of these cases of these frames, pooled by `owners`."""
        senses, at = self._fillers(frames, cases)
        owners, nouns = owners[senses], self.frames.fillers[at]
        # Square roots, so that one idiom does not speak for a whole slot.
        weights = np.sqrt(self.frames.filler_counts[at], dtype=np.float32)
        weights /= np.bincount(owners, weights)[owners]
        sizes = np.bincount(owners, minlength=size)
        if habits:
            return _weighted_sums(self.frames.habits.table, self._habit_rows[nouns], weights, sizes)
        return _weighted_sums(self.vectors.table, self._vector_rows[nouns], weights, sizes)


def _weighted_sums(table: np.ndarray, rows: np.ndarray, weights: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One sum for each run of `sizes`. thinc's is faster than numpy's `reduceat`, and allows empty runs."""
    sums, bounds = np.zeros((len(sizes), table.shape[1]), np.float32), bounds_of(sizes)
    for first in range(0, len(sizes), _SUMS_AT_ONCE):
        last = min(first + _SUMS_AT_ONCE, len(sizes))
        if (start := bounds[first]) < (stop := bounds[last]):
            terms = table.take(rows[start:stop], axis=0)
            terms *= weights[start:stop, None]
            sums[first:last] = _OPS.reduce_sum(terms, sizes[first:last].astype(np.int32))
    return sums
