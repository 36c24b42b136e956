"""A candidate's features under the thesis's names (3.2.2 to 3.3.3), in groups that a config switches on.

A group is a function from the candidates' `Surroundings` to one column of values for each feature.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import InputError
from ..storage import require, require_names
from .knowledge import KnowledgeBase, bundled_knowledge
from .labels import Boundary, Tag
from .noun_classes import NONE, NounClasses
from .parser import Parse
from .surroundings import ABSENT, MAIN_VERB_TAGS, VERB_TAGS, Surroundings

Columns = dict[str, Any]

_NOMINATIVES = {"i", "we", "he", "she", "they"}
_TAG_NAMES = {ABSENT: NONE} | {tag.value: tag.name for tag in Tag}
_FREQUENCIES = ("0", "1-10", "11-100", ">100")
_FIFTHS = (0, 20, 40, 60, 80, 100)
# Few verbs take two objects or a clause often, so these rates get finer bins at the low end.
_RARE_RATES = (0, 2, 10, 40, 100)
# Beyond this the network is certain, and a larger figure would only outweigh the other features.
_MOST_ODDS = 15


def lexical(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    return {"L1": verbs.lemmas}


def syntactic(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    subjects = verbs.roots(verbs.heads("subject"))
    return {
        "S1": verbs.has("subject"),
        "S2": subjects,
        "S3": [subject in _NOMINATIVES for subject in subjects],
        "S4": verbs.by_heads != ABSENT,
        "S5": verbs.roots(verbs.by_heads),
        "S6": verbs.has("object"),
        "S7": verbs.has("indirect_object"),
    }


def part_of_speech(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    before, after = (verbs.neighbour(verbs.parse.tags, distance) for distance in (-1, 1))
    return {
        "P1": np.isin(after, VERB_TAGS),
        "P2": after == Tag.PREPOSITION,
        "P3": before == Tag.NUMBER,
        "P4": [_TAG_NAMES[tag] for tag in before.tolist()],
        "P5": [_TAG_NAMES[tag] for tag in after.tolist()],
    }


def clausal(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    opens_clause = verbs.parse.boundaries == Boundary.CLAUSE
    clauses_before, clauses_after = verbs.count(opens_clause)
    heads_before, heads_after = verbs.count(_head_verbs(verbs.parse))
    return {
        "C1": clauses_before + opens_clause[verbs.verbs] + clauses_after > 0,
        "C2": heads_before + heads_after > 0,
        "C3": verbs.before_infinitive,
        "C4": verbs.before_clause,
        "C5": clauses_after == 0,
        "C6": heads_after == 0,
    }


def semantic(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    return {
        "M1": [low for low, _top in verbs.subject_classes],
        "M2": [low for low, _top in verbs.by_classes],
        "M3": [top for _low, top in verbs.subject_classes],
        "M4": [top for _low, top in verbs.by_classes],
    }


def transitivity(verbs: Surroundings, builder: "FeatureBuilder") -> Columns:
    return {"TRANS1": _binned_rates(verbs, builder.knowledge, "transitive", _FIFTHS)}


def thematic(verbs: Surroundings, builder: "FeatureBuilder") -> Columns:
    knowledge = builder.knowledge

    def plausible(role: str, classes: list[tuple[str, str]]) -> list[bool]:
        return [
            knowledge.is_plausible(root, role, top)
            for root, (_, top) in zip(verbs.lemmas, classes, strict=True)
        ]

    return {
        "THEM1": plausible("theme", verbs.subject_classes),
        "THEM2": plausible("agent", verbs.by_classes),
        "THEM3": plausible("agent", verbs.subject_classes),
        "THEM4": [
            _FREQUENCIES[bisect_left((0, 10, 100), knowledge.frequency(root))] for root in verbs.lemmas
        ],
    }


def context(verbs: Surroundings, _: "FeatureBuilder") -> Columns:
    """Not in the thesis: the log-odds of a reduced passive, as the parser's network reads the sentence."""
    return {"ODDS": verbs.parse.reduced_odds[verbs.chosen].clip(-_MOST_ODDS, _MOST_ODDS)}


