"""A batch of Docs as flat arrays over its words, cut into stretches that the network reads one by one."""

from array import array
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from ..token_table import TokenTable
from .lexicon import Lexicon

# A longer run with no sentence end is cut at its best break, which keeps the time per word flat.
LONGEST_STRETCH = 192

_SPACE, _LINE, _PARAGRAPH, _STOP, _CLOSER, _OPENER, _CAPITAL, _ABBREVIATION, _PAUSE, _BY, _LETTER = (
    1 << bit for bit in range(11)
)
_ABBREVIATIONS = frozenset(
    "al approx art ch cf dept eq et ex fig figs ft gov lt no nos pp ref sec sgt supp vol vs".split()
)
_FLAGS = {
    **dict.fromkeys(".!?", _STOP | _PAUSE),
    **dict.fromkeys(",;:", _PAUSE),
    **dict.fromkeys("”’)]", _CLOSER),
    **dict.fromkeys("“‘", _OPENER),
    **dict.fromkeys("\"'", _OPENER | _CLOSER),
    **dict.fromkeys(_ABBREVIATIONS, _ABBREVIATION),
    "by": _BY,
}
_DESCRIBED: WeakKeyDictionary[Lexicon, dict[str, bytes]] = WeakKeyDictionary()
_MOST_DESCRIBED = 100_000


def _describe(lexicon: Lexicon, form: str) -> array:
    if form.isspace():
        breaks = len((form + ".").splitlines()) - 1
        return array("i", (0, 0, 0, 0, len(form), _SPACE | _LINE * (breaks > 0) | _PARAGRAPH * (breaks > 1)))
    flags = _FLAGS.get(form.lower(), 0) | _CAPITAL * form[0].isupper()
    flags |= _LETTER * (form.lower() != form.upper())
    flags |= _ABBREVIATION * (len(form) == 1 and form.isupper())
    return array("i", (*lexicon.rows(form), len(form), flags))


def _described(lexicon: Lexicon, forms: list[str]) -> np.ndarray:
    """For each form, its four rows in the embedding table, its length and its flags."""
    known = _DESCRIBED.setdefault(lexicon, {})
    if len(known) > _MOST_DESCRIBED:
        known.clear()
    rows = [known.get(form) or known.setdefault(form, _describe(lexicon, form).tobytes()) for form in forms]
    return np.frombuffer(b"".join(rows), np.intc).reshape(-1, 6)


class Words:
    """Every token that is not white space. Each array has one entry for each word, unless it says not.

    Attributes:
        forms: the spellings.
        form: the word's index in `forms`.
        gap: the white space before the word, as an index in `lexicon.GAPS`.
        doc, token: the index of the word's Doc, and the word's index there.
        offset, length: in characters.
        stretches: the first word of each stretch, and then the number of words.
    """

    def __init__(self, docs: Sequence[Doc], lexicon: Lexicon) -> None:
        self.docs = docs
        self.table = tokens = TokenTable(docs)
        self.forms, form = tokens.forms, tokens.form
        described = _described(lexicon, self.forms)
        self._form_rows = described[:, :5]

        flags = described[form, 5]
        kept = (flags & _SPACE == 0).nonzero()[0]
        self.form, self.doc, self.offset = form[kept], tokens.doc[kept], tokens.offset[kept]
        self.token = kept - tokens.doc_edges[self.doc]
        self.length, self._flags = described[self.form, 4], flags[kept]
        before = flags[kept - 1]
        opens_doc = _shifted(self.doc, -1) != self.doc
        self.gap = np.where(before & _SPACE, 1 + (before & _LINE > 0), tokens.spaced[kept - 1])
        opens = opens_doc | (before & _PARAGRAPH > 0) | self._opens_sentence()
        if len(kept) > LONGEST_STRETCH:
            self._cut_long_runs(opens)
        self.gap[opens] = 1
        self.stretches = np.concatenate([opens.nonzero()[0], [len(kept)]])

    def __len__(self) -> int:
        return len(self.form)

    def text(self, word: int) -> str:
        return self.forms[self.form[word]]

    def texts(self, words: np.ndarray) -> list[str]:
        return [self.forms[form] for form in self.form[words].tolist()]

    def rows(self, words: np.ndarray) -> np.ndarray:
        """Each word's rows in the embedding table."""
        rows = self._form_rows.take(self.form[words], axis=0)
        rows[:, -1] = self.gap[words]
        return rows

    def has_letter(self, words: np.ndarray) -> np.ndarray:
        return self._flags[words] & _LETTER > 0

    def is_by(self, words: np.ndarray) -> np.ndarray:
        return self._flags[words] & _BY > 0

    def _opens_sentence(self) -> np.ndarray:
        """Only the sure cases. The network has learned to read across the others."""
        flags, spaced = self._flags, self.gap > 0
        stop = (flags & _STOP > 0) & (_shifted(flags, 0) & _ABBREVIATION == 0)
        stop |= _shifted(stop, False) & (flags & _CLOSER > 0) & ~spaced
        capital = flags & _CAPITAL > 0
        capital[:-1] |= capital[1:] & (flags[:-1] & _OPENER > 0)
        return _shifted(stop, False) & spaced & capital

    def _cut_long_runs(self, opens: np.ndarray) -> None:
        edges = np.append(np.flatnonzero(opens), len(opens))
        long_runs = np.flatnonzero(edges[1:] - edges[:-1] > LONGEST_STRETCH)
        if not len(long_runs):
            return
        previous = _shifted(self._flags, 0)
        merit = 8 * (previous & _STOP > 0) + 3 * (self.gap == 2) + 2 * (previous & _PAUSE > 0)
        merit = (merit + 2 * (self._flags & _CAPITAL > 0) + 1) * (self.gap > 0)
        for start, end in zip(edges[long_runs].tolist(), edges[long_runs + 1].tolist(), strict=True):
            while end - start > LONGEST_STRETCH:
                start += LONGEST_STRETCH
                start -= merit[start : start - LONGEST_STRETCH // 2 : -1].argmax()
                opens[start] = True


def _shifted(values: np.ndarray, first: int) -> np.ndarray:
    """Each word's predecessor's value."""
    result = np.empty_like(values)
    result[:1], result[1:] = first, values[:-1]
    return result
