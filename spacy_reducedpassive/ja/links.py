"""Each verb's arguments with their surface cases, including those that は, も or a relative clause hides.

A phrase with a case particle that depends on the verb is an argument as it stands. For the other candidates
a log-linear model chooses a case or none.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..frames import VOICES
from .batch import COLUMNS, Batch
from .case_frames import CaseFrames
from .chunks import CASES, NOUN, TOPICS, VERB, Chunk
from .hashing import Templates
from .morphemes import string_id
from .predicates import Predicate, predicate_of

RELATIVE = "rel"
LINKS = ("", "ga", "wo", "ni", "de", "to", "kara", "niyotte")
# How a candidate stands to the verb: its dependent, one of an earlier verb, one of a later word, its head,
# or the head of a clause that it is joined to.
DIRECT, EARLIER, LATER, HEAD, FURTHER_HEAD = range(5)
# n is the noun, v the verb, p the chunk that the noun depends on, and q that which the verb depends on.
TEMPLATES = Templates(
    """
    path, path n.marker voice, path n.marker voice filled, path n.marker voice objects filled
    path n.marker voice datives filled, path n.marker voice objects subjects, path n.marker n.tail n.mark
    path n.marker n.tail voice, path n.marker n.word, path n.marker n.word voice, path n.marker n.class
    path n.marker n.group voice, path n.marker n.group objects voice, path n.marker n.tag voice
    path n.marker verb voice, path verb voice filled, path verb n.group, path verb n.word
    path n.marker v.class voice
    path v.group n.group voice, path n.word filled, path n.group filled voice, path n.tag filled voice
    path n.marker v.tail v.mark, path n.marker v.last q.kind filled, path n.marker v.last q.word
    path n.marker v.tail q.word q.last, path n.marker p.kind p.copula q.kind v.last, path n.marker p.word
    path n.marker p.last p.mark filled, path n.marker p.aux voice filled, path n.marker gap v.last
    path n.marker rivals filled, path n.marker rivals n.mark sisters, path n.marker sisters v.last filled
    path n.marker n.depth v.depth, path n.marker gap n.mark rivals, path n.marker last v.last p.kind
    path n.marker doer voice filled, path doer objects voice filled, path n.marker doer verb voice
    """,
    bits=17,
)
_PAIR = (
    "path",
    "voice",
    "verb",
    "filled",
    "gap",
    "rivals",
    "sisters",
    "last",
    "objects",
    "subjects",
    "datives",
)
_FILLED = {"ga": 1, "wo": 2, "ni": 4, "wa": 8, "mo": 8}
_SUBJECTS = ("ga", *TOPICS)
# How far back a verb looks for a phrase that it shares with another, in phrases and in chunks.
_SHARED_SUBJECTS, _SHARED_OTHERS, _NEAR = 2, 2, 8
_LONGEST_CHAIN = 3
# The chance of being an argument at all that a candidate needs, by path.
_NEEDED = (0.25, 0.35, 0.35, 0.3, 0.4)


class Link(NamedTuple):
    """`surface` marks the chunk, and stands for `case`. `chances` are the model's, if it was asked."""

    chunk: int
    surface: str
    case: str
    chances: list[float] | None = None


@dataclass(slots=True)
class Clause:
    verb: int
    predicate: Predicate
    links: list[Link]


class Candidate(NamedTuple):
    clause: Clause
    noun: int
    path: int
    rivals: int


def propose(batch: Batch) -> tuple[list[Clause], list[Candidate]]:
    """A clause for each verb with its plain arguments, and the candidates that are left to the model."""
    chunks, clauses, candidates = batch.chunks, [], []
    dependents: dict[int, list[int]] = defaultdict(list)
    subjects: list[int] = []
    others: list[int] = []
    for index, (chunk, source) in enumerate(zip(chunks, batch.sources, strict=True)):
        if index == source.first:
            subjects, others = [], []
        if chunk.kind == NOUN and (marker := chunk.tail.marker):
            dependents[chunk.parent].append(index)
            if marker != "no":
                (subjects if marker in _SUBJECTS else others).append(index)
        elif chunk.kind == VERB:
            clause = Clause(index, predicate_of(source.sentence, chunk, batch.texts[source.text]), [])
            clauses.append(clause)
            taken = set()
            for noun in dependents.get(index, ()):
                tail = chunks[noun].tail
                if tail.doubtful or tail.marker in (*TOPICS, "no"):
                    candidates.append(Candidate(clause, noun, DIRECT, 0))
                else:
                    clause.links.append(Link(noun, tail.marker, tail.marker))
                    taken.add(tail.marker)
            for shared in (
                subjects[-_SHARED_SUBJECTS:],
                [n for n in others[-_SHARED_OTHERS:] if index - n <= _NEAR],
            ):
                for rivals, noun in enumerate(reversed(shared)):
                    if (parent := chunks[noun].parent) != index and chunks[noun].tail.marker not in taken:
                        candidates.append(
                            Candidate(clause, noun, EARLIER if parent < index else LATER, rivals)
                        )
            candidates += _relative_heads(chunks, clause)
    return clauses, candidates


