"""Finding the input files, and opening them as text."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from ...errors import InputError
from ...text_files import decoding, suffix_of

STANDARD_INPUT = "-"
FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
FORMATS = tuple(dict.fromkeys(FORMAT_OF_SUFFIX.values()))
# Read as text, these would give wrong counts and no error.
_UNSUPPORTED = ".doc .docx .odt .rtf .pdf .xls .ods .json .html .htm .xml .zip".split()


@dataclass(frozen=True)
class Source:
    """One file or pipe. `format` and `encoding` are the user's choices, if any."""

    name: str
    format: str | None = None
    encoding: str | None = None

    def stat(self) -> os.stat_result:
        return os.fstat(sys.stdin.fileno()) if self.name == STANDARD_INPUT else Path(self.name).stat()

    def is_pipe(self) -> bool:
        return self.name == STANDARD_INPUT or Path(self.name).is_fifo()

    def resolve_format(self) -> str:
        suffix = suffix_of(self.name)
        if not self.format and suffix in _UNSUPPORTED:
            raise InputError(
                f"{suffix} files are not supported. Save it as one of {', '.join(FORMATS)}, "
                "or give --format if that is what it holds."
            )
        return self.format or FORMAT_OF_SUFFIX.get(suffix, "text")

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[TextIO]:
        with (
            nullcontext(sys.stdin.buffer)
            if self.name == STANDARD_INPUT
            else Path(self.name).open("rb") as file,
            decoding(file, self.encoding, newline=newline) as text,
        ):
            yield text


def names_a_file(argument: str) -> bool:
    """Also a file that is missing, which must not pass for a sentence without verbs."""
    has_suffix = suffix_of(argument) in (*FORMAT_OF_SUFFIX, *_UNSUPPORTED) and len(argument.split()) == 1
    return argument == STANDARD_INPUT or has_suffix or os.path.exists(argument)  # noqa: PTH110  (long texts)


def files_in(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Files of a known format at any depth, sorted, without hidden ones and Excel's lock files."""
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if suffix_of(name) in FORMAT_OF_SUFFIX and not name.startswith((".", "~$")):
                yield str(Path(parent, name))
