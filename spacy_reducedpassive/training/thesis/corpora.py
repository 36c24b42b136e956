"""The treebanks as parsed, labelled candidates: what the experiments learn from and are scored on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...corpora.conllu import read_conllu
from ...corpora.tree_labels import label_tree
from ...en.features import FeatureBuilder
from ...en.knowledge import KnowledgeBase
from ...en.noun_classes import NounClasses
from ...en.parser import ShallowParser
from ...text_files import read_lines
from ..classifier import LabelledBatch, labelled_batches

Row = dict[str, Any]


@dataclass(eq=False)
class Document:
    """A document's candidates. Features are kept by group, since each experiment chooses its own."""

    batches: list[LabelledBatch]

    @cached_property
    def is_reduced(self) -> list[bool]:
        return [label for batch in self.batches for label in batch.is_reduced]

    @cached_property
    def reduced(self) -> int:
        """Counts those too that the filter has lost."""
        return sum(batch.reduced for batch in self.batches)

    @cached_property
    def _rows(self) -> dict[tuple[str, KnowledgeBase | None], list[Row]]:
        return {}

    def rows(self, groups: Sequence[str], knowledge: KnowledgeBase | None) -> list[Row]:
        rows: list[Row] = [{} for _ in self.is_reduced]
        for group in groups:
            if (group, knowledge) not in self._rows:
                builder = FeatureBuilder([group], knowledge=knowledge)
                built = [row for batch in self.batches for row in builder(batch.parse, batch.candidates)]
                self._rows[group, knowledge] = built
            for row, part in zip(rows, self._rows[group, knowledge], strict=True):
                row.update(part)
        return rows


def read_documents(
    parser: ShallowParser, paths: Sequence[Path], most_words: int | None = None
) -> list[Document]:
    """Whole documents, from the files in a seeded order, until there are `most_words`."""
    documents, words = [], 0
    for path in Random(0).sample(list(paths), len(paths)):
        for sentences in _split_documents(path):
            documents.append(Document(list(labelled_batches(parser, sentences, strict_filter=True))))
            words += sum(map(len, sentences))
            if most_words is not None and words >= most_words:
                return documents
    return documents


def _split_documents(path: Path) -> Iterable[list[Doc]]:
    documents, vocab = defaultdict(list), Vocab()
    for number, tree in zip(_document_numbers(path), read_conllu(path), strict=True):
        documents[number].append(label_tree(tree).to_doc(vocab))
    return documents.values()


def _document_numbers(path: Path) -> Iterator[int]:
    """One for each sentence of a CoNLL-U file."""
    number = 0
    for line in read_lines(path):
        number += line.startswith("# newdoc")
        if line.startswith("1\t"):
            yield number


def knowledge_of(documents: Iterable[Document]) -> KnowledgeBase:
    """From the documents' text alone."""
    knowledge, nouns = KnowledgeBase(), NounClasses()
    for document in documents:
        for batch in document.batches:
            knowledge.observe(batch.parse, nouns)
    return knowledge


def subsample(documents: Sequence[Document], most_candidates: int) -> list[Document]:
    shuffled = Random(0).sample(list(documents), len(documents))
    before = np.cumsum([0, *(len(document.is_reduced) for document in shuffled[:-1])])
    return [document for document, count in zip(shuffled, before, strict=True) if count < most_candidates]
