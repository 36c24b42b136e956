"""Plain text with its reduced passives marked: `The dog washed/RP yesterday was fed.`"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from spacy.lang.en import English
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..extensions import get_voice, set_voice
from ..frames import REDUCED_PASSIVE
from ..scoring import ONLY_REDUCED
from ..text_files import read_lines

# A mark, or a slip of the hand for one. Text that only looks like it has a backslash in front: HPLC\/RP.
_MARK_LIKE = r"[/\\](?: ?(?i:rp)\b|RP(?=[a-z]))|(?:(?<=ed)|(?<=ed\\))/PR\b"
_TO_ESCAPE = re.compile(_MARK_LIKE)
_ESCAPED_OR_MARK = re.compile(rf"\\({_MARK_LIKE})|{_MARK_LIKE}")
_LAST_LETTER = re.compile(r"[^\W\d_](?=\W*$)")


def read_rp(path: str | Path) -> Iterator[Doc]:
    """One Doc per line that is not blank."""
    for number, line in enumerate(read_lines(Path(path)), 1):
        try:
            text, ends = parse_line(line.strip())
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        if text:
            doc = _tokenizer()(text)
            doc.user_data[ONLY_REDUCED] = True
            starts = [token.idx for token in doc]
            for end in ends:
                set_voice(doc[bisect_left(starts, end) - 1], REDUCED_PASSIVE)
            yield doc


@cache
def _tokenizer() -> Tokenizer:
    """Making one takes longer than reading a small file."""
    return English().tokenizer


def parse_line(line: str) -> tuple[str, list[int]]:
    """The text without its marks, and the offset at which each marked word ends."""
    pieces, ends = [], []
    position = length = 0
    for match in _ESCAPED_OR_MARK.finditer(line):
        before = line[position : match.start()]
        pieces.append(before + (match[1] or ""))
        position, length = match.end(), length + len(pieces[-1])
        if match[1]:
            continue
        if match[0].upper() != "/RP" or not before[-1:].isalpha() or line[position : position + 1].isalpha():
            context = line[max(match.start() - 20, 0) : position + 10]
            raise InputError(
                f"malformed mark in {context!r}. Write /RP once, straight after the verb's last letter, "
                "as in 'washed/RP'. If it is no mark, put a backslash before it."
            )
        ends.append(length)
    return "".join([*pieces, line[position:]]), ends


def format_line(sentence: Doc | Span) -> str:
    """The sentence as one line of /RP text, marked by its tokens' `voice`."""
    pieces = [""]
    for token in sentence:
        letter = _LAST_LETTER.search(token.text) if get_voice(token) == REDUCED_PASSIVE else None
        if letter:
            pieces[-1] += token.text[: letter.end()]
            pieces.append(token.text_with_ws[letter.end() :])
        else:
            pieces[-1] += token.text_with_ws
    plain = (re.sub(r"\s+", " ", piece) for piece in pieces)
    return "/RP".join(_TO_ESCAPE.sub(r"\\\g<0>", piece) for piece in plain).strip()
