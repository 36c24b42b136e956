"""JSON Lines: one object a line, whose keys are the columns."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, TextIO

from ...errors import InputError
from ...text_files import limited_lines
from .tables import Row, choose_column, matching_columns

# A record may lack the text's key, but one of the first so many must have it.
HEAD_RECORDS = 1000


def json_rows(stream: TextIO, column: str | None) -> Iterator[Row]:
    records = _records(stream)
    head: list[tuple[int, dict[str, Any]]] = []
    for number, record in records:
        head.append((number, record))
        if len(head) == HEAD_RECORDS or matching_columns(list(record), column):
            break
    if not head:
        return
    keys = list(dict.fromkeys(key for _, record in head for key in record))
    key = keys[choose_column(keys, column)]
    for number, record in chain(head, records):
        names, cells = tuple(record), list(record.values())
        text = choose_column(names, key) if matching_columns(names, key) else None
        if text is not None and isinstance(cells[text], list | dict):
            raise InputError(f"Line {number}: {key!r} holds a list or an object, not text.")
        yield Row(names, cells, text)


def _records(stream: TextIO) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(limited_lines(stream), 1):
        if line.isspace():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            reason = (
                f"{error.msg} at column {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
            )
            raise InputError(
                f"Line {number} is not JSON: {reason}. Write one object on each line."
            ) from error
        if not isinstance(record, dict):
            raise InputError(
                f'Line {number} is no JSON object. Write one like {{"text": "..."}} on each line.'
            )
        yield number, record
