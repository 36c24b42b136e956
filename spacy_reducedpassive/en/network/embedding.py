"""Summed embeddings, with updates that touch only the rows that a batch used."""

import numpy as np

from ...storage import require_array

_DECAY = 0.999
# Keeps the tiny gradients of a rare word that is already right from being scaled up to full steps.
_FLOOR = 5e-5


class Embedding:
    """A table of its own rather than a thinc layer, whose dense gradient would cost more than the batch."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = table
        self._pending: list[tuple[np.ndarray, np.ndarray]] = []
        self._mean_square = np.zeros(len(table), np.float32)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        """`rows` has one line for each word."""
        total = self.table.take(rows[:, 0], axis=0)
        for column in rows.T[1:]:
            total += self.table.take(column, axis=0)
        return total

    def to_dict(self) -> dict[str, np.ndarray]:
        """A byte for each value, with a scale for each row. Saving what was loaded changes nothing."""
        scales = (np.abs(self.table).max(1, keepdims=True) / 127).clip(1e-4).astype(np.float16)
        return {"values": (self.table / scales).round().astype(np.int8), "scales": scales}

    @classmethod
    def from_dict(cls, data: dict[str, np.ndarray]) -> "Embedding":
        require_array(data["values"], "values", "i", None, None)
        require_array(data["scales"], "scales", "f", len(data["values"]), 1)
        return cls(data["values"] * data["scales"].astype(np.float32))

    def add_gradient(self, rows: np.ndarray, gradient: np.ndarray) -> None:
        self._pending.append((rows, gradient))

    def update(self, learn_rate: float) -> None:
        from scipy.sparse import csr_array

        for rows, gradient in self._pending:
            used, position = np.unique(rows.ravel(), return_inverse=True)
            uses = csr_array(
                (np.ones(rows.size, np.float32), position, np.arange(0, rows.size + 1, rows.shape[1]))
            )
            self._step(used, uses.T @ gradient, learn_rate)
        self._pending.clear()

    def _step(self, used: np.ndarray, gradient: np.ndarray, learn_rate: float) -> None:
        """RMSProp with one scale for each row."""
        mean_square = _DECAY * self._mean_square[used] + (1 - _DECAY) * (gradient * gradient).mean(1)
        self._mean_square[used] = mean_square
        self.table[used] -= gradient * (learn_rate / np.sqrt(mean_square + _FLOOR))[:, None]
