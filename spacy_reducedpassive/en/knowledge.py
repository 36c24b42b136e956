"""The knowledge base (thesis 3.3.1, 5.2.3): how each verb is used, counted in unannotated text."""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..storage import Format, inflate, require, require_array, require_names
from .labels import Kind
from .noun_classes import HIERARCHY, NounClasses
from .parser import Parse
from .surroundings import Surroundings

BUNDLED = Path(__file__).with_name("knowledge.bin")
FORMAT = Format("verb knowledge base", 1)

USES = ("total", "transitive", "ditransitive", "clausal")
COLUMNS = (*USES, *(f"{role} {top}" for role in ("agent", "theme") for top in HIERARCHY))
_COLUMN = {name: column for column, name in enumerate(COLUMNS)}
_FILLERS = {
    "agent": slice(len(USES), len(USES) + len(HIERARCHY)),
    "theme": slice(len(USES) + len(HIERARCHY), len(COLUMNS)),
}
# After "by" these tell where or when.
_NO_AGENTS = ("LOCATION", "BUILDING", "TIME")
_UNSEEN = [0] * len(COLUMNS)


class KnowledgeBase:
    """For each verb root, a count for each of `COLUMNS`. Counts add up, so parts can be built apart."""

    def __init__(self, counts: dict[str, list[int]] | None = None) -> None:
        self.counts = counts or {}

    def frequency(self, root: str) -> int:
        return self.counts.get(root, _UNSEEN)[0]

    def rate(self, root: str, use: str) -> float | None:
        """The share of the verb's occurrences that are of this one of `USES`. None for an unseen verb."""
        counts = self.counts.get(root)
        return counts[_COLUMN[use]] / counts[0] if counts else None

    def is_plausible(self, root: str, role: str, top_class: str) -> bool:
        """Whether the class makes up at least 1% of the verb's agents, or of its themes."""
        counts, column = self.counts.get(root, _UNSEEN), _COLUMN.get(f"{role} {top_class}")
        return column is not None and 0 < sum(counts[_FILLERS[role]]) <= 100 * counts[column]

    def observe(self, parse: Parse, nouns: NounClasses) -> None:
        """Count a batch's main verbs. As in the thesis, a reduced passive is taken for an active verb."""
        kinds = parse.kinds.argmax(1)
        chosen = np.flatnonzero((kinds != Kind.NO_VERB) & (kinds != Kind.AUXILIARY))
        verbs = Surroundings(parse, chosen, nouns)
        passive, has_object = kinds[chosen] == Kind.PASSIVE, verbs.has("object")
        transitive = passive | (verbs.has("subject") & has_object)
        ditransitive = has_object & (passive | verbs.has("indirect_object"))
        clausal = ~passive & ~has_object & (verbs.before_clause | verbs.before_infinitive)
        uses = np.column_stack([np.ones_like(passive), transitive, ditransitive, clausal])
        for root, row in zip(verbs.lemmas, uses.tolist(), strict=True):
            counts = self.counts.setdefault(root, list(_UNSEEN))
            for column, seen in enumerate(row):
                counts[column] += seen

        verbs, passive = Surroundings(parse, chosen[transitive], nouns), passive[transitive]
        subjects = verbs.heads("subject")
        agents = verbs.classes(np.where(passive, verbs.by_phrases(most_between=0), subjects))
        themes = verbs.classes(np.where(passive, subjects, verbs.heads("object")))
        for root, is_passive, (_, agent), (_, theme) in zip(
            verbs.lemmas, passive, agents, themes, strict=True
        ):
            if agent in HIERARCHY and not (is_passive and agent in _NO_AGENTS):
                self.counts[root][_COLUMN[f"agent {agent}"]] += 1
            if theme in HIERARCHY:
                self.counts[root][_COLUMN[f"theme {theme}"]] += 1

    @classmethod
    def merged(cls, parts: Iterable["KnowledgeBase"]) -> "KnowledgeBase":
        total: dict[str, list[int]] = {}
        for part in parts:
            for root, counts in part.counts.items():
                total[root] = [a + b for a, b in zip(total.get(root, _UNSEEN), counts, strict=True)]
        return cls(total)

    def to_dict(self) -> dict[str, Any]:
        roots = sorted(self.counts)
        counts = np.array([self.counts[root] for root in roots], "<u8")
        return {"columns": COLUMNS, "roots": roots, "counts": zlib.compress(counts.T.tobytes())}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "KnowledgeBase":
        require(tuple(data["columns"]) == COLUMNS, "the columns of this release")
        require_names(data["roots"], "roots")
        shape = len(COLUMNS), len(data["roots"])
        counts = np.frombuffer(inflate(data["counts"], 8 * shape[0] * shape[1]), "<u8").reshape(shape)
        require_array(counts, "counts", "u", *shape)
        require(counts[0].all() and (counts <= counts[0]).all(), "each verb's counts to be within its total")
        return cls(dict(zip(data["roots"], counts.T.tolist(), strict=True)))

    def to_bytes(self) -> bytes:
        return FORMAT.dumps(self.to_dict())

    @classmethod
    def from_disk(cls, path: Path) -> "KnowledgeBase":
        if not path.is_file():
            raise InputError(
                f"There is no knowledge base at {path}. `reduced-passive build-knowledge` makes one."
            )
        with FORMAT.reading(path.read_bytes(), path) as data:
            return cls.from_dict(data)


@cache
def bundled_knowledge() -> KnowledgeBase:
    return KnowledgeBase.from_disk(BUNDLED)
