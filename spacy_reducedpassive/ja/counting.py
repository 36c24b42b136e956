"""Count reliable verb-argument dependencies in raw text. Counts of any parts add up to those of the whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from ..frames import PASSIVE, VOICES
from ..storage import Format, require
from .cases import CASES, CODE, NAMES
from .chunks import NOUN, VERB
from .dependencies import Attacher, Parse
from .morphemes import read_morphemes
from .packing import LARGEST_COUNT, pack_integers, pack_words, unpack_integers, unpack_words
from .predicates import Predicate, predicates_of

COUNTS = Format("Japanese case counts", 1)
RELIABLE = 0.75
_TEXTS_AT_ONCE = 200
# れる after these is honorific or potential: 書いておられる, 待っていられない.
_NOT_PASSIVISED = {"おる", "居る", "いる"}
_KEY = re.compile(rf"[^\t]+\t(?:{'|'.join(VOICES)})(?:\t(?:{'|'.join(CASES)})\t[^\t]*){{2}}")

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
        counts = pack_integers(np.array([self.entries[key] for key in keys], np.int64))
        return COUNTS.dumps({"keys": pack_words(keys), "counts": counts, "characters": self.characters})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "CaseCounts":
        with COUNTS.reading(data, source) as payload:
            keys = unpack_words(payload["keys"])
            characters = payload["characters"]
            require(all(map(_KEY.fullmatch, keys)), "entries of a verb, a voice and two cases with nouns")
            require(type(characters) is int and 0 <= characters < 1 << 48, "a number of characters")
            counts = unpack_integers(payload["counts"], len(keys), least=1, most=LARGEST_COUNT)
            require(counts.sum(dtype=float) <= LARGEST_COUNT, "no more arguments than a corpus can have")
            entries = Counter(dict(zip(keys, counts.tolist(), strict=True)))
            return cls(entries, characters)


def count_cases(attacher: Attacher, texts: Sequence[str]) -> CaseCounts:
    """A pure function of its texts, so any process may run it on any part of a corpus."""
    counts = CaseCounts(characters=sum(map(len, texts)))
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        counts.entries.update(_entries(attacher.parse(read_morphemes(texts[start : start + _TEXTS_AT_ONCE]))))
    return counts


def _entries(parse: Parse) -> Iterator[str]:
    """Only phrases with a case particle of their own, and an attachment that the model is sure of."""
    chunks, parents, certainty = parse
    markers, is_verb = chunks["marker"], chunks["kind"] == VERB
    reliable = (chunks["kind"] == NOUN) & (certainty >= RELIABLE) & (chunks["doubtful"] == 0)
    of_object = (markers[parents] == CODE["wo"]) & ~is_verb[parents]
    wanted = np.where(markers == CODE["no"], of_object, (markers < len(CASES)) & is_verb[parents])
    nouns = np.flatnonzero(reliable & wanted)
    arguments: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for index, marker, parent in np.array([nouns, markers[nouns], parents[nouns]]).T.tolist():
        if (noun := chunks.noun(index)).isprintable():
            # An object brings its possessor along, which a passive can make its subject.
            arguments[parent] += [*arguments.pop(index, ()), (NAMES[marker], noun)]
    verbs = [index for index in arguments if is_verb[index]]
    for verb, predicate in zip(verbs, predicates_of(chunks, np.array(verbs, np.intp)), strict=True):
        if _is_clear(predicate):
            prefix = "\t".join((predicate.key, predicate.voice, *arguments[verb][-1]))
            yield from (f"{prefix}\t{case}\t{noun}" for case, noun in arguments[verb])


def _is_clear(predicate: Predicate) -> bool:
    """Whether the voice can be trusted. Negated れる is mostly potential."""
    if not predicate.key.isprintable():
        return False
    if predicate.voice != PASSIVE:
        return True
    before, _, after = predicate.around_reru()
    return _NOT_PASSIVISED.isdisjoint(before) and after not in ("ない", "ず")
