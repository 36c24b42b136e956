"""Writing results: whole or not at all, and so that text stays text."""

import csv
import json
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ..errors import InputError
from ..storage import replacing
from .terminal import printable

Write = Callable[[str], object]

_FORMULA_STARTS = frozenset("=+-@\t\r\n ")
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d.,]*(?:[eE][-+]?\d+)?%?\s*\Z))")
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """`replacing` for a user's path: early errors under its own name, links followed, permissions kept."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is a folder or a device.")
    try:
        with replacing(target) as temporary:
            temporary.touch()
            if target.exists():
                shutil.copymode(target, temporary)
            yield temporary
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def writing(path: Path | None) -> Iterator[Write]:
    """Write text to a file, or to standard output for None."""
    if path is None:
        yield (lambda text: sys.stdout.write(printable(text))) if sys.stdout.isatty() else sys.stdout.write
        sys.stdout.flush()
        return
    # Without a byte-order mark, Excel reads a CSV file in the system's old code page.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    with (
        whole_file(path) as temporary,
        temporary.open("w", encoding=encoding, errors="backslashreplace", newline="") as file,
    ):
        yield file.write


def write_json_lines(write: Write, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    for row in rows:
        write(_to_json(dict(zip(names, row, strict=True))) + "\n")


def write_csv(write: Write, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    # The writer is sure to quote a carriage return only if that ends its lines, so it is cut off here.
    writer = csv.writer(SimpleNamespace(write=lambda line: write(line[:-2] + "\n")))
    rows = iter(rows)
    # Taken first, so that a model that fails to load leaves no lone header.
    first = next(rows, None)
    writer.writerows(map(_cells, [names] if first is None else [names, first]))
    writer.writerows(map(_cells, rows))


def _cells(row: Sequence[Any]) -> list[Any]:
    return [
        (_no_formula(value) if value[:1] in _FORMULA_STARTS else value)
        if type(value) is str
        else (_to_json(value) if type(value) in (list, dict) else value)
        for value in row
    ]


def _no_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text
