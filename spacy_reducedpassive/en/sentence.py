"""A labelled sentence: what every corpus becomes, and what the network learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .. import records
from ..extensions import get_frames
from ..frames import ACTIVE, PASSIVE, REDUCED_PASSIVE
from ..remap import remap
from ..scoring import ONLY_REDUCED, OPEN_ROLES, UNSCORED
from .labels import ACTIVE_KINDS, SLOTS, Kind

# The columns of `Sentence.labels`. From SUBJECT on they point at another word, by its distance.
# A slot of 0 is empty. START and END are the edges of the phrase that a word heads.
TAG, CHUNK, BOUNDARY, KIND, PAST, NEGATED, SUBJECT, OBJECT, INDIRECT_OBJECT, BY, START, END = range(12)
COLUMNS = 12
UNKNOWN = -128
# Further values of KIND, for corpora that say less than a treebank does.
SOME_ACTIVE, NOT_REDUCED = len(Kind), len(Kind) + 1

_VOICE_OF_KIND: dict[int, str] = {
    **dict.fromkeys((*ACTIVE_KINDS, SOME_ACTIVE), ACTIVE),
    Kind.PASSIVE: PASSIVE,
    Kind.REDUCED: REDUCED_PASSIVE,
}
_KIND_OF_VOICE = {ACTIVE: SOME_ACTIVE, PASSIVE: Kind.PASSIVE, REDUCED_PASSIVE: Kind.REDUCED}


@dataclass
class Sentence:
    """`gaps[i]` is the white space before `words[i]`: "", " " or a line break."""

    words: list[str]
    gaps: list[str]
    labels: list[list[int]]

    @property
    def text(self) -> str:
        return "".join(gap + word for gap, word in zip(self.gaps, self.words, strict=True)).lstrip()

    def offsets(self) -> list[int]:
        ends = np.cumsum([len(gap) + len(word) for gap, word in zip(self.gaps, self.words, strict=True)])
        return [int(end) - len(word) - len(self.gaps[0]) for end, word in zip(ends, self.words, strict=True)]

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(self.words + other.words, self.gaps + other.gaps, self.labels + other.labels)

    def select(self, kept: Sequence[int]) -> "Sentence":
        """These words in this order. A slot that loses its head is empty; a phrase's edge moves inwards."""
        place = {old: new for new, old in enumerate(kept)}
        labels = []
        for new, old in enumerate(kept):
            row = list(self.labels[old])
            for column in range(SUBJECT, COLUMNS):
                if row[column] not in (0, UNKNOWN):
                    target = old + row[column]
                    while column >= START and target not in place:
                        target += 1 if target < old else -1
                    row[column] = place.get(target, new) - new
            labels.append(row)
        return Sentence([self.words[i] for i in kept], [self.gaps[i] for i in kept], labels)

    def to_doc(self, vocab: Vocab, lemmas: Sequence[str] | None = None) -> Doc:
        """A reference Doc, with the labels in our extensions."""
        doc = Doc(vocab, words=self.words, spaces=[bool(gap) for gap in self.gaps[1:]] + [False])
        text, starts = doc.text, [token.idx for token in doc]
        notes: dict[str, list] = {UNSCORED: [], OPEN_ROLES: []}
        for i, row in enumerate(self.labels):
            if row[KIND] == UNKNOWN:
                notes[UNSCORED].append(starts[i])
            if not (voice := _VOICE_OF_KIND.get(row[KIND])):
                continue
            filled = {name: row[SUBJECT + n] for n, name in enumerate(SLOTS) if row[SUBJECT + n]}
            slots = []
            for (name, distance), (active, role) in zip(
                filled.items(), remap(voice, tuple(filled)), strict=True
            ):
                if distance == UNKNOWN:
                    notes[OPEN_ROLES].append([starts[i], role])
                    continue
                head = i + distance
                first, last = (head + (0 if d == UNKNOWN else d) for d in self.labels[head][START:])
                end = starts[last] + len(self.words[last])
                slots.append(
                    records.slot(name, active, role, text, starts[i], starts[first], end, starts[head])
                )
            lemma = lemmas[i] if lemmas else self.words[i].lower()
            records.entries_of(doc)[records.key(records.FRAME, self.words[i], starts[i])] = records.record(
                voice, 1.0, lemma, row[NEGATED] == 1, tuple(slots)
            )
        doc.user_data.update(notes)
        return doc

    @classmethod
    def from_doc(cls, doc: Doc) -> "Sentence":
        """The labels that a reference Doc holds in our extensions."""
        tokens = [token for token in doc if not token.is_space]
        place = {token.i: n for n, token in enumerate(tokens)}
        only_reduced = doc.user_data.get(ONLY_REDUCED, False)
        unscored = set(doc.user_data.get(UNSCORED, ()))
        open_roles = {tuple(item) for item in doc.user_data.get(OPEN_ROLES, ())}
        labels = [[UNKNOWN] * COLUMNS for _ in tokens]
        for token, row in zip(tokens, labels, strict=True):
            if token.idx not in unscored:
                row[KIND] = NOT_REDUCED if only_reduced else Kind.NO_VERB
        frames = [frame for frame in get_frames(doc) if frame.verb.i in place]
        # Voices set by hand come with no arguments, which does not say that the verbs have none.
        has_roles = any(frame.arguments for frame in frames)
        for frame in frames:
            verb = place[frame.verb.i]
            row = labels[verb]
            row[KIND] = _KIND_OF_VOICE.get(frame.voice, UNKNOWN)
            if frame.voice != ACTIVE:
                row[PAST] = 1
            if not has_roles:
                continue
            row[NEGATED] = frame.negated
            for n, name in enumerate(SLOTS):
                ((_, role),) = remap(frame.voice, (name,))
                row[SUBJECT + n] = UNKNOWN if (frame.verb.idx, role) in open_roles else 0
            for argument in frame.arguments:
                inside = [place[token.i] for token in argument.span if token.i in place]
                head = place.get(argument.head.i, inside[-1])
                row[SUBJECT + SLOTS.index(argument.surface)] = head - verb
                labels[head][START:] = inside[0] - head, inside[-1] - head
        return cls([token.text for token in tokens], _gaps(doc), labels)

    def retokenized(self, doc: Doc) -> "Sentence":
        """The labels on the tokens of `doc`, which has the same characters apart from white space."""
        words = [token.text for token in doc if not token.is_space]
        if words == self.words:
            return self
        old_ends, new_ends = (
            np.cumsum([len("".join(word.split())) for word in side]) for side in (self.words, words)
        )
        first = new_ends.searchsorted(np.append(0, old_ends[:-1]), side="right").tolist()
        last = np.searchsorted(new_ends, old_ends).tolist()
        labels = [[UNKNOWN] * COLUMNS for _ in words]
        for old, row in enumerate(self.labels):
            new = last[old]
            if labels[new][KIND] in _VOICE_OF_KIND:
                continue
            labels[new] = list(row)
            for column in range(SUBJECT, COLUMNS):
                if row[column] != UNKNOWN:
                    labels[new][column] = (first if column == START else last)[old + row[column]] - new
        return Sentence(words, _gaps(doc), labels)


def _gaps(doc: Doc) -> list[str]:
    gaps, pending = [], " "
    for token in doc:
        if token.is_space:
            pending = "\n" if "\n" in token.text else " "
        else:
            gaps.append(pending)
            pending = token.whitespace_
    return gaps
