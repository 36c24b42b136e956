"""The Japanese model: its parts, the way through them, and its file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc

from .. import records
from ..frames import ACTIVE, PASSIVE
from ..storage import Format
from .alternation import Alternator
from .case_frames import CaseFrames
from .cases import NAMES
from .dependencies import Attacher
from .host import Tokens
from .knowledge import Knowledge
from .morphemes import Morphemes, arrange
from .recording import Analysis, entries_of
from .scenes import scenes_of
from .surface import Surface

MODEL = Format("Japanese model", 1)
BUNDLED = Path(__file__).with_name("model.bin")


class JapaneseAnalyser:
    def __init__(self, surface: Surface, alternator: Alternator) -> None:
        self.surface = surface
        self.alternator = alternator
        self.knowledge = Knowledge(surface.frames, surface.vectors)

    def with_frames(self, frames: CaseFrames) -> "JapaneseAnalyser":
        settled = frames.settled(self.alternator.preferences)
        return JapaneseAnalyser(replace(self.surface, frames=settled), self.alternator)

    def analyse_words(self, morphemes: Morphemes, threshold: float) -> Analysis:
        clauses = self.surface.parse(morphemes)
        voices, scores = [predicate.voice for predicate in clauses.predicates], [1.0] * len(clauses.verbs)
        actives = [NAMES[case] for case in clauses.links.case.tolist()]
        scenes = scenes_of(clauses, self.knowledge)
        doubtful = [scene for scene in scenes if scene.predicate.voice == PASSIVE]
        chances = self.alternator.passive_chances(doubtful, self.knowledge)
        for scene, chance in zip(doubtful, chances, strict=True):
            voices[scene.clause] = PASSIVE if chance >= threshold else ACTIVE
            scores[scene.clause] = chance if chance >= threshold else 1 - chance
        alternating = [scene for scene in scenes if voices[scene.clause] != ACTIVE and scene.arguments]
        if alternating:
            bounds, found = clauses.bounds(), self.alternator.active_cases(alternating, self.knowledge)
            for scene, cases in zip(alternating, found, strict=True):
                actives[bounds[scene.clause] : bounds[scene.clause + 1]] = cases
        return Analysis(clauses, voices, scores, actives)

    def analyse(self, docs: Sequence[Doc], threshold: float) -> list[records.Entries]:
        if not docs:
            return []
        tokens = Tokens(docs)
        morphemes = arrange(tokens.shortest_units(), tokens.text, tokens.offsets)
        return entries_of(self.analyse_words(morphemes, threshold), tokens, self.knowledge)

    def to_bytes(self) -> bytes:
        return MODEL.dumps({"surface": self.surface.to_dict(), "alternator": self.alternator.to_dict()})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "JapaneseAnalyser":
        with MODEL.reading(data, source) as payload:
            return cls(Surface.from_dict(payload["surface"]), Alternator.from_dict(payload["alternator"]))


def bundled_analyser() -> JapaneseAnalyser:
    return JapaneseAnalyser.from_bytes(BUNDLED.read_bytes(), BUNDLED)


def bundled_attacher() -> Attacher:
    return bundled_analyser().surface.attacher
