"""From the analysis of a batch to the records that the extensions read."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from .. import records
from ..remap import ROLE_OF_SLOT
from .cases import NAMES
from .host import Tokens
from .knowledge import Knowledge
from .links import Clauses
from .noun_habits import DOER
from .spans import phrase_ranges

# A に phrase is a recipient if its noun is this much of a doer, unless the verb only describes.
_RECEIVING = 0.25
_DESCRIBING = {"成る", "なる", "為る", "有る", "居る", "似る", "見える", "出来る"}


class Analysis(NamedTuple):
    """A voice and its probability for each clause, and an active case for each link."""

    clauses: Clauses
    voices: list[str]
    scores: list[float]
    actives: list[str]


def entries_of(analysis: Analysis, tokens: Tokens, knowledge: Knowledge) -> list[records.Entries]:
    """Each record goes on the host's token that holds our verb, however the host has split the text."""
    clauses, voices, scores, _ = analysis
    chunks, entries = clauses.parse.chunks, [records.Entries() for _ in tokens.docs]
    owners, starts, ends = tokens.holding(chunks.morphemes.starts[chunks.head[clauses.verbs]])
    slots = _slots(analysis, _roles(analysis, knowledge), starts, ends)
    places = np.array([owners, starts - tokens.offsets[owners], starts, ends]).tolist()
    for clause, (owner, offset, start, end) in enumerate(zip(*places, strict=True)):
        lemma, _, _, negated, _ = clauses.predicates[clause]
        record = records.record(voices[clause], scores[clause], lemma, negated, tuple(slots[clause]))
        entries[owner][records.key(records.FRAME, tokens.text[start:end], offset)] = record
    return entries


def _slots(
    analysis: Analysis, roles: list[str], verb_starts: np.ndarray, verb_ends: np.ndarray
) -> list[list[records.Slot]]:
    """Each clause's arguments, but for those that share a token with their verb."""
    clauses, actives = analysis.clauses, analysis.actives
    links, text = clauses.links, clauses.parse.chunks.morphemes.text
    starts, ends, heads = phrase_ranges(clauses)
    verbs = verb_starts[links.clause]
    apart = (starts < ends) & ((ends <= verbs) | (starts >= verb_ends[links.clause]))
    table = np.array([np.arange(len(verbs)), links.clause, links.surface, verbs, starts, ends, heads])
    slots: list[list[records.Slot]] = [[] for _ in clauses.predicates]
    for link, clause, surface, verb, start, end, head in zip(*table[:, apart].tolist(), strict=True):
        slot = records.slot(NAMES[surface], actives[link], roles[link], text, verb, start, end, head)
        slots[clause].append(slot)
    return slots


def _roles(analysis: Analysis, knowledge: Knowledge) -> list[str]:
    parse, _, predicates, links = analysis.clauses
    roles = [ROLE_OF_SLOT.get(active, "") for active in analysis.actives]
    datives = [
        link
        for link, (active, clause) in enumerate(zip(analysis.actives, links.clause.tolist(), strict=True))
        if active == "ni" and predicates[clause].key not in _DESCRIBING
    ]
    if datives:
        _, habits = knowledge.describe([parse.chunks.noun(noun) for noun in links.noun[datives].tolist()])
        for link in compress(datives, habits[:, DOER] >= _RECEIVING):
            roles[link] = "recipient"
    return roles
