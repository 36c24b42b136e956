"""Decide what each れる means, and the active case of each argument of a passive or causative."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..frames import CAUSATIVE_PASSIVE
from ..learners import Learner
from .alignment import NIL, Preferences
from .features import READING, Scene

# The class of an argument that keeps its case.
SAME = "same"
# A clause can have two に phrases, but only one of each of these.
_UNIQUE = ("ga", "wo")


@dataclass
class Alternator:
    """`learners` answer `features.QUESTIONS`. Where one is missing, the alignment alone decides."""

    preferences: dict[str, Preferences]
    learners: dict[str, Learner]

    def passive_chances(self, scenes: Sequence[Scene]) -> list[float]:
        if READING not in self.learners:
            return [1.0] * len(scenes)
        learner = self.learners[READING]
        chances = learner.probabilities([scene.of_reading() for scene in scenes])
        return chances[:, learner.classes.index("passive")].tolist()

    def active_cases(self, scenes: Sequence[Scene]) -> list[list[str]]:
        aligned = [scene.by_alignment(self.preferences) for scene in scenes]
        options = [[{case: 1.0} for case in cases] for cases in aligned]
        asked = defaultdict(list)
        for number, scene in enumerate(scenes):
            for place, case in enumerate(scene.cases):
                question = scene.question(place)
                if question in self.learners:
                    asked[question].append((number, place))
                elif question is None and self.learners:
                    options[number][place] = {case: 1.0}
        for question, places in asked.items():
            learner = self.learners[question]
            rows = [scenes[number].of_argument(place, aligned[number][place]) for number, place in places]
            for (number, place), chances in zip(places, learner.probabilities(rows).tolist(), strict=True):
                option = options[number][place] = defaultdict(float)
                for label, chance in zip(learner.classes, chances, strict=True):
                    option[scenes[number].cases[place] if label == SAME else label] += chance
        return [_choose(scene, option) for scene, option in zip(scenes, options, strict=True)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "preferences": {voice: vars(preferences) for voice, preferences in self.preferences.items()},
            "learners": {question: learner.to_dict() for question, learner in self.learners.items()},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Alternator":
        return cls(
            {voice: Preferences(**settings) for voice, settings in data["preferences"].items()},
            {question: Learner.from_dict(learner) for question, learner in data["learners"].items()},
        )


def _choose(scene: Scene, options: list[dict[str, float]]) -> list[str]:
    """The surest answer first. An argument whose cases are all taken keeps its own."""
    chosen: dict[int, str] = {}
    ranked = [
        (-chance, place, case) for place, option in enumerate(options) for case, chance in option.items()
    ]
    for _, place, case in sorted(ranked):
        if place not in chosen and not (case in _UNIQUE and case in chosen.values()):
            chosen[place] = case
    actives = [chosen.get(place, case) for place, case in enumerate(scene.cases)]
    if scene.clause.predicate.voice == CAUSATIVE_PASSIVE:
        # Its subject was made to act, and what looks like its agent is the causer.
        pairs = zip(scene.cases, actives, strict=True)
        return ["ga" if case == "ga" else NIL if active == "ga" else case for case, active in pairs]
    return actives
