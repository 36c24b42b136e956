"""Named features to numbered columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

# A string or True gets a column of its own. False, None and unknown values are absent. A number or a
# vector is used as it is, so keep it near the range -1 to 1 for an SVM.
Features = Mapping[str, Any]

_SYMBOLIC = (str, bool, np.bool_)


class Encoded(NamedTuple):
    """`numbers` holds the first columns. Each later column is 1 at (`rows[i]`, `columns[i]`), else 0."""

    numbers: np.ndarray
    rows: np.ndarray
    columns: np.ndarray

    def dense(self, wanted: np.ndarray) -> np.ndarray:
        """The columns `wanted`, which are sorted, as a matrix."""
        matrix = np.zeros((len(self.numbers), len(wanted)), self.numbers.dtype)
        numeric = wanted[wanted < self.numbers.shape[1]]
        matrix[:, : len(numeric)] = self.numbers[:, numeric]
        kept = np.isin(self.columns, wanted)
        matrix[self.rows[kept], np.searchsorted(wanted, self.columns[kept])] = 1
        return matrix


class Encoder:
    def __init__(self, widths: Mapping[str, int], symbols: Sequence[Sequence[Any]]) -> None:
        """`widths` names the numeric features; `symbols` lists the (name, value) pairs of the others."""
        self.widths = dict(widths)
        self.numeric = sum(self.widths.values())
        self.symbols = {(name, value): column for column, (name, value) in enumerate(symbols, self.numeric)}
        self.size = self.numeric + len(self.symbols)

    @classmethod
    def learn(cls, rows: Sequence[Features], min_count: int) -> "Encoder":
        widths: dict[str, int] = {}
        counts: Counter[tuple[str, Any]] = Counter()
        for row in rows:
            for name, value in row.items():
                if isinstance(value, _SYMBOLIC):
                    if value:
                        counts[name, str(value) if isinstance(value, str) else True] += 1
                elif value is not None and name not in widths:
                    widths[name] = int(np.size(value))
        return cls(widths, [symbol for symbol, count in counts.items() if count >= min_count])

    def encode(self, rows: Sequence[Features]) -> Encoded:
        numbers = np.zeros((len(rows), self.numeric), np.float32)
        start = 0
        for name, width in self.widths.items():
            values = [row.get(name) for row in rows]
            present = [i for i, value in enumerate(values) if value is not None]
            numbers[present, start : start + width] = np.reshape([values[i] for i in present], (-1, width))
            start += width
        owners, columns = [], []
        for i, row in enumerate(rows if self.symbols else ()):
            for item in row.items():
                if isinstance(item[1], _SYMBOLIC) and (column := self.symbols.get(item)) is not None:
                    owners.append(i)
                    columns.append(column)
        return Encoded(numbers, np.array(owners, np.intp), np.array(columns, np.intp))

    def conditions(self, column: int, threshold: float) -> tuple[str, str]:
        """In words: the column is at most `threshold`, and it is above."""
        for name, width in self.widths.items():
            if column < width:
                name = name if width == 1 else f"{name}[{column}]"
                return f"{name} <= {threshold:.3g}", f"{name} > {threshold:.3g}"
            column -= width
        name, value = list(self.symbols)[column]
        return (f"not {name}", name) if value is True else (f"{name} != {value!r}", f"{name} == {value!r}")
