"""Fit the weights of the dependency model and of the link model."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from ...ja import dependencies, links
from ...ja.case_frames import CaseFrames
from ...ja.vectors import Vectors
from .treebank import Treebank


def _design(indices: np.ndarray, size: int) -> csr_matrix:
    rows, width = indices.shape
    pointers = np.arange(rows + 1) * width
    return csr_matrix((np.ones(indices.size, np.float32), indices.ravel(), pointers), shape=(rows, size))


def fit_dependencies(treebanks: Sequence[Treebank], vectors: Vectors, *, l2: float, steps: int) -> np.ndarray:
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
        gradient = design.T @ (chances - truth).astype(np.float32) + l2 * weights
        return l2 / 2 * weights @ weights - np.log(chances[truth]).sum(), gradient

    with tqdm(total=steps, desc="dependencies", disable=None) as bar:
        settings = {"jac": True, "method": "L-BFGS-B", "options": {"maxiter": steps}}
        return minimize(loss, np.zeros(design.shape[1]), callback=lambda _: bar.update(), **settings).x


def dependency_accuracy(treebank: Treebank) -> float:
    """The share of known heads that the chunks' present parents match."""
    chunks = treebank.batch.chunks
    return sum(chunks[index].parent == parent for index, parent in treebank.parents.items()) / len(
        treebank.parents
    )


def fit_links(treebanks: Sequence[Treebank], frames: CaseFrames, *, l2: float, steps: int) -> np.ndarray:
    """Learn from the candidates that our own attachments give, faults and all."""
    indices, labels = [], []
    for treebank in treebanks:
        _, candidates = links.propose(treebank.batch)
        indices.append(links.link_indices(treebank.batch, candidates, frames))
        labels += [treebank.cases.get((candidate.clause.verb, candidate.noun)) for candidate in candidates]
    targets = [links.LINKS.index(label) if label in links.LINKS else 0 for label in labels]
    model = LogisticRegression(C=1 / l2, max_iter=steps, fit_intercept=False)
    model.fit(_design(np.concatenate(indices), links.TEMPLATES.size), targets)
    # A case that the treebank never shows is never chosen.
    weights = np.full((links.TEMPLATES.size, len(links.LINKS)), -1.0)
    weights[:, model.classes_] = model.coef_.T
    return weights


def link_scores(treebank: Treebank, clauses: list[links.Clause]) -> dict[str, float]:
    """Of the arguments whose case is hidden: how many the treebank confirms, and of those, in the same case."""
    hidden = [(c.verb, link) for c in clauses for link in c.links if link.surface != link.case]
    found = [treebank.cases.get((verb, link.chunk)) for verb, link in hidden]
    confirmed = sum(case is not None for case in found)
    same = sum(case == link.case for case, (_, link) in zip(found, hidden, strict=True))
    return {"hidden_confirmed": confirmed / max(len(hidden), 1), "hidden_case": same / max(confirmed, 1)}
