"""The reduced-passive classifier: some feature groups and a learner. A config chooses both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..frames import REDUCED_PASSIVE
from ..learners import Features, Learner
from .features import FeatureBuilder
from .parser import Parse

NOT_REDUCED = "not_reduced_passive"


@dataclass
class Classifier:
    builder: FeatureBuilder
    learner: Learner

    def features(self, parse: Parse, candidates: np.ndarray) -> list[dict[str, Any]]:
        """`candidates` are indices in `parse.verbs`."""
        return self.builder(parse, candidates)

    def probabilities(self, features: Sequence[Features]) -> np.ndarray:
        """The calibrated probability that each candidate is a reduced passive."""
        return self.learner.probabilities(features)[:, self.learner.classes.index(REDUCED_PASSIVE)]

    def to_dict(self) -> dict[str, Any]:
        """Plain data. It holds the user's dictionary and knowledge base, but not the bundled ones."""
        return {"features": self.builder.to_dict(), "learner": self.learner.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Classifier":
        return cls(FeatureBuilder.from_dict(data["features"]), Learner.from_dict(data["learner"]))
