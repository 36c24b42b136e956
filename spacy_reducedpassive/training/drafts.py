"""Drafting /RP text for a person to correct. The model learns most from the sentences that it doubts."""

import heapq
from collections.abc import Iterable
from functools import partial

import numpy as np
from spacy.language import Language

from ..corpora.rp import format_line
from ..en.analyser import frame_entries
from ..en.labels import Boundary
from ..en.stages import english_component
from ..jobs.parallel import ordered_map
from ..jobs.pipeline import bounded_vocab, load_pipeline


def draft_lines(
    batches: Iterable[list[str]],
    model: str | None = None,
    limit: int | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[str]:
    """Each distinct sentence as a line, the least certain first. With a `limit`, memory stays bounded."""
    certainties: dict[str, float] = {}
    load = partial(load_pipeline, "en", model)
    for drafted in ordered_map(_draft, batches, load, jobs=jobs, scheduler=scheduler):
        for line, certainty in drafted:
            certainties[line] = min(certainty, certainties.get(line, certainty))
        if limit is not None:
            certainties = dict(heapq.nsmallest(limit, certainties.items(), key=lambda item: item[1]))
    return sorted(certainties, key=certainties.__getitem__)


def _draft(nlp: Language, texts: list[str]) -> list[tuple[str, float]]:
    """A sentence is as certain as its most doubtful candidate. One with no candidate comes last."""
    component = english_component(nlp)
    classifier = component.analyser.classifier
    with bounded_vocab(nlp):
        docs = [nlp.make_doc(text) for text in texts]
        parse = component.analyser.parser.parse(docs)
        candidates = classifier.candidates(parse)
        reduced = classifier.probabilities(classifier.features(parse, candidates))
        component.set_annotations(docs, frame_entries(parse, candidates, reduced, component.threshold))

        words, starts = parse.words, np.flatnonzero(parse.boundaries == Boundary.SENTENCE)
        certainty = np.ones(len(words))
        certainty[parse.verbs[candidates]] = abs(reduced - component.threshold)
        ends = np.append(starts, len(words))[1:]
        return [
            (
                format_line(docs[words.doc[start]][words.token[start] : words.token[end - 1] + 1]),
                certainty[start:end].min(),
            )
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        ]
