"""Text to sentences of Sudachi's shortest units.

We run Sudachi ourselves: a host pipeline may split words differently, or have replaced their tags.
"""

import re
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from .word_classes import letter_of

# Far below Sudachi's limit of 49,149 bytes, even where its normalisation expands every character.
LONGEST_SENTENCE = 1000
_SENTENCE = re.compile(
    rf"[^。！？!?\n]{{1,{LONGEST_SENTENCE}}}(?:[。！？!?]{{1,9}}(?=[」』）)]))?[。！？!?]?"
)
_ASIDE = re.compile(r"\([^()]*\)")
_threads = threading.local()


class Word(NamedTuple):
    """A dictionary entry. `letter` is its class in `word_classes`; the ids are hashes for the models."""

    letter: str
    norm: str
    lemma: str
    tag: str
    form: str
    norm_id: int
    tag_id: int


class Sentence(NamedTuple):
    """Words with their offsets in the text. `letters` has one character a word, for regular expressions."""

    words: list[Word]
    starts: list[int]
    ends: list[int]
    letters: str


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


def _tokenizer() -> Any:
    """One for each thread, because a Sudachi tokenizer refuses concurrent calls."""
    if not hasattr(_threads, "tokenizer"):
        create = getattr(dictionary(), "tokenizer", None) or dictionary().create  # renamed in Sudachi 0.7
        _threads.tokenizer = create(mode="A", fields={"pos", "normalized_form", "dictionary_form"})
    return _threads.tokenizer


def _new_word(morpheme: Any) -> Word:
    parts = morpheme.part_of_speech()
    tag = "-".join(part for part in parts[:3] if part != "*")
    norm, lemma = morpheme.normalized_form(), morpheme.dictionary_form()
    form = parts[5].partition("-")[0].strip("*")
    word = Word(letter_of(tag, norm, parts[5]), norm, lemma, tag, form, string_id(norm), string_id(tag))
    if not morpheme.is_oov():
        _known[morpheme.word_id()] = word
    return word


def sentences(text: str) -> Iterator[Sentence]:
    """An aside in round brackets comes as a sentence of its own, so that a noun meets its particle."""
    tokenize, known = _tokenizer().tokenize, _known.get
    for start, end in _sentence_ranges(text):
        morphemes = list(tokenize(text[start:end]))
        words = [known(morpheme.word_id()) or _new_word(morpheme) for morpheme in morphemes]
        ends = [start + morpheme.end() for morpheme in morphemes]
        starts = [start, *ends[:-1]]
        letters = "".join([word.letter for word in words])
        while "(" in letters and (aside := _ASIDE.search(letters)):
            left, right = aside.span()
            inside = slice(left + 1, right - 1)
            yield Sentence(words[inside], starts[inside], ends[inside], letters[inside])
            del words[left:right], starts[left:right], ends[left:right]
            letters = letters[:left] + letters[right:]
        yield Sentence(words, starts, ends, letters)


def _sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    start = end = 0
    for match in _SENTENCE.finditer(text):
        quote_goes_on = match.start() == end and text[end] in "」』）)"
        if not (quote_goes_on and match.end() - start <= LONGEST_SENTENCE):
            if end:
                yield start, end
            start = match.start()
        end = match.end()
    if end:
        yield start, end
