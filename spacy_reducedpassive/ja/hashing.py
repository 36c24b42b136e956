"""Conjunctions of categorical features, hashed into a table of weights for a whole batch at once."""

from collections.abc import Sequence
from hashlib import blake2s

import numpy as np


class Templates:
    """Each template names columns, such as "d.tail h.tail gap", and gives one index for each example.

    The hash is a sum over columns, so a chunk's share is computed once for all the pairs that it is in.
    """

    def __init__(self, templates: str, bits: int) -> None:
        self.templates = [template.split() for template in templates.replace("\n", ",").split(",")]
        self.templates = [template for template in self.templates if template]
        self.size = 1 << bits
        self._shift = np.uint32(32 - bits)
        self._salts = np.array([_multiplier(template, "") for template in self.templates], np.uint32)
        self._multipliers: dict[tuple[str, ...], np.ndarray] = {}

    def share(self, table: np.ndarray, columns: Sequence[str], prefix: str = "") -> np.ndarray:
        """What these columns add to each template's hash: (rows, columns) to (rows, templates)."""
        names = tuple(prefix + column for column in columns)
        if names not in self._multipliers:
            self._multipliers[names] = np.array(
                [[_multiplier(t, name) if name in t else 0 for t in self.templates] for name in names],
                np.uint32,
            )
        return np.einsum("rc,ct->rt", table.astype(np.uint32, copy=False), self._multipliers[names])

    def indices(self, *shares: np.ndarray) -> np.ndarray:
        total = shares[0] + self._salts
        for share in shares[1:]:
            total += share
        total >>= self._shift
        return total


def _multiplier(template: list[str], column: str) -> int:
    return int.from_bytes(blake2s(f"{template}{column}".encode(), digest_size=4).digest(), "little") | 1
