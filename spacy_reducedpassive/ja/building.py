"""From counts to clustered and aligned case frames."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from ..errors import InputError
from ..frames import ACTIVE
from .alignment import PATTERNS, candidates
from .case_frames import FRAME_VOICES, CaseFrame, CaseFrames, VerbFrames
from .cases import CASES
from .clustering import cluster
from .counting import CaseCounts, Row
from .noun_habits import HABITS, NounHabits
from .similarity import NounSimilarity
from .vectors import Vectors

# A verb takes objects if at least this share of its active arguments are.
_TRANSITIVE = 0.25


def build_frames(counts: CaseCounts, vectors: Vectors, *, fewest: int = 3) -> CaseFrames:
    """Verbs with under `fewest` arguments in all get no frames."""
    if not counts.entries:
        raise InputError("The text holds no Japanese verb with an argument, so there are no frames to build.")
    similarity = NounSimilarity(_contexts(counts), vectors)
    habits: dict[str, list[int]] = defaultdict(lambda: [0] * len(HABITS))
    by_verb, totals = {}, []
    for verb, rows in tqdm(counts.by_verb(), "frames", unit=" verbs", disable=None):
        # Only an active object's possessor takes part in an alternation.
        rows = [row for row in rows if row[0] == ACTIVE or (row[0] in PATTERNS and row[2] != "no")]
        total = _totals(rows)
        _add_habits(habits, rows, transitive=total[0, CASES.index("wo")] >= _TRANSITIVE * total[0].sum())
        if total.sum() >= fewest:
            by_voice = {voice: [row for row in rows if row[0] == voice] for voice in FRAME_VOICES}
            voices = {voice: cluster(own, vectors) for voice, own in by_voice.items() if own}
            align(voices, similarity)
            by_verb[verb] = voices
            totals.append(total)
    table = np.array([*totals, _totals([])])
    return CaseFrames.of(by_verb, table, NounHabits.learn(habits, vectors))


def align(voices: VerbFrames, similarity: NounSimilarity) -> None:
    """Give each passive and causative frame its candidate alignments with the verb's active frames."""
    actives = voices.get(ACTIVE, [])
    sources = [(voice, frame) for voice in PATTERNS for frame in voices.get(voice, [])]
    if not (actives and sources):
        return
    (row_of, left), (column_of, right) = _numbered([frame for _, frame in sources]), _numbered(actives)
    alike, totals = similarity.of_slots(left, right).tolist(), [frame.totals for frame in actives]
    for number, (voice, frame) in enumerate(sources):

        def of_slots(case: str, active: int, active_case: str, number: int = number) -> float:
            return alike[row_of[number, case]][column_of[active, active_case]]

        frame.alignments = list(candidates(voice, frame.totals, totals, of_slots))


def _numbered(frames: list[CaseFrame]) -> tuple[dict[tuple[int, str], int], list[dict[str, int]]]:
    slots = {
        (number, case): slot for number, frame in enumerate(frames) for case, slot in frame.slots.items()
    }
    return {key: place for place, key in enumerate(slots)}, [slot.nouns for slot in slots.values()]


def _contexts(counts: CaseCounts) -> Iterator[tuple[str, str, int]]:
    for verb, rows in counts.by_verb():
        yield from ((noun, f"{verb} {voice} {case}", count) for voice, _, case, noun, count in rows)


def _totals(rows: list[Row]) -> np.ndarray:
    totals = np.zeros((len(FRAME_VOICES), len(CASES)), np.int64)
    for voice, _, case, _, count in rows:
        totals[FRAME_VOICES.index(voice), CASES.index(case)] += count
    return totals


def _add_habits(habits: dict[str, list[int]], rows: list[Row], *, transitive: bool) -> None:
    for voice, _, case, noun, count in rows:
        habit = "doer" if transitive and (voice, case) == (ACTIVE, "ga") else f"{voice} {case}"
        if habit in HABITS:
            habits[noun][HABITS.index(habit)] += count
