"""What the function words at the end of a chunk say. Few tails are common, so each is read once."""

import re
import struct
from functools import lru_cache
from typing import NamedTuple

from .cases import CODE, TOPICS, UNMARKED
from .sudachi import Word, string_id

# The first four are hashes. `marker` is the code of the case or topic that the tail gives a noun, and it is
# `doubtful` if Sudachi took it for a form of the copula, which it often does wrongly.
TAIL_COLUMNS = (
    *("tail", "last", "mark", "aux"),
    *("marker", "doubtful", "comma", "topical", "adnominal", "copula"),
)
_ROW = struct.Struct(f"{len(TAIL_COLUMNS)}I")
_CASE_OF = {
    **{"が": "ga", "を": "wo", "に": "ni", "から": "kara", "で": "de", "にて": "de", "と": "to"},
    **{"へ": "he", "まで": "made", "より": "yori", "の": "no", "は": "wa", "も": "mo"},
}
_BY_MEANS_OF = {"よる", "因る", "依る", "拠る"}
_NEGATIONS = {"ない", "ず", "無い", "まい"}
# The letters are those of `word_classes`.
_MARKS = "-.,])_"
# The auxiliaries that belong to a verb itself, up to the first word that opens another construction.
_AUXILIARIES = re.compile("(?:[rcXguUas]|th?(?=[uU]))*")


class Tail(NamedTuple):
    """`row` packs the `TAIL_COLUMNS`. The rest is for verbs: their own auxiliaries, as norms and letters."""

    row: bytes
    auxiliaries: tuple[str, ...]
    letters: str
    negated: bool


@lru_cache(maxsize=1 << 15)
def read_tail(form: str, words: tuple[Word, ...]) -> Tail:
    """`form` is the inflection of the word before the tail."""
    letters = "".join([word.letter for word in words])
    function = [word for word in words if word.letter not in _MARKS]
    last = function[-1] if function else None
    form = last.form if last else form
    marker = _marker(function)
    hashed = (
        " ".join([word.norm for word in function[-3:]]) + form,
        f"{last.norm}{last.tag}{form}" if last else form,
        "".join([mark for mark in ",]" if mark in letters]),
        "".join([letter for letter in letters if letter in "rck"]),
    )
    doubtful = marker != UNMARKED and function[0].letter in "km"
    topical = last is not None and last.letter == "h"
    adnominal = form in ("連体形", "終止形")
    copula = "k" in letters and marker == UNMARKED
    row = _ROW.pack(
        *map(string_id, hashed), CODE[marker], doubtful, "," in letters, topical, adnominal, copula
    )
    own = _AUXILIARIES.match(letters).end()  # type: ignore[union-attr]
    auxiliaries = tuple([word.norm for word in words[:own]])
    obliged = letters.startswith(("bV", "bW"), own)  # なければならない negates nothing
    return Tail(row, auxiliaries, letters[:own], not (obliged or _NEGATIONS.isdisjoint(auxiliaries)))


def _marker(words: list[Word]) -> str:
    letters = "".join([word.letter for word in words])
    if "ny" in letters:
        verb = words[letters.index("ny") + 1]
        return "niyotte" if verb.norm in _BY_MEANS_OF and verb.form == "連用形" else UNMARKED
    if letters in ("k", "kh", "m", "mh") and words[0].form == "連用形":
        return "de" if letters[0] == "k" else "ni"
    if letters.strip("nqhP"):
        return UNMARKED
    found = [_CASE_OF[word.norm] for word in words if word.norm in _CASE_OF]
    cases = [case for case in found if case not in TOPICS]
    if len(cases) > 1 and cases[-1] == "no":
        return UNMARKED  # からの modifies a noun
    if len(cases) > 1 and cases[-1] in ("to", "de"):
        return cases[0]  # へと, からでも
    return (cases or found or [UNMARKED])[-1]
