"""Sentences to chunks (bunsetsu): content words, then the function words that lean on them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .morphemes import Sentence, Word, string_id

NOUN, VERB, OTHER = "noun", "verb", "other"
CASES = ("ga", "wo", "ni", "niyotte", "kara", "de", "to", "he", "made", "yori", "no")
TOPICS = ("wa", "mo")

# The letters are those of `word_classes`.
_CHUNK = re.compile(
    r"""[\[(_]*
    (?: (?P<suru> (?:(?!F[pNF]) [pNFJs]+ (?:-[pNFJs]+)* | R) [DdE] )
      | (?P<verb> p? [WUyi]* [VWuUygiz] | [NJ]z | p?[DdE] )
      | (?P<noun> F(?=[pNF]) | (?:[pNFJ]|[Aa]?s)+ (?:[-_][pNFJs]+)* | o )
      | p?[Aa] | . )
    (?P<tail> (?:
        ny(?:X?t|X|(?![rc]))            # によって, における, に対し
      | qdt(?![uU](?![rc]))             # として, but not としている
      | qiX?(?=[pNFJAo\[])             # という before a noun
      | th?[uU] | b[VW](?=X)            # ている, なければならない
      | kh?[uUa] | (?<=[VWuUgDdAaXrc])h?a
      | (?<=[rcd])g                     # 読まれ始める
      | (?<=[rcX])s | o(?=k) | _+(?=[nqhP]) | \.+(?=\])
      | [nmqtbhPrckXx\])]
    )* [-.,\])_]* )""",
    re.VERBOSE,
)
_CASE_OF = {
    "が": "ga",
    "を": "wo",
    "に": "ni",
    "から": "kara",
    "で": "de",
    "にて": "de",
    "と": "to",
    "へ": "he",
    "まで": "made",
    "より": "yori",
    "の": "no",
    "は": "wa",
    "も": "mo",
}
_BY_MEANS_OF = {"よる", "因る", "依る", "拠る"}
_TRANSPARENT = {"等", "自身", "自体", "全体", "全て", "たち", "達"}
_KIND_OF_TAG = {"名詞-固有名詞-人名": "人物", "名詞-数詞": "数"}
_MARKS = "-.,])_"


class Tail(NamedTuple):
    """What a chunk's function words say. `marker` is the case or topic that they give a noun, if any."""

    marker: str
    comma: bool
    topical: bool
    adnominal: bool
    copula: bool
    # Sudachi took the marker for a form of the copula, which it often does wrongly.
    doubtful: bool
    ids: tuple[int, ...]


TAIL_COLUMNS = ("tail", "last", "marker", "mark", "aux")


@dataclass(slots=True)
class Chunk:
    """`first`, `head` and `stop` index the sentence's words: content runs to `head`, the tail to `stop`."""

    kind: str
    first: int
    head: int
    stop: int
    word: Word
    tail: Tail
    # Set by the dependency model: the index of the chunk that this one modifies, and its probability.
    parent: int = -1
    certainty: float = 0.0


def chunks_of(sentence: Sentence) -> list[Chunk]:
    words, chunks = sentence.words, []
    for match in _CHUNK.finditer(sentence.letters):
        end, stop = match.span("tail")
        head = end - 1
        if (first := match.start("noun")) >= 0:
            kind = NOUN
        elif (first := match.start("verb")) >= 0:
            kind = VERB
        elif (first := match.start("suru")) >= 0:
            kind, head = VERB, head - 1
        else:
            kind, first = OTHER, head
        # An inflected content word brings its form to the tail.
        tail = _tail(words[end - 1].form, *words[end:stop])
        chunks.append(Chunk(kind, first, head, stop, words[head], tail))
    return chunks


@lru_cache(maxsize=1 << 15)
def _tail(form: str, *words: Word) -> Tail:
    marks = "".join(word.letter for word in words if word.letter in _MARKS)
    function = [word for word in words if word.letter not in _MARKS]
    last = function[-1] if function else None
    form = last.form if last else form
    marker = _marker(function)
    names = (
        " ".join(word.norm for word in function[-3:]) + form,
        f"{last.norm}{last.tag}{form}" if last else form,
        marker,
        "".join(sorted(set(marks) & set(",]"))),
        "".join(word.letter for word in function if word.letter in "rck"),
    )
    return Tail(
        marker,
        comma="," in marks,
        topical=last is not None and last.letter == "h",
        adnominal=form in ("連体形", "終止形"),
        copula="k" in names[-1] and not marker,
        doubtful=bool(marker) and function[0].letter in "km",
        ids=tuple(map(string_id, names)),
    )


def _marker(words: list[Word]) -> str:
    letters = "".join(word.letter for word in words)
    if "ny" in letters:
        verb = words[letters.index("ny") + 1]
        return "niyotte" if verb.norm in _BY_MEANS_OF and verb.form == "連用形" else ""
    if re.fullmatch("[km]h?", letters) and words[0].form == "連用形":
        return "de" if letters[0] == "k" else "ni"
    if not re.fullmatch("[nqhP]+", letters):
        return ""
    found = [_CASE_OF[word.norm] for word in words if word.norm in _CASE_OF]
    cases = [case for case in found if case not in TOPICS]
    if len(cases) > 1 and cases[-1] == "no":
        return ""  # からの modifies a noun
    if len(cases) > 1 and cases[-1] in ("to", "de"):
        return cases[0]  # へと, からでも
    return (cases or found or [""])[-1]


def noun_of(sentence: Sentence, chunk: Chunk) -> str:
    """The word under which a noun chunk is counted. Names and numbers stand for their kind."""
    word = chunk.word
    if word.norm in _TRANSPARENT and chunk.first < chunk.head:
        word = sentence.words[chunk.head - 1]
    return _KIND_OF_TAG.get(word.tag, word.norm)
