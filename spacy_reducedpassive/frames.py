"""What users read: a verb's frame and its arguments."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

ACTIVE = "active"
PASSIVE = "passive"
REDUCED_PASSIVE = "reduced_passive"
CAUSATIVE = "causative"
CAUSATIVE_PASSIVE = "causative_passive"
VOICES = (ACTIVE, PASSIVE, REDUCED_PASSIVE, CAUSATIVE, CAUSATIVE_PASSIVE)
PASSIVES = frozenset({PASSIVE, REDUCED_PASSIVE, CAUSATIVE_PASSIVE})
ROLES = ("agent", "theme", "recipient")


@dataclass(frozen=True, slots=True)
class Argument:
    """A phrase, the slot that it fills here (`surface`) and the one it would fill in the active voice.

    `role` is one of `ROLES`, or empty for a slot that has none, such as a Japanese place or instrument.
    """

    role: str
    span: Span
    head: Token
    surface: str
    active: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "role": self.role,
            "text": self.span.text,
            "start": self.span.start_char,
            "end": self.span.end_char,
            "head": self.head.text,
            "surface": self.surface,
            "active": self.active,
        }


@dataclass(frozen=True, slots=True)
class Frame:
    """One main verb with its voice and arguments."""

    verb: Token
    lemma: str
    voice: str
    score: float
    negated: bool
    arguments: list[Argument]

    def role(self, name: str) -> Span | None:
        """The phrase that fills the role `name`, if any does."""
        if name not in ROLES:
            raise ValueError(f"Unknown role {name!r}. Use one of {', '.join(ROLES)}.")
        return next((argument.span for argument in self.arguments if argument.role == name), None)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with offsets in characters."""
        return {
            "verb": self.verb.text,
            "start": self.verb.idx,
            "end": self.verb.idx + len(self.verb),
            "lemma": self.lemma,
            "voice": self.voice,
            "score": self.score,
            "negated": self.negated,
            "arguments": [argument.to_dict() for argument in self.arguments],
        }
