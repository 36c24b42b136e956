"""Count a whole corpus in bounded memory: in this process, in several, or on a cluster."""

from collections.abc import Callable, Iterable

from ...ja.counting import CaseCounts, count_cases
from ...ja.dependencies import Attacher
from ...jobs.parallel import ordered_map


def count_corpus(
    batches: Iterable[list[str]],
    load: Callable[[], Attacher],
    total: CaseCounts,
    *,
    most_entries: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> None:
    """Add to `total`."""
    lines = ([line for text in batch for line in text.splitlines()] for batch in batches)
    for counts in ordered_map(count_cases, lines, load, jobs=jobs, scheduler=scheduler):
        total.add(counts, most_entries)