def _relative_heads(chunks: list[Chunk], clause: Clause) -> list[Candidate]:
    chunk = chunks[clause.verb]
    for steps in range(_LONGEST_CHAIN):
        if chunk.parent < 0:
            break
        if chunks[chunk.parent].kind == NOUN and chunk.tail.adnominal:
            return [Candidate(clause, chunk.parent, FURTHER_HEAD if steps else HEAD, steps)]
        chunk = chunks[chunk.parent]
    return []


def link_indices(batch: Batch, candidates: list[Candidate], frames: CaseFrames) -> np.ndarray:
    chunks, rows, previous = batch.chunks, [], None
    filled = dict.fromkeys((candidate.clause.verb for candidate in candidates), 0)
    for chunk in chunks:
        if chunk.parent in filled:
            filled[chunk.parent] |= _FILLED.get(chunk.tail.marker, 0)
    for clause, noun, path, rivals in candidates:
        if clause is not previous:
            previous, verb, key = clause, clause.verb, clause.predicate.key
            shared = (
                VOICES.index(clause.predicate.voice),
                string_id(key),
                filled[verb],
                frames.number.get(key, -1),
            )
        rows.append((path, *shared, rivals, noun, verb, chunks[noun].parent, chunks[verb].parent))
    paths, voice, verb_id, cases, number, rival, n, v, p, q = np.array(rows, np.int64).reshape(-1, 10).T
    active = frames.totals[number, 0]
    shares = [active[:, CASES.index(case)] / (active.sum(axis=1) + 1) for case in ("wo", "ga", "ni")]
    levels = [np.where(active.any(axis=1), 1 + np.sqrt(share) * 5, 0) for share in shares]
    gap = np.log2(np.abs(v - n)) * 1.5
    habits = frames.nouns.of([chunks[i].word.norm for i in n.tolist()], batch.column("class")[n])
    pair = np.array([paths, voice, verb_id, cases, gap, rival, p == q, q < 0, *levels, habits[:, 0] * 8]).T
    # Row -1, for no parent, is all zeros.
    table = np.vstack([batch.table, np.zeros_like(batch.table[:1])])
    sides = (
        TEMPLATES.share(table[at], COLUMNS, f"{side}.") for side, at in zip("nvpq", (n, v, p, q), strict=True)
    )
    return TEMPLATES.indices(TEMPLATES.share(pair, (*_PAIR, "doer")), *sides)


def find_clauses(batch: Batch, frames: CaseFrames, weights: np.ndarray) -> list[Clause]:
    """The batch's chunks must have been attached."""
    clauses, candidates = propose(batch)
    odds = np.exp(weights[link_indices(batch, candidates, frames)].sum(axis=1, dtype=float))
    chances = odds / odds.sum(axis=1, keepdims=True)
    paths = np.array([candidate.path for candidate in candidates], np.intp)
    likely = np.flatnonzero(1 - chances[:, 0] >= np.take(_NEEDED, paths))
    # The surest candidate has the first pick of its verb's free cases.
    likely = likely[np.argsort(-chances[likely, 1:].max(axis=1), kind="stable")]
    for number, row in zip(likely.tolist(), chances[likely].tolist(), strict=True):
        _link(candidates[number], batch.chunks[candidates[number].noun].tail.marker, row)
    for clause in clauses:
        clause.links.sort()
    return clauses


def _link(candidate: Candidate, marker: str, chances: list[float]) -> None:
    clause, noun, path, _ = candidate
    surface = RELATIVE if path >= HEAD else marker
    taken = {link.case for link in clause.links}
    if surface in (RELATIVE, *TOPICS, "no"):
        chance, case = max(
            ((c, k) for c, k in zip(chances, LINKS, strict=True) if k and k not in taken), default=(0, "")
        )
        # A verb's own topic or head is kept even when its likeliest case is taken.
        enough = chance >= (0.1 if path in (DIRECT, HEAD) else _NEEDED[path])
    else:
        case = surface
        enough = (
            case in LINKS
            and chances[LINKS.index(case)] >= _NEEDED[path]
            and (path == DIRECT or case not in taken)
        )
    if enough:
        clause.links.append(Link(noun, surface, case, chances))
