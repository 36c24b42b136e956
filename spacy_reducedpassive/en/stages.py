"""The English analyser's stages as components of their own, for people who inspect or replace one.

They talk to each other only through `Token._.is_candidate` and `Token._.voice_features`, so each parses anew.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from .. import records
from ..component import VoiceComponent
from ..errors import InputError
from ..extensions import get_stored
from .analyser import EnglishAnalyser, frame_entries
from .component import EnglishVoice
from .features import GROUPS, FeatureBuilder
from .labels import Kind
from .network.model import IS_PAST, KINDS
from .parser import Parse

_SURE_ODDS = 10


class Stage(VoiceComponent[EnglishAnalyser]):
    bundled = EnglishVoice.bundled

    def load_analyser(self, data: bytes, source: object) -> EnglishAnalyser:
        return EnglishAnalyser.from_bytes(data, source)

    def parse_candidates(self, docs: Sequence[Doc]) -> tuple[Parse, np.ndarray, list[Token]]:
        """The parse, and the tokens that earlier components chose, also as indices in its `verbs`."""
        parse = self.analyser.parser.parse(docs)
        chosen = [(n, token) for n, doc in enumerate(docs) for token in _chosen_tokens(doc)]
        # Numbers that rise from word to word, as the chosen tokens' do.
        longest = max(map(len, docs), default=0)
        words = (parse.words.doc * longest + parse.words.token).searchsorted(
            [n * longest + t.i for n, t in chosen]
        )
        parse = _with_verbs(parse, np.setdiff1d(words, parse.verbs))
        return parse, parse.verbs.searchsorted(words), [token for _, token in chosen]

    def entries(self, parse: Parse, chosen: np.ndarray, values: Iterable[Any]) -> list[records.Entries]:
        words, verbs = parse.words, parse.verbs[chosen]
        entries: list[records.Entries] = [{} for _ in words.docs]
        for verb, value in zip(verbs.tolist(), values, strict=True):
            key = records.key(self.writes, words.text(verb), int(words.offset[verb]))
            entries[words.doc[verb]][key] = value
        return entries

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return super().score(examples) if self.writes == records.FRAME else {}


class CandidateStage(Stage):
    writes = records.CANDIDATE

    def predict(self, docs: Sequence[Doc]) -> list[records.Entries]:
        parse = self.analyser.parser.parse(docs)
        candidates = self.analyser.classifier.candidates(parse)
        return self.entries(parse, candidates, [True] * len(candidates))


class FeatureStage(Stage):
    """Writes every group unless `groups` names some. The classifier reads the ones that it has learned."""

    writes = records.FEATURES

    def __init__(self, vocab: Vocab, name: str, *, groups: Sequence[str] | None = None) -> None:
        super().__init__(vocab, name)
        self.groups = FeatureBuilder(list(GROUPS) if groups is None else groups).groups

    def predict(self, docs: Sequence[Doc]) -> list[records.Entries]:
        parse, candidates, _ = self.parse_candidates(docs)
        builder = self.analyser.classifier.builder.with_groups(self.groups)
        return self.entries(parse, candidates, builder(parse, candidates))


class ClassifierStage(Stage):
    """A feature that a candidate lacks gets the value that the model would have given it."""

    def predict(self, docs: Sequence[Doc]) -> list[records.Entries]:
        parse, candidates, tokens = self.parse_candidates(docs)
        classifier = self.analyser.classifier
        features = classifier.features(parse, candidates)
        for row, token in zip(features, tokens, strict=True):
            row.update(get_stored(records.FEATURES, None, token) or {})
        return frame_entries(parse, candidates, classifier.probabilities(features), self.threshold)


def english_component(nlp: Language) -> VoiceComponent[EnglishAnalyser]:
    """The component that decides voice in this pipeline: the whole one, or the last stage."""
    for _, component in reversed(nlp.pipeline):
        if isinstance(component, EnglishVoice | ClassifierStage):
            return component
    raise InputError("This needs an English pipeline with the `reduced_passive` component.")


def _chosen_tokens(doc: Doc) -> list[Token]:
    marked = records.tokens_with(doc, records.CANDIDATE)
    return [token for token in marked if get_stored(records.CANDIDATE, False, token) and not token.is_space]


def _with_verbs(parse: Parse, words: np.ndarray) -> Parse:
    """Make room for candidates that the parser took for no verb. It has found no phrases for them."""
    if not len(words):
        return parse
    scores = np.zeros(parse.scores.shape[1], parse.scores.dtype)
    scores[KINDS][Kind.NO_VERB] = scores[IS_PAST] = _SURE_ODDS
    places = parse.verbs.searchsorted(words)
    return replace(
        parse,
        verbs=np.insert(parse.verbs, places, words),
        scores=np.insert(parse.scores, places, scores, axis=0),
        phrases=np.insert(parse.phrases, places, -1, axis=0),
    )
