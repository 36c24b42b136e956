"""Each verb's arguments with their surface cases, including those that は, も or a relative clause hides.

A phrase with a case particle that depends on the verb is an argument as it stands. For the other candidates
a log-linear model chooses a case or none.
"""

from typing import NamedTuple

import numpy as np

from ..frames import VOICES
from .case_frames import CaseFrames
from .cases import CODE, NAMES, RELATIVE, TOPICS, UNMARKED, bits
from .chunks import COLUMNS, NOUN, VERB
from .dependencies import Parse
from .hashing import Share, Templates, prefixed
from .noun_habits import DOER
from .predicates import Predicate, predicates_of
from .sudachi import string_id

# The model's classes; the first means that the candidate is no argument.
LINKS = (UNMARKED, "ga", "wo", "ni", "de", "to", "kara", "niyotte")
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
_PAIR = "path voice verb filled gap rivals sisters last objects subjects datives doer".split()
_SHARE = Share(TEMPLATES, _PAIR + prefixed("nvpq", COLUMNS))
_FILLED = np.array([{"ga": 1, "wo": 2, "ni": 4, "wa": 8, "mo": 8}.get(name, 0) for name in NAMES])
_SUBJECTS = bits("ga", *TOPICS)
_HIDING = bits(*TOPICS, "no", RELATIVE)
_LINK_CODES = [CODE[case] for case in LINKS]
# How far back a verb looks for a phrase that it shares with another, in phrases and in chunks.
_SHARED, _NEAR = 2, 8
_LONGEST_CHAIN = 3
# The chance of being an argument at all that a candidate needs, by path.
_NEEDED = (0.25, 0.35, 0.35, 0.3, 0.4)
# A verb's own topic or head is kept even when its likeliest case is taken, if another has this chance.
_SECOND_BEST = 0.1
_CANDIDATES_AT_ONCE = 512


class Candidates(NamedTuple):
    """Noun chunks that may be arguments. `rivals` counts the like candidates that are nearer to the verb."""

    clause: np.ndarray
    noun: np.ndarray
    path: np.ndarray
    rivals: np.ndarray


class Links(NamedTuple):
    """`surface` marks the `noun` chunk, and stands for `case`. `chances` are 0 unless the model was asked."""

    clause: np.ndarray
    noun: np.ndarray
    surface: np.ndarray
    case: np.ndarray
    chances: np.ndarray


class Clauses(NamedTuple):
    """Each verb chunk is a clause. The links are in order of clause and then noun."""

    parse: Parse
    verbs: np.ndarray
    predicates: list[Predicate]
    links: Links

    def bounds(self) -> list[int]:
        """Where each clause's links begin, and then where the last one's end."""
        return self.links.clause.searchsorted(np.arange(len(self.verbs) + 1)).tolist()

    def cases_taken(self) -> np.ndarray:
        """As `bits`, for each clause."""
        taken = np.zeros(len(self.verbs), np.intp)
        np.bitwise_or.at(taken, self.links.clause, 1 << self.links.case)
        return taken


def propose(parse: Parse) -> tuple[Clauses, Candidates]:
    """A clause for each verb with its plain arguments, and the candidates that are left to the model."""
    chunks, parents, _ = parse
    markers, is_verb = chunks["marker"].astype(np.intp), chunks["kind"] == VERB
    verbs, marked = np.flatnonzero(is_verb), (chunks["kind"] == NOUN) & (markers != CODE[UNMARKED])
    own = np.flatnonzero(marked & (parents >= 0) & is_verb[parents])
    own = own[parents[own].argsort(kind="stable")]
    owners = verbs.searchsorted(parents[own])
    plain = (_HIDING >> markers[own] | chunks["doubtful"][own]) & 1 == 0
    cases = markers[own[plain]]
    links = Links(owners[plain], own[plain], cases, cases, np.zeros((len(cases), len(LINKS))))
    clauses = Clauses(parse, verbs, predicates_of(chunks, verbs), links)

    direct = Candidates(owners[~plain], own[~plain], *np.full((2, len(own) - len(cases)), [[DIRECT], [0]]))
    is_subject, reach = _SUBJECTS >> markers & 1 == 1, chunks.preceding[verbs]
    found = (
        direct,
        _shared(clauses, marked & is_subject, reach),
        _shared(clauses, marked & ~is_subject & (markers != CODE["no"]), np.minimum(reach, _NEAR)),
        _relative_heads(clauses),
    )
    return clauses, Candidates(*map(np.concatenate, zip(*found, strict=True)))


def _shared(clauses: Clauses, eligible: np.ndarray, reach: np.ndarray) -> Candidates:
    """The last eligible nouns within `reach` before each verb that depend on another word."""
    (chunks, parents, _), verbs = clauses.parse, clauses.verbs
    pool = np.concatenate([np.full(_SHARED, -1), np.flatnonzero(eligible)])
    nouns = pool[pool.searchsorted(verbs)[:, None] - 1 - np.arange(_SHARED)]
    free = clauses.cases_taken()[:, None] >> chunks["marker"][nouns] & 1 == 0
    clause, rivals = np.nonzero(
        (nouns >= (verbs - reach)[:, None]) & (parents[nouns] != verbs[:, None]) & free
    )
    noun = nouns[clause, rivals]
    return Candidates(clause, noun, np.where(parents[noun] < verbs[clause], EARLIER, LATER), rivals)


