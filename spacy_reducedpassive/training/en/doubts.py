"""Finding the sentences of plain text that a teacher has most to say about."""

from collections.abc import Iterable, Iterator
from heapq import nlargest

import numpy as np
from spacy.lang.en import English
from spacy.util import minibatch

from ...blas import one_thread
from ...en.labels import PASSIVE_SLOTS, Kind
from ...en.parser import Parse, ShallowParser

_BATCH_PARAGRAPHS = 1000
_SENTENCE_WORDS = (4, 70)
_LEAST_LETTER_WORDS = 0.7
# Against doubt about a reduced passive, which counts 1.
_PASSIVE_DOUBT, _PASSIVE_SLOT, _ANY_SLOT = 0.3, 0.4, 0.03
_END_CHARACTERS = 40


def most_doubtful(
    parser: ShallowParser, paragraphs: Iterable[str], parsed: Iterable[str], count: int
) -> list[str]:
    """The sentences with the most doubt for their length, best first, but for those already `parsed`."""
    seen = {end for text in parsed for end in _ends(text)}

    def is_new(text: str) -> bool:
        new = seen.isdisjoint(ends := _ends(text))
        seen.update(ends)
        return new

    with one_thread():
        scored = ((doubt, text) for doubt, text in _scored(parser, paragraphs) if is_new(text))
        return [text for _, text in nlargest(count, scored)]


def _ends(text: str) -> tuple[int, int]:
    """A match at either end counts: the teacher may cut a sentence elsewhere, and boilerplate repeats."""
    letters = "".join(text.split())
    return hash(letters[:_END_CHARACTERS]), hash(letters[-_END_CHARACTERS:])


def _scored(parser: ShallowParser, paragraphs: Iterable[str]) -> Iterator[tuple[float, str]]:
    nlp = English()
    readers = [ShallowParser(parser.lexicon, [parser.networks[n]]) for n in (0, -1)]
    for batch in minibatch(paragraphs, _BATCH_PARAGRAPHS):
        docs = list(map(nlp.tokenizer, batch))
        first, second = (reader.parse(docs) for reader in readers)
        words, edges = first.words, first.words.stretches
        lengths = np.diff(edges)
        doubt = np.add.reduceat(_doubt_by_word(first, second), edges[:-1]) / (lengths + 5)
        letter_words = np.add.reduceat(words.has_letter(np.arange(len(words))), edges[:-1], dtype=int)
        is_prose = (lengths == lengths.clip(*_SENTENCE_WORDS)) & (
            letter_words >= _LEAST_LETTER_WORDS * lengths
        )
        for n in np.flatnonzero(is_prose).tolist():
            start, last = edges[n], edges[n + 1] - 1
            text = batch[words.doc[start]][words.offset[start] : words.offset[last] + words.length[last]]
            # The teacher reads capitals badly.
            if not text.isupper():
                yield doubt[n], text


def _doubt_by_word(first: Parse, second: Parse) -> np.ndarray:
    """How unsure two networks are of each verb's voice, and how far they disagree on its slots."""
    verbs, here, there = np.intersect1d(first.verbs, second.verbs, return_indices=True)
    kinds = (first.kinds[here] + second.kinds[there]) / 2
    unsure = 4 * kinds * (1 - kinds)
    differ = first.phrases[here, :, 0] != second.phrases[there, :, 0]
    doubt = np.zeros(len(first.words))
    doubt[verbs] = (
        unsure[:, Kind.REDUCED]
        + _PASSIVE_DOUBT * unsure[:, Kind.PASSIVE]
        + _PASSIVE_SLOT * differ[:, PASSIVE_SLOTS].sum(1) * kinds[:, Kind.PASSIVE :].sum(1)
        + _ANY_SLOT * differ.sum(1)
    )
    # The teacher's labels for the tail of "well-known" are mostly noise.
    return doubt * (first.words.gap > 0)
