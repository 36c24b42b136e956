"""From a word's spelling to its rows in the embedding table, and from a verb to its lemma."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from typing import Any
from zlib import crc32

from ..storage import require, require_names

GAPS = ("", " ", "\n")
# The table's rows: gaps, shapes, hashed endings, unknown word, known words.
_SHAPES = len(GAPS)
_ENDINGS = _SHAPES + 16
_ENDING_BUCKETS = 6000
UNKNOWN_WORD = _ENDINGS + _ENDING_BUCKETS
FIRST_WORD = UNKNOWN_WORD + 1

_PLAIN = str.maketrans("’‘`´“”„«»–—−123456789", '\'\'\'\'"""""---000000000', "\u00ad\u200b\ufeff")
_PREFIX = re.compile(r"^(?:.*[-/_*]|un|re|de|dis|mis|non|pre|over|under|out|co|sub|immuno)(?=[a-z]{4})")
_LONGEST_ENDING = 5


def normalise(word: str) -> str:
    if word.isascii() and word.isalpha():
        return word.lower()
    return unicodedata.normalize("NFKC", word).lower().translate(_PLAIN)


def shape_row(word: str) -> int:
    case = 0 if word.islower() else 1 if word.istitle() else 2 if word.isupper() else 3
    return _SHAPES + 4 * case + (0 if word.isalpha() else 1 if word.isdigit() else 2 if word.isalnum() else 3)


class Lexicon:
    """The known words, and the lemma of each known verb form.

    `lemmas` is keyed by the form, with "-" before it if it is a past one: "found" and "-found".
    """

    def __init__(self, words: list[str], lemmas: dict[str, str]) -> None:
        self.words = words
        self.lemmas = lemmas
        self._rows = dict(zip(words, range(FIRST_WORD, FIRST_WORD + len(words)), strict=True))

    @property
    def size(self) -> int:
        return FIRST_WORD + len(self.words)

    def rows(self, word: str) -> tuple[int, int, int, int]:
        """The rows of the word itself, its shape, and its last two and four letters."""
        plain = normalise(word)
        row = self._rows.get(plain) or self._rows.get(_PREFIX.sub("", plain[-40:]), UNKNOWN_WORD)
        tail = plain[-4:].encode("utf-8", "replace")
        return (
            row,
            shape_row(word),
            _ENDINGS + crc32(tail[-2:]) % _ENDING_BUCKETS,
            _ENDINGS + crc32(tail, 1) % _ENDING_BUCKETS,
        )

    def lemma(self, verb: str, past: bool) -> str:
        """An unknown verb is inflected like most known verbs that end as it does."""
        form = verb.lower().replace("’", "'")
        own, other = ("-" + form, form) if past else (form, "-" + form)
        if known := self.lemmas.get(own) or self.lemmas.get(other):
            return known
        for length in range(min(_LONGEST_ENDING, len(form) - 2), 0, -1):
            if rule := self._ending_rules.get(form[-length:]):
                return form[: len(form) - rule[0]] + rule[1]
        return form

    @cached_property
    def _ending_rules(self) -> dict[str, tuple[int, str]]:
        """For each ending, how many letters to cut and what to add."""
        seen: Counter[tuple[str, int, str]] = Counter()
        for key, lemma in self.lemmas.items():
            form = key.removeprefix("-")
            stem = next(n for n in range(len(lemma), -1, -1) if form.startswith(lemma[:n]))
            cut = len(form) - stem
            seen.update((form[-n:], cut, lemma[stem:]) for n in range(max(cut, 1), _LONGEST_ENDING + 1))
        return {end: (cut, add) for (end, cut, add), count in reversed(seen.most_common()) if count > 2}

    def to_dict(self) -> dict[str, Any]:
        return {"words": self.words, "lemmas": self.lemmas}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Lexicon":
        words, lemmas = data["words"], data["lemmas"]
        require_names(words, "words")
        require({*map(type, lemmas), *map(type, lemmas.values())} <= {str}, "`lemmas` to hold strings")
        return cls(words, lemmas)
