"""Named features to numbered columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..storage import require, require_names

# A string or True gets a column of its own. False, None and unknown values are absent. A number or a
# vector is used as it is, so keep it near the range -1 to 1 for an SVM.
Features = Mapping[str, Any]

_SYMBOLIC = (str, bool, np.bool_)
# A tree's arrays do not bound the width of a row, and each batch of rows is held as a matrix.
_MOST_NUMBERS = 100_000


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

    @classmethod
    def from_stored(cls, widths: Any, symbols: Any) -> "Encoder":
        require(isinstance(widths, dict) and isinstance(symbols, list), "`widths` and `symbols`")
        require_names(list(widths), "widths")
        require(all(type(width) is int and width > 0 for width in widths.values()), "positive `widths`")
        encoder = cls(widths, symbols)
        require(encoder.numeric <= _MOST_NUMBERS, f"at most {_MOST_NUMBERS:,} numeric columns")
        require(
            len(encoder.symbols) == len(symbols)
            and all(type(name) is str and (value is True or type(value) is str) for name, value in symbols),
            "`symbols` to list distinct names with their values",
        )
        return encoder

    def encode(self, rows: Sequence[Features]) -> Encoded:
        numbers = np.zeros((len(rows), self.numeric), np.float32)
        start = 0
        for name, width in self.widths.items():
            values = [row.get(name) for row in rows]
            present = [i for i, value in enumerate(values) if value is not None]
            try:
                given = np.array([values[i] for i in present], np.float32).reshape(len(present), width)
            except (TypeError, ValueError) as error:
                raise InputError(f"The model takes the feature {name!r} for {width} number(s).") from error
            numbers[present, start : start + width] = given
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
