"""A Doc's verbs as plain offsets. `Doc._.frames` builds Spans, which takes too long for a whole corpus."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc

from .. import records
from ..errors import InputError
from ..frames import PASSIVES, VOICES


class Verb(NamedTuple):
    start: int
    end: int
    word: str
    lemma: str
    voice: str
    score: float
    negated: bool
    roles: dict[str, tuple[int, int]]


def verbs_of(doc: Doc) -> list[Verb]:
    """For a Doc that comes straight from the pipeline."""
    verbs = []
    for at, word, (_, voice, score, lemma, negated, slots) in records.fresh_records(doc):
        # Backwards, so that the first phrase in a role wins, as it does in `Token._.agent`.
        roles = {slot[2]: (at + slot[3], at + slot[4]) for slot in reversed(slots) if slot[1] and slot[2]}
        verbs.append(Verb(at, at + len(word), word, lemma, voice, round(score, 3), negated, roles))
    return verbs


@dataclass(frozen=True)
class Selection:
    """Which verbs to keep."""

    voices: Collection[str]
    min_score: float
    agentless: bool
    ignored: Collection[str]

    @classmethod
    def of(
        cls, voices: Iterable[str], min_score: float, agentless: bool, ignore: Iterable[str]
    ) -> "Selection":
        chosen = {name.replace("-", "_").replace(" ", "_") for name in _names(voices)}
        if unknown := sorted(chosen - set(VOICES)):
            raise InputError(f"Unknown voice {unknown[0]!r}. Use one of {', '.join(VOICES)}.")
        if not 0 <= min_score <= 1:
            raise InputError(f"The least score must lie between 0 and 1, not {min_score}.")
        return cls(chosen or VOICES, min_score, agentless, _names(ignore))

    def keeps(self, verb: Verb) -> bool:
        return (
            verb.voice in self.voices
            and verb.score >= self.min_score
            and not (self.agentless and (verb.voice not in PASSIVES or "agent" in verb.roles))
            and verb.lemma.casefold() not in self.ignored
            and verb.word.casefold() not in self.ignored
        )


def _names(lists: Iterable[str]) -> set[str]:
    joined = lists if isinstance(lists, str) else ",".join(lists)
    return {name.strip().casefold() for name in joined.split(",")} - {""}
