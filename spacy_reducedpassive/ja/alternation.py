"""Decide what each れる means, and the active case of each argument of a passive or causative."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..frames import ACTIVE, CAUSATIVE_PASSIVE, PASSIVE
from ..learners import Learner
from ..remap import remap
from ..storage import require
from .alignment import PATTERNS, Preferences
from .cases import CASES, NIL
from .features import WIDTHS, Asked, argument_rows, reading_rows
from .kernel import quickened
from .knowledge import Knowledge
from .scenes import QUESTIONS, READING, Scene, frames_of

# The class of an argument that keeps its case.
SAME = "same"
# A clause can have two に phrases, but only one of each of these.
_UNIQUE = ("ga", "wo")


@dataclass
class Alternator:
    """`learners` answer `scenes.QUESTIONS`. Where one is missing, the alignment alone decides."""

    preferences: dict[str, Preferences]
    learners: dict[str, Learner]

    def passive_chances(self, scenes: list[Scene], knowledge: Knowledge) -> list[float]:
        if not (scenes and READING in self.learners):
            return [1.0] * len(scenes)
        learner = self.learners[READING]
        chances = learner.probabilities(reading_rows(scenes, knowledge))
        return chances[:, learner.classes.index(PASSIVE)].tolist()

    def active_cases(self, scenes: list[Scene], knowledge: Knowledge) -> list[list[str]]:
        options: dict[Scene, list[dict[str, float]]] = {scene: [] for scene in scenes}
        asked: list[Asked] = []
        numbers = defaultdict(list)
        for scene, cases in zip(scenes, aligned_cases(scenes, knowledge, self.preferences), strict=True):
            for place, aligned in enumerate(cases):
                question = scene.question(place)
                stays = self.learners and question is None
                options[scene].append({scene.cases[place] if stays else aligned: 1.0})
                if question in self.learners:
                    numbers[question].append(len(asked))
                    asked.append(Asked(scene, place, aligned))
        rows = argument_rows(asked, knowledge)
        for question, own in numbers.items():
            learner = self.learners[question]
            answers = learner.probabilities([rows[number] for number in own]).tolist()
            for number, chances in zip(own, answers, strict=True):
                scene, place, _ = asked[number]
                option = options[scene][place] = defaultdict(float)
                for label, chance in zip(learner.classes, chances, strict=True):
                    option[scene.cases[place] if label == SAME else label] += chance
        return [_choose(scene, options[scene]) for scene in scenes]

    def to_dict(self) -> dict[str, Any]:
        return {
            "preferences": {voice: vars(preferences) for voice, preferences in self.preferences.items()},
            "learners": {question: learner.to_dict() for question, learner in self.learners.items()},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Alternator":
        preferences = {voice: Preferences(**data["preferences"][voice]) for voice in PATTERNS}
        return cls(preferences, {q: _read_learner(q, stored) for q, stored in data["learners"].items()})


def aligned_cases(
    scenes: list[Scene], knowledge: Knowledge, preferences: Mapping[str, Preferences]
) -> list[list[str]]:
    """The active cases by Model 1 or 2, or the commonest ones where the frames have no alignment."""
    found = []
    for scene, frame in zip(scenes, frames_of(scenes, knowledge), strict=True):
        if alignment := preferences[scene.voice].best(knowledge.frames.alignments(frame)):
            found.append([alignment.active_case(case) for case in scene.cases])
        else:
            found.append([active for active, _ in remap(scene.voice, tuple(scene.cases))])
    return found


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
    if scene.predicate.voice == CAUSATIVE_PASSIVE:
        # Its subject was made to act, and what looks like its agent is the causer.
        pairs = zip(scene.cases, actives, strict=True)
        return ["ga" if case == "ga" else NIL if active == "ga" else case for case, active in pairs]
    return actives


def _read_learner(question: str, stored: dict[str, Any]) -> Learner:
    learner = Learner.from_dict(stored)
    allowed = {ACTIVE, PASSIVE} if question == READING else {*CASES, NIL, SAME}
    require(question in QUESTIONS and allowed.issuperset(learner.classes), "known questions and answers")
    require(learner.encoder.widths.items() <= WIDTHS.items(), "classifiers over the features of this release")
    return quickened(learner)
