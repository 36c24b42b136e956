"""The Japanese model: from a Doc's text to the records that the extensions read."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.tokens import Doc

from .. import records
from ..frames import ACTIVE, PASSIVE
from ..remap import ROLE_OF_SLOT
from ..storage import Format
from .alternation import Alternator
from .batch import Batch
from .case_frames import CaseFrames
from .chunks import noun_of
from .dependencies import Attacher
from .features import Scene
from .knowledge import Knowledge
from .links import Clause
from .spans import phrase_range
from .surface import Surface

MODEL = Format("Japanese model", 1)
BUNDLED = Path(__file__).with_name("model.bin")
# A に phrase is a recipient if its noun is one that does things, unless the verb only describes.
_DOER = 0.25
_DESCRIBING = {"成る", "なる", "為る", "有る", "居る", "似る", "見える", "出来る"}


class Analysis(NamedTuple):
    clause: Clause
    voice: str
    score: float
    actives: list[str]


class JapaneseAnalyser:
    def __init__(self, surface: Surface, alternator: Alternator) -> None:
        self.surface = surface
        self.alternator = alternator
        self.knowledge = Knowledge(surface.frames, surface.vectors)

    def with_frames(self, frames: CaseFrames) -> "JapaneseAnalyser":
        settled = frames.settled(self.alternator.preferences)
        return JapaneseAnalyser(self.surface._replace(frames=settled), self.alternator)

    def analyse_texts(self, texts: Sequence[str], threshold: float) -> tuple[Batch, list[Analysis]]:
        batch, clauses = self.surface.parse(texts)
        marked = [
            Scene(batch, clause, self.knowledge) for clause in clauses if clause.predicate.voice != ACTIVE
        ]
        doubtful = [scene for scene in marked if scene.clause.predicate.voice == PASSIVE]
        chances = dict(
            zip((s.clause.verb for s in doubtful), self.alternator.passive_chances(doubtful), strict=True)
        )
        alternating = [scene for scene in marked if chances.get(scene.clause.verb, 1.0) >= threshold]
        actives = dict(
            zip((s.clause.verb for s in alternating), self.alternator.active_cases(alternating), strict=True)
        )
        return batch, [
            Analysis(clause, clause.predicate.voice, chances.get(clause.verb, 1.0), actives[clause.verb])
            if clause.verb in actives
            else Analysis(
                clause, ACTIVE, 1 - chances.get(clause.verb, 0.0), [link.case for link in clause.links]
            )
            for clause in clauses
        ]

    def analyse(self, docs: Sequence[Doc], threshold: float) -> list[records.Entries]:
        texts = [_text_of(doc) for doc in docs]
        batch, analyses = self.analyse_texts(texts, threshold)
        entries: list[records.Entries] = [{} for _ in docs]
        current = -1
        for analysis in analyses:
            verb, predicate = analysis.clause.verb, analysis.clause.predicate
            number, sentence, _ = batch.sources[verb]
            if number != current:
                current, (starts, lengths) = number, docs[number].to_array([IDX, LENGTH]).T.tolist()
            # The host's token that holds our verb, however the host has split the text.
            token = bisect_right(starts, sentence.starts[batch.chunks[verb].head]) - 1
            start, end = starts[token], starts[token] + lengths[token]
            slots = tuple(self._slots(batch, analysis, texts[number], start, end))
            entries[number][records.key(records.FRAME, texts[number][start:end], start)] = records.record(
                analysis.voice, analysis.score, predicate.lemma, predicate.negated, slots
            )
        return entries

    def _slots(
        self, batch: Batch, analysis: Analysis, text: str, verb: int, verb_end: int
    ) -> Iterator[records.Slot]:
        clause = analysis.clause
        for link, active in zip(clause.links, analysis.actives, strict=True):
            start, end, head = phrase_range(batch, link.chunk, clause.verb)
            role = ROLE_OF_SLOT.get(active, "")
            if (
                active == "ni"
                and clause.predicate.key not in _DESCRIBING
                and self._is_doer(batch, link.chunk)
            ):
                role = "recipient"
            if start < end and (end <= verb or start >= verb_end):
                yield records.slot(link.surface, active, role, text, verb, start, end, head)

    def _is_doer(self, batch: Batch, index: int) -> bool:
        habits = self.surface.frames.nouns
        row = habits.row_of.get(noun_of(batch.sources[index].sentence, batch.chunks[index]))
        return habits.table[row or self.surface.vectors.clusters[batch.vector_rows[index], 0], 0] >= _DOER

    def to_bytes(self) -> bytes:
        return MODEL.dumps({"surface": self.surface.to_dict(), "alternator": self.alternator.to_dict()})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "JapaneseAnalyser":
        with MODEL.reading(data, source) as payload:
            return cls(Surface.from_dict(payload["surface"]), Alternator.from_dict(payload["alternator"]))


def _text_of(doc: Doc) -> str:
    """`Doc.text`, without making a Token for each word."""
    strings = doc.vocab.strings
    return "".join([strings[word] + " " * space for word, space in doc.to_array([ORTH, SPACY]).tolist()])


def bundled_analyser() -> JapaneseAnalyser:
    return JapaneseAnalyser.from_bytes(BUNDLED.read_bytes(), BUNDLED)


def bundled_attacher() -> Attacher:
    return bundled_analyser().surface.attacher
