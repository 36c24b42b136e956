"""Cutting short, whole clauses out of labelled sentences, and drawing from them evenly across verbs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from ...corpora import word_lists as lists
from ...en.labels import Boundary, Kind, Tag
from ...en.sentence import BOUNDARY, END, KIND, OBJECT, START, TAG, UNKNOWN, Sentence
from .edits import subject_of

_MOST_WORDS_AFTER_VERB, _MOST_WORDS_IN_SUBJECT = 10, 7
_STOPS = frozenset(",.;:!?(")
_SINGULAR = frozenset({"is", "was", "has", "does", "'s", "’s"})
_PLURAL = frozenset({"are", "were", "have", "do", "'re", "'ve", "’re", "’ve"})


@dataclass
class Clause:
    """A subject, whose head is at `head`, and from `split` on its predicate, whose verb is at `verb`."""

    sentence: Sentence
    head: int
    split: int
    verb: int

    @property
    def row(self) -> list[int]:
        return self.sentence.labels[self.verb]

    @property
    def form(self) -> str:
        return self.sentence.words[self.verb].lower()

    def has_noun(self) -> bool:
        return self.sentence.labels[self.head][TAG] in (Tag.NOUN, Tag.NAME, Tag.NUMBER)

    def is_simple_past(self) -> bool:
        return self.row[KIND] == Kind.PLAIN and self.row[TAG] == Tag.PAST

    def agrees_with(self, other: "Clause") -> bool:
        return {self._is_plural(), other._is_plural()} != {True, False}

    def _is_plural(self) -> bool | None:
        """None if the predicate suits any subject."""
        for word, row in zip(
            self.sentence.words[self.split :], self.sentence.labels[self.split :], strict=True
        ):
            if row[TAG] == Tag.VERB:
                return not word.endswith("s") or word.endswith("ss")
            if row[TAG] != Tag.ADVERB:
                return False if word in _SINGULAR else True if word in _PLURAL else None
        return None


def clauses_of(sentence: Sentence) -> Iterator[Clause]:
    """A relative clause counts too, with its noun for a subject."""
    for verb, row in enumerate(sentence.labels):
        if not Kind.AUXILIARY < row[KIND] < Kind.REDUCED or row[TAG] == Tag.GERUND:
            continue
        head = subject_of(sentence, verb)
        if head >= verb or sentence.labels[head][START] == UNKNOWN:
            continue
        subject = range(head + sentence.labels[head][START], head + sentence.labels[head][END] + 1)
        if (
            not (predicate := _predicate(sentence, subject.stop, verb))
            or len(subject) > _MOST_WORDS_IN_SUBJECT
        ):
            continue
        cut = sentence.select([*subject, *predicate])
        if any(label[KIND] != Kind.NO_VERB for label in cut.labels[: len(subject)]):
            continue
        if cut.labels[0][TAG] != Tag.NAME and cut.words[0] != "I" and cut.words[0].istitle():
            cut.words[0] = cut.words[0].lower()
        cut.gaps[0] = " "
        for label in cut.labels:
            label[BOUNDARY] = UNKNOWN if label[BOUNDARY] != Boundary.NONE else Boundary.NONE
        yield Clause(cut, head - subject.start, len(subject), len(subject) + verb - predicate.start)


def _predicate(sentence: Sentence, start: int, verb: int) -> range | None:
    """From the subject to the next stop, if that holds the verb's slots and no other clause."""
    words, labels = sentence.words, sentence.labels
    if start + 1 < verb and words[start] == "," and words[start + 1] in lists.RELATIVES:
        start += 1
    start += start < verb and words[start] in lists.RELATIVES
    if start > verb or not sentence.gaps[start]:
        return None
    if any(row[TAG] not in (Tag.AUXILIARY, Tag.ADVERB, Tag.MODAL) for row in labels[start:verb]):
        return None
    end = next((i for i in range(verb + 1, len(words)) if words[i] in _STOPS), len(words))
    others = (i for i in range(verb + 1, end) if labels[i][KIND] != Kind.NO_VERB)
    if end > verb + _MOST_WORDS_AFTER_VERB or any(labels[i - 1][TAG] != Tag.TO for i in others):
        return None
    marked = any(labels[i][TAG] == Tag.PUNCTUATION and words[i] != "-" for i in range(verb, end))
    if marked or labels[end - 1][TAG] in (Tag.CONJUNCTION, Tag.DETERMINER, Tag.PREPOSITION, Tag.TO):
        return None
    slots = labels[verb][OBJECT:START]
    return range(start, end) if all(d == UNKNOWN or 0 <= d < end - verb for d in slots) else None


class Pool:
    """Clauses to draw from. A verb comes up more often than in text if it is rare or looks like no verb."""

    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self._uses: Counter[tuple[str, bool]] = Counter()

    def add(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            self.clauses += clauses_of(sentence)
            is_verb = (row[KIND] > Kind.NO_VERB for row in sentence.labels)
            self._uses.update(zip(map(str.lower, sentence.words), is_verb, strict=True))

    def draw(self, wanted: Callable[[Clause], object], count: int, random: Random) -> list[Clause]:
        """Nothing if no clause is wanted."""
        clauses = list(filter(wanted, self.clauses))
        counts = Counter(clause.form for clause in clauses)
        weights = {form: (0.25 + self._share_otherwise(form)) * n**-0.4 for form, n in counts.items()}
        return (
            random.choices(clauses, [weights[clause.form] for clause in clauses], k=count) if clauses else []
        )

    def _share_otherwise(self, form: str) -> float:
        return self._uses[form, False] / (self._uses[form, False] + self._uses[form, True])
