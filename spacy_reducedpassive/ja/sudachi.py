"""Sudachi's shortest units, as words with a class for the chunk grammar."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from .ragged import bounds_of
from .word_classes import letter_of

# Sudachi takes 49,149 bytes at once. This is far below that, even if it expands every character.
NEVER_TOO_LONG = 1000
# Sudachi 0.6 gives this one id to every word that it joins from known katakana words.
_JOINED = 0xFFFFFFF
_threads = threading.local()

# A tag of at most three levels, an inflected form such as 連用形-一般 (or nothing), norm and lemma.
Entry = tuple[str, str, str, str]


@dataclass(slots=True, eq=False)
class Word:
    """A dictionary entry. `letter` is its class in `word_classes`; the ids are hashes for the models."""

    letter: str
    norm: str
    lemma: str
    tag: str
    form: str
    norm_id: int
    tag_id: int


class Placed(NamedTuple):
    """An array of words, and where each lies in a text."""

    words: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


# Bounded by the dictionary, as unknown words stay out.
_known: dict[int, Word] = {}


def string_id(text: str) -> int:
    return crc32(text.encode())


@cache
def dictionary() -> Any:
    try:
        from sudachipy import Dictionary

        return Dictionary()
    except ImportError as error:
        raise ImportError(
            'Japanese needs Sudachi and its dictionary, the `ja` extra: pip install ".[ja]"'
        ) from error


def tokenizer() -> Any:
    """One for each thread, because a Sudachi tokenizer refuses concurrent calls."""
    if not hasattr(_threads, "tokenizer"):
        create = getattr(dictionary(), "tokenizer", None) or dictionary().create  # renamed in Sudachi 0.7
        _threads.tokenizer = create(mode="A", fields={"pos", "normalized_form", "dictionary_form"})
    return _threads.tokenizer


def make_word(tag: str, inflection: str, norm: str, lemma: str) -> Word:
    letter, form = letter_of(tag, norm, inflection), inflection.partition("-")[0]
    return Word(letter, norm, lemma, tag, form, string_id(norm), string_id(tag))


def joined(texts: Sequence[str]) -> tuple[str, np.ndarray]:
    """The texts with a line break between each two, and where each begins."""
    return "\n".join(texts), bounds_of(np.array([len(text) + 1 for text in texts], np.intp))[:-1]


def tokenize(texts: Iterable[tuple[int, str]]) -> Placed:
    """Each text comes with the offset at which it begins."""
    # All of Sudachi's work first: taking turns with it would empty the processor's cache for both.
    found: list[Any] = []
    origins, sizes = [], []
    for offset, text in texts:
        for origin, morphemes in _pieces(offset, text):
            origins.append(origin)
            sizes.append(len(morphemes))
            found += morphemes
    known, shifts = _known.get, np.array(origins, np.intp).repeat(sizes)
    words = np.fromiter([known(item.word_id()) or _new_word(item) for item in found], object, len(found))
    ends = np.array([item.end() for item in found], np.intp) + shifts
    return Placed(words, np.maximum(shifts, np.concatenate([[0], ends])[:-1]), ends)


def _pieces(offset: int, text: str) -> Iterator[tuple[int, Any]]:
    """The whole text at once, as spaCy's tokenizer reads it, unless Sudachi refuses that."""
    from sudachipy.errors import SudachiError

    try:
        yield offset, tokenizer().tokenize(text)
    except SudachiError:
        if len(text) <= NEVER_TOO_LONG:
            raise
        half = len(text) // 2
        cut = max(text.rfind(mark, half // 2, half) for mark in "。、\n") + 1 or half
        yield from _pieces(offset, text[:cut])
        yield from _pieces(offset + cut, text[cut:])


def entry_of(morpheme: Any) -> Entry:
    tag, inflection = _part_of_speech(morpheme.part_of_speech_id())
    return tag, inflection, morpheme.normalized_form(), morpheme.dictionary_form()


def _new_word(morpheme: Any) -> Word:
    word = make_word(*entry_of(morpheme))
    if not morpheme.is_oov() and morpheme.word_id() != _JOINED:
        _known[morpheme.word_id()] = word
    return word


@cache
def _part_of_speech(number: int) -> tuple[str, str]:
    parts = dictionary().pos_of(number)
    return "-".join(part for part in parts[:3] if part != "*"), parts[5].strip("*")
