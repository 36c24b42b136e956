"""Algorithm 2 of Sasano et al. (2013): tune the alternation weights and alpha by hill climbing."""

from collections.abc import Callable, Sequence
from math import inf

from ...ja.alignment import PATTERNS, Alignment, Preferences
from ...ja.knowledge import Knowledge
from ...ja.scenes import frames_of
from .examples import Example

STEP = 0.1


def hill_climb(accuracy: Callable[[list[float]], float], size: int) -> list[float]:
    """From all ones, move one parameter at a time by a step, until a whole round brings nothing."""
    point = [1.0] * size
    best, previous = accuracy(point), -inf
    while best > previous:
        previous = best
        for i in range(size):
            moves = [[*point[:i], round(point[i] + step, 6), *point[i + 1 :]] for step in (STEP, -STEP)]
            score, moved = max(((accuracy(move), move) for move in moves if move[i] >= 0), key=lambda m: m[0])
            if score > best:
                best, point = score, moved
    return point


def tune(examples: Sequence[Example], knowledge: Knowledge, voice: str, start: Preferences) -> Preferences:
    """Model 2 for `start` as Model 1. The S variant keeps its alpha of 0."""
    ga_to, to_ga = PATTERNS[voice]
    names = [f"ga>{case}" for case in ga_to] + [f"{case}>ga" for case in to_ga]
    found = [(e, e.scene) for e in examples if e.scene and e.verb.voice == e.scene.voice == voice]
    # For each frame, how many arguments each of its alignments gets right.
    frames: dict[int, dict[Alignment, int]] = {}
    for (example, scene), frame in zip(
        found, frames_of([scene for _, scene in found], knowledge), strict=True
    ):
        right = frames.setdefault(frame, dict.fromkeys(knowledge.frames.alignments(frame), 0))
        for alignment in right:
            right[alignment] += sum(
                alignment.active_case(scene.cases[place]) in argument.active
                for place, argument in example.attached()
            )
    contested = [right for right in frames.values() if len(set(right.values())) > 1]

    def preferences(point: list[float]) -> Preferences:
        return Preferences(dict(zip(names, point, strict=False)), point[-1] * start.alpha, start.semantic)

    def accuracy(point: list[float]) -> float:
        best = preferences(point).best
        return sum(right[winner] for right in contested if (winner := best(right)))

    return preferences(hill_climb(accuracy, len(names) + 1))
