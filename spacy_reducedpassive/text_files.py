"""Bytes to text, for every file that we read."""

import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from .errors import InputError

LINE_CHARACTERS = 10_000_000
#: What a file that is missing, or badly packed, raises.
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932")
_SAMPLE_BYTES = 1_000_000
_NO_TEXT = re.compile("[\0\udc80-\udcff]")


def suffix_of(path: str | Path) -> str:
    """In lower case, and without that of a packed file: ".csv" for "A.CSV.gz"."""
    return Path(str(path).lower().removesuffix(".gz").removesuffix(".xz")).suffix


@contextmanager
def decoding(stream: Any, encoding: str | None = None, **options: Any) -> Iterator[TextIO]:
    """A binary stream, packed or not, as text with the `options` of `open`. The stream stays open."""
    import chardet  # not at start-up: the component imports this module and seldom calls it

    with ExitStack() as stack:
        data = stack.enter_context(_peekable(stream))
        if unpack := _UNPACKERS.get(data.peek()[:2]):
            data = stack.enter_context(_peekable(stack.enter_context(unpack(data))))
        if not encoding:
            found = chardet.detect(
                data.peek(), include_encodings=_ENCODINGS, max_bytes=_SAMPLE_BYTES, no_match_encoding=None
            )["encoding"]
            encoding = "utf-8" if found in (None, "ascii") else found
        # Named, since a wrapper that is collected closes its stream.
        text = io.TextIOWrapper(data, encoding, **options)
        yield text


@contextmanager
def _peekable(stream: Any) -> Iterator[io.BufferedReader]:
    # Given more than it may examine, chardet allows for a character that is cut in two.
    buffered = io.BufferedReader(stream, _SAMPLE_BYTES + 4)
    try:
        yield buffered
    finally:
        buffered.detach()


def limited_lines(stream: TextIO) -> Iterator[str]:
    """Refuses an endless line before it fills the memory."""
    for number, line in enumerate(iter(lambda: stream.readline(LINE_CHARACTERS + 1), ""), 1):
        if len(line) > LINE_CHARACTERS:
            raise InputError(f"Line {number} is over the limit of {LINE_CHARACTERS:,} characters.")
        yield line


def read_lines(path: Path) -> Iterator[str]:
    """The lines without their ends. Whatever goes wrong is an `InputError` that names the file."""
    for number, line in enumerate(_lenient_lines(path), 1):
        if ("\0" in line or not line.isascii()) and _NO_TEXT.search(line):
            raise InputError(f"{path}, line {number}: it has bytes that are no text. Save it as UTF-8.")
        yield line.removesuffix("\n")


def _lenient_lines(path: Path) -> Iterator[str]:
    """A strict decoder fails on a whole block, and cannot tell the line."""
    try:
        with path.open("rb") as file, decoding(file, errors="surrogateescape") as text:
            yield from limited_lines(text)
    except (InputError, UnicodeError, *READ_ERRORS) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}") from error
