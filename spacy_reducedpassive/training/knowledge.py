"""Building a verb knowledge base from unannotated text, a batch at a time."""

from collections.abc import Iterable
from functools import partial

from spacy.language import Language

from ..en.knowledge import KnowledgeBase
from ..en.noun_classes import NounClasses
from ..en.stages import english_component
from ..jobs.parallel import ordered_map
from ..jobs.pipeline import bounded_vocab, load_pipeline


def count_verbs(
    batches: Iterable[list[str]],
    model: str | None = None,
    nouns: NounClasses | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> KnowledgeBase:
    """Without `nouns`, nouns are classed as the model's own classifier classes them."""
    load = partial(load_pipeline, "en", model)
    return KnowledgeBase.merged(
        ordered_map(partial(_count, nouns), batches, load, jobs=jobs, scheduler=scheduler)
    )


def _count(nouns: NounClasses | None, nlp: Language, texts: list[str]) -> KnowledgeBase:
    analyser, knowledge = english_component(nlp).analyser, KnowledgeBase()
    with bounded_vocab(nlp):
        parse = analyser.parser.parse([nlp.make_doc(text) for text in texts])
        knowledge.observe(parse, nouns or analyser.classifier.builder.nouns)
    return knowledge
