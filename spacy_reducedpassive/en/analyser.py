"""The one way through English: parse, filter, features, classifier, remap."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from spacy.tokens import Doc

from .. import records
from ..frames import ACTIVE, PASSIVE, REDUCED_PASSIVE
from ..remap import remap
from ..storage import Format
from .classifier import Classifier
from .labels import ACTIVE_KINDS, SLOTS, Kind
from .parser import Parse, ShallowParser

_FORMAT = Format("English model", 1)
_VOICES = ("", ACTIVE, PASSIVE, REDUCED_PASSIVE)
_REDUCED = _VOICES.index(REDUCED_PASSIVE)
# Sums the kinds into the voices other than reduced passive, which is the classifier's to decide.
_VOICE_OF_KIND = np.zeros((len(Kind), _REDUCED), np.float32)
_VOICE_OF_KIND[[Kind.NO_VERB, Kind.AUXILIARY], 0] = _VOICE_OF_KIND[list(ACTIVE_KINDS), 1] = 1
_VOICE_OF_KIND[Kind.PASSIVE, 2] = 1
_SLOT_BITS = 1 << np.arange(len(SLOTS))


class EnglishAnalyser:
    def __init__(self, parser: ShallowParser, classifier: Classifier) -> None:
        self.parser = parser
        self.classifier = classifier

    def analyse(self, docs: Sequence[Doc], threshold: float) -> list[records.Entries]:
        parse = self.parser.parse(docs)
        if not len(parse.verbs):
            return [{} for _ in docs]
        candidates, reduced = self.classifier.candidates(parse), np.empty(0)
        if len(candidates):
            reduced = self.classifier.probabilities(self.classifier.features(parse, candidates))
        return frame_entries(parse, candidates, reduced, threshold)

    def to_bytes(self) -> bytes:
        return _FORMAT.dumps({"parser": self.parser.to_dict(), "classifier": self.classifier.to_dict()})

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> "EnglishAnalyser":
        with _FORMAT.reading(data, source) as payload:
            return cls(
                ShallowParser.from_dict(payload["parser"]), Classifier.from_dict(payload["classifier"])
            )


def frame_entries(
    parse: Parse, candidates: np.ndarray, reduced: np.ndarray, threshold: float
) -> list[records.Entries]:
    """Each Doc's records, given the probability that each candidate is a reduced passive."""
    words = parse.words
    chance = np.zeros(len(parse.verbs))
    chance[candidates] = reduced
    others = parse.kinds @ _VOICE_OF_KIND
    voices = np.where(chance >= threshold, _REDUCED, others.argmax(1))
    scores = np.where(voices == _REDUCED, chance, (1 - chance) * others.max(1) / others.sum(1))

    spans = words.offset[parse.phrases]
    spans[:, :, 2] += words.length[parse.phrases[:, :, 2]]
    entries: list[records.Entries] = [{} for _ in words.docs]
    texts = words.table.texts()
    columns = (
        words.doc[parse.verbs],
        words.offset[parse.verbs],
        voices,
        scores.round(3),
        parse.negated,
        (parse.phrases[:, :, 0] >= 0) @ _SLOT_BITS,
        spans.reshape(-1, 3 * len(SLOTS)),
    )
    rows = zip(words.texts(parse.verbs), parse.lemmas, *(column.tolist() for column in columns), strict=True)
    for word, lemma, doc, at, voice, score, negated, filled, span in compress(rows, voices.tolist()):
        slots = [
            records.slot(surface, active, role, texts[doc], at, span[n + 1], span[n + 2], span[n])
            for n, surface, active, role in _slots(voice, filled)
        ]
        record = records.record(_VOICES[voice], score, lemma, negated, tuple(slots))
        entries[doc][records.key(records.FRAME, word, at)] = record
    return entries


@lru_cache
def _slots(voice: int, filled: int) -> list[tuple[int, str, str, str]]:
    """For each slot whose bit is set: where its offsets start, its name, its active slot and its role."""
    places = [n for n in range(len(SLOTS)) if filled >> n & 1]
    targets = remap(_VOICES[voice], tuple(SLOTS[n] for n in places))
    return [(3 * n, SLOTS[n], *target) for n, target in zip(places, targets, strict=True)]
