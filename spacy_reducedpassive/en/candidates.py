"""The candidate filter (thesis 3.2.1): which verbs could be reduced passives.

A verb that the filter rejects is lost for good, so a test only rejects when the parser is sure. No test
asks whether the word is a verb rather than an adjective (thesis 5.2.1): `Parse.verbs` holds both.
"""

import numpy as np

from .labels import Kind
from .parser import Parse

# The test that a word fails by not being in `Parse.verbs` at all.
NOT_A_VERB = "not a main verb or participle"
TESTS = ("not a past form", "auxiliary", "passive auxiliary", "perfect auxiliary", "do auxiliary", "modal")
STRICT_TEST = "most likely an auxiliary, or has one"
_KINDS = np.array([Kind.AUXILIARY, Kind.PASSIVE, Kind.PERFECT, Kind.DO, Kind.MODAL])
_SURE = 0.995


def failed_tests(parse: Parse) -> np.ndarray:
    """For each of the parse's verbs, whether it fails each of `TESTS`."""
    return np.concatenate([1 - parse.past[:, None], parse.kinds.take(_KINDS, axis=1)], axis=1) > _SURE


def find_candidates(parse: Parse, strict: bool = False) -> np.ndarray:
    """Indices in `parse.verbs`. `strict` also rejects by the parser's best guess, as the thesis does.

    That suits a classifier without the `context` group, since no other feature tells of an auxiliary.
    """
    found = np.flatnonzero(~failed_tests(parse).any(1))
    return found[~np.isin(parse.kinds[found].argmax(1), _KINDS)] if strict else found
