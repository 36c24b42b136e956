"""Labelled sentences as arrays, and the batches that the network learns from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from ..storage import Format, write_bytes
from .lexicon import GAPS, UNKNOWN_WORD, Lexicon, shape_row
from .network.stretches import Stretches, ranges
from .sentence import COLUMNS, UNKNOWN, Sentence

_FORMAT = Format("English corpus", 1)
_CASES = (str, str.upper, str.lower, str.title)
_CASE_RATES = (0.85, 0.07, 0.04, 0.04)
_JOIN_RATE, _WRAP_RATE = 0.12, 0.06
WORD_DROPOUT = 0.06
_BREAK = GAPS.index("\n")

Batch = tuple[np.ndarray, Stretches, np.ndarray]


@dataclass
class Packed:
    """`form`, `gap` and `labels` have a line for each word, `lengths` one for each sentence."""

    forms: list[str]
    form: np.ndarray
    gap: np.ndarray
    labels: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Packed":
        index: dict[str, int] = {}
        gap: list[int] = []
        form, lengths, labels = [], [], [np.empty((0, COLUMNS), np.int8)]
        for sentence in sentences:
            if sentence.words:
                form += [index.setdefault(word, len(index)) for word in sentence.words]
                gap += map(GAPS.index, sentence.gaps)
                lengths.append(len(sentence.words))
                labels.append(np.array(sentence.labels).clip(UNKNOWN, 127).astype(np.int8))
        arrays = (
            np.array(form, np.int32),
            np.array(gap, np.int8),
            np.vstack(labels),
            np.array(lengths, np.intp),
        )
        return cls(list(index), *arrays)

    @classmethod
    def join(cls, parts: Sequence["Packed"]) -> "Packed":
        index: dict[str, int] = {}
        renumbered = [
            np.array([index.setdefault(text, len(index)) for text in part.forms], np.int32)[part.form]
            for part in parts
        ]
        others = (np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(cls)[2:])
        return cls(list(index), np.concatenate(renumbered), *others)

    def sentences(self) -> Iterator[Sentence]:
        for end, length in zip(self.lengths.cumsum().tolist(), self.lengths.tolist(), strict=True):
            words = slice(end - length, end)
            gaps = [GAPS[gap] for gap in self.gap[words]]
            yield Sentence([self.forms[form] for form in self.form[words]], gaps, self.labels[words].tolist())

    def save(self, path: Path) -> None:
        write_bytes(path, _FORMAT.dumps(vars(self)))

    @classmethod
    def load(cls, path: Path) -> "Packed":
        with _FORMAT.reading(path.read_bytes(), path) as data:
            return cls(**data)


class Batcher:
    """Shows sentences as people write them: in any letter case, run together, wrapped, with unknown words."""

    def __init__(self, corpus: Packed, lexicon: Lexicon, random: np.random.Generator) -> None:
        self.corpus, self.random = corpus, random
        self.starts = corpus.lengths.cumsum() - corpus.lengths
        self.rows = np.array([lexicon.rows(text) for text in corpus.forms])
        self.shapes = np.array([[shape_row(case(text)) for text in corpus.forms] for case in _CASES])
        self.is_stop = np.array([text[-1] in '.!?"”)' for text in corpus.forms])

    def batches(self, chosen: np.ndarray, words: int, word_dropout: float = WORD_DROPOUT) -> Iterator[Batch]:
        """The chosen sentences, in batches of about this many words and of like length."""
        chosen = self.random.permutation(chosen)
        opens = self.random.random(len(chosen)) > _JOIN_RATE
        opens[0] = True
        firsts = np.flatnonzero(opens)
        counts = np.diff(firsts, append=len(chosen))
        lengths = np.add.reduceat(self.corpus.lengths[chosen], firsts)
        # Roughly sorted: equal lengths are the quickest, but make batches too much alike.
        order = np.argsort(lengths * self.random.uniform(0.6, 1.4, len(lengths)))
        groups = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // words)) + 1)
        for n in self.random.permutation(len(groups)):
            group = groups[n][np.argsort(-lengths[groups[n]])]
            sentences = chosen[ranges(firsts[group], counts[group])]
            yield self._batch(sentences, Stretches(lengths[group]), word_dropout)

    def _batch(self, sentences: np.ndarray, stretches: Stretches, word_dropout: float) -> Batch:
        corpus, chance = self.corpus, self.random.random
        lengths, stretch = corpus.lengths[sentences], stretches.stretch_of_word
        words = ranges(self.starts[sentences], lengths)
        form, gap = corpus.form[words], corpus.gap[words]
        rows = self.rows[form]
        rows[chance(len(words)) < word_dropout, 0] = UNKNOWN_WORD
        rows[:, 1] = self.shapes[
            self.random.choice(len(_CASES), len(stretches.lengths), p=_CASE_RATES)[stretch], form
        ]
        wrapped = (chance(len(stretches.lengths)) < _WRAP_RATE)[stretch]
        gap[wrapped & (gap > 0) & (chance(len(words)) < 0.15)] = _BREAK
        joints = lengths.cumsum()[:-1]
        gap[joints[chance(len(joints)) < np.where(self.is_stop[form[joints - 1]], 0.2, 0.7)]] = _BREAK
        gap[stretches.starts] = GAPS.index(" ")
        return np.column_stack([rows, gap]), stretches, corpus.labels[words]
