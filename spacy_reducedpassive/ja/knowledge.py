"""What the case frames say about one verb: how like its slots a noun is, and how its cases alternate."""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import Any, NamedTuple

import numpy as np

from ..frames import ACTIVE
from .alignment import Alignment
from .case_frames import FRAME_VOICES, CaseFrames
from .chunks import CASES
from .vectors import Vectors, unit_rows

_CACHED_VERBS = 4096
_SLOTS = len(FRAME_VOICES) * len(CASES)


class Sense(NamedTuple):
    """A passive or causative frame. `slots` gives each case its share and its row in `Verb.centres`."""

    size: int
    slots: dict[str, tuple[float, int]]
    alignments: list[Alignment]


class Verb(NamedTuple):
    """Arrays over (voice, case) pool the verb's senses; `centres` has each sense's mean noun vectors."""

    totals: np.ndarray
    meanings: np.ndarray
    habits: np.ndarray
    counts: dict[tuple[int, str], int]
    senses: dict[str, list[Sense]]
    centres: np.ndarray
    features: dict[str, Any]


class Case(NamedTuple):
    """One case of a verb in one voice, beside the active slots that it might stand for.

    `slots` has their numbers and sizes, and `probes` times a noun's vector is its likeness to them.
    """

    slots: list[tuple[int, float]]
    probes: np.ndarray
    features: dict[str, Any]


class Knowledge:
    def __init__(self, frames: CaseFrames, vectors: Vectors) -> None:
        self.frames = frames
        self.vectors = vectors
        self.verb = lru_cache(_CACHED_VERBS)(self._summarise)
        self.case = lru_cache(2 * _CACHED_VERBS)(self._compare)

    def __reduce__(self) -> tuple[type, tuple[CaseFrames, Vectors]]:
        return Knowledge, (self.frames, self.vectors)

    def describe(self, nouns: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each noun's vector and habits."""
        rows = self.vectors.rows(nouns)
        return self.vectors.table[rows], self.frames.nouns.of(nouns, self.vectors.clusters[rows, 0])

    def _filed_under(self, key: str) -> str:
        """A compound that the frames lack behaves like its last part: 突き落とす like 落とす."""
        shortest = 4 if key.endswith("する") else 2
        endings = (key[start:] for start in range(len(key) - shortest + 1))
        return next((ending for ending in endings if ending in self.frames.number and ending[0] >= "一"), key)

    def _summarise(self, key: str) -> Verb:
        key = key if key in self.frames.number else self._filed_under(key)
        nouns: list[str] = []
        counts: list[int] = []
        sizes: list[int] = []
        pools: list[int] = []
        pooled: dict[tuple[int, str], int] = {}
        senses: dict[str, list[Sense]] = {}
        for voice, frames in self.frames.get(key, {}).items():
            for frame in frames:
                size = sum(frame.totals.values())
                slots = {
                    case: (slot.total / size, row)
                    for row, (case, slot) in enumerate(frame.slots.items(), len(sizes))
                }
                if voice != ACTIVE:
                    senses.setdefault(voice, []).append(Sense(size, slots, frame.alignments))
                for case, slot in frame.slots.items():
                    pool = slot_number(voice, case)
                    nouns += slot.nouns
                    counts += slot.nouns.values()
                    sizes.append(len(slot.nouns))
                    pools.append(pool)
                    for noun, count in slot.nouns.items():
                        pooled[pool, noun] = pooled.get((pool, noun), 0) + count
        # Square roots, so that one idiom does not speak for a whole slot.
        weights = np.sqrt(counts, dtype=np.float32)[:, None]
        described = np.hstack([*self.describe(nouns), np.ones_like(weights)]) * weights
        sums = np.add.reduceat(described, np.cumsum([0, *sizes[:-1]])) if sizes else described
        by_pool = (np.arange(_SLOTS)[:, None] == np.array(pools)).astype(np.float32) @ sums
        means, width = by_pool[:, :-1] / np.maximum(by_pool[:, -1:], 1), self.vectors.table.shape[1]
        totals = self.frames.totals[self.frames.number.get(key, -1)]
        voices = totals.sum(axis=1, keepdims=True)
        features = {
            "case shares": np.sqrt(totals / (voices + 2)).ravel(),
            "voice shares": np.sqrt(voices / (voices.sum() + 2)).ravel(),
            "evidence": np.minimum(np.log1p(voices) / 6, 1).ravel(),
        }
        centres = sums[:, :width] / sums[:, -1:]
        return Verb(totals, means[:, :width], means[:, width:], pooled, senses, centres, features)

    def _compare(self, key: str, voice: str, case: str) -> Case:
        verb = self.verb(key)
        slots = [*(slot_number(ACTIVE, c) for c in ("ga", "wo", "ni", "no", case)), slot_number(voice, case)]
        meanings = verb.meanings[[*slots, slot_number(ACTIVE, "de")]]
        own, active = (verb.totals[FRAME_VOICES.index(v)].tolist() for v in (voice, ACTIVE))
        shares = [(counts[CASES.index(case)] + 1) / (sum(counts) + 5) for counts in (own, active)]
        units = unit_rows(meanings)
        features = {
            "slot habits": verb.habits[[slots[1], slots[4], slots[5]]].ravel(),
            # As in the alignment: is this slot filled like the active ga, or like its namesake?
            "slot likeness": units[[0, 1, 2, 3, 4, 6]] @ units[5],
            "transitivity": 2 * (active[CASES.index("wo")] / (sum(active) + 1)) ** 0.5,
            "case shift": log(shares[0] / shares[1]) / 3,
        }
        sizes = (verb.totals.ravel()[slots] + 2).tolist()
        probes = 2 * np.vstack([meanings[:6], meanings[0] - meanings[[1, 4]]])
        return Case(list(zip(slots, sizes, strict=True)), probes, features)

    def sense(self, key: str, voice: str, arguments: Sequence[tuple[str, str]]) -> Sense | None:
        """The frame that best explains these (case, noun) pairs."""
        verb = self.verb(key)
        senses = verb.senses.get(voice, [])
        if len(senses) < 2:
            return senses[0] if senses else None
        likeness = (self.vectors.of(noun for _, noun in arguments) @ verb.centres.T).tolist()

        def fit(sense: Sense) -> float:
            score = sense.size**0.5
            for (case, _), row in zip(arguments, likeness, strict=True):
                share, slot = sense.slots.get(case, (0, 0))
                score *= 0.001 + share**0.5 * (0.05 + max(row[slot], 0)) ** 3
            return score

        return max(senses, key=fit)


def slot_number(voice: str, case: str) -> int:
    return FRAME_VOICES.index(voice) * len(CASES) + CASES.index(case)
