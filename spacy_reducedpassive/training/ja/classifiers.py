"""Fit the classifiers that read れる and choose active cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tqdm import tqdm

from ...frames import ACTIVE, PASSIVE
from ...ja.alignment import PATTERNS, Preferences
from ...ja.alternation import SAME, Alternator, aligned_cases
from ...ja.features import Asked, Row, argument_rows, reading_rows
from ...ja.knowledge import Knowledge
from ...ja.scenes import READING
from ...learners import Learner, fit
from .config import AlternationConfig
from .examples import Example
from .tuning import tune

# Features, label and weight.
Rows = list[tuple[Row, str, float]]
# The weight of an argument for which several active cases would do.
_AMBIGUOUS = 0.3
_FEWEST_OF_A_CLASS = 3


def rows_by_question(
    examples: Sequence[Example], knowledge: Knowledge, preferences: Mapping[str, Preferences]
) -> dict[str, Rows]:
    found = [(example, example.scene) for example in examples if example.scene]
    doubtful, voices, asked, answers = [], [], [], []
    alignments = aligned_cases([scene for _, scene in found], knowledge, preferences)
    for (example, scene), aligned in zip(found, alignments, strict=True):
        if scene.predicate.voice == PASSIVE and example.verb.voice in (ACTIVE, PASSIVE):
            doubtful.append(scene)
            voices.append(example.verb.voice)
        if example.verb.voice == scene.predicate.voice == scene.voice:
            for place, argument in example.attached():
                if (question := scene.question(place)) and not argument.partial:
                    best = argument.active[0]
                    asked.append(Asked(scene, place, aligned[place]))
                    weight = _AMBIGUOUS if len(argument.active) > 1 else 1.0
                    answers.append((question, SAME if best == scene.cases[place] else best, weight))
    rows: dict[str, Rows] = defaultdict(list)
    rows[READING] = [
        (row, voice, 1.0) for row, voice in zip(reading_rows(doubtful, knowledge), voices, strict=True)
    ]
    for row, (question, label, weight) in zip(argument_rows(asked, knowledge), answers, strict=True):
        rows[question].append((row, label, weight))
    return rows


def fit_question(
    rows: Rows, *, kind: str, seed: int, features: Sequence[str] = (), **settings: Any
) -> Learner | None:
    """None if the rows leave nothing to tell apart. `features` names those to use; "has *" is a family."""
    sizes = Counter(label for _, label, _ in rows)
    classes = {label for label, size in sizes.items() if size >= _FEWEST_OF_A_CLASS}
    if len(classes) < 2:
        return None
    kept, labels, weights = zip(*(row for row in rows if row[1] in classes), strict=True)

    def is_used(name: str) -> bool:
        return not features or name in features or f"{name.partition(' ')[0]} *" in features

    chosen = [{name: value for name, value in row.items() if is_used(name)} for row in kept]
    return fit(kind, chosen, labels, weights=weights, seed=seed, **settings)


def fit_alternator(
    examples: Sequence[Example], knowledge: Knowledge, config: AlternationConfig, seed: int
) -> Alternator:
    start = config.start
    preferences = {
        voice: tune(examples, knowledge, voice, start) if config.tune else start for voice in PATTERNS
    }
    rows = rows_by_question(examples, knowledge, preferences) if config.learners else {}
    learners = {
        question: fit_question(rows.get(question, []), seed=seed, **settings)
        for question, settings in tqdm(config.learners.items(), "classifiers", leave=False, disable=None)
    }
    return Alternator(preferences, {question: learner for question, learner in learners.items() if learner})
