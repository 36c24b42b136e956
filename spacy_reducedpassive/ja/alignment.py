"""Algorithm 1 of Sasano et al. (2013): which active frame a passive or causative one tells, case by case."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import hypot
from typing import NamedTuple

from ..frames import CAUSATIVE, PASSIVE
from ..storage import LARGEST, require
from .cases import NIL

# For each voice: what its ga can be in the active voice, and which of its cases can be the active ga.
PATTERNS = {
    PASSIVE: (("wo", "ni", "no", NIL), ("niyotte", NIL, "ni", "kara", "de")),
    CAUSATIVE: ((NIL, "ni"), ("wo", "ni")),
}
Totals = Mapping[str, int]


class Alignment(NamedTuple):
    """`active` numbers the verb's active frame. The last two are sim_SEM and sim_DIST."""

    active: int
    ga_to: str
    to_ga: str
    semantic: float
    distribution: float

    def active_case(self, case: str) -> str:
        return self.ga_to if case == "ga" else "ga" if case == self.to_ga else case


@dataclass(frozen=True)
class Preferences:
    """The parameters of equation (ii). The defaults give Model 1; a weight that is not listed is 1.

    `weights` is keyed by alternations, such as "ga>wo" and "ni>ga". `alpha` 0 gives the paper's S variants,
    and `semantic` false its D variants.
    """

    weights: Mapping[str, float] = field(default_factory=dict)
    alpha: float = 1.0
    semantic: bool = True

    def __post_init__(self) -> None:
        for number in (self.alpha, *self.weights.values()):
            require(type(number) in (int, float) and 0 <= number < LARGEST, "alpha and weights of 0 or more")
        require(type(self.semantic) is bool, "`semantic` to be true or false")

    def score(self, alignment: Alignment) -> float:
        pattern = self.weights.get(f"ga>{alignment.ga_to}", 1) * self.weights.get(f"{alignment.to_ga}>ga", 1)
        return (alignment.semantic if self.semantic else 1) * alignment.distribution**self.alpha * pattern

    def best(self, candidates: Iterable[Alignment]) -> Alignment | None:
        best = max(candidates, key=self.score, default=None)
        return best if best and self.score(best) > 0 else None


def occurs(voice: str, ga_to: str, to_ga: str, source: Totals, active: Totals) -> bool:
    """The paper's linguistic constraints, and that the frames have the cases in question."""
    if (to_ga != NIL and to_ga not in source) or (ga_to != NIL and ga_to not in active):
        return False
    if ga_to != to_ga and source.get(ga_to, 0) > source.get("ga", 0):
        return False  # ga may displace a stray case, but not one that is commoner than itself
    if voice == CAUSATIVE:
        return True
    if ga_to == NIL:
        return to_ga == "ni"  # an indirect passive marks its agent with に
    return ga_to != "no" or "wo" in source  # a possessor passive keeps the thing possessed


def aligned_cases(ga_to: str, to_ga: str, source: Totals) -> list[tuple[str, str]]:
    """One to one: a case whose counterpart has been taken by ga stays unaligned."""
    moved = {"ga": ga_to, to_ga: "ga"}
    pairs = [(case, moved.get(case, case)) for case in source if case in moved or case != ga_to]
    return pairs + [(NIL, "ga")] * (to_ga == NIL)


def distribution_similarity(pairs: Sequence[tuple[str, str]], source: Totals, active: Totals) -> float:
    """sim_DIST: the cosine of the aligned cases' frequencies."""
    left, right = [source.get(case, 0) for case, _ in pairs], [active.get(case, 0) for _, case in pairs]
    lengths = hypot(*left) * hypot(*right)
    return sum(a * b for a, b in zip(left, right, strict=True)) / lengths if lengths else 0.0


def candidates(
    voice: str, source: Totals, actives: Sequence[Totals], similarity: Callable[[str, int, str], float]
) -> Iterator[Alignment]:
    """The alignments that win under some preferences.

    `similarity(case, number, active case)` is sim_s between a slot of `source` and one of `actives[number]`.
    """
    for ga_to, to_ga in product(*PATTERNS[voice]):
        pairs, found = aligned_cases(ga_to, to_ga, source), []
        for number, active in enumerate(actives):
            if occurs(voice, ga_to, to_ga, source, active):
                shared = [similarity(a, number, b) for a, b in pairs if a in source and b in active]
                scores = sum(shared) / len(source), distribution_similarity(pairs, source, active)
                found.append(Alignment(number, ga_to, to_ga, *scores))
        # Within one pattern, a frame that is behind in both similarities can never win.
        record = -1.0
        for alignment in sorted(found, key=lambda alignment: -alignment.semantic):
            if alignment.distribution > record:
                record = alignment.distribution
                yield alignment
