"""Words to chunks (bunsetsu): content words, then the function words that lean on them."""

import re
from itertools import chain

import numpy as np

from .morphemes import Morphemes
from .tails import TAIL_COLUMNS, read_tail
from .vectors import Vectors

NOUN, VERB, OTHER = range(3)
COLUMNS = (
    *("kind", "word", "tag", "class", "group", "opener", "opening", "depth", "opens", "final"),
    *TAIL_COLUMNS,
)
# The letters are those of `word_classes`. The groups cover every word, so their lengths give their places.
_CHUNK = re.compile(
    r"""(?P<break> \n )
  | (?P<opening> [\[(_]* )
    (?: (?P<suru> (?:(?!F[pNF]) [pNFJs]+ (?:-[pNFJs]+)* | R) [DdE] )
      | (?P<verb> p? [WUyi]* [VWuUygiz] | [NJ]z | p?[DdE] )
      | (?P<noun> F(?=[pNF]) | (?:[pNFJ]|[Aa]?s)+ (?:[-_][pNFJs]+)* | o )
      | (?P<other> p?[Aa] | . ) )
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
_TRANSPARENT = {"等", "自身", "自体", "全体", "全て", "たち", "達"}
_KIND_OF_TAG = {"名詞-固有名詞-人名": "人物", "名詞-数詞": "数"}


class Chunks:
    """The chunks of many texts as arrays, so that the models run once for all of them.

    `first`, `head`, `tail` and `stop` index the words. Content runs from `first` to `head`, which in a サ変
    verb is the noun, and function words from `tail` to `stop`. `preceding` and `remaining` count the chunks
    before and after each in its sentence. `table` has a row for each of `COLUMNS`.
    """

    def __init__(self, morphemes: Morphemes, vectors: Vectors) -> None:
        self.morphemes = morphemes
        kind = self._split()
        words = self.morphemes.words
        self.heads = [words[head] for head in self.head.tolist()]
        self.tails = [
            read_tail(words[tail - 1].form, words[tail:stop])
            for tail, stop in zip(self.tail.tolist(), self.stop.tolist(), strict=True)
        ]
        self.vector_rows = vectors.rows([word.norm for word in self.heads])
        bracket = self.morphemes.where("[")
        described = [
            kind,
            [word.norm_id for word in self.heads],
            [word.tag_id for word in self.heads],
            *vectors.clusters[self.vector_rows].T,
            [words[first].tag_id for first in self.first.tolist()],
            bracket[self.first - 1],
            bracket[self.morphemes.latest("[]\n")[self.stop - 1]],
            self.preceding == 0,
            self.remaining == 0,
        ]
        tails = np.frombuffer(b"".join([tail.row for tail in self.tails]), np.uint32)
        self.table = np.vstack([np.array(described, np.uint32), tails.reshape(-1, len(TAIL_COLUMNS)).T])
        self._columns = dict(zip(COLUMNS, self.table, strict=True))

    def _split(self) -> np.ndarray:
        """Set the places of the chunks, and give their kinds."""
        # One match at a time, since a list of them all would set off the garbage collector.
        groups = chain.from_iterable(match.groups("") for match in _CHUNK.finditer(self.morphemes.letters))
        sizes = np.fromiter(map(len, groups), np.intp).reshape(-1, _CHUNK.groups)
        breaks, matches = np.flatnonzero(sizes[:, 0]), np.flatnonzero(sizes[:, 0] == 0)
        after = breaks.searchsorted(matches)
        self.preceding, self.remaining = matches - breaks[after - 1] - 1, breaks[after] - matches - 1
        _, _, suru, verb, noun, _, tail = sizes[matches].T
        self.stop = sizes.sum(axis=1).cumsum()[matches]
        self.tail = self.stop - tail
        self.first = self.tail - np.maximum(suru + verb + noun, 1)
        self.head = self.tail - 1 - (suru > 0)
        return np.where(noun, NOUN, np.where(suru + verb, VERB, OTHER))

    def __len__(self) -> int:
        return len(self.heads)

    def __getitem__(self, column: str) -> np.ndarray:
        return self._columns[column]

    def noun(self, index: int) -> str:
        """The word under which a noun chunk is counted. Names and numbers stand for their kind."""
        word = self.heads[index]
        if word.norm in _TRANSPARENT and self.first[index] < self.head[index]:
            word = self.morphemes.words[self.head[index] - 1]
        return _KIND_OF_TAG.get(word.tag, word.norm)
