"""How results lie in `Doc.user_data`, so that they survive saving, slicing, joining and retokenising.

A value sits under the key of a Token extension, which spaCy shifts along with the text. `Span.as_doc` also
copies the keys of words outside the span, so each key holds its word's text: a stray one then neither
matches nor overwrites another word's. A phrase is a range of characters relative to its verb, with a
checksum of its text.
"""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from spacy.tokens import Doc, Token

from .errors import FormatError
from .frames import ROLES, VOICES, Argument

RECORD_VERSION = 1
FRAME = "reduced_passive.frame:"
CANDIDATE = "reduced_passive.candidate:"
FEATURES = "reduced_passive.features:"

Key = tuple[str, str, int, None]
# surface slot, active slot, role, start, end, start of the head word, checksum
Slot = tuple[str, str, str, int, int, int, int]
# version, voice, score, lemma, negated, slots
Record = tuple[int, str, float, str, bool, tuple[Slot, ...]]
Entries = dict[Key, Any]

_RECORD_TYPES = (int, str, (float, int), str, bool, (tuple, list))
_SLOT_TYPES = (str, str, str, int, int, int, int)
_VOICES, _ROLES = ("", *VOICES), ("", *ROLES)
# spaCy's offsets are C ints.
_MOST_CHARACTERS = 1 << 30


def entries_of(doc: Doc) -> Entries:
    """`Doc.user_data`, whose keys spaCy declares to be strings although its own are tuples too."""
    return doc.user_data  # type: ignore[return-value]


def key(kind: str, word: str, offset: int) -> Key:
    return "._.", kind + word, offset, None


def token_key(kind: str, token: Token) -> Key:
    return key(kind, token.text, token.idx)


def checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))


def slot(surface: str, active: str, role: str, text: str, verb: int, start: int, end: int, head: int) -> Slot:
    """The stored form of the phrase `text[start:end]`. `verb` and `head` are offsets in `text` too."""
    return surface, active, role, start - verb, end - verb, head - verb, checksum(text[start:end])


def record(voice: str, score: float, lemma: str, negated: bool, slots: tuple[Slot, ...]) -> Record:
    return RECORD_VERSION, voice, score, lemma, negated, slots


def read_record(token: Token) -> Record | None:
    """spaCy loads a saved Doc without us, so its records are checked as they are read."""
    found = entries_of(token.doc).get(token_key(FRAME, token))
    if found is None:
        return None
    if _has_types(found, _RECORD_TYPES):
        version, voice, score, _, _, slots = found
        if version == RECORD_VERSION and voice in _VOICES and 0 <= score <= 1 and all(map(_is_slot, slots)):
            return found
    match found:
        case [int(version), *_] if version > RECORD_VERSION:
            raise FormatError(
                f"This Doc's voice annotations have format {version}, and this release reads "
                f"{RECORD_VERSION}. Upgrade spacy-reducedpassive."
            )
    raise FormatError(
        f"The voice annotation of {token.text!r} is damaged. Run the pipeline on the Doc again."
    )


def _has_types(values: Any, types: tuple[Any, ...]) -> bool:
    return type(values) in (tuple, list) and len(values) == len(types) and all(map(isinstance, values, types))


def _is_slot(found: Any) -> bool:
    if not _has_types(found, _SLOT_TYPES):
        return False
    _, _, role, start, end, head, _ = found
    return role in _ROLES and -_MOST_CHARACTERS < start < end < _MOST_CHARACTERS and head < end


def read_argument(verb: Token, stored: Slot) -> Argument | None:
    """None if the slot is no argument in this voice, or its words are no longer in the Doc."""
    surface, active, role, start, end, head, expected = stored
    doc, offset = verb.doc, verb.idx
    if not active or start + offset < 0:
        return None
    span = doc.char_span(start + offset, end + offset, alignment_mode="expand")
    if span is None:
        return None
    offset -= span.start_char
    if checksum(span.text[start + offset : end + offset]) != expected:
        return None
    head += verb.idx
    return Argument(role, span, next(t for t in span if t.idx + len(t) > head), surface, active)


def keys_of(doc: Doc, kind: str) -> list[Key]:
    return [
        k
        for k in entries_of(doc)
        if type(k) is tuple and len(k) == 4 and type(k[1]) is str and k[1].startswith(kind) and k[0] == "._."
    ]


def tokens_with(doc: Doc, kind: str) -> Iterator[Token]:
    """The tokens that hold a value of this kind, in order, without a visit to the others."""
    keys = (k for k in keys_of(doc, kind) if type(k[2]) is int and 0 <= k[2] < _MOST_CHARACTERS and not k[3])
    for start, word in sorted((k[2], k[1][len(kind) :]) for k in keys):
        span = doc.char_span(start, start + len(word))
        if span is not None and span[0].text == word:
            yield span[0]


def replace(doc: Doc, kind: str, entries: Entries) -> None:
    """Store `entries` in place of all earlier values of this kind."""
    for stale in keys_of(doc, kind):
        del entries_of(doc)[stale]
    entries_of(doc).update(entries)


def fresh_records(doc: Doc) -> list[tuple[int, str, Record]]:
    """Offset, word and record of each verb, in order, without building a Token or a Span.

    Only for a Doc that comes straight from the pipeline: nothing is checked against its text.
    """
    stored: Any = doc.user_data
    return sorted((k[2], k[1][len(FRAME) :], stored[k]) for k in keys_of(doc, FRAME) if stored[k][1])
