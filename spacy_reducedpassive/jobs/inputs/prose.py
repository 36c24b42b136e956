"""A passage as the model reads it, and the way back to positions in the original."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from .passages import CODE_PLACEHOLDER, Passage, Piece

# Control characters, soft hyphens and zero-width marks would split or disguise a word.
_INVISIBLE = r"\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff"
_COLOUR_CODE = r"\x1b\[[0-9;]*m"
# JSON can spell half a character, which no tokenizer takes.
_SURROGATE = r"\ud800-\udfff"
_ACCENTS = r"\u0300-\u036f\u3099\u309a"
# The tokenizer takes quadratic time over a run of punctuation, so all but its beginning is left out.
_LONG_RUN = r"[^\w\s]{40}|_{40}"
_SUSPECT = re.compile(f"[{_INVISIBLE}{_SURROGATE}{_ACCENTS}]|{_LONG_RUN}")
_UNTIDY = re.compile(
    rf"(?P<invisible>{_COLOUR_CODE}|[{_INVISIBLE}]|(?<={_LONG_RUN})(?:[^\w\s]|_)+)"
    rf"|(?P<surrogate>[{_SURROGATE}])|\w[{_ACCENTS}]{{1,8}}"
)


class Prose:
    """`text` has no markup, nothing invisible, and accents joined to their letters."""

    def __init__(self, passage: Passage, tidy: bool = True) -> None:
        self.passage = passage
        self.text = passage.original if passage.pieces is None else "".join(p.text for p in passage.pieces)
        self._pieces = passage.pieces
        if tidy and _SUSPECT.search(self.text):
            pieces = _joined(passage.pieces) if passage.pieces else [Piece(0, len(self.text), self.text)]
            self._pieces = [part for piece in pieces for part in _tidy(piece) if part.text]
            self.text = "".join(piece.text for piece in self._pieces)
        self._starts = [0]
        self._code: list[tuple[int, str]] = []
        for piece in self._pieces or ():
            if piece.is_code:
                self._code.append((self._starts[-1], passage.original[piece.start : piece.end]))
            self._starts.append(self._starts[-1] + len(piece.text))

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The document's offsets for `text[start:end]`."""
        if self._pieces:
            first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
            piece = self._pieces[first]
            start = piece.start + start - self._starts[first] if _is_literal(piece) else piece.start
            piece = self._pieces[last]
            end = piece.start + end - self._starts[last] if _is_literal(piece) else piece.end
        return self.passage.start + start, self.passage.start + end

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """For one of the document's offsets. Both count from 1."""
        offset -= self.passage.start
        breaks = bisect_left(self._line_breaks, offset)
        column = offset - self._line_breaks[breaks - 1] if breaks else self.passage.column + offset
        return self.passage.line + breaks, column

    def phrase(self, start: int, end: int) -> str:
        """`text[start:end]` on one line."""
        return " ".join(self.readable(start, end).split())

    def readable(self, start: int, end: int) -> str:
        """`text[start:end]` with inline code in place of its placeholder."""
        if not self._code:
            return self.text[start:end]
        parts: list[str] = []
        for at, code in self._code[bisect_left(self._code, (start,)) : bisect_left(self._code, (end,))]:
            parts += self.text[start:at], code
            start = at + len(CODE_PLACEHOLDER)
        return "".join(parts) + self.text[start:end]

    @cached_property
    def _line_breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.passage.original)]


def _is_literal(piece: Piece) -> bool:
    return piece.end - piece.start == len(piece.text) and not piece.is_code


def _joined(pieces: list[Piece]) -> list[Piece]:
    """The Markdown parser gives each bracket as a piece of its own, which would hide a run of them."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        if last.end == piece.start and _is_literal(last) and _is_literal(piece):
            joined[-1] = Piece(last.start, piece.end, last.text + piece.text)
        else:
            joined.append(piece)
    return joined


def _tidy(piece: Piece) -> Iterator[Piece]:
    def part(start: int, end: int, text: str) -> Piece:
        if _is_literal(piece):
            return Piece(piece.start + start, piece.start + end, text)
        return piece._replace(text=text)

    at = 0
    for found in _UNTIDY.finditer(piece.text):
        yield part(at, found.start(), piece.text[at : found.start()])
        if not found["invisible"]:
            yield part(
                *found.span(), "\ufffd" if found["surrogate"] else unicodedata.normalize("NFC", found[0])
            )
        at = found.end()
    yield part(at, len(piece.text), piece.text[at:])
