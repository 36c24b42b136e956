"""The two views that the layers take of stretches laid end to end: step by step, and around a word."""

from functools import cached_property

import numpy as np


class Stretches:
    """Stretches of these lengths, the longest first."""

    def __init__(self, lengths: np.ndarray) -> None:
        self.lengths = lengths
        self.ends = lengths.cumsum()
        self.starts = self.ends - lengths
        self.stretch_of_word = np.arange(len(lengths)).repeat(lengths)

    @cached_property
    def reading_order(self) -> tuple[np.ndarray, np.ndarray, list[int]]:
        """The words in order of step, read forwards and read backwards, and where each step ends."""
        if len(self.lengths) == 1:
            words = np.arange(self.lengths[0])
            return words, words[::-1], list(range(1, len(words) + 1))
        running = np.arange(self.lengths[0])[:, None] < self.lengths
        step, stretch = running.nonzero()
        return self.starts[stretch] + step, self.ends[stretch] - 1 - step, running.sum(1).cumsum().tolist()

    @cached_property
    def word_order(self) -> np.ndarray:
        """For each word and direction in turn, its place in an array of (reading order, direction)."""
        places = np.empty((len(self.stretch_of_word), 2), np.intp)
        for direction, order in enumerate(self.reading_order[:2]):
            places[order, direction] = np.arange(direction, places.size, 2)
        return places.ravel()

    def outside(self, words: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """For each of `words` and each distance from it, whether that place is beyond its stretch."""
        if len(self.lengths) == 1:
            places = words[:, None] + distances
            return (places < 0) | (places >= self.lengths)
        stretch = self.stretch_of_word[words]
        first, end = self.starts[stretch] - words, self.ends[stretch] - words
        return (distances < first[:, None]) | (distances >= end[:, None])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The indices of these ranges, end to end."""
    return (starts - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())