def _relative_heads(clauses: Clauses) -> Candidates:
    """The first noun that each verb modifies, by itself or through the words that it depends on."""
    chunks, parents, _ = clauses.parse
    is_relative = (parents >= 0) & (chunks["kind"][parents] == NOUN) & (chunks["adnominal"] > 0)
    upwards = np.where(parents >= 0, parents, np.arange(len(parents)))
    chain = [clauses.verbs]
    while len(chain) < _LONGEST_CHAIN:
        chain.append(upwards[chain[-1]])
    chains = np.array(chain)
    found = is_relative[chains]
    clause = np.flatnonzero(found.any(axis=0))
    steps = found.argmax(axis=0)[clause]
    return Candidates(clause, parents[chains[steps, clause]], np.where(steps, FURTHER_HEAD, HEAD), steps)


def link_indices(clauses: Clauses, candidates: Candidates, frames: CaseFrames) -> np.ndarray:
    """Each candidate's rows in the weights."""
    (chunks, parents, _), (clause, n, path, rivals) = clauses.parse, candidates
    v = clauses.verbs[clause]
    p, q = parents[n], parents[v]
    # The place after the last chunk stands for no parent, here and in `table`.
    filled = np.zeros(len(chunks) + 1, np.intp)
    np.bitwise_or.at(filled, parents, _FILLED[chunks["marker"]])
    table = np.hstack([chunks.table, np.zeros((len(COLUMNS), 1), np.uint32)])
    keys = [predicate.key for predicate in clauses.predicates]
    active = frames.totals[[frames.number.get(key, -1) for key in keys], 0]
    shares = active[:, [CODE["wo"], CODE["ga"], CODE["ni"]]].T / (active.sum(axis=1) + 1)
    levels = (1 + np.sqrt(shares) * 5) * active.any(axis=1)
    habits = frames.habits.rows([chunks.heads[noun].norm for noun in n.tolist()], chunks["class"][n])
    pair = np.array(
        [
            path,
            np.array([VOICES.index(predicate.voice) for predicate in clauses.predicates])[clause],
            np.array(list(map(string_id, keys)))[clause],
            filled[v],
            np.log2(np.abs(v - n)) * 1.5,
            rivals,
            p == q,
            q < 0,
            *levels[:, clause],
            frames.habits.table[habits, DOER] * 8,
        ]
    ).astype(np.uint32)
    columns = np.vstack([pair, *(table.take(at, axis=1) for at in (n, v, p, q))])
    starts = range(0, len(n) or 1, _CANDIDATES_AT_ONCE)
    hashes = np.concatenate([_SHARE(columns[:, start : start + _CANDIDATES_AT_ONCE]) for start in starts])
    return TEMPLATES.indices(hashes + TEMPLATES.salts)


def find_clauses(parse: Parse, frames: CaseFrames, weights: np.ndarray) -> Clauses:
    clauses, candidates = propose(parse)
    if not len(candidates.noun):
        return clauses
    scores = weights.take(link_indices(clauses, candidates, frames).T, axis=0).sum(axis=0)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=float)
    chances = odds / odds.sum(axis=1, keepdims=True)
    likely = np.flatnonzero(1 - chances[:, 0] >= np.take(_NEEDED, candidates.path))
    # The surest candidate has the first pick of its verb's free cases.
    likely = likely[np.argsort(-chances[likely, 1:].max(axis=1), kind="stable")]
    clause, noun, path, _ = (column[likely] for column in candidates)
    surface = np.where(path >= HEAD, CODE[RELATIVE], parse.chunks["marker"][noun])
    taken, cases = clauses.cases_taken().tolist(), []
    for number, *candidate in zip(
        *(a.tolist() for a in (clause, path, surface, chances[likely])), strict=True
    ):
        cases.append(case := _case(taken[number], *candidate))
        taken[number] |= 1 << case
    found = Links(clause, noun, surface, np.array(cases, np.intp), chances[likely])
    links = Links(*map(np.concatenate, zip(clauses.links, found, strict=True)))
    order = np.lexsort((links.noun, links.clause))
    order = order[links.case[order] != CODE[UNMARKED]]
    return clauses._replace(links=Links(*(column[order] for column in links)))


def _case(taken: int, path: int, surface: int, chances: list[float]) -> int:
    """The code of a likely candidate's case, or of `UNMARKED` if it is no argument after all."""
    case, chance, needed = surface, 0.0, _NEEDED[path]
    if _HIDING >> surface & 1:
        for code, likelihood in zip(_LINK_CODES[1:], chances[1:], strict=True):
            if likelihood > chance and not taken >> code & 1:
                case, chance = code, likelihood
        needed = _SECOND_BEST if path in (DIRECT, HEAD) else needed
    elif surface in _LINK_CODES and (path == DIRECT or not taken >> surface & 1):
        chance = chances[_LINK_CODES.index(surface)]
    return case if chance >= needed else CODE[UNMARKED]
