"""Which later chunk each chunk modifies: a log-linear choice among candidates, decoded without crossings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .batch import COLUMNS, KINDS, Batch
from .chunks import VERB
from .hashing import Templates
from .packing import pack_weights, unpack_weights
from .vectors import Vectors

# A chunk chooses among this many that follow it, and the last of its sentence; this keeps the work linear.
WINDOW = 14
# d is the dependent, h the candidate head, n the chunk after h, and p the chunk after d.
TEMPLATES = Templates(
    """
    d.tail d.mark gap, d.last d.mark gap final, d.last d.tag d.mark gap, d.word d.last gap
    d.last d.kind h.kind gap, d.last d.mark h.tag h.copula, d.last d.mark h.last h.mark, d.tail h.tail
    d.tail d.mark h.tail h.mark, d.last h.last h.kind gap, d.last d.mark h.last h.mark h.kind final
    d.last h.word, d.tail h.word h.aux, d.last h.class, d.last h.group h.kind, d.last h.word h.last
    d.word d.last h.kind, d.word d.last h.last, d.word d.last final, d.word d.last h.word
    d.class d.last h.word, d.group d.last h.word, d.group d.last h.group, d.class d.last h.class
    d.group d.last h.kind h.aux, d.class d.last d.mark final, d.group d.last d.mark gap
    d.tag d.last h.tag h.last, d.tag d.last d.mark h.tag gap, d.last h.aux h.kind gap
    d.last d.aux h.aux h.kind
    d.last d.mark h.kind verbs, d.last d.mark h.last verbs, d.last d.mark commas h.mark
    d.last d.mark topics h.kind
    d.last repeats h.kind, d.last repeats verbs, d.last d.mark verbs commas h.kind, d.last d.mark topics final
    d.last h.last h.mark commas, d.last h.last topics, d.last h.word verbs, d.last h.word gap
    d.depth h.depth d.last, d.depth h.depth h.mark h.opening, d.mark h.mark h.opening gap
    d.last d.mark h.last n.word, d.last d.mark h.last n.last n.kind, d.last h.kind h.last n.tag verbs
    d.last h.kind n.word n.last, d.last h.last h.kind n.final, d.last h.opener gap
    d.last p.last p.kind gap, d.last d.mark p.last h.last, d.last p.word p.last gap, d.last p.tag h.tag gap
    d.last d.mark d.kind h.kind alike, d.last alike gap, d.last same_word same_tag h.kind, d.last alike h.last
    d.last d.mark opens h.kind final, d.last d.mark opens h.last h.mark, h.last h.mark h.kind gap, h.word gap
    """,
    bits=19,
)
_PAIR = (
    "gap",
    "final",
    "n.final",
    "verbs",
    "commas",
    "topics",
    "repeats",
    "alike",
    "same_word",
    "same_tag",
    "opens",
)
_GAPS = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])


class Pairs(NamedTuple):
    """Candidate attachments, in order of dependent and then head. `indices` point into the weights."""

    dependents: np.ndarray
    heads: np.ndarray
    indices: np.ndarray


def pairs_of(batch: Batch, vectors: np.ndarray) -> Pairs:
    remaining = batch.column("remaining").astype(np.intp)
    counts = np.minimum(remaining, WINDOW + 1)
    d = np.repeat(np.arange(len(counts)), counts)
    gap = np.arange(len(d)) - np.repeat(counts.cumsum() - counts, counts) + 1
    h = d + np.where(gap > WINDOW, remaining[d], gap)

    def between(flags: np.ndarray, most: int) -> np.ndarray:
        running = flags.cumsum()
        return np.minimum(running[h - 1] - running[d], most)

    def same(name: str) -> np.ndarray:
        return batch.column(name)[d] == batch.column(name)[h]

    repeated = same("last").cumsum() - same("last")
    meaning = vectors[batch.vector_rows]
    pair = [
        _GAPS[np.minimum(gap, len(_GAPS) - 1)],
        remaining[h] == 0,
        remaining[h] == 1,
        between((batch.column("kind") == KINDS[VERB]) | (batch.column("copula") > 0), 3),
        between(batch.column("comma"), 2),
        between(batch.column("topical"), 1),
        repeated > repeated[np.arange(len(d)) - gap + 1],
        np.clip((meaning[d] * meaning[h]).sum(axis=1) * 6, 0, 5),
        same("word"),
        same("tag"),
        np.roll(remaining, 1)[d] == 0,
    ]
    # The last chunk of a sentence has no successor, whatever comes next in the batch.
    following = np.roll(batch.table, -1, axis=0) * (remaining > 0)[:, None]
    as_dependent = TEMPLATES.share(batch.table, COLUMNS, "d.") + TEMPLATES.share(following, COLUMNS, "p.")
    as_head = TEMPLATES.share(batch.table, COLUMNS, "h.") + TEMPLATES.share(following, COLUMNS, "n.")
    table = np.array(pair, np.uint32).T
    return Pairs(d, h, TEMPLATES.indices(as_dependent[d], as_head[h], TEMPLATES.share(table, _PAIR)))


def grouped_softmax(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Probabilities within each run of equal `groups`."""
    exponentials = np.exp(np.clip(scores, -60, 60), dtype=np.float64)
    return exponentials / np.bincount(groups, exponentials)[groups]


def attach(batch: Batch, vectors: np.ndarray, weights: np.ndarray) -> None:
    """Set each chunk's `parent` and `certainty`, from right to left."""
    pairs = pairs_of(batch, vectors)
    chances = grouped_softmax(weights.take(pairs.indices).sum(axis=1), pairs.dependents).tolist()
    chunks, stop = batch.chunks, len(chances)
    for index, remaining in reversed(list(enumerate(batch.column("remaining").tolist()))):
        if not remaining:
            continue
        start = stop - min(remaining, WINDOW + 1)
        best, best_chance, head = -1, -1.0, index + 1
        # Only the next chunk and its ancestors can be reached without crossing another arc.
        while head >= 0:
            near = head - index <= WINDOW
            head = head if near else index + remaining
            chance = chances[start + head - index - 1 if near else stop - 1]
            if chance > best_chance:
                best, best_chance = head, chance
            head = chunks[head].parent
        chunks[index].parent, chunks[index].certainty, stop = best, best_chance, start


class Attacher(NamedTuple):
    """The dependency model: all that counting case frames needs."""

    vectors: Vectors
    weights: np.ndarray

    def parse(self, texts: Sequence[str]) -> Batch:
        batch = Batch(texts, self.vectors)
        attach(batch, self.vectors.table, self.weights)
        return batch

    def to_dict(self) -> dict[str, Any]:
        return {"vectors": self.vectors.to_dict(), "weights": pack_weights(self.weights)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Attacher":
        return cls(Vectors.from_dict(data["vectors"]), unpack_weights(data["weights"], TEMPLATES.size))
