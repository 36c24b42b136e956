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
from ...ja.dependencies import Attacher, attach
from ...ja.surface import Surface
from ...ja.vectors import Vectors
from ...storage import Format
from .alternations import LabelledVerb, as_treebank
from .treebank import Treebank, read_treebank

ATTACHER = Format("Japanese dependency model", 1)
SURFACE = Format("Japanese surface model", 1)
_L2, _STEPS = 4.0, 100


def read_attacher(path: Path) -> Attacher:
    with ATTACHER.reading(path.read_bytes(), path) as payload:
        return Attacher.from_dict(payload)


def train_attacher(
    manifest: Path, folder: Path, verbs: list[LabelledVerb], vectors: Vectors
) -> tuple[Attacher, float]:
    """The labelled verbs add arcs from genres other than the treebank's. Also gives the dev accuracy."""
    train, dev = (read_treebank(manifest, folder, use, vectors) for use in ("train", "dev"))
    weights = fit_dependencies([train, as_treebank(verbs, vectors)], vectors)
    attach(dev.batch, vectors.table, weights)
    right = sum(dev.batch.chunks[index].parent == parent for index, parent in dev.parents.items())
    return Attacher(vectors, weights), right / len(dev.parents)


def train_surface(
    manifest: Path, folder: Path, attacher: Attacher, frames: CaseFrames
) -> tuple[Surface, dict[str, float]]:
    train, dev = (read_treebank(manifest, folder, use, attacher.vectors) for use in ("train", "dev"))
    for treebank in (train, dev):
        attach(treebank.batch, attacher.vectors.table, attacher.weights)
    weights = fit_links(train, frames)
    return Surface(attacher, frames, weights), _link_scores(
        dev, links.find_clauses(dev.batch, frames, weights)
    )


def _design(indices: np.ndarray, size: int) -> csr_matrix:
    rows, width = indices.shape
    pointers = np.arange(rows + 1) * width
    return csr_matrix((np.ones(indices.size, np.float32), indices.ravel(), pointers), shape=(rows, size))


def fit_dependencies(treebanks: Sequence[Treebank], vectors: Vectors) -> np.ndarray:
    """Maximise the likelihood of each known head among its chunk's candidates."""
    indices, groups, truths, offset = [], [], [], 0
    for treebank in treebanks:
        pairs = dependencies.pairs_of(treebank.batch, vectors.table)
        parents = np.array([treebank.parents.get(i, -1) for i in range(len(treebank.batch.chunks))])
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
        gradient = design.T @ (chances - truth).astype(np.float32) + _L2 * weights
        return _L2 / 2 * weights @ weights - np.log(chances[truth]).sum(), gradient

    with tqdm(total=_STEPS, desc="dependencies", disable=None) as bar:
        settings = {"jac": True, "method": "L-BFGS-B", "options": {"maxiter": _STEPS}}
        return minimize(loss, np.zeros(design.shape[1]), callback=lambda _: bar.update(), **settings).x


def fit_links(treebank: Treebank, frames: CaseFrames) -> np.ndarray:
    """Learn from the candidates that our own attachments give, faults and all."""
    _, candidates = links.propose(treebank.batch)
    indices = links.link_indices(treebank.batch, candidates, frames)
    labels = [treebank.cases.get((candidate.clause.verb, candidate.noun)) for candidate in candidates]
    targets = [links.LINKS.index(label) if label in links.LINKS else 0 for label in labels]
    model = LogisticRegression(C=1 / _L2, max_iter=10 * _STEPS, fit_intercept=False)
    model.fit(_design(indices, links.TEMPLATES.size), targets)
    # A case that the treebank never shows is never chosen.
    weights = np.full((links.TEMPLATES.size, len(links.LINKS)), -1.0)
    weights[:, model.classes_] = model.coef_.T
    return weights


def _link_scores(treebank: Treebank, clauses: list[links.Clause]) -> dict[str, float]:
    """How many arguments with a hidden case the treebank confirms, and how many of those in that case."""
    hidden = [(c.verb, link) for c in clauses for link in c.links if link.surface != link.case]
    found = [treebank.cases.get((verb, link.chunk)) for verb, link in hidden]
    confirmed = sum(case is not None for case in found)
    same = sum(case == link.case for case, (_, link) in zip(found, hidden, strict=True))
    return {
        "hidden arguments confirmed": confirmed / max(len(hidden), 1),
        "their case right": same / max(confirmed, 1),
    }
