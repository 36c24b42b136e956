"""Cutting text into passages that any tokenizer accepts, each knowing where it came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PASSAGE_CHARACTERS = 10_000
# Sudachi takes 49,149 bytes, and 65,535 once it has normalised them.
PASSAGE_BYTES = 45_000
# The model reads inline code as a name, so the sentence around it stays whole.
CODE_PLACEHOLDER = "X"

# Best first. Four small letters before a full stop rule out "Mr." and its like.
_CUTS = [
    re.compile(rf".*(?:{pattern})", re.DOTALL)
    for pattern in (
        r"\n[^\S\n]*\n",
        r"(?:[a-z]{4}[.!?][\"'”’)]*\s+(?=[^\sa-z])|[。！？](?=[^。！？」』）]))",
        r"[.!?][\"'”’)]*\s+",
        r"\n",
        r"[\s、]",
    )
]


class Piece(NamedTuple):
    """The characters `start:end` of a passage, and the text that the model reads for them."""

    start: int
    end: int
    text: str
    is_code: bool = False


class Passage(NamedTuple):
    """A stretch of a document, beginning at offset `start`. Without `pieces`, all of it is prose."""

    original: str
    start: int = 0
    line: int = 1
    column: int = 1
    pieces: list[Piece] | None = None

    def position_after(self) -> tuple[int, int, int]:
        """Offset, line and column of what follows."""
        length, last_break = len(self.original), self.original.rfind("\n")
        column = self.column + length if last_break < 0 else length - last_break
        return self.start + length, self.line + self.original.count("\n"), column


def first_cut(text: str) -> int:
    """Where the first passage of `text` ends."""
    window = text[:PASSAGE_CHARACTERS]
    while not window.isascii() and _bytes_normalised(window) > PASSAGE_BYTES:
        window = window[: len(window) // 2]
    if len(window) == len(text):
        return len(text)
    return next((found.end() for cut in _CUTS if (found := cut.match(window))), len(window))


def _bytes_normalised(text: str) -> int:
    return len(unicodedata.normalize("NFKC", text).encode(errors="surrogatepass"))


def cut_blocks(blocks: Iterable[str]) -> Iterator[str]:
    """The text that arrives in `blocks`, in passages: at least one, and the same however it arrives."""
    text, at = "", 0
    for block in blocks:
        text, at = text[at:] + block, 0
        while len(text) - at > PASSAGE_CHARACTERS:
            cut = at + first_cut(text[at : at + PASSAGE_CHARACTERS + 1])
            yield text[at:cut]
            at = cut
    text = text[at:]
    while (cut := first_cut(text)) < len(text):
        yield text[:cut]
        text = text[cut:]
    yield text


def placed(parts: Iterable[tuple[str, list[Piece] | None]]) -> Iterator[Passage]:
    """Passages for the consecutive parts of one document."""
    passage = None
    for original, pieces in parts:
        passage = Passage(original, *(passage.position_after() if passage else (0, 1, 1)), pieces)
        yield passage


def passages_of(text: str) -> Iterable[Passage]:
    # Most cells are short, and no character normalises to more than 33 bytes.
    if len(text) <= min(PASSAGE_CHARACTERS, PASSAGE_BYTES // 33):
        return (Passage(text),)
    return text_passages([text])


def text_passages(blocks: Iterable[str]) -> Iterator[Passage]:
    return placed((text, None) for text in cut_blocks(blocks))
