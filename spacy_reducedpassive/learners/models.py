"""The fitted models as arrays. Each turns encoded rows into uncalibrated scores, (rows, outputs).

`check` is for stored arrays: it makes sure that they fit each other, and so many columns and outputs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..storage import LARGEST, require, require_array
from .encoding import Encoded


@dataclass
class Linear:
    weights: np.ndarray  # (columns, outputs)
    bias: np.ndarray

    def check(self, columns: int, outputs: int) -> None:
        require_array(self.weights, "weights", "f", columns, outputs)
        require_array(self.bias, "bias", "f", outputs)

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

    def check(self, columns: int, outputs: int) -> None:
        require_array(self.starts, "starts", "i", columns + 1)
        require(
            self.starts[0] == 0 and (self.starts[:-1] <= self.starts[1:]).all(), "`starts` to rise from 0"
        )
        require_array(self.vectors, "vectors", "i", self.starts[-1])
        require_array(self.values, "values", "f", self.starts[-1])
        require_array(self.weights, "weights", "f", None, outputs)
        require_array(self.bias, "bias", "f", outputs)
        require(_are_indices(self.vectors, len(self.weights)), "weights for each support vector")
        require(isinstance(self.gamma, float) and 0 <= self.gamma < LARGEST, "a finite `gamma`")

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

    def check(self, columns: int, outputs: int) -> None:
        require_array(self.children, "children", "i", None, 2)
        nodes = len(self.children)
        require_array(self.columns, "columns", "i", nodes)
        require_array(self.thresholds, "thresholds", "f", nodes)
        require_array(self.counts, "counts", "f", nodes, outputs)
        require(_are_indices(self.columns, columns), "the tree to test known features")
        require((self.counts >= 0).all(), "no negative `counts`")
        parents = np.flatnonzero(self.children.max(axis=1) >= 0)
        below = self.children[parents]
        require(
            nodes
            and (below > parents[:, None]).all()
            and np.array_equal(np.sort(below, axis=None), np.arange(1, nodes)),
            "a tree, in which each node follows its one parent",
        )

    def scores(self, encoded: Encoded) -> np.ndarray:
        used, places = np.unique(self.columns, return_inverse=True)
        matrix = encoded.dense(used)
        nodes = np.zeros(len(matrix), np.intp)
        while len(moving := np.flatnonzero(self.children[nodes, 0] >= 0)):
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


def _are_indices(values: np.ndarray, length: int) -> bool:
    return bool(((values >= 0) & (values < length)).all())


Model = Linear | Polynomial | Tree
MODELS: dict[str, type[Model]] = {"linear": Linear, "polynomial": Polynomial, "tree": Tree}
