"""What all tables share: finding the header and the column of text, and keeping empty rows in place."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from ...errors import InputError

DEFAULT_COLUMN = "text"
# How far down a title and notes may push the header.
HEAD_ROWS = 30


class Row(NamedTuple):
    """Without `cells`, it announces a table's columns, which may be all that the table has."""

    names: tuple[str, ...]
    cells: Sequence[Any] | None
    text_cell: int | None

    def text(self) -> str:
        value = None if self.cells is None or self.text_cell is None else self.cells[self.text_cell]
        return value if isinstance(value, str) else ""


class Header(NamedTuple):
    """`above` counts the rows above it. `width` leaves out unnamed columns at the right."""

    above: int
    names: tuple[str, ...]
    width: int


def fold(name: object) -> str:
    return str(name).strip().casefold()


def matching_columns(names: Sequence[Any], column: str | None) -> list[int]:
    """Letter case and spaces around a name count only where they tell two columns apart."""
    if column == "":
        return []
    wanted = DEFAULT_COLUMN if column is None else column
    exact = [index for index, name in enumerate(names) if name == wanted]
    return exact or [index for index, name in enumerate(names) if fold(name) == fold(wanted)]


def choose_column(names: Sequence[Any], column: str | None) -> int:
    """The column asked for; by default the one named "text", or the only one."""
    found = matching_columns(names, column)
    if len(found) == 1:
        return found[0]
    named = [index for index, name in enumerate(names) if fold(name)]
    # A lone name that is no single word is more likely the first text of a table without a header.
    if column is None and len(named) == 1 and fold(names[named[0]]).isidentifier():
        return named[0]
    if column is None and len(named) == 1 and not found:
        raise InputError(
            f"The first row, {str(names[named[0]]).strip()[:60]!r}, may be a title, a text or the header. "
            f"Name the column with --column, or put a header {DEFAULT_COLUMN!r} above the texts."
        )
    problem = f"{len(found)} columns are" if found else "No column is"
    existing = ", ".join(repr(str(names[index]).strip()[:60]) for index in named[:100]) or "none"
    raise InputError(
        f"{problem} named {DEFAULT_COLUMN if column is None else column!r}. The columns are: {existing}. "
        + ("Rename one of them." if found else "Choose one with --column.")
    )


def find_header(head: Sequence[Sequence[str]], column: str | None) -> Header | None:
    """The first row that names the column and has only titles or notes above it."""
    widest = above = 0
    for index, row in enumerate(head):
        filled = _filled(row)
        below_notes = widest < max(filled, 2) and above <= max(filled // 2, 1)
        # In a lone column that has a name already, a cell that reads "text" is one of the texts.
        is_cell = column is None and filled == 1 and _has_lone_name(head[:index])
        if below_notes and not is_cell and matching_columns(row, column):
            return _header(head, index)
        widest, above = max(widest, filled), filled
    return None


def _has_lone_name(above: Sequence[Sequence[str]]) -> bool:
    cells = [cell.strip() for row in above for cell in row if cell.strip()]
    return bool(cells) and cells[0].isidentifier() and (len(cells) > 1 or _filled(above[-1]) > 0)


def likeliest_header(head: Sequence[Sequence[str]]) -> Header:
    """For a table that names no such column: the first row that is more than half as full as the fullest."""
    fullest = max(map(_filled, head))
    return _header(head, next(i for i, row in enumerate(head) if 2 * _filled(row) > fullest or not fullest))


def _filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _header(head: Sequence[Sequence[str]], index: int) -> Header:
    names = tuple(name.strip() for name in head[index])
    return Header(index, names, max((i + 1 for i, name in enumerate(names) if name), default=0))


def data_rows(header: Header, rows: Iterator[list[str]], column: str | None) -> Iterator[Row]:
    """The rows below the header. Empty ones stay, except at the end, where spreadsheets leave them."""
    text = choose_column(header.names, column)
    width, names = header.width, header.names[: header.width]
    empty, waiting = Row(names, [""] * width, text), 0
    yield Row(names, None, None)
    for cells in rows:
        # In a file of one column, "" is a value that was written on purpose.
        if not any(map(str.strip, cells)) and not (cells == [""] and width == 1):
            waiting += 1
            continue
        yield from repeat(empty, waiting)
        waiting = 0
        if len(cells) != width:
            while len(cells) > width and not cells[-1].strip():
                cells.pop()
            cells += [""] * (width - len(cells))
        yield Row(names + ("",) * (len(cells) - width), cells, text)
