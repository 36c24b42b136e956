"""Fit with scikit-learn, export to arrays, calibrate. scikit-learn is slow to import, so only `fit` does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ..errors import InputError
from .encoding import Encoder, Features
from .learner import Learner
from .models import Linear, Model, Polynomial, Tree

KINDS = ("tree", "linear_svm", "polynomial_svm", "logistic")
_FOLDS = 3
# A calibration has few parameters, so once this many examples have been held out the other folds are spared.
_ENOUGH_TO_CALIBRATE = 2000
_PLATT_C = 10


def fit(
    kind: str,
    rows: Sequence[Features],
    labels: Sequence[str],
    *,
    weights: Sequence[float] | None = None,
    min_count: int = 1,
    seed: int = 0,
    **settings: Any,
) -> Learner:
    """A value seen under `min_count` times is ignored. `settings`, such as `C`, go to scikit-learn."""
    names, targets = np.unique(np.array(labels, str), return_inverse=True)
    classes = names.tolist()
    if len(classes) < 2:
        raise InputError(f"Training needs examples of at least two classes, and found only {classes}.")
    encoder = Encoder.learn(rows, min_count)
    if not encoder.size:
        raise InputError(f"No feature occurs {min_count} times or more. Add examples or features.")
    matrix = sparse_matrix(encoder, rows)
    sample_weights = np.ones(len(rows)) if weights is None else np.array(weights, float)

    if kind == "logistic":
        # The same model. Only older releases of scikit-learn take `C` here, and only newer ones `alpha`.
        strength = settings.pop("C", 1)
        if not isinstance(strength, int | float) or not strength > 0:
            raise InputError(f"`C` must be a positive number, not {strength!r}.")
        sample_weights *= strength

    def fit_on(chosen: np.ndarray) -> Model:
        estimator = make_estimator(kind, matrix, seed)
        try:
            estimator.set_params(**settings)
            estimator.fit(matrix[chosen], targets[chosen], sample_weight=sample_weights[chosen])
        except ValueError as error:
            raise InputError(f"The {kind} learner cannot be fitted: {error}") from error
        return export(estimator)

    model = fit_on(np.arange(len(rows)))
    outputs = len(classes) if len(classes) > 2 else 1
    learner = Learner(classes, encoder, model, _per_class(np.eye(outputs)), np.zeros(len(classes)))
    if kind != "logistic":  # whose scores are calibrated log-odds already
        _calibrate(learner, fit_on, rows, targets, sample_weights, seed)
    return learner


def sparse_matrix(encoder: Encoder, rows: Sequence[Features]) -> Any:
    from scipy.sparse import csr_matrix, hstack

    numbers, owners, columns = encoder.encode(rows)
    shape = len(rows), len(encoder.symbols)
    symbols = csr_matrix((np.ones(len(owners)), (owners, columns - encoder.numeric)), shape)
    return hstack([csr_matrix(numbers), symbols], "csr", float)


def make_estimator(kind: str, matrix: Any, seed: int) -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import SVC, LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    if kind == "tree":
        return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=seed)
    if kind == "linear_svm":
        return LinearSVC(C=0.1, max_iter=10_000, random_state=seed)
    if kind == "polynomial_svm":
        # With this gamma the kernel's size does not depend on the number of features.
        gamma = matrix.shape[0] / max(matrix.power(2).sum(), 1e-9)
        return SVC(kernel="poly", degree=3, gamma=gamma, coef0=1, decision_function_shape="ovo")
    if kind == "logistic":
        return LogisticRegression(max_iter=1000)
    raise InputError(f"Unknown learner {kind!r}. Use one of {', '.join(KINDS)}.")


def export(estimator: Any) -> Model:
    """A fitted estimator of `make_estimator` as arrays."""
    if hasattr(estimator, "tree_"):
        tree = estimator.tree_
        children = np.stack([tree.children_left, tree.children_right], axis=1).astype(np.int32)
        counts = tree.value[:, 0] * tree.weighted_n_node_samples[:, None]
        return Tree(children, tree.feature.clip(0).astype(np.int32), tree.threshold.copy(), counts)
    if not hasattr(estimator, "support_vectors_"):
        return Linear(np.ascontiguousarray(estimator.coef_.T, np.float32), estimator.intercept_)
    if (estimator.kernel, estimator.degree, estimator.coef0) != ("poly", 3, 1):
        raise InputError("The polynomial SVM's `kernel`, `degree` and `coef0` cannot be changed.")
    # libsvm keeps a support vector's weight against each other class; we want one column per pair.
    owner = np.repeat(np.arange(len(estimator.classes_)), estimator.n_support_)
    duals = estimator.dual_coef_.toarray()
    pairs = combinations(range(len(estimator.classes_)), 2)
    weights = np.stack([duals[j - 1] * (owner == i) + duals[i] * (owner == j) for i, j in pairs], axis=1)
    support = estimator.support_vectors_.tocsc()
    values = support.data.astype(np.float32)
    gamma = float(estimator._gamma)
    return Polynomial(support.indptr, support.indices, values, weights, estimator.intercept_, gamma)


def _calibrate(
    learner: Learner,
    fit_on: Callable[[np.ndarray], Model],
    rows: Sequence[Features],
    targets: np.ndarray,
    weights: np.ndarray,
    seed: int,
) -> None:
    """Platt scaling: a logistic regression over the scores of examples that their model has not seen."""
    from sklearn.linear_model import LogisticRegression

    def scored(model: Model, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return chosen, replace(learner, model=model).scores([rows[i] for i in chosen])

    # Every model must see every class, so a class too rare to share out is never held out.
    folds = np.full(len(rows), -1)
    random = np.random.default_rng(seed)
    for target in np.flatnonzero(np.bincount(targets) >= _FOLDS):
        members = random.permutation(np.flatnonzero(targets == target))
        folds[members] = np.arange(len(members)) % _FOLDS
    parts = [scored(learner.model, np.flatnonzero(folds < 0))]
    for fold in range(folds.max() + 1):
        if sum(len(chosen) for chosen, _ in parts) < _ENOUGH_TO_CALIBRATE or not fold:
            parts.append(scored(fit_on(np.flatnonzero(folds != fold)), np.flatnonzero(folds == fold)))
    chosen, scores = (np.concatenate(column) for column in zip(*parts, strict=True))
    platt = LogisticRegression(max_iter=1000).fit(scores, targets[chosen], _PLATT_C * weights[chosen])
    learner.scale, learner.shift = _per_class(platt.coef_.T), _per_class(platt.intercept_)


def _per_class(array: np.ndarray) -> np.ndarray:
    """For two classes scikit-learn gives only the second one's log-odds."""
    return np.concatenate([np.zeros_like(array), array], axis=-1) if array.shape[-1] == 1 else array.copy()
