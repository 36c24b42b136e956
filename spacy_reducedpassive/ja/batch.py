"""The chunks of many texts in one list and one table, so that the models run once for all of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .chunks import NOUN, OTHER, TAIL_COLUMNS, VERB, Chunk, chunks_of
from .morphemes import Sentence, sentences
from .vectors import Vectors

KINDS = {NOUN: 0, VERB: 1, OTHER: 2}
COLUMNS = (
    *("kind", "word", "tag", "opener", "opening", "comma", "topical", "copula", "depth", "remaining"),
    *TAIL_COLUMNS,
    *("class", "group"),
)


class Source(NamedTuple):
    """Where a chunk comes from: the number of its text, its sentence, and that sentence's first chunk."""

    text: int
    sentence: Sentence
    first: int


class Batch:
    def __init__(self, texts: Sequence[str], vectors: Vectors) -> None:
        self.texts = texts
        self.chunks: list[Chunk] = []
        self.sources: list[Source] = []
        values: list[int] = []
        for number, text in enumerate(texts):
            for sentence in sentences(text):
                chunks = chunks_of(sentence)
                self.sources += [Source(number, sentence, len(self.chunks))] * len(chunks)
                self.chunks += chunks
                for row in _rows(sentence, chunks):
                    values += row
        self.vector_rows = vectors.rows([chunk.word.norm for chunk in self.chunks])
        described = np.array(values, np.uint32).reshape(len(self.chunks), len(COLUMNS) - 2)
        self.table = np.hstack([described, vectors.clusters[self.vector_rows]])

    def column(self, name: str) -> np.ndarray:
        return self.table[:, COLUMNS.index(name)]


def _rows(sentence: Sentence, chunks: list[Chunk]) -> Iterator[tuple[int, ...]]:
    letters, words = sentence.letters, sentence.words
    quoted, remaining = "[" in letters, len(chunks)
    for chunk in chunks:
        remaining -= 1
        first, word, tail = chunk.first, chunk.word, chunk.tail
        yield (
            KINDS[chunk.kind],
            word.norm_id,
            word.tag_id,
            words[first].tag_id,
            quoted and letters[first - 1] == "[",
            tail.comma,
            tail.topical,
            tail.copula,
            quoted and letters.rfind("[", 0, chunk.stop) > letters.rfind("]", 0, chunk.stop),
            remaining,
            *tail.ids,
        )
