"""Finding the input files, and opening them as text."""

import gzip
import io
import lzma
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import chardet

from ...errors import InputError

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
_UNSUPPORTED = {
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".pdf",
    ".xls",
    ".ods",
    ".json",
    ".html",
    ".htm",
    ".xml",
    ".zip",
}
_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932")
_HEAD_BYTES = 200_000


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
        suffix = _suffix(self.name)
        if not self.format and suffix in _UNSUPPORTED:
            raise InputError(
                f"{suffix} files are not supported. Save it as one of {', '.join(FORMATS)}, "
                "or give --format if that is what it holds."
            )
        return self.format or FORMAT_OF_SUFFIX.get(suffix, "text")

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[TextIO]:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer
            if self.name != STANDARD_INPUT:
                stream = stack.enter_context(Path(self.name).open("rb"))
            head = stream.read(_HEAD_BYTES)
            if unpack := _UNPACKERS.get(head[:2]):
                stream = stack.enter_context(unpack(io.BufferedReader(_Rewound(head, stream))))
                head = stream.read(_HEAD_BYTES)
            # A character that the cut has split would look like another encoding.
            sample = head if len(head) < _HEAD_BYTES else head[:-3] + head[-3:].rstrip(bytes(range(128, 256)))
            guess = self.encoding or chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
            encoding = "utf-8" if guess in (None, "ascii") else guess
            yield io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, newline=newline)


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were already read put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self.head = io.BytesIO(head)
        self.rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.head.readinto(buffer) or self.rest.readinto(buffer)


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz").removesuffix(".xz")).suffix


def names_a_file(argument: str) -> bool:
    """Also a file that is missing, which must not pass for a sentence without verbs."""
    has_suffix = _suffix(argument) in (*FORMAT_OF_SUFFIX, *_UNSUPPORTED) and len(argument.split()) == 1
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
            if _suffix(name) in FORMAT_OF_SUFFIX and not name.startswith((".", "~$")):
                yield str(Path(parent, name))
