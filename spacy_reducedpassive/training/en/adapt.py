"""Adapting a trained model to a user's labelled text, without its forgetting what it knew."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.lang.en import English
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words

from ... import records
from ...component import BATCH_TOKENS
from ...en.analyser import EnglishAnalyser
from ...en.labels import Kind
from ...en.packed import Packed
from ...en.sentence import KIND, NOT_REDUCED, UNKNOWN, Sentence
from .network import Phase, train_network


def adapt(
    analyser: EnglishAnalyser, corpora: Mapping[str, Iterable[Doc]], settings: Mapping[str, Any], seed: int
) -> Iterator[str]:
    """Fine-tune each network in place, as the `[adapt]` section of a config says."""
    packed = {name: Packed.of(_completed(analyser, docs)) for name, docs in corpora.items()}
    words = {name: len(corpus.form) for name, corpus in packed.items() if len(corpus.form)}
    mixture = {name: min(1.0, settings["epoch_words"][name] / count) for name, count in words.items()}
    phase = Phase(mixture=mixture, **settings["phase"])
    steps = sum(mixture[name] * count for name, count in words.items()) / phase.batch_words
    phase = replace(phase, epochs=max(phase.epochs, int(settings["least_steps"] / max(steps, 1))))
    for n, network in enumerate(analyser.parser.networks, 1):
        before = [array.copy() for array in network.weights()]
        errors = list(train_network(network, analyser.parser.lexicon, packed, [phase], seed))
        # Weights part of the way back keep most of the gain, and undo most of the harm elsewhere.
        for array, original in zip(network.weights(), before, strict=True):
            array += settings["pull_back"] * (original - array)
        yield f"Network {n}: error per 1,000 words went from {errors[0]:.1f} to {errors[-1]:.1f}"


def _completed(analyser: EnglishAnalyser, references: Iterable[Doc]) -> Iterator[Sentence]:
    """Where a corpus says nothing, the model's present answer stands in, which keeps it from drifting."""
    tokenizer = English().tokenizer
    for batch in minibatch_by_words(references, BATCH_TOKENS):
        docs: Sequence[Doc] = [tokenizer(reference.text) for reference in batch]
        for reference, doc, entries in zip(batch, docs, analyser.analyse(docs, 0.5), strict=True):
            records.replace(doc, records.FRAME, entries)
            sentence = Sentence.from_doc(reference).retokenized(doc)
            for row, guess in zip(sentence.labels, Sentence.from_doc(doc).labels, strict=True):
                if row[KIND] == NOT_REDUCED and guess[KIND] != Kind.REDUCED:
                    row[KIND] = guess[KIND]
                if row[KIND] == guess[KIND]:
                    row[:] = np.where(np.equal(row, UNKNOWN), guess, row).tolist()
            yield sentence
