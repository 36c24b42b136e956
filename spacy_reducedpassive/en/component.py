"""The English `reduced_passive` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from spacy.training import Example
from thinc.api import Model, Optimizer, noop

from ..component import MODEL_FILE, VoiceComponent
from ..errors import InputError
from .analyser import EnglishAnalyser
from .labels import Kind
from .network.loss import backpropagate
from .packed import Batcher, Packed
from .sentence import KIND, NOT_REDUCED, Sentence


class EnglishVoice(VoiceComponent[EnglishAnalyser]):
    """`spacy train` fine-tunes its network on reference Docs that hold labels in our extensions."""

    bundled = Path(__file__).with_name(MODEL_FILE)
    is_trainable = True

    def load_analyser(self, data: bytes, source: object) -> EnglishAnalyser:
        return EnglishAnalyser.from_bytes(data, source)

    @property
    def model(self) -> Model:
        return noop(*(layer for network in self.analyser.parser.networks for layer in network.layers))

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None) -> None:
        """Keep the weights. Refuse a corpus with no labels, which would teach that there are no verbs."""
        count = 0
        for count, example in enumerate(get_examples(), 1):  # noqa: B007
            if _is_labelled(Sentence.from_doc(example.reference)):
                return
        # A bare `nlp.initialize()` passes one dummy example.
        if count > 1:
            raise InputError(
                "No training example has a voice label. Read the corpus with `reduced_passive.Corpus.v1`, "
                "or freeze this component."
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        sentences = (Sentence.from_doc(e.reference).retokenized(e.predicted) for e in examples)
        corpus, parser = Packed.of(filter(_is_labelled, sentences)), self.analyser.parser
        if len(corpus.lengths):
            # spaCy seeds numpy's global generator.
            random = np.random.default_rng(np.random.randint(1 << 31))
            batcher = Batcher(corpus, parser.lexicon, random)
            for batch in batcher.batches(np.arange(len(corpus.lengths)), 10_000):
                for network in parser.networks:
                    losses[self.name] += backpropagate(network, *batch, drop, random)
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        for network in self.analyser.parser.networks:
            network.finish_update(sgd)


def _is_labelled(sentence: Sentence) -> bool:
    return any(Kind.AUXILIARY < row[KIND] <= NOT_REDUCED for row in sentence.labels)
