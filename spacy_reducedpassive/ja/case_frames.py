"""Lexicalised case frames, for each verb, voice and sense, and the file that holds them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..frames import ACTIVE, CAUSATIVE, PASSIVE
from ..storage import Format, require
from .alignment import PATTERNS, Alignment, Preferences
from .cases import CASES, CODE, NAMES, NIL
from .noun_habits import NounHabits
from .packing import LARGEST_COUNT, pack_integers, pack_words, unpack_integers, unpack_words
from .ragged import bounds_of

FRAMES = Format("Japanese case frames", 1)
FRAME_VOICES = (ACTIVE, PASSIVE, CAUSATIVE)
# For each verb and voice, and for each slot.
MOST_FRAMES, NOUNS_KEPT = 8, 12
_MOST_ALIGNMENTS = MOST_FRAMES * max(len(ga_to) * len(to_ga) for ga_to, to_ga in PATTERNS.values())
# Similarities are stored as whole numbers, in which this stands for 1.
_UNIT = 10_000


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
_EMPTY = Slot(0, {})


@dataclass(eq=False)
class CaseFrames(Mapping[str, VerbFrames]):
    """All frames as arrays, in order of verb and voice. Indexing by a verb gives its frames as objects.

    The last row of the arrays by verb stands for an unknown verb, and that of those by frame for no frame.
    """

    number: dict[str, int]  # of each verb
    nouns: list[str]
    habits: NounHabits
    totals: np.ndarray  # (verbs, voices, cases): the arguments seen, in all senses
    senses: np.ndarray  # (verbs, voices): how many frames
    slot_totals: np.ndarray  # (frames, cases)
    slot_sizes: np.ndarray  # (frames, cases): how many fillers
    fillers: np.ndarray  # places in `nouns`, slot after slot
    filler_counts: np.ndarray
    candidates: np.ndarray  # (frames): how many alignments
    patterns: np.ndarray  # (alignments, 3): the active frame, and the codes of the two cases
    similarities: np.ndarray  # (alignments, 2)

    @classmethod
    def of(cls, by_verb: Mapping[str, VerbFrames], totals: np.ndarray, habits: NounHabits) -> "CaseFrames":
        groups = [voices.get(voice, []) for voices in (*by_verb.values(), {}) for voice in FRAME_VOICES]
        frames = [*(frame for group in groups for frame in group), CaseFrame({})]
        slots = [frame.slots.get(case, _EMPTY) for frame in frames for case in CASES]
        nouns = sorted({noun for slot in slots for noun in slot.nouns})
        place_of = {noun: place for place, noun in enumerate(nouns)}
        return cls(
            {verb: number for number, verb in enumerate(by_verb)},
            nouns,
            habits,
            totals,
            np.array([len(group) for group in groups]).reshape(-1, len(FRAME_VOICES)),
            np.array([slot.total for slot in slots]).reshape(-1, len(CASES)),
            np.array([len(slot.nouns) for slot in slots]).reshape(-1, len(CASES)),
            np.array([place_of[noun] for slot in slots for noun in slot.nouns], np.intp),
            np.array([count for slot in slots for count in slot.nouns.values()], np.int64),
            **_alignment_arrays([frame.alignments for frame in frames]),
        )

    @cached_property
    def first_frames(self) -> np.ndarray:
        """(verbs, voices)"""
        return bounds_of(self.senses.ravel())[:-1].reshape(self.senses.shape)

    @cached_property
    def first_fillers(self) -> np.ndarray:
        """(frames, cases)"""
        return bounds_of(self.slot_sizes.ravel())[:-1].reshape(self.slot_sizes.shape)

    @cached_property
    def _alignment_bounds(self) -> np.ndarray:
        return bounds_of(self.candidates)

    def __len__(self) -> int:
        return len(self.number)

    def __iter__(self) -> Iterator[str]:
        return iter(self.number)

    def __getitem__(self, verb: str) -> VerbFrames:
        number = self.number[verb]
        found = {voice: self._frames_of(number, voice) for voice in FRAME_VOICES}
        return {voice: list(map(self._frame, frames)) for voice, frames in found.items() if frames}

    def _frames_of(self, verb: int, voice: str) -> range:
        at = verb, FRAME_VOICES.index(voice)
        return range(first := int(self.first_frames[at]), first + int(self.senses[at]))

    def _frame(self, frame: int) -> CaseFrame:
        slots = {}
        for case in np.flatnonzero(self.slot_totals[frame]):
            first = int(self.first_fillers[frame, case])
            own = slice(first, first + int(self.slot_sizes[frame, case]))
            nouns = (self.nouns[place] for place in self.fillers[own])
            counts = dict(zip(nouns, self.filler_counts[own].tolist(), strict=True))
            slots[CASES[case]] = Slot(int(self.slot_totals[frame, case]), counts)
        return CaseFrame(slots, self.alignments(frame))

    def alignments(self, frame: int) -> list[Alignment]:
        own = slice(*self._alignment_bounds[frame : frame + 2])
        rows = zip(self.patterns[own].tolist(), self.similarities[own].tolist(), strict=True)
        return [
            Alignment(active, NAMES[ga_to], NAMES[to_ga], semantic / _UNIT, distribution / _UNIT)
            for (active, ga_to, to_ga), (semantic, distribution) in rows
        ]

    def settled(self, preferences: Mapping[str, Preferences]) -> "CaseFrames":
        """A smaller copy, in which each frame keeps only its winning alignment."""
        winners: list[list[Alignment]] = [[] for _ in self.candidates]
        for voice, preferred in preferences.items():
            for verb in range(len(self)):
                for frame in self._frames_of(verb, voice):
                    if best := preferred.best(self.alignments(frame)):
                        winners[frame].append(best)
        return replace(self, **_alignment_arrays(winners))  # type: ignore[arg-type]

    def to_dict(self) -> dict[str, Any]:
        arrays = {f.name: getattr(self, f.name) for f in fields(self) if f.type is np.ndarray}
        return {
            "verbs": pack_words(self.number),
            "nouns": pack_words(self.nouns),
            "habits": self.habits.to_dict(),
            **{name: pack_integers(array) for name, array in arrays.items()},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "CaseFrames":
        number, nouns = unpack_words(data["verbs"]), list(unpack_words(data["nouns"]))
        by_verb = len(number) + 1, len(FRAME_VOICES)
        senses = unpack_integers(data["senses"], *by_verb, most=MOST_FRAMES)
        by_frame = int(senses.sum()) + 1, len(CASES)
        sizes = unpack_integers(data["slot_sizes"], *by_frame, most=NOUNS_KEPT)
        candidates = unpack_integers(data["candidates"], by_frame[0], most=_MOST_ALIGNMENTS)
        fillers, alignments = int(sizes.sum()), int(candidates.sum())
        patterns = unpack_integers(data["patterns"], alignments, 3, most=CODE[NIL])
        require(np.isin(patterns[:, 1:], [CODE[case] for case in (*CASES, NIL)]).all(), "alignments of cases")
        return cls(
            number,
            nouns,
            NounHabits.from_dict(data["habits"]),
            unpack_integers(data["totals"], *by_verb, len(CASES), most=LARGEST_COUNT).astype(np.int64),
            senses,
            unpack_integers(data["slot_totals"], *by_frame, most=LARGEST_COUNT),
            sizes,
            unpack_integers(data["fillers"], fillers, most=len(nouns) - 1),
            unpack_integers(data["filler_counts"], fillers, least=1, most=LARGEST_COUNT),
            candidates,
            patterns,
            unpack_integers(data["similarities"], alignments, 2, most=_UNIT),
        )

    def to_bytes(self) -> bytes:
        return FRAMES.dumps(self.to_dict())

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "CaseFrames":
        with FRAMES.reading(data, source) as payload:
            return cls.from_dict(payload)


def _alignment_arrays(by_frame: Sequence[list[Alignment]]) -> dict[str, np.ndarray]:
    found = [alignment for alignments in by_frame for alignment in alignments]
    patterns = [(a.active, CODE[a.ga_to], CODE[a.to_ga]) for a in found]
    similarities = [(round(a.semantic * _UNIT), round(a.distribution * _UNIT)) for a in found]
    return {
        "candidates": np.array([len(alignments) for alignments in by_frame]),
        "patterns": np.array(patterns, np.intp).reshape(-1, 3),
        "similarities": np.array(similarities, np.intp).reshape(-1, 2),
    }
