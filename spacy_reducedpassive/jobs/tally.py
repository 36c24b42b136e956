"""What `count` counts, for a sentence or for the sum of many."""

import re
from dataclasses import dataclass, field
from typing import Any

from ..frames import PASSIVE, PASSIVES, REDUCED_PASSIVE
from .inputs.prose import Prose
from .sentences import Sentence
from .verbs import Verb

COUNTS = (
    "sentences",
    "verbs",
    "passives",
    "reduced_passives",
    "passives_with_agent",
    "passives_without_agent",
    "passive_sentences",
)
RATES = (
    "passive_rate",
    "reduced_passive_rate",
    "with_agent_rate",
    "without_agent_rate",
    "passive_sentence_rate",
)
COLUMNS = (*COUNTS, *RATES, "phrases")
# A spreadsheet's cell holds 32,767 characters, and a whole corpus may be one row.
PHRASE_CHARACTERS = 32_000
_SEPARATOR = " | "

# The model does not report a verb's auxiliaries. These only make the phrase read well; no count uses them.
_AUXILIARY = re.compile(
    r".*(\b(?:am|is|are|was|were|be|been|being|gets?|getting|got|gotten)(?:n['’]t)?)(?:\s+\w+){0,2}\s+$",
    re.IGNORECASE | re.DOTALL,
)
_ENDING = re.compile(r"(?:[させら]*れ[たる]?)?")
_REACH = 50


@dataclass(slots=True)
class Tally:
    sentences: int = 0
    verbs: int = 0
    passives: int = 0
    reduced: int = 0
    with_agent: int = 0
    passive_sentences: int = 0
    phrases: list[str] = field(default_factory=list)

    def count(self, sentence: Sentence, prose: Prose) -> "Tally":
        self.sentences += 1
        self.verbs += len(sentence.verbs)
        before = self.passives
        for verb in sentence.verbs:
            if verb.voice in PASSIVES:
                self.passives += 1
                self.reduced += verb.voice == REDUCED_PASSIVE
                self.with_agent += "agent" in verb.roles
                self.phrases.append(_phrase(verb, sentence, prose))
        self.passive_sentences += self.passives > before
        return self

    def add(self, other: "Tally") -> None:
        self.sentences += other.sentences
        self.verbs += other.verbs
        self.passives += other.passives
        self.reduced += other.reduced
        self.with_agent += other.with_agent
        self.passive_sentences += other.passive_sentences
        if len(self.phrases) * len(_SEPARATOR) < PHRASE_CHARACTERS:
            self.phrases += other.phrases

    def values(self) -> list[Any]:
        """The values of `COLUMNS`. A rate of nothing is None."""
        kinds = (self.passives, self.reduced, self.with_agent, self.passives - self.with_agent)
        rates = [round(kind / self.verbs, 4) if self.verbs else None for kind in kinds]
        rates.append(round(self.passive_sentences / self.sentences, 4) if self.sentences else None)
        phrases = _SEPARATOR.join(self.phrases)
        if len(phrases) > PHRASE_CHARACTERS:
            phrases = phrases[:PHRASE_CHARACTERS].rpartition(_SEPARATOR)[0] + _SEPARATOR + "…"
        return [self.sentences, self.verbs, *kinds, self.passive_sentences, *rates, phrases]


def _phrase(verb: Verb, sentence: Sentence, prose: Prose) -> str:
    """The passive with its auxiliary and agent: "was written by Kim"."""
    start, end = verb.start, verb.end
    if verb.voice == PASSIVE and (
        found := _AUXILIARY.match(prose.text, max(sentence.start, start - _REACH), start)
    ):
        start = found.start(1)
    elif found := _ENDING.match(prose.text, end):
        end = found.end()
    agent_start, agent_end = verb.roles.get("agent", (start, end))
    return prose.phrase(min(start, agent_start), max(end, agent_end))
