"""The systems of the thesis's chapter 4, and how one is scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from spacy.scorer import PRFScore

from ...en.knowledge import KnowledgeBase
from ...frames import REDUCED_PASSIVE
from ..classifier import ClassifierConfig
from .corpora import Document, Row

FOLDS = 10
Predictor = Callable[[Sequence[Document]], np.ndarray]


class System(Protocol):
    def fit(self, documents: Sequence[Document]) -> Predictor:
        """Gives a function that says of each candidate in some documents whether it is a reduced passive."""


@dataclass
class Baseline:
    """Takes every candidate that has the required values (thesis 4.2)."""

    required: dict[str, bool]

    def fit(self, documents: Sequence[Document]) -> Predictor:
        return self._predict

    def _predict(self, documents: Sequence[Document]) -> np.ndarray:
        rows = _rows(documents, ("syntactic", "clausal"), None)
        return np.array([self.required.items() <= row.items() for row in rows], bool)


@dataclass
class Learned:
    config: ClassifierConfig
    knowledge: KnowledgeBase | None = None

    def fit(self, documents: Sequence[Document]) -> Predictor:
        learner = self.config.fit(_rows(documents, self.config.groups, self.knowledge), _labels(documents))

        def predict(tested: Sequence[Document]) -> np.ndarray:
            probabilities = learner.probabilities(_rows(tested, self.config.groups, self.knowledge))
            return probabilities[:, learner.classes.index(REDUCED_PASSIVE)] > 0.5

        return predict


def score(predict: Predictor, documents: Sequence[Document]) -> PRFScore:
    found = predict(documents)
    right = int((found & _labels(documents)).sum())
    missed = sum(document.reduced for document in documents) - right
    return PRFScore(tp=right, fp=int(found.sum()) - right, fn=missed)


def cross_validate(system: System, documents: Sequence[Document]) -> PRFScore:
    """By document. Dealing them out by size keeps the folds alike."""
    ordered = sorted(documents, key=lambda document: len(document.is_reduced))
    total = PRFScore()
    for fold in range(FOLDS):
        others = [document for n, document in enumerate(ordered) if n % FOLDS != fold]
        total += score(system.fit(others), ordered[fold::FOLDS])
    return total


def _rows(documents: Sequence[Document], groups: Sequence[str], knowledge: KnowledgeBase | None) -> list[Row]:
    return [row for document in documents for row in document.rows(groups, knowledge)]


def _labels(documents: Sequence[Document]) -> np.ndarray:
    return np.array([label for document in documents for label in document.is_reduced], bool)
