"""The prose of a Markdown document, with each piece's place in the original."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pyromark import Options, events_with_range

from ...errors import InputError
from .passages import CODE_PLACEHOLDER, Passage, Piece, cut_blocks, placed

# A longer document is parsed in sections that end between its top-level blocks.
SECTION_CHARACTERS = 1_000_000
BLOCK_CHARACTERS = 10_000_000

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
)
_FRONT_MATTER = Options.ENABLE_YAML_STYLE_METADATA_BLOCKS | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
_CODE_TAG = re.compile(r"<(?P<closing>/?)code\b", re.IGNORECASE)
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
_NO_PROSE = {"CodeBlock", "HtmlBlock", "MetadataBlock", "Image"}


def markdown_passages(blocks: Iterable[str]) -> Iterator[Passage]:
    return placed(part for section in _sections(blocks) for part in _cut(*section))


def _sections(blocks: Iterable[str]) -> Iterator[tuple[str, list[Piece]]]:
    text, enough, first = "", SECTION_CHARACTERS, True
    for block in blocks:
        text += block
        if len(text) < enough:
            continue
        # Half a line could pass for the start of another kind of block.
        pieces, last_block = _parse(text[: text.rfind("\n") + 1], first)
        if last_block:
            yield text[:last_block], [piece for piece in pieces if piece.start < last_block]
            text, first = text[last_block:], False
        elif len(text) > BLOCK_CHARACTERS:
            raise InputError(
                f"One block is over the limit of {BLOCK_CHARACTERS:,} characters. Is a code fence left open?"
            )
        enough = max(SECTION_CHARACTERS, min(2 * len(text), BLOCK_CHARACTERS + 1))
    yield text, _parse(text, first)[0]


def _parse(text: str, first: bool) -> tuple[list[Piece], int]:
    """The pieces of prose, and the start of the line on which the last top-level block begins."""
    # The parser would also take what lies between two rules further down for front matter.
    options = _OPTIONS | _FRONT_MATTER if first and text.startswith(("---", "+++")) else _OPTIONS
    offset = _CharacterOffsets(text)
    pieces: list[Piece] = []
    depth = hidden = last_block = 0
    parted, in_code = True, False
    events: Any = events_with_range(text, options=options)
    for event, place in events:
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind in ("Start", "End"):
            tag = value if isinstance(value, str) else next(iter(value))
            if not depth:
                last_block = place["start"]
            step = 1 if kind == "Start" else -1
            depth += step
            hidden += step * (tag in _NO_PROSE)
            if not parted and tag not in _INLINE and tag != "Image":
                pieces.append(Piece(pieces[-1].end, pieces[-1].end, "\n\n"))
                parted, in_code = True, False
        elif kind == "InlineHtml" and (code_tag := _CODE_TAG.match(value)):
            in_code = not code_tag["closing"]
        elif not hidden and (read := _read_as("Code" if in_code else kind, value)):
            pieces.append(
                Piece(offset(place["start"]), offset(place["end"]), read, in_code or kind == "Code")
            )
            parted = False
    return pieces, text.rfind("\n", 0, offset(last_block)) + 1


def _read_as(kind: str, value: Any) -> str:
    if kind == "Text":
        return value
    if kind == "Code":
        return CODE_PLACEHOLDER
    if kind == "InlineHtml" and value.lower().startswith("<sup"):
        return " "
    is_break = kind in ("SoftBreak", "HardBreak") or (
        kind == "InlineHtml" and value.lower().startswith("<br")
    )
    return "\n" if is_break else ""


class _CharacterOffsets:
    """The parser counts bytes. Counting on from the last answer is linear, as its offsets mostly rise."""

    def __init__(self, text: str) -> None:
        self.data = text.encode()
        self.byte = self.character = 0

    def __call__(self, byte: int) -> int:
        if byte < self.byte:
            self.character -= len(self.data[byte : self.byte].decode())
        else:
            self.character += len(self.data[self.byte : byte].decode())
        self.byte = byte
        return self.character


def _cut(original: str, pieces: list[Piece]) -> Iterator[tuple[str, list[Piece]]]:
    """Cut the prose as plain text is cut, and the original at the same places."""
    waiting = pieces[::-1]
    start = 0
    for text in cut_blocks(["".join(piece.text for piece in pieces)]):
        taken, missing = [], len(text)
        while missing:
            piece = waiting.pop()
            if len(piece.text) > missing:
                middle = min(piece.start + missing, piece.end)
                waiting.append(Piece(middle, piece.end, piece.text[missing:]))
                piece = Piece(piece.start, middle, piece.text[:missing])
            taken.append(Piece(piece.start - start, piece.end - start, piece.text, piece.is_code))
            missing -= len(piece.text)
        end = waiting[-1].start if waiting else len(original)
        yield original[start:end], taken
        start = end
