"""Runs of unequal length, laid end to end in one array."""

import numpy as np


def bounds_of(sizes: np.ndarray) -> np.ndarray:
    """Where each run begins, and then where the last one ends."""
    return np.concatenate([[0], sizes.cumsum(dtype=np.intp)])


def spread(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each item, the number of its run and its place in that run."""
    runs = np.arange(len(sizes)).repeat(sizes)
    return runs, np.arange(len(runs)) - bounds_of(sizes)[runs]
