"""CSV and TSV, with whichever separator the header has."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TextIO

from ...errors import InputError
from ...text_files import LINE_CHARACTERS, limited_lines
from . import tables
from .tables import HEAD_ROWS, Header, Row

SEPARATORS = ",;\t|"
# For a single column, whose commas are text: spreadsheets quote only their own separator.
_NO_SEPARATOR = "\uffff"


def delimited_rows(stream: TextIO, column: str | None) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LINE_CHARACTERS))
    lines = limited_lines(stream)
    head = list(islice(lines, HEAD_ROWS))
    if not any(map(str.strip, head)):
        return
    separator, header = _layout(head, column)
    # A quoted heading may hold line breaks.
    reader = _head_reader(head, separator)
    *_, start, end = 0, *(reader.line_num for _ in islice(reader, header.above + 1))
    spaced = f"{separator} " in head[start]
    rows = _split(chain(head[end:], lines), separator, spaced, header, end + 1)
    yield from tables.data_rows(header, rows, column)


def _head_reader(head: list[str], separator: str) -> Any:
    return csv.reader(head, delimiter=separator, skipinitialspace=True)


def _layout(head: list[str], column: str | None) -> tuple[str, Header]:
    readings = {separator: list(_head_reader(head, separator)) for separator in SEPARATORS}
    found = {s: header for s, rows in readings.items() if (header := tables.find_header(rows, column))}
    if found:
        separator = min(found, key=lambda s: (found[s].above, -len(found[s].names)))
    else:
        found = {s: tables.likeliest_header(rows) for s, rows in readings.items()}
        separator = max(found, key=lambda s: _regularity(readings[s], found[s]))
    return separator if len(found[separator].names) > 1 else _NO_SEPARATOR, found[separator]


def _regularity(rows: list[list[str]], header: Header) -> tuple[bool, int]:
    """Commas in the texts make no columns: a real separator gives no row more cells than the header."""
    below = rows[header.above + 1 :]
    follows_text = header.above > 0 and any(rows[header.above - 1])
    return not follows_text and all(len(row) <= len(header.names) for row in below), len(header.names)


def _split(
    lines: Iterator[str], separator: str, spaced: bool, header: Header, number: int
) -> Iterator[list[str]]:
    taken: list[str] = []
    put_back: deque[str] = deque()

    def next_line() -> str:
        taken.append(put_back.popleft() if put_back else next(lines, ""))
        return taken[-1]

    def new_reader() -> Iterator[list[str]]:
        return csv.reader(iter(next_line, ""), delimiter=separator, skipinitialspace=spaced, strict=True)

    reader = new_reader()
    while True:
        try:
            cells = next(reader, None)
            if separator == "\t" and len(taken) > 1 and all(_is_row(line, header) for line in taken):
                raise csv.Error("each line is a whole row, so the quotation runs across rows")
        except csv.Error as error:
            if separator not in ("\t", _NO_SEPARATOR):
                raise InputError(f"Line {number}: {_explain(error)}") from error
            # Most programs write TSV without quoting, so there a stray quote is part of the text.
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells, reader = taken[0].rstrip("\r\n").split(separator), new_reader()
        if cells is None:
            return
        if any(map(str.strip, cells[len(header.names) :])):
            raise InputError(
                f"Line {number} has {len(cells)} cells, and the header {len(header.names)}. "
                f"Put text that holds {separator!r} in double quotes."
            )
        number += len(taken)
        taken.clear()
        yield cells


def _is_row(line: str, header: Header) -> bool:
    """Whether a line has every column, and the end of a sentence."""
    return line.count("\t") == len(header.names) - 1 and bool(re.search(r"\w\w[.!?]|[。！？]", line))


def _explain(error: csv.Error) -> str:
    if "limit" in str(error):
        return f"a cell is over the limit of {LINE_CHARACTERS:,} characters, or its quote is never closed."
    return f'a quote is not closed, or text follows it ({error}). Inside a quoted cell, write " as "".'
