"""Fit the classifiers that read れる and choose active cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tqdm import tqdm

from ...frames import ACTIVE, PASSIVE
from ...ja.alignment import PATTERNS, Preferences
from ...ja.alternation import SAME, Alternator
from ...ja.features import READING
from ...learners import Learner, fit
from .config import AlternationConfig
from .examples import Example
from .tuning import tune

Rows = list[tuple[dict[str, Any], str]]
_FEWEST_OF_A_CLASS = 3


def rows_by_question(examples: Sequence[Example], preferences: Mapping[str, Preferences]) -> dict[str, Rows]:
    rows: dict[str, Rows] = defaultdict(list)
    for example in examples:
        verb, scene = example.verb, example.scene
        if scene is None:
            continue
        if scene.clause.predicate.voice == PASSIVE and verb.voice in (ACTIVE, PASSIVE):
            rows[READING].append((scene.of_reading(), verb.voice))
        if verb.voice == scene.clause.predicate.voice == scene.voice:
            aligned = scene.by_alignment(preferences)
            for place, argument in example.attached():
                question = scene.question(place)
                if question and not argument.partial:
                    label = SAME if argument.active[0] == scene.cases[place] else argument.active[0]
                    rows[question].append((scene.of_argument(place, aligned[place]), label))
    return rows


def fit_question(
    rows: Rows, *, kind: str, seed: int, features: Sequence[str] = (), **settings: Any
) -> Learner | None:
    """None if the rows leave nothing to tell apart. `features` names those to use; "has *" is a family."""
    sizes = Counter(label for _, label in rows)
    rows = [(row, label) for row, label in rows if sizes[label] >= _FEWEST_OF_A_CLASS]
    if len({label for _, label in rows}) < 2:
        return None
    chosen = [
        {
            k: v
            for k, v in row.items()
            if not features or k in features or f"{k.partition(' ')[0]} *" in features
        }
        for row, _ in rows
    ]
    return fit(kind, chosen, [label for _, label in rows], seed=seed, **settings)


def fit_alternator(examples: Sequence[Example], config: AlternationConfig, seed: int) -> Alternator:
    start = Preferences(alpha=config.alpha, semantic=config.semantic)
    preferences = {voice: tune(examples, voice, start) if config.tune else start for voice in PATTERNS}
    rows = rows_by_question(examples, preferences) if config.learners else {}
    learners = {
        question: fit_question(rows.get(question, []), seed=seed, **settings)
        for question, settings in tqdm(config.learners.items(), "classifiers", leave=False, disable=None)
    }
    return Alternator(preferences, {question: learner for question, learner in learners.items() if learner})
