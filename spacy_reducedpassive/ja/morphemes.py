"""Words to sentences, for many texts at once."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .sudachi import Placed, Word, joined, make_word, tokenize

_LONGEST_SENTENCE = 1000
_SENTENCE = re.compile(
    rf"[^。！？!?\n]{{1,{_LONGEST_SENTENCE}}}(?:[。！？!?]{{1,9}}(?=[」』）)]))?[。！？!?]?"
)
_BREAK = Word("\n", "", "", "", "", 0, 0)
_SPACE = make_word("空白", "", " ", " ")
_FILLERS = np.array([_SPACE, _BREAK])
_FILLER_CODES = np.array([ord(word.letter) for word in _FILLERS])
_BRACKET_OR_BREAK = re.compile("[()\n]")


class Morphemes(NamedTuple):
    """The words of many texts in one row, with a break ("\\n") before and after each sentence.

    `text` is the texts, joined by line breaks. `offsets` is where each begins in it, and `starts` and `ends`
    where each word lies. `letters` has one character a word, for regular expressions.
    """

    text: str
    offsets: np.ndarray
    words: tuple[Word, ...]
    starts: np.ndarray
    ends: np.ndarray
    letters: str

    def where(self, letters: str) -> np.ndarray:
        """For each word, whether its letter is one of these."""
        flags = np.zeros(128, bool)
        flags[list(letters.encode())] = True
        return flags.take(np.frombuffer(self.letters.encode(), np.uint8))

    def latest(self, letters: str) -> np.ndarray:
        """For each word, the last one so far whose letter is one of these."""
        return np.maximum.accumulate(self.where(letters) * np.arange(len(self.words)))


def read_morphemes(texts: Sequence[str]) -> Morphemes:
    text, offsets = joined(texts)
    return arrange(tokenize(zip(offsets.tolist(), texts, strict=True)), text, offsets)


def arrange(placed: Placed, text: str, offsets: np.ndarray) -> Morphemes:
    (words, starts, ends), codes = _asides_apart(*_in_sentences(placed, text))
    return Morphemes(text, offsets, tuple(words.tolist()), starts, ends, codes.tobytes().decode())


def _in_sentences(placed: Placed, text: str) -> tuple[Placed, np.ndarray]:
    """With breaks, and one space for each gap, however it was tokenised. Also the codes of their letters."""
    codes = np.frombuffer("".join([word.letter for word in placed.words.tolist()]).encode(), np.uint8)
    begins, finishes = np.array([(0, 0), *_sentence_ranges(text)]).T
    sentences = begins.searchsorted(placed.starts, "right") - 1
    # Sudachi makes empty words where it expands a character, as … into three full stops.
    is_inside = placed.starts < np.minimum(placed.ends, finishes[sentences])
    kept = np.flatnonzero(is_inside & (codes != ord(_SPACE.letter)))
    # A break or a space leads some words. One more word at the end brings the last break.
    sentences = np.concatenate([[-1], sentences[kept], [-2]])
    starts, earlier_ends = np.append(placed.starts[kept], len(text)), np.append(0, placed.ends[kept])
    opens = sentences[1:] != sentences[:-1]
    led = opens | (starts > earlier_ends)
    places = np.arange(len(led)) + led.cumsum()
    own, fillers, kinds = places[:-1], places[led] - 1, opens[led].astype(np.intp)
    words, bounds = np.empty(places[-1], object), np.empty(places[-1] + 1, np.intp)
    words[own], words[fillers] = placed.words[kept], _FILLERS[kinds]
    bounds[places], bounds[fillers] = starts, earlier_ends[led]
    letters = np.empty(len(words), np.uint8)
    letters[own], letters[fillers] = codes[kept], _FILLER_CODES[kinds]
    return Placed(words, bounds[:-1], bounds[1:]), letters


def _sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    start = end = 0
    for match in _SENTENCE.finditer(text):
        quote_goes_on = match.start() == end and text[end] in "」』）)"
        if not (quote_goes_on and match.end() - start <= _LONGEST_SENTENCE):
            if end:
                yield start, end
            start = match.start()
        end = match.end()
    if end:
        yield start, end


def _asides_apart(placed: Placed, codes: np.ndarray) -> tuple[Placed, np.ndarray]:
    """An aside in round brackets becomes a sentence of its own, so that a noun meets its particle."""
    if not (asides := _asides(codes.tobytes().decode())):
        return placed, codes
    sentences = np.maximum.accumulate((codes == ord(_BREAK.letter)) * np.arange(len(codes)))
    # The outer ones first. The opening bracket becomes the break, and the closing one is dropped.
    for left, right in reversed(asides):
        placed.words[left], codes[left] = _BREAK, ord(_BREAK.letter)
        sentences[left:right], sentences[right] = left, -1
    order = sentences.argsort(kind="stable")[len(asides) :]
    return Placed(*(column[order] for column in placed)), codes[order]


def _asides(letters: str) -> list[tuple[int, int]]:
    """Each pair of round brackets within a sentence, in the order in which they close."""
    opened: list[int] = []
    pairs = []
    for mark in _BRACKET_OR_BREAK.finditer(letters):
        if mark[0] == "(":
            opened.append(mark.start())
        elif mark[0] == _BREAK.letter:
            opened.clear()
        elif opened:
            pairs.append((opened.pop(), mark.start()))
    return pairs
