"""A fitted classifier: named features in, calibrated probabilities out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..storage import require, require_array, require_names
from .encoding import Encoder, Features
from .models import MODELS, Model, Tree

# Bounds the memory that the polynomial kernel takes.
_ROWS_AT_ONCE = 256


@dataclass
class Learner:
    """The probabilities are the softmax of the model's scores times `scale` plus `shift`."""

    classes: list[str]
    encoder: Encoder
    model: Model
    scale: np.ndarray  # (the model's outputs, classes)
    shift: np.ndarray

    def scores(self, rows: Sequence[Features]) -> np.ndarray:
        """Uncalibrated: scikit-learn's decision function, or the log of a leaf's class frequencies."""
        if len(rows) <= _ROWS_AT_ONCE:
            return self.model.scores(self.encoder.encode(rows))
        starts = range(0, len(rows), _ROWS_AT_ONCE)
        return np.concatenate([self.scores(rows[start : start + _ROWS_AT_ONCE]) for start in starts])

    def probabilities(self, rows: Sequence[Features]) -> np.ndarray:
        """(rows, classes)"""
        return self._calibrated(self.scores(rows))

    def _calibrated(self, scores: np.ndarray) -> np.ndarray:
        logits = scores @ self.scale + self.shift
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def rules(self) -> list[str]:
        """A decision tree's leaves as rules, the most used first."""
        tree = self.model
        if not isinstance(tree, Tree):
            raise InputError("Only a decision tree can be printed as rules.")
        rules = []
        for leaf, path in sorted(tree.paths(), key=lambda found: -tree.counts[found[0]].sum()):
            tests = [self.encoder.conditions(tree.columns[n], tree.thresholds[n])[side] for n, side in path]
            [probabilities] = self._calibrated(tree.scores_at(np.array([leaf])))
            rules.append(
                f"if {' and '.join(tests) or 'anything'}: {self.classes[probabilities.argmax()]} "
                f"(probability {probabilities.max():.2f}, {tree.counts[leaf].sum():.0f} examples)"
            )
        return rules

    def to_dict(self) -> dict[str, Any]:
        return {
            "classes": self.classes,
            "widths": self.encoder.widths,
            "symbols": list(self.encoder.symbols),
            "model": next(name for name, model in MODELS.items() if isinstance(self.model, model)),
            "arrays": dict(vars(self.model)),
            "scale": self.scale,
            "shift": self.shift,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Learner":
        classes, scale, shift = data["classes"], data["scale"], data["shift"]
        require_names(classes, "classes")
        require_array(scale, "scale", "f", None, len(classes))
        require_array(shift, "shift", "f", len(classes))
        require(len(classes) > 1 and len(scale), "two or more classes, and scores for them")
        encoder = Encoder.from_stored(data["widths"], data["symbols"])
        model = MODELS[data["model"]](**data["arrays"])
        model.check(encoder.size, len(scale))
        return cls(list(classes), encoder, model, scale, shift)
