"""Conjunctions of categorical features, hashed into a table of weights for a whole batch at once."""

from collections.abc import Sequence
from hashlib import blake2s

import numpy as np


class Templates:
    """Each template names columns, such as "d.tail h.tail gap", and gives one index for each example.

    The hash is a sum over columns, so a chunk's share is computed once for all the pairs that it is in.
    """

    def __init__(self, templates: str, bits: int) -> None:
        listed = (template.split() for template in templates.replace("\n", ",").split(","))
        self.templates = [template for template in listed if template]
        self.size = 1 << bits
        self._shift = np.uint32(32 - bits)
        self.salts = np.array([_multiplier(template, "") for template in self.templates], np.uint32)

    def indices(self, hashes: np.ndarray) -> np.ndarray:
        """`hashes` is the sum of `salts` and of the shares of all columns."""
        return hashes >> self._shift


class Share:
    """What some of the columns add to each template's hash."""

    def __init__(self, templates: Templates, columns: Sequence[str]) -> None:
        terms = [
            [(columns.index(name), _multiplier(template, name)) for name in template if name in columns]
            for template in templates.templates
        ]
        most = max(map(len, terms))
        padded = np.array([found + [(0, 0)] * (most - len(found)) for found in terms], np.uint32)
        self._columns, self._multipliers = padded.T[0].astype(np.intp), padded.T[1][..., None].copy()

    def __call__(self, table: np.ndarray) -> np.ndarray:
        """(columns, examples) to (examples, templates)"""
        terms = table.astype(np.uint32, copy=False).take(self._columns, axis=0)
        terms *= self._multipliers
        return np.ascontiguousarray(terms.sum(axis=0, dtype=np.uint32).T)


def prefixed(sides: str, columns: Sequence[str]) -> list[str]:
    return [f"{side}.{column}" for side in sides for column in columns]


def _multiplier(template: list[str], column: str) -> int:
    return int.from_bytes(blake2s(f"{template}{column}".encode(), digest_size=4).digest(), "little") | 1
