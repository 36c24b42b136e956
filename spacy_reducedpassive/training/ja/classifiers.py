"""Fit the classifiers that read れる and choose active cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...frames import ACTIVE, PASSIVE
from ...ja.alignment import Preferences
from ...ja.alternation import READING, SAME
from ...ja.features import question_of
from ...learners import Learner, fit
from .examples import Example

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
                question = question_of(scene.voice, scene.clause.links[place])
                if question and not argument.partial:
                    label = SAME if argument.active[0] == scene.cases[place] else argument.active[0]
                    rows[question].append((scene.of_argument(place, aligned[place]), label))
    return rows


def fit_question(
    rows: Rows, *, kind: str, seed: int, features: Sequence[str] = (), **settings: Any
) -> Learner | None:
    """`features` names those to use, all by default. None if the rows leave nothing to tell apart."""
    sizes = Counter(label for _, label in rows)
    rows = [(row, label) for row, label in rows if sizes[label] >= _FEWEST_OF_A_CLASS]
    if len({label for _, label in rows}) < 2:
        return None
    prefixes = tuple(features) or ("",)
    chosen = [{name: value for name, value in row.items() if name.startswith(prefixes)} for row, _ in rows]
    return fit(kind, chosen, [label for _, label in rows], seed=seed, **settings)
