"""What a shallow parse says around some of its verbs. The features and the knowledge base both read it."""

from functools import cached_property

import numpy as np

from .labels import SLOTS, Boundary, Chunk, Tag
from .noun_classes import NONE, NounClasses
from .parser import Parse

MAIN_VERB_TAGS = (Tag.VERB, Tag.PAST, Tag.GERUND)
VERB_TAGS = (*MAIN_VERB_TAGS, Tag.AUXILIARY, Tag.MODAL)
# Stands for a word that is not there, and for its tag.
ABSENT = -1


class Surroundings:
    """Each attribute has an entry for each chosen verb, and is worked out when it is first read."""

    def __init__(self, parse: Parse, chosen: np.ndarray, nouns: NounClasses) -> None:
        self.parse = parse
        self.chosen = chosen
        self.nouns = nouns
        self.verbs = parse.verbs[chosen]

    @cached_property
    def lemmas(self) -> list[str]:
        lemmas = self.parse.lemmas
        return [lemmas[i] for i in self.chosen.tolist()]

    def heads(self, slot: str) -> np.ndarray:
        return self.parse.phrases[self.chosen, SLOTS.index(slot), 0]

    def has(self, slot: str) -> np.ndarray:
        return self.heads(slot) != ABSENT

    @cached_property
    def sentences(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each verb's sentence starts and ends."""
        edges = np.append(np.flatnonzero(self.parse.boundaries == Boundary.SENTENCE), len(self.parse.words))
        following = edges.searchsorted(self.verbs, side="right")
        return edges[following - 1], edges[following]

    def neighbour(self, values: np.ndarray, distance: int) -> np.ndarray:
        """Of `values`, one for each word, that at this distance from the verb within its sentence."""
        (starts, ends), words = self.sentences, self.verbs + distance
        return np.where((starts <= words) & (words < ends), values.take(words, mode="clip"), ABSENT)

    def count(self, marked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How many marked words the sentence has before the verb, and how many after it."""
        (starts, ends), totals = self.sentences, np.append(0, marked.cumsum())
        return totals[self.verbs] - totals[starts], totals[ends] - totals[self.verbs + 1]

    @cached_property
    def before_infinitive(self) -> np.ndarray:
        return self.neighbour(self.parse.tags, 1) == Tag.TO

    @cached_property
    def before_clause(self) -> np.ndarray:
        return self.neighbour(self.parse.boundaries, 1) == Boundary.CLAUSE

    def by_phrases(self, most_between: int) -> np.ndarray:
        """The head of a by-phrase that follows within so many constituents (thesis 3.2.4.5).

        The parser's own `by` slot holds only agents, so it would give the voice away.
        """
        is_by, tags = self.parse.words.is_by(np.arange(len(self.parse.words))), self.parse.tags
        heads = np.full(len(self.verbs), ABSENT)
        for i in np.flatnonzero(self.count(is_by)[1]):
            word, end = self.verbs[i] + 1, self.sentences[1][i]
            for _ in range(most_between + 1):
                if word == end:
                    break
                noun_phrase = word + (tags[word] == Tag.PREPOSITION or is_by[word])
                following = self._end_of_noun_phrase(noun_phrase, end)
                if is_by[word] and following > noun_phrase:
                    heads[i] = following - 1
                    break
                word = max(following, word + 1)
        return heads

    def _end_of_noun_phrase(self, word: int, end: int) -> int:
        chunks = self.parse.chunks
        if word < end and chunks[word] != Chunk.OUTSIDE:
            word += 1
            while word < end and chunks[word] == Chunk.INSIDE:
                word += 1
        return word

    @cached_property
    def by_heads(self) -> np.ndarray:
        return self.by_phrases(most_between=1)

    @cached_property
    def subject_classes(self) -> list[tuple[str, str]]:
        return self.classes(self.heads("subject"))

    @cached_property
    def by_classes(self) -> list[tuple[str, str]]:
        return self.classes(self.by_heads)

    def roots(self, heads: np.ndarray) -> list[str]:
        text = self.parse.words.text
        return [NONE if head == ABSENT else self.nouns.root(text(head)) for head in heads.tolist()]

    def classes(self, heads: np.ndarray) -> list[tuple[str, str]]:
        """The low-level and top-level class of each head's noun phrase."""
        words, chunks, tags = self.parse.words, self.parse.chunks, self.parse.tags
        opens = (chunks != Chunk.INSIDE) | (self.parse.boundaries == Boundary.SENTENCE)
        starts = np.flatnonzero(opens)
        firsts = starts[starts.searchsorted(heads, side="right") - 1]
        return [
            (NONE, NONE)
            if head == ABSENT
            else self.nouns.classify(words.texts(np.arange(first, head + 1)), tag)
            for first, head, tag in zip(firsts.tolist(), heads.tolist(), tags[heads].tolist(), strict=True)
        ]
