"""Scores for the words around a given word: a dot product, plus a learned bias for each distance."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .stretches import Stretches

IMPOSSIBLE = np.float32(-1e4)


class Window:
    """The keys of the words from `before` places ahead of each centre to `after` places past it."""

    def __init__(self, keys: np.ndarray, stretches: Stretches, centres: np.ndarray, before: int, after: int):
        # Short stretches need no more than their own length.
        reach = int(stretches.lengths[0]) - 1
        self.before, self.after = min(before, reach), min(after, reach)
        self.columns = slice(before - self.before, before + self.after + 1)
        self.distances = np.arange(-self.before, self.after + 1)
        self._places = centres[:, None] + self.distances
        self._words = len(keys)
        self.keys = keys.take(self._places, axis=0, mode="clip")
        self.penalty = (stretches.outside(centres, self.distances) * IMPOSSIBLE)[:, None]

    def gradient(self, weights: list[np.ndarray], vectors: list[np.ndarray]) -> np.ndarray:
        """All keys' gradient, from `weights` (centre, query, place) and `vectors` (centre, query, unit)."""
        from scipy.sparse import csr_array

        weight, vector = np.concatenate(weights, axis=1), np.concatenate(vectors, axis=1)
        places = np.broadcast_to(self._places.clip(0, self._words - 1)[:, None], weight.shape)
        rows = np.arange(0, weight.size + 1, weight.shape[2])
        spread = csr_array((weight.ravel(), places.ravel(), rows), shape=(len(rows) - 1, self._words))
        return spread.T @ vector.reshape(-1, vector.shape[2])


def build_pointer(queries: int, before: int, after: int) -> Model:
    bias = -np.log1p(np.abs(np.arange(-before, after + 1, dtype=np.float32)))
    params: dict[str, Any] = {"b": np.tile(bias, (queries, 1))}
    return Model("pointer", _forward, params=params)


def _forward(model: Model, inputs: tuple[np.ndarray, Window], is_train: bool) -> tuple[Any, Callable]:
    queries, window = inputs
    bias: Any = model.get_param("b")
    scores = queries @ window.keys.swapaxes(1, 2)
    scores += bias[:, window.columns]
    scores += window.penalty

    def backprop(d_scores: np.ndarray) -> np.ndarray:
        """Gives the queries' gradient. That of the keys comes from `Window.gradient`."""
        d_bias = np.zeros_like(bias)
        d_bias[:, window.columns] = d_scores.sum(0)
        model.inc_grad("b", d_bias)
        return d_scores @ window.keys

    return scores, backprop


def softmax(scores: np.ndarray) -> np.ndarray:
    # The floor keeps out denormal numbers, which are very slow.
    weights = np.exp(np.maximum(scores - scores.max(-1, keepdims=True), -30))
    weights /= weights.sum(-1, keepdims=True)
    return weights
