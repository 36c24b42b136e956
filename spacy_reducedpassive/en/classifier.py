"""The reduced-passive classifier: some feature groups and a learner. A config chooses both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..frames import REDUCED_PASSIVE
from ..learners import Features, Learner
from ..storage import require
from .candidates import find_candidates
from .features import FeatureBuilder
from .parser import Parse

NOT_REDUCED = "not_reduced_passive"


@dataclass
class Classifier:
    builder: FeatureBuilder
    learner: Learner
    strict_filter: bool = False

    def candidates(self, parse: Parse) -> np.ndarray:
        """Indices in `parse.verbs`."""
        return find_candidates(parse, self.strict_filter)

    def features(self, parse: Parse, candidates: np.ndarray) -> list[dict[str, Any]]:
        return self.builder(parse, candidates)

    def probabilities(self, features: Sequence[Features]) -> np.ndarray:
        """The calibrated probability that each candidate is a reduced passive."""
        return self.learner.probabilities(features)[:, self.learner.classes.index(REDUCED_PASSIVE)]

    def to_dict(self) -> dict[str, Any]:
        """Plain data. It holds the user's dictionary and knowledge base, but not the bundled ones."""
        return {
            "features": self.builder.to_dict(),
            "learner": self.learner.to_dict(),
            "strict_filter": self.strict_filter,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Classifier":
        learner = Learner.from_dict(data["learner"])
        require(REDUCED_PASSIVE in learner.classes, "a learner that knows reduced passives")
        require(isinstance(data["strict_filter"], bool), "`strict_filter` to be true or false")
        return cls(FeatureBuilder.from_dict(data["features"]), learner, data["strict_filter"])