def subcategorization(verbs: Surroundings, builder: "FeatureBuilder") -> Columns:
    """The two rates that the thesis proposes as future work (5.2.3)."""
    return {
        "DITRANS": _binned_rates(verbs, builder.knowledge, "ditransitive", _RARE_RATES),
        "CCOMP": _binned_rates(verbs, builder.knowledge, "clausal", _RARE_RATES),
    }


_BASIC = (lexical, syntactic, part_of_speech, clausal, semantic)
_FULL = (*_BASIC, transitivity, thematic)
GROUPS: dict[str, Callable[[Surroundings, "FeatureBuilder"], Columns]] = {
    group.__name__: group for group in (*_FULL, context, subcategorization)
}
BASIC_GROUPS, FULL_GROUPS = (tuple(group.__name__ for group in groups) for groups in (_BASIC, _FULL))


class FeatureBuilder:
    """A group that is off costs nothing: the bundled data is only read when a feature asks for it."""

    def __init__(
        self, groups: Sequence[str], nouns: NounClasses | None = None, knowledge: KnowledgeBase | None = None
    ) -> None:
        if not groups or not set(groups) <= set(GROUPS):
            raise InputError(f"`groups` must list some of {', '.join(GROUPS)}, and is {groups!r}.")
        self.groups = tuple(dict.fromkeys(groups))
        self.nouns = nouns or NounClasses()
        self.own_knowledge = knowledge

    @property
    def knowledge(self) -> KnowledgeBase:
        return self.own_knowledge or bundled_knowledge()

    def with_groups(self, groups: Sequence[str]) -> "FeatureBuilder":
        return FeatureBuilder(groups, self.nouns, self.own_knowledge)

    def __call__(self, parse: Parse, candidates: np.ndarray) -> list[dict[str, Any]]:
        """Plain values by name, for each of these indices in `parse.verbs`."""
        rows: list[dict[str, Any]] = [{} for _ in range(len(candidates))]
        verbs = Surroundings(parse, candidates, self.nouns)
        for group in self.groups if rows else ():
            for name, column in GROUPS[group](verbs, self).items():
                for row, value in zip(
                    rows, column if isinstance(column, list) else column.tolist(), strict=True
                ):
                    row[name] = value
        return rows

    def to_dict(self) -> dict[str, Any]:
        knowledge = self.own_knowledge and self.own_knowledge.to_dict()
        return {"groups": self.groups, "dictionary": self.nouns.dictionary, "knowledge": knowledge}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "FeatureBuilder":
        require_names(data["groups"], "groups")
        require(isinstance(data["dictionary"], dict), "a dictionary of nouns")
        knowledge = None if data["knowledge"] is None else KnowledgeBase.from_dict(data["knowledge"])
        return cls(data["groups"], NounClasses(data["dictionary"]), knowledge)


def _head_verbs(parse: Parse) -> np.ndarray:
    """The last verb of each verb phrase: a main verb, or an auxiliary with no verb after it."""
    kept = np.flatnonzero((parse.tags != Tag.ADVERB) | (parse.boundaries == Boundary.SENTENCE))
    goes_on = np.isin(parse.tags[kept], VERB_TAGS) & (parse.boundaries[kept] != Boundary.SENTENCE)
    heads = np.isin(parse.tags, MAIN_VERB_TAGS)
    heads[kept] |= (parse.tags[kept] == Tag.AUXILIARY) & ~np.append(goes_on[1:], False)
    return heads


def _binned_rates(verbs: Surroundings, knowledge: KnowledgeBase, use: str, edges: Sequence[int]) -> list[str]:
    names = [f"{low}-{high}%" for low, high in pairwise(edges)]
    rates = (knowledge.rate(root, use) for root in verbs.lemmas)
    return ["UNKNOWN" if rate is None else names[bisect_right(edges[1:-1], 100 * rate)] for rate in rates]
