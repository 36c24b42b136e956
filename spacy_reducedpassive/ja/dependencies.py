"""Which later chunk each chunk modifies: a log-linear choice among candidates, decoded without crossings."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .chunks import COLUMNS, VERB, Chunks
from .hashing import Share, Templates, prefixed
from .morphemes import Morphemes
from .packing import pack_weights, unpack_weights
from .ragged import spread
from .vectors import Vectors

# A chunk chooses among this many that follow it, and the last of its sentence; this keeps the work linear.
WINDOW = 14
# So that the arrays of their candidates stay in the processor's cache.
_CHUNKS_AT_ONCE = 2048
# d is the dependent, h the candidate head, n the chunk after h, and p the chunk after d.
TEMPLATES = Templates(
    """
    d.last d.tag d.mark gap, d.word d.last gap, d.last d.kind h.kind gap, d.last d.mark h.tag h.copula
    d.tail h.tail, d.last d.mark h.last h.mark h.kind h.final, d.tail h.word h.aux, d.last h.class
    d.word d.last h.kind, d.word d.last h.final, d.group d.last h.kind h.aux, d.tag d.last h.tag h.last
    d.last d.aux h.aux h.kind, d.last d.mark commas h.mark, d.last d.mark topics h.kind
    d.last d.mark topics h.final, d.last repeats h.kind, d.last repeats verbs
    d.last d.mark verbs commas h.kind, d.last h.last h.mark commas, d.depth h.depth h.mark h.opening
    d.mark h.mark h.opening gap, d.last d.mark h.last n.word, d.last d.mark h.last n.last n.kind
    d.last h.kind h.last n.tag verbs, d.last h.kind n.word n.last, d.last p.last p.kind gap
    d.last d.mark d.kind h.kind alike, d.last same_word same_tag h.kind, d.last d.mark d.opens h.kind h.final
    h.last h.mark h.kind gap, h.word gap
    """,
    bits=18,
)
# The columns of a pair, and how many values each has.
_PAIR = {
    "gap": 7,
    "verbs": 4,
    "commas": 3,
    "topics": 2,
    "repeats": 2,
    "alike": 6,
    "same_word": 2,
    "same_tag": 2,
}
_GAPS = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])
_AS_DEPENDENT = Share(TEMPLATES, prefixed("dp", COLUMNS))
_AS_HEAD = Share(TEMPLATES, prefixed("hn", COLUMNS))


class Pairs(NamedTuple):
    """Candidate attachments, in order of dependent and then head. `indices` point into the weights."""

    dependents: np.ndarray
    heads: np.ndarray
    indices: np.ndarray


class Parse(NamedTuple):
    """For each chunk, the one that it modifies and the probability of that. A sentence's last has -1."""

    chunks: Chunks
    parents: np.ndarray
    certainty: np.ndarray


@cache
def _pair_hashes() -> np.ndarray:
    """The share of every combination of `_PAIR`, salted."""
    combinations = np.indices(tuple(_PAIR.values())).reshape(len(_PAIR), -1)
    return Share(TEMPLATES, list(_PAIR))(combinations) + TEMPLATES.salts


def pairs_of(chunks: Chunks, vectors: Vectors) -> Iterator[Pairs]:
    """In blocks of whole sentences."""
    openers = np.arange(len(chunks)) - chunks.preceding
    cuts = [*dict.fromkeys(openers[::_CHUNKS_AT_ONCE].tolist()), len(chunks)]
    for start, stop in pairwise(cuts):
        block = slice(start, stop)
        meanings = vectors.table[chunks.vector_rows[block]]
        dependents, heads, indices = _pairs(chunks.table[:, block], chunks.remaining[block], meanings)
        yield Pairs(dependents + start, heads + start, indices)


def _pairs(table: np.ndarray, remaining: np.ndarray, meanings: np.ndarray) -> Pairs:
    column = dict(zip(COLUMNS, table, strict=True))
    d, rank = spread(np.minimum(remaining, WINDOW + 1))
    h = d + np.where(rank < WINDOW, rank + 1, remaining[d])

    def between(flags: np.ndarray) -> np.ndarray:
        running = flags.cumsum(dtype=np.intp)
        return running[h - 1] - running[d]

    def same(name: str) -> np.ndarray:
        return column[name][d] == column[name][h]

    repeat = same("last")
    repeated = repeat.cumsum() - repeat
    pair = (
        _GAPS.take(rank + 1, mode="clip"),
        between((column["kind"] == VERB) | (column["copula"] > 0)),
        between(column["comma"]),
        between(column["topical"]),
        repeated > repeated[np.arange(len(d)) - rank],
        (np.einsum("pw,pw->p", meanings.take(d, axis=0), meanings.take(h, axis=0)) * 6).astype(np.intp),
        same("word"),
        same("tag"),
    )
    # Each chunk with the next. The last of a sentence has no successor, whatever comes next in the batch.
    both = np.zeros((2 * len(table), len(remaining)), np.uint32)
    both[: len(table)], both[len(table) :, :-1] = table, table[:, 1:] * (remaining[:-1] > 0)
    hashes = _pair_hashes().take(np.ravel_multi_index(pair, tuple(_PAIR.values()), mode="clip"), axis=0)
    hashes += _AS_DEPENDENT(both).take(d, axis=0)
    hashes += _AS_HEAD(both).take(h, axis=0)
    return Pairs(d, h, TEMPLATES.indices(hashes))


def grouped_softmax(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Probabilities within each run of equal `groups`."""
    exponentials = np.exp(np.clip(scores, -60, 60), dtype=np.float64)
    return exponentials / np.bincount(groups, exponentials)[groups]


def _decode(remaining: list[int], chances: list[float]) -> list[int]:
    """The number of each chunk's chosen pair, from right to left. A sentence's last chunk chooses none."""
    parents, chosen, stop = [-1] * len(remaining), [], len(chances)
    for index in reversed(range(len(remaining))):
        if left := remaining[index]:
            start = stop - (left if left <= WINDOW else WINDOW + 1)
            best, parent, head = start, index + 1, parents[index + 1]
            # Only the next chunk and its ancestors can be reached without crossing another arc.
            while head >= 0:
                pair = start + head - index - 1
                if pair - start >= WINDOW:
                    pair, head = stop - 1, index + left
                if chances[pair] > chances[best]:
                    best, parent = pair, head
                head = parents[head]
            parents[index], stop = parent, start
            chosen.append(best)
    return chosen


class Attacher(NamedTuple):
    """The dependency model: all that counting case frames needs."""

    vectors: Vectors
    weights: np.ndarray

    def parse(self, morphemes: Morphemes) -> Parse:
        return self.attach(Chunks(morphemes, self.vectors))

    def attach(self, chunks: Chunks) -> Parse:
        parents, certainty = np.full(len(chunks), -1), np.zeros(len(chunks))
        for dependents, heads, indices in pairs_of(chunks, self.vectors):
            if len(heads):
                scores = np.einsum("pt->p", self.weights.take(indices.astype(np.intp)))
                chances = grouped_softmax(scores, dependents - dependents[0])
                remaining = chunks.remaining[dependents[0] : heads[-1] + 1]
                chosen = np.array(_decode(remaining.tolist(), chances.tolist()))
                parents[dependents[chosen]], certainty[dependents[chosen]] = heads[chosen], chances[chosen]
        return Parse(chunks, parents, certainty)

    def to_dict(self) -> dict[str, Any]:
        return {"vectors": self.vectors.to_dict(), "weights": pack_weights(self.weights)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Attacher":
        return cls(Vectors.from_dict(data["vectors"]), unpack_weights(data["weights"], TEMPLATES.size))
