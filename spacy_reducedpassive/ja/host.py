"""The host pipeline's tokens, and whether they can stand in for a run of Sudachi.

`spacy.blank("ja")` has just made the very words that we need. Another host may split them differently, merge
them or replace their tags, so a Doc's tokens are used only if each is a shortest unit as Sudachi has it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.attrs import LEMMA, MORPH, NORM, ORTH, TAG
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..token_table import TokenTable, distinct
from .sudachi import (
    NEVER_TOO_LONG,
    Entry,
    Placed,
    Word,
    dictionary,
    entry_of,
    joined,
    make_word,
    tokenize,
    tokenizer,
)

_FIELDS = [ORTH, TAG, MORPH, NORM, LEMMA]
# Odd numbers, which mix the hashes of a token's fields into one key.
_MIX = np.array([3**power for power in range(32, 32 + len(_FIELDS))], np.uint64)
_INFLECTED_FORM = re.compile("Inflection=[^;|]*;([^|]*)")
# The tokens on each side with which a word is reread, if the dictionary does not list it.
_CONTEXT = 2
_FOREIGN = make_word("", "", "", "")
_MOST_KNOWN = 200_000
_known: dict[int, Word] = {}


class Tokens:
    """The tokens of many Docs. `starts` and `ends` are in `text`, and `owners` number the Docs."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        table = TokenTable(docs, _FIELDS[1:])
        self.owners, self._fields, self.texts = table.doc, table.fields, table.texts()
        self.text, self.offsets = joined(self.texts)
        self.starts = table.offset + self.offsets[self.owners]
        self.ends = self.starts + np.fromiter(map(len, table.forms), np.intp)[table.form]

    def holding(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The Doc, start and end of the token that holds each of these characters."""
        found = self.starts.searchsorted(places, "right") - 1
        return self.owners[found], self.starts[found], self.ends[found]

    def shortest_units(self) -> Placed:
        """What `tokenize` gives for the texts, but for white space."""
        # spaCy's tokenizer leaves this key when it makes longer units.
        refused = np.array(["sub_tokens" in doc.user_data for doc in self.docs])
        refused[self.owners[self._fields[:, _FIELDS.index(TAG)] == 0]] = True
        tried = np.flatnonzero(~refused[self.owners])
        keys, examples, kinds = distinct((self._fields @ _MIX)[tried])
        words = np.fromiter(map(_known.get, keys.tolist()), object, len(keys))
        if len(new := np.flatnonzero(~words.astype(bool))):
            words[new] = self._check(tried[examples[new]])
            if len(_known) > _MOST_KNOWN:
                _known.clear()
            _known.update(zip(keys[new].tolist(), words[new].tolist(), strict=True))
        refused[self.owners[tried[(words == _FOREIGN)[kinds]]]] = True
        used = ~refused[self.owners[tried]]
        placed = Placed(words[kinds[used]], self.starts[tried[used]], self.ends[tried[used]])
        if not refused.any():
            return placed
        rest = tokenize((self.offsets[doc], self.texts[doc]) for doc in np.flatnonzero(refused))
        order = np.concatenate([placed.starts, rest.starts]).argsort(kind="stable")
        return Placed(*(np.concatenate(pair)[order] for pair in zip(placed, rest, strict=True)))

    def _check(self, tokens: np.ndarray) -> list[Word]:
        """Each token's word, or `_FOREIGN` if Sudachi does not confirm it."""
        owners, fields = self.owners[tokens].tolist(), self._fields[tokens].tolist()
        described = [
            _describe(self.docs[doc].vocab.strings, keys) for doc, keys in zip(owners, fields, strict=True)
        ]
        listed = [_is_listed(text, entry) for text, entry in described]
        return [
            make_word(*entry) if is_listed or self._is_reread(token, entry) else _FOREIGN
            for token, (_, entry), is_listed in zip(tokens.tolist(), described, listed, strict=True)
        ]

    def _is_reread(self, token: int, entry: Entry) -> bool:
        """Numbers and unknown words are in no dictionary, nor are some parts of compounds."""
        first = self.starts[max(token - _CONTEXT, 0)]
        stretch = self.text[first : self.ends[min(token + _CONTEXT, len(self.ends) - 1)]]
        place = int(self.starts[token] - first), int(self.ends[token] - first)
        found = tokenizer().tokenize(stretch) if len(stretch) <= NEVER_TOO_LONG else ()
        return any((item.begin(), item.end()) == place and entry_of(item) == entry for item in found)


def _describe(strings: StringStore, keys: list[int]) -> tuple[str, Entry]:
    orth, full_tag, morphology, norm, lemma = keys
    text = strings[orth]
    try:
        tag = _short_tag(strings[full_tag])
        # Most new words are nouns that are their own norm and lemma, and reading a string is slow.
        inflected = None if tag.startswith("名詞") else _INFLECTED_FORM.search(strings[morphology])
        forms = text if norm == orth else strings[norm], text if lemma == orth else strings[lemma]
    except KeyError:  # a Doc that was put together without these strings
        return text, ("", "", "", "")
    return text, (tag, inflected[1] if inflected else "", *forms)


@lru_cache(maxsize=1024)
def _short_tag(tag: str) -> str:
    return "-".join(tag.split("-")[:3])


def _is_listed(text: str, entry: Entry) -> bool:
    if text.isspace():  # spaCy makes these tokens itself
        return entry == ("空白", "", text, text)
    for morpheme in dictionary().lookup(text) if len(text) <= NEVER_TOO_LONG else ():
        if entry_of(morpheme) == entry and (len(text) == 1 or len(morpheme.split("A")) < 2):
            return True
    return False
