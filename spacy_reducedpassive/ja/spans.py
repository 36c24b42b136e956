"""The characters that each argument covers."""

import numpy as np

from .cases import UNMARKED, bits
from .chunks import NOUN, VERB, Chunks
from .links import Clauses
from .sudachi import string_id

# These mean little alone, so their phrase takes in the clause before them.
_FORMAL_NOUNS = np.array([string_id(noun) for noun in ("こと", "事", "の", "もの", "物")])
_MODIFYING = bits(UNMARKED, "no", "to")
_NUMERAL = string_id("名詞-数詞")
_MOST_MODIFIERS = 12


def phrase_ranges(clauses: Clauses) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Start, end and head offset: the noun with its modifiers and conjuncts, but no relative clause."""
    chunks, nouns = clauses.parse.chunks, clauses.links.noun
    morphemes, heads = chunks.morphemes, chunks.head[nouns]
    left, right = chunks.first[nouns - _modifiers(clauses)], heads + 1
    if "[" in morphemes.letters:
        # Keep quotes in pairs.
        opens, closes = morphemes.where("["), morphemes.where("]")
        depth = opens.cumsum() - closes.cumsum()
        surplus = depth[heads] - depth[left - 1]
        right += (surplus > 0) & closes[right]
        left -= (surplus < 0) & opens[left - 1]
    return morphemes.starts[left], morphemes.ends[right - 1], morphemes.starts[heads]


def _modifiers(clauses: Clauses) -> np.ndarray:
    """How many chunks before each argument's noun belong to its phrase."""
    chunks, parents, _ = clauses.parse
    nouns, verbs = clauses.links.noun[:, None], clauses.verbs[clauses.links.clause, None]
    takes_arguments = (chunks["kind"] == VERB) | ((chunks["kind"] == NOUN) & (chunks["copula"] > 0))
    modifies = ~takes_arguments & (_MODIFYING >> chunks["marker"] & 1 == 1)
    clausal = (chunks["word"][nouns] == _FORMAL_NOUNS).any(axis=1, keepdims=True) & (verbs > nouns)
    steps = np.arange(1, _MOST_MODIFIERS + 1)
    before = np.maximum(nouns - steps, 0)
    belongs = (steps <= chunks.preceding[nouns]) & (before != verbs) & (parents[before] <= nouns)
    belongs &= (clausal | modifies[before]) & ~_is_bare_time(chunks)[before]
    return np.logical_and.accumulate(belongs, axis=1).sum(axis=1)


def _is_bare_time(chunks: Chunks) -> np.ndarray:
    """昨日 before a noun belongs to the verb, but 今年10月 is one phrase."""
    bare = chunks.morphemes.where("F")[chunks.first] & (chunks.stop == chunks.first + 1)
    bare[:-1] &= chunks["opener"][1:] != _NUMERAL
    return bare
