"""Fit the weights of the dependency model and of the link model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from ...ja import dependencies, links
from ...ja.case_frames import CaseFrames
from ...ja.cases import NAMES
from ...ja.dependencies import Attacher
from ...ja.surface import Surface
from ...ja.vectors import Vectors
from .alternations import LabelledVerb, as_treebank
from .treebank import Treebank, read_treebank

_DEPENDENCY_L2, _LINK_L2, _STEPS = 2.5, 4.0, 100


def train_attacher(
    manifest: Path, folder: Path, verbs: list[LabelledVerb], vectors: Vectors
) -> tuple[Attacher, float]:
    """The labelled verbs add arcs from genres other than the treebank's. Also gives the dev accuracy."""
    train, dev = (read_treebank(manifest, folder, use, vectors) for use in ("train", "dev"))
    attacher = Attacher(vectors, fit_dependencies([train, as_treebank(verbs, vectors)], vectors))
    parents = attacher.attach(dev.chunks).parents
    return attacher, sum(parents[index] == parent for index, parent in dev.parents.items()) / max(
        len(dev.parents), 1
    )


def train_surface(
    manifest: Path, folder: Path, attacher: Attacher, frames: CaseFrames
) -> tuple[Surface, dict[str, float]]:
    train, dev = (read_treebank(manifest, folder, use, attacher.vectors) for use in ("train", "dev"))
    weights = fit_links(train, attacher, frames)
    found = links.find_clauses(attacher.attach(dev.chunks), frames, weights)
    return Surface(attacher, frames, weights), _link_scores(dev, found)


def _design(indices: np.ndarray, size: int) -> csr_matrix:
    rows, width = indices.shape
    pointers = np.arange(rows + 1) * width
    return csr_matrix((np.ones(indices.size, np.float32), indices.ravel(), pointers), shape=(rows, size))


def fit_dependencies(treebanks: Sequence[Treebank], vectors: Vectors) -> np.ndarray:
    """Maximise the likelihood of each known head among its chunk's candidates."""
    indices, groups, truths, offset = [], [], [], 0
    for treebank in treebanks:
        parents = np.array([treebank.parents.get(i, -1) for i in range(len(treebank.chunks))])
        for pairs in dependencies.pairs_of(treebank.chunks, vectors):
            right = parents[pairs.dependents] == pairs.heads
            usable = np.isin(pairs.dependents, pairs.dependents[right])
            indices.append(pairs.indices[usable])
            groups.append(pairs.dependents[usable] + offset)
            truths.append(right[usable])
        offset += len(parents)
    design = _design(np.concatenate(indices), dependencies.TEMPLATES.size)
    group, truth = np.concatenate(groups), np.concatenate(truths)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = dependencies.grouped_softmax(design @ weights.astype(np.float32), group)
        gradient = design.T @ (chances - truth).astype(np.float32) + _DEPENDENCY_L2 * weights
        return _DEPENDENCY_L2 / 2 * weights @ weights - np.log(chances[truth]).sum(), gradient

    with tqdm(total=_STEPS, desc="dependencies", disable=None) as bar:
        settings = {"jac": True, "method": "L-BFGS-B", "options": {"maxiter": _STEPS}}
        return minimize(loss, np.zeros(design.shape[1]), callback=lambda _: bar.update(), **settings).x


def fit_links(treebank: Treebank, attacher: Attacher, frames: CaseFrames) -> np.ndarray:
    """Learn from the candidates that our own attachments give, faults and all."""
    clauses, candidates = links.propose(attacher.attach(treebank.chunks))
    indices = links.link_indices(clauses, candidates, frames)
    labels = _known_cases(treebank, clauses.verbs[candidates.clause], candidates.noun)
    targets = [links.LINKS.index(label) if label in links.LINKS else 0 for label in labels]
    model = LogisticRegression(max_iter=10 * _STEPS, fit_intercept=False)
    model.fit(_design(indices, links.TEMPLATES.size), targets, np.full(len(targets), 1 / _LINK_L2))
    # A case that the treebank never shows is never chosen.
    weights = np.full((links.TEMPLATES.size, len(links.LINKS)), -1.0)
    weights[:, model.classes_] = model.coef_.T
    return weights


def _known_cases(treebank: Treebank, verbs: np.ndarray, nouns: np.ndarray) -> list[str | None]:
    return [treebank.cases.get(pair) for pair in zip(verbs.tolist(), nouns.tolist(), strict=True)]


def _link_scores(treebank: Treebank, clauses: links.Clauses) -> dict[str, float]:
    """How many arguments with a hidden case the treebank confirms, and how many of those in that case."""
    ours = clauses.links
    hidden = ours.surface != ours.case
    known = _known_cases(treebank, clauses.verbs[ours.clause[hidden]], ours.noun[hidden])
    confirmed = sum(case is not None for case in known)
    same = sum(case == NAMES[code] for case, code in zip(known, ours.case[hidden], strict=True))
    return {
        "hidden arguments confirmed": confirmed / max(len(known), 1),
        "their case right": same / max(confirmed, 1),
    }
