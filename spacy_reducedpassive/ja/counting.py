"""Count reliable verb-argument dependencies in raw text. Counts of any parts add up to those of the whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from ..frames import PASSIVE
from ..storage import Format
from .batch import Batch
from .chunks import CASES, NOUN, VERB, noun_of
from .dependencies import Attacher
from .packing import pack_words, unpack_words
from .predicates import Predicate, predicate_of

COUNTS = Format("Japanese case counts", 1)
RELIABLE = 0.75
_TEXTS_AT_ONCE = 200
# れる after these is honorific or potential: 書いておられる, 待っていられない.
_NOT_PASSIVISED = {"おる", "居る", "いる"}

# voice, closest case and noun, case, noun, count
Row = tuple[str, tuple[str, str], str, str, int]


@dataclass
class CaseCounts:
    """Keys are "verb voice closest-case closest-noun case noun", joined by tabs.

    The argument closest to a verb tells its senses apart, so every argument is filed under it.
    """

    entries: Counter[str] = field(default_factory=Counter)
    characters: int = 0

    def add(self, other: "CaseCounts", most_entries: int | None = None) -> None:
        """Beyond `most_entries` the rarest entries go, so that memory stays bounded on any corpus."""
        self.entries.update(other.entries)
        self.characters += other.characters
        if most_entries is not None and len(self.entries) > most_entries:
            # Room for a quarter more, or every later chunk would prune again.
            self.entries = Counter(dict(self.entries.most_common(most_entries * 3 // 4)))

    def by_verb(self) -> Iterator[tuple[str, list[Row]]]:
        for verb, keys in groupby(sorted(self.entries), lambda key: key.partition("\t")[0]):
            parts = ((key.split("\t"), self.entries[key]) for key in keys)
            yield verb, [(p[1], (p[2], p[3]), p[4], p[5], count) for p, count in parts]

    def to_bytes(self) -> bytes:
        keys = sorted(self.entries)
        counts = np.array([self.entries[key] for key in keys], np.int64)
        return COUNTS.dumps({"keys": pack_words(keys), "counts": counts, "characters": self.characters})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "CaseCounts":
        with COUNTS.reading(data, source) as payload:
            keys = unpack_words(payload["keys"])
            entries = dict(zip(keys, payload["counts"].tolist(), strict=True))
            return cls(Counter(entries), payload["characters"])


def count_cases(attacher: Attacher, texts: Sequence[str]) -> CaseCounts:
    """A pure function of its texts, so any process may run it on any part of a corpus."""
    counts = CaseCounts(characters=sum(map(len, texts)))
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        counts.entries.update(_entries(attacher.parse(texts[start : start + _TEXTS_AT_ONCE])))
    return counts


def _entries(batch: Batch) -> Iterator[str]:
    """Only phrases with a case particle of their own, and an attachment that the model is sure of."""
    arguments: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for index, (chunk, source) in enumerate(zip(batch.chunks, batch.sources, strict=True)):
        found = arguments.pop(index, [])
        if chunk.kind == VERB and found:
            predicate = predicate_of(source.sentence, chunk, batch.texts[source.text])
            if _is_clear(predicate):
                prefix = "\t".join((predicate.key, predicate.voice, *found[-1]))
                yield from (f"{prefix}\t{case}\t{noun}" for case, noun in found)
        elif chunk.kind == NOUN and chunk.certainty >= RELIABLE and not chunk.tail.doubtful:
            case, parent = chunk.tail.marker, batch.chunks[chunk.parent]
            wanted = parent.tail.marker == "wo" if case == "no" else case in CASES and parent.kind == VERB
            if wanted and (noun := noun_of(source.sentence, chunk)).isprintable():
                # An object brings its possessor along, which a passive can make its subject.
                arguments[chunk.parent] += [*(found if case == "wo" else ()), (case, noun)]


def _is_clear(predicate: Predicate) -> bool:
    """Whether the voice can be trusted. Negated れる is mostly potential."""
    if not predicate.key.isprintable():
        return False
    if predicate.voice != PASSIVE:
        return True
    last = len(predicate.auxiliaries) - 1
    marks = [i for i, word in enumerate(predicate.auxiliaries) if word in ("れる", "られる")]
    before, after = predicate.auxiliaries[: marks[0]], predicate.auxiliaries[min(marks[0] + 1, last)]
    return _NOT_PASSIVISED.isdisjoint(before) and after not in ("ない", "ず")
