"""A polynomial SVM with its support vectors unpacked once. Japanese consults one for every fifth verb."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..learners import Learner
from ..learners.encoding import Encoded
from ..learners.models import Polynomial
from .ragged import spread

# In columns times support vectors. A larger model stays sparse.
_LARGEST = 1 << 24


class _DensePolynomial(Polynomial):
    # Slots, because `vars` of a model is what gets stored.
    __slots__ = ("_numbers", "_symbols")

    def __init__(self, sparse: Polynomial, numeric: int) -> None:
        super().__init__(**vars(sparse))
        columns, _ = spread(np.diff(self.starts))
        split = self.starts[numeric]
        self._numbers = np.zeros((numeric, len(self.weights)), np.float32)
        self._numbers[columns[:split], self.vectors[:split]] = self.values[:split]
        self._symbols = np.zeros((len(self.starts) - 1 - numeric, len(self.weights)), np.uint8)
        self._symbols[columns[split:] - numeric, self.vectors[split:]] = 1

    def scores(self, encoded: Encoded) -> np.ndarray:
        products = encoded.numbers @ self._numbers
        symbols = encoded.columns - len(self._numbers)
        shared = np.empty(products.shape, np.uint8)
        bounds = encoded.rows.searchsorted(np.arange(len(shared) + 1)).tolist()
        for row, (start, stop) in zip(shared, pairwise(bounds), strict=True):
            np.add.reduce(self._symbols.take(symbols[start:stop], axis=0), 0, np.uint8, row)
        products += shared
        kernel = np.multiply(products, self.gamma, dtype=float)
        kernel += 1
        cubes = kernel * kernel
        cubes *= kernel
        return cubes @ self.weights + self.bias


def quickened(learner: Learner) -> Learner:
    """The same answers, several times faster."""
    model, encoder = learner.model, learner.encoder
    if type(model) is Polynomial and encoder.size * len(model.weights) <= _LARGEST:
        return replace(learner, model=_DensePolynomial(model, encoder.numeric))
    return learner
