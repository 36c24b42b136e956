"""The inputs of a job: found, checked, and read in batches."""

import csv
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from ..errors import InputError
from ..text_files import READ_ERRORS
from .inputs.documents import Document, read_documents
from .inputs.files import FORMATS, Source, files_in
from .inputs.passages import Passage
from .inputs.prose import Prose

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Part = tuple[Document, Passage]

# About as much as the component takes at once.
BATCH_CHARACTERS = 120_000
BATCH_PASSAGES = 1000


class Corpus:
    """Files, folders and "-" for standard input.

    Every file is read through once here, which costs little beside the model. So a bad one is known at
    once and gives no partial results: it raises `InputError`, or goes to `on_error` and is left out. A pipe
    can be read only once, and a fault in it is always raised.
    """

    def __init__(
        self,
        inputs: Inputs,
        *,
        column: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        on_error: Callable[[InputError], None] | None = None,
        progress: bool = False,
    ) -> None:
        _check_settings(format, encoding)
        self.column = column
        self.progress = progress
        self._errors: list[InputError] = []
        names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        #: Unreadable ones too, which must not be overwritten either.
        self.sources = [Source(file, format, encoding) for name in names for file in self._files(str(name))]
        #: Each different header, in order of appearance. That of a text file is empty.
        self.headers: dict[tuple[str, ...], None] = {}
        #: Not counting pipes.
        self.characters = 0
        self._has_pipe = False
        self._readable: list[Callable[[], Iterator[Part]]] = []
        with self._progress_bar("Checking", None) as bar:
            for source in self.sources:
                try:
                    self._check(source, bar)
                except InputError as error:
                    self._errors.append(error)
        for problem in self._errors:
            # With nothing to work on, the job must not go on to replace an earlier output.
            if on_error is None or (not self._readable and problem is self._errors[-1]):
                raise problem
            on_error(problem)

    def batches(self) -> Iterator[list[Part]]:
        """Every passage with its document, in order."""
        total = None if self._has_pipe else self.characters
        with self._progress_bar("Analysing", total) as bar:
            for batch in batched(chain.from_iterable(read() for read in self._readable)):
                yield batch
                bar.update(sum(len(passage.original) for _, passage in batch))

    def batches_up_to(self, limit: int, holder: str, advice: str) -> Iterator[list[Part]]:
        """`batches` for an output that is held in memory. Files are refused at once, a pipe at the limit."""
        characters = 0
        for batch in self.batches():
            characters += sum(len(passage.original) for _, passage in batch)
            if max(characters, self.characters) > limit:
                raise InputError(f"The text is over the limit of {limit:,} characters for {holder}. {advice}")
            yield batch

    def texts(self) -> Iterator[list[str]]:
        """Batches of prose, for jobs that need no positions. Each text fits spaCy and Sudachi."""
        for batch in self.batches():
            yield [Prose(passage).text for _, passage in batch]

    def refuse_as_output(self, output: Path | int) -> None:
        """Fail if this path or file descriptor is one of the inputs, under whichever name."""
        for source in self.sources:
            try:
                same = os.path.samestat(source.stat(), os.stat(output)) and os.path.isfile(output)  # noqa: PTH113, PTH116
            except OSError:
                continue
            if same:
                raise InputError(f"The output would overwrite the input {source.name}. Write it elsewhere.")

    def _files(self, name: str) -> list[str]:
        if not name or not os.path.isdir(name):  # noqa: PTH112  (Path.is_dir raises on a very long name)
            return [name]

        def note(place: str, problem: str | None) -> None:
            self._errors.append(InputError(f"{place}: {problem}"))

        files = list(files_in(name, lambda error: note(error.filename, error.strerror)))
        if not files:
            note(name, "The folder holds no .txt, .md, .csv, .tsv, .xlsx or .jsonl file.")
        return files

    def _check(self, source: Source, bar: tqdm) -> None:
        headers: dict[tuple[str, ...], None] = {}
        parts = self._parts(source, headers)
        with _naming(source):
            is_pipe = source.is_pipe()
        first = list(islice(parts, 1))
        characters = 0
        for _, passage in first if is_pipe else chain(first, parts):
            characters += len(passage.original)
            bar.update(len(passage.original))
        self._has_pipe |= is_pipe
        self.headers |= headers
        self.characters += characters
        self._readable.append(partial(chain, first, parts) if is_pipe else partial(self._parts, source, {}))

    def _parts(self, source: Source, headers: dict[tuple[str, ...], None]) -> Iterator[Part]:
        with _naming(source):
            for document in read_documents(source, self.column):
                headers[document.names] = None
                for passage in document.passages:
                    yield document, passage

    def _progress_bar(self, title: str, total: int | None) -> tqdm:
        # With `disable=None`, tqdm shows nothing unless standard error is a terminal.
        disable = None if self.progress else True
        return tqdm(
            desc=title, total=total, unit=" chars", unit_scale=True, delay=1, leave=False, disable=disable
        )


def batched(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    characters = 0
    for part in parts:
        batch.append(part)
        document, passage = part
        # A row's other cells wait in memory with its text.
        characters += max(len(passage.original), 0 if passage.start else _size(document.cells) // 10)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_PASSAGES:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _size(cells: Iterable[object]) -> int:
    return sum(len(cell) for cell in cells if isinstance(cell, str | list))


def _check_settings(format: str | None, encoding: str | None) -> None:
    if format is not None and format not in FORMATS:
        raise InputError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, cp1252, cp932 or utf-16.") from error


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    """Turn whatever goes wrong in reading into an error that names the file."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{source.name}: It is not {getattr(error, 'encoding', 'valid')} text throughout. "
            "If it is text, give its --encoding, such as cp1252 (Windows) or cp932 (Japanese Windows)."
        ) from error
    except (InputError, csv.Error, *READ_ERRORS) as error:
        raise InputError(f"{source.name}: {getattr(error, 'strerror', None) or error}") from error
