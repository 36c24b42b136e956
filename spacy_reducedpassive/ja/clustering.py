"""Group a verb's examples into senses, after Kawahara and Kurohashi (2002).

Examples with the same closest argument make a basic frame. These merge when their cases hold like nouns.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from .case_frames import MOST_FRAMES, NOUNS_KEPT, CaseFrame, Slot
from .cases import CASES
from .counting import Row
from .vectors import Vectors, unit_rows

# A sense needs this many arguments, and a cosine below `_ALIKE` with every earlier one.
_SMALLEST_FRAME = 40
_ALIKE = 0.3
_ROUNDS = 3
# The weight of the closest argument. With less, like subjects would merge different senses.
_CLOSEST = 3
# A case that is rarer than this within its frame is more likely a fault of attachment.
_RAREST_CASE = 0.02


def cluster(rows: Sequence[Row], vectors: Vectors) -> list[CaseFrame]:
    """The frames of one verb in one voice, the most frequent first."""
    senses: dict[int, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for sense, (_, _, case, noun, count) in zip(_senses(rows, vectors), rows, strict=True):
        senses[sense][case][noun] += count
    frames = [_frame(slots) for slots in senses.values()]
    return sorted(frames, key=lambda frame: -sum(frame.totals.values()))


def _senses(rows: Sequence[Row], vectors: Vectors) -> list[int]:
    counts = np.array([row[4] for row in rows], np.float32)
    most = min(MOST_FRAMES, int(counts.sum()) // _SMALLEST_FRAME)
    if most < 2:
        return [0] * len(rows)
    numbers: dict[tuple[str, str], int] = {}
    basic = np.array([numbers.setdefault(row[1], len(numbers)) for row in rows])
    sums = np.zeros((len(numbers), len(CASES), vectors.table.shape[1]), np.float32)
    cases = np.array([CASES.index(row[2]) for row in rows])
    weights = counts * np.array([_CLOSEST if row[1] == row[2:4] else 1 for row in rows], np.float32)
    np.add.at(sums, (basic, cases), vectors.of(row[3] for row in rows) * weights[:, None])
    points, sizes = unit_rows(sums.reshape(len(numbers), -1)), np.bincount(basic, counts)

    leaders: list[np.intp] = []
    nearest = np.zeros(len(points))
    while len(leaders) < most and (open_sizes := sizes * (nearest < _ALIKE)).any():
        leaders.append(leader := open_sizes.argmax())
        nearest = np.maximum(nearest, points @ points[leader])
        nearest[leader] = 1
    centres = points[leaders]
    for _ in range(_ROUNDS):
        members = ((points @ centres.T).argmax(axis=1) == np.arange(len(centres))[:, None]) * sizes
        members = members[members.sum(axis=1) >= min(_SMALLEST_FRAME / 2, members.sum(axis=1).max())]
        centres = unit_rows(np.sqrt(members, dtype=np.float32) @ points)
    return (points @ centres.T).argmax(axis=1)[basic].tolist()


def _frame(slots: dict[str, Counter[str]]) -> CaseFrame:
    fewest = _RAREST_CASE * max(nouns.total() for nouns in slots.values())
    kept = [case for case in CASES if case in slots and (case == "ga" or slots[case].total() >= fewest)]
    return CaseFrame(
        {case: Slot(slots[case].total(), dict(slots[case].most_common(NOUNS_KEPT))) for case in kept}
    )
