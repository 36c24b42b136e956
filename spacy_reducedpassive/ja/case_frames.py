"""Lexicalised case frames, for each verb, voice and sense, and the file that holds them."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import srsly

from ..frames import ACTIVE, CAUSATIVE, PASSIVE
from ..storage import Format
from .alignment import Alignment, Preferences
from .chunks import CASES
from .noun_habits import NounHabits
from .packing import inflate

FRAMES = Format("Japanese case frames", 1)
FRAME_VOICES = (ACTIVE, PASSIVE, CAUSATIVE)


class Slot(NamedTuple):
    """How often a case was filled, and its commonest nouns."""

    total: int
    nouns: dict[str, int]


@dataclass
class CaseFrame:
    """`alignments` are the candidates of a passive or causative frame; `Preferences` choose among them."""

    slots: dict[str, Slot]
    alignments: list[Alignment] = field(default_factory=list)

    @property
    def totals(self) -> dict[str, int]:
        return {case: slot.total for case, slot in self.slots.items()}


VerbFrames = dict[str, list[CaseFrame]]


class CaseFrames(Mapping[str, VerbFrames]):
    """Each verb's frames by voice, unpacked when asked for, and what holds for nouns with any verb.

    `totals[number[verb]]` counts the verb's arguments by voice and case. Its last row is for unknown verbs.
    """

    def __init__(
        self, packed: dict[str, bytes], totals: np.ndarray, nouns: NounHabits, characters: int
    ) -> None:
        self.packed = packed
        self.number = {verb: number for number, verb in enumerate(packed)}
        self.totals = totals.reshape(len(packed) + 1, len(FRAME_VOICES), len(CASES))
        self.nouns = nouns
        self.characters = characters

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[str]:
        return iter(self.packed)

    def __getitem__(self, verb: str) -> VerbFrames:
        return {
            voice: [
                CaseFrame(
                    {case: Slot(*slot) for case, slot in slots.items()}, [Alignment(*a) for a in alignments]
                )
                for slots, alignments in frames
            ]
            for voice, frames in json.loads(self.packed[verb]).items()
        }

    def settled(self, preferences: Mapping[str, Preferences]) -> "CaseFrames":
        """A smaller copy, in which each frame keeps only its winning alignment."""
        packed = {}
        for verb, voices in self.items():
            for voice in preferences.keys() & voices.keys():
                for frame in voices[voice]:
                    best = preferences[voice].best(frame.alignments)
                    frame.alignments = [best] if best else []
            packed[verb] = pack(voices)
        return CaseFrames(packed, self.totals, self.nouns, self.characters)

    def to_dict(self) -> dict[str, Any]:
        verbs = srsly.msgpack_dumps([list(self.packed), list(self.packed.values()), self.totals])
        return {"verbs": zlib.compress(verbs), "nouns": self.nouns.to_dict(), "characters": self.characters}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "CaseFrames":
        verbs, packed, totals = srsly.msgpack_loads(inflate(data["verbs"]))
        nouns = NounHabits.from_dict(data["nouns"])
        return cls(dict(zip(verbs, packed, strict=True)), totals, nouns, data["characters"])

    def to_bytes(self) -> bytes:
        return FRAMES.dumps(self.to_dict())

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "CaseFrames":
        with FRAMES.reading(data, source) as payload:
            return cls.from_dict(payload)


def pack(voices: VerbFrames) -> bytes:
    """As JSON, which unpacks several times faster than msgpack through srsly."""
    plain = {
        voice: [(frame.slots, list(map(_rounded, frame.alignments))) for frame in frames]
        for voice, frames in voices.items()
    }
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode()


def _rounded(alignment: Alignment) -> Alignment:
    return Alignment(*alignment[:3], round(alignment.semantic, 4), round(alignment.distribution, 4))
