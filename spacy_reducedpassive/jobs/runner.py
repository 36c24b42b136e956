"""Running the pipeline over batches of passages, wherever the user asked for it to run."""

import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from .corpus import Part
from .inputs.documents import Document
from .inputs.passages import Passage
from .inputs.prose import Prose
from .parallel import ordered_map
from .pipeline import Model, bounded_vocab, load_pipeline

Result = TypeVar("Result")

_KANA = re.compile("[ぁ-ヿ]")


@dataclass(frozen=True)
class Runner:
    lang: str | None = None
    model: Model = None
    jobs: int = 1
    scheduler: str | None = None

    def map(
        self, read: Callable[[Doc, Prose], Result], batches: Iterable[list[Part]]
    ) -> Iterator[tuple[Document, Result]]:
        """What `read` takes from each passage's Doc, in order. It must keep no part of the Doc itself."""
        waiting: deque[list[Part]] = deque()

        def chunks() -> Iterator[list[Passage]]:
            for number, batch in enumerate(batches):
                if not number and self.lang is None and self.model is None:
                    _warn_of_japanese(batch)
                waiting.append(batch)
                yield [passage for _, passage in batch]

        load = partial(load_pipeline, self.lang, self.model)
        results = ordered_map(partial(_run, read), chunks(), load, jobs=self.jobs, scheduler=self.scheduler)
        with closing(results):
            for chunk in results:
                yield from zip((document for document, _ in waiting.popleft()), chunk, strict=True)


def _run(read: Callable[[Doc, Prose], Result], nlp: Language, passages: list[Passage]) -> list[Result]:
    proses = [Prose(passage) for passage in passages]
    with bounded_vocab(nlp):
        docs = nlp.pipe(prose.text for prose in proses)
        return [read(doc, prose) for doc, prose in zip(docs, proses, strict=True)]


def _warn_of_japanese(batch: list[Part]) -> None:
    sample = "".join(passage.original[:1000] for _, passage in batch[:20])
    if 5 * len(_KANA.findall(sample)) > len(sample):
        warnings.warn("The text looks Japanese, and is read as English. Add --lang ja.", stacklevel=1)
