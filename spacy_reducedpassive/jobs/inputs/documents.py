"""One file as documents: the whole of a text, or each row of a table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from .delimited import delimited_rows
from .files import Source
from .json_lines import json_rows
from .markdown import markdown_passages
from .passages import Passage, passages_of, text_passages
from .tables import Row
from .workbook import workbook_rows

_BLOCK_CHARACTERS = 100_000


class Document(NamedTuple):
    """Only a table's header has no passage. They come from the file: read them before the next document."""

    source: str
    passages: Iterable[Passage]
    row: int | None = None
    names: tuple[str, ...] = ()
    cells: Sequence[Any] = ()
    text_cell: int | None = 0


def read_documents(source: Source, column: str | None) -> Iterator[Document]:
    format = source.resolve_format()
    if format in ("text", "markdown"):
        cut = text_passages if format == "text" else markdown_passages
        yield Document(source.name, cut(_blocks(source)))
    else:
        numbers = count(1)
        for row in _rows(source, format, column):
            if row.cells is None:
                yield Document(source.name, (), names=row.names)
            else:
                passages = passages_of(row.text())
                yield Document(source.name, passages, next(numbers), row.names, row.cells, row.text_cell)


def _blocks(source: Source) -> Iterator[str]:
    with source.open_text() as stream:
        yield from iter(lambda: stream.read(_BLOCK_CHARACTERS), "")


def _rows(source: Source, format: str, column: str | None) -> Iterator[Row]:
    if format == "xlsx":
        yield from workbook_rows(source, column)
    else:
        with source.open_text(newline="") as stream:
            yield from (json_rows if format == "jsonl" else delimited_rows)(stream, column)
