"""The fitted models as arrays. Each turns encoded rows into uncalibrated scores, (rows, outputs)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .encoding import Encoded


@dataclass
class Linear:
    weights: np.ndarray  # (columns, outputs)
    bias: np.ndarray

    def scores(self, encoded: Encoded) -> np.ndarray:
        # In double precision, so that a row's score does not depend on the size of its batch.
        scores = encoded.numbers.astype(float) @ self.weights[: encoded.numbers.shape[1]] + self.bias
        if len(encoded.rows):
            np.add.at(scores, encoded.rows, self.weights[encoded.columns].astype(float))
        return scores


@dataclass
class Polynomial:
    """The kernel (gamma x·v + 1)³. The support vectors v are sparse, stored column by column."""

    starts: np.ndarray  # where each column begins in `vectors` and `values`
    vectors: np.ndarray
    values: np.ndarray
    weights: np.ndarray  # (support vectors, pairs of classes)
    bias: np.ndarray
    gamma: float

    def scores(self, encoded: Encoded) -> np.ndarray:
        used = np.union1d(np.arange(encoded.numbers.shape[1]), encoded.columns)
        support = np.zeros((len(used), len(self.weights)), np.float32)
        starts, ends = self.starts[used].tolist(), self.starts[used + 1].tolist()
        for row, start, end in zip(support, starts, ends, strict=True):
            row[self.vectors[start:end]] = self.values[start:end]
        kernel = (encoded.dense(used) @ support).astype(float) * self.gamma + 1
        return (kernel * kernel * kernel) @ self.weights + self.bias


@dataclass
class Tree:
    """A row goes to the second of a node's `children` if its column is above the node's threshold."""

    children: np.ndarray  # (nodes, 2), negative at a leaf
    columns: np.ndarray
    thresholds: np.ndarray
    counts: np.ndarray  # (nodes, classes): the training examples that came this way

    def scores(self, encoded: Encoded) -> np.ndarray:
        used, places = np.unique(self.columns, return_inverse=True)
        matrix = encoded.dense(used)
        nodes = np.zeros(len(matrix), np.intp)
        for _ in self.children:
            moving = np.flatnonzero(self.children[nodes, 0] >= 0)
            if not len(moving):
                break
            at = nodes[moving]
            nodes[moving] = self.children[at, (matrix[moving, places[at]] > self.thresholds[at]).astype(int)]
        return self.scores_at(nodes)

    def scores_at(self, nodes: np.ndarray) -> np.ndarray:
        smoothed = self.counts[nodes] + 1.0
        return np.log(smoothed / smoothed.sum(axis=1, keepdims=True))

    def paths(self) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """Each leaf, with the (node, branch taken) pairs that lead to it."""
        waiting: list[tuple[int, list[tuple[int, int]]]] = [(0, [])]
        while waiting:
            node, path = waiting.pop()
            if self.children[node, 0] < 0:
                yield node, path
            else:
                waiting += [(self.children[node, branch], [*path, (node, branch)]) for branch in (0, 1)]


Model = Linear | Polynomial | Tree
MODELS: dict[str, type[Model]] = {"linear": Linear, "polynomial": Polynomial, "tree": Tree}
