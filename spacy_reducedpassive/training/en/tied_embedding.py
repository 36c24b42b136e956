"""Embeddings that learn from every word what to take from the pretrained vectors of a rare one."""

import numpy as np
from thinc.api import Adam

from ...en.lexicon import FIRST_WORD
from ...en.network.embedding import Embedding

_PROJECTION_RATE = 0.1
# Shrinking the whole table costs more than a batch, so it waits until it comes to this much.
_LEAST_SHRINKAGE = 0.02


class TiedEmbedding(Embedding):
    """A word's row is a projection of its vector plus a part of its own, which decays unless it is used.

    `table` holds the own parts alone. The saved table holds the sums, so users pay nothing for this.
    """

    def __init__(self, table: np.ndarray, vectors: np.ndarray, decay: float) -> None:
        ridged = vectors.T @ vectors + np.eye(vectors.shape[1], dtype=np.float32)
        self._projection = np.linalg.solve(ridged, vectors.T @ table[FIRST_WORD:])
        self._vectors = np.pad(vectors, ((FIRST_WORD, 0), (0, 0)))
        super().__init__(table - self._vectors @ self._projection)
        self._adam = Adam(use_averages=False, L2=0.0, beta2=0.99)
        self._decay, self._shrinkage = decay, 0.0

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        words, position = np.unique(rows[:, 0], return_inverse=True)
        return super().__call__(rows) + (self._vectors[words] @ self._projection)[position]

    def to_dict(self) -> dict[str, np.ndarray]:
        return Embedding(self.table + self._vectors @ self._projection).to_dict()

    def _step(self, used: np.ndarray, gradient: np.ndarray, learn_rate: float) -> None:
        super()._step(used, gradient, learn_rate)
        first = used.searchsorted(FIRST_WORD)
        self._adam.learn_rate = _PROJECTION_RATE * learn_rate
        d_projection = self._vectors[used[first:]].T @ gradient[first:]
        self._projection = self._adam((0, "projection"), self._projection, d_projection)[0]
        self._shrinkage += self._decay * learn_rate
        if self._shrinkage > _LEAST_SHRINKAGE:
            self.table *= 1 - self._shrinkage
            self._shrinkage = 0.0
