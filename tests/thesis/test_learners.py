import subprocess
import sys

import numpy as np
import pytest

from spacy_reducedpassive import InputError
from spacy_reducedpassive.learners import KINDS, Learner, fit
from spacy_reducedpassive.learners.fitting import make_estimator, sparse_matrix
from spacy_reducedpassive.storage import Format


def sample(size, classes, seed):
    """Rows of every type of feature, with labels that depend on them noisily."""
    random = np.random.default_rng(seed)
    rows, labels = [], []
    for _ in range(size):
        word, flag, vector = int(random.integers(8)), bool(random.random() < 0.5), random.normal(size=3)
        row = {"word": f"w{word}", "flag": flag, "vector": vector.tolist()}
        if random.random() < 0.8:
            row["rate"] = random.random()
        rows.append(row)
        signal = word % 2 + flag + vector[0] + random.logistic(scale=0.3)
        labels.append("abcd"[np.digitize(signal, np.linspace(-1, 3, classes + 1)[1:-1])])
    return rows, labels


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kind", KINDS)
def test_the_stored_export_predicts_as_scikit_learn_does(kind, classes):
    rows, labels = sample(300, classes, seed=1)
    stored = Format("test", 1)
    with stored.reading(stored.dumps(fit(kind, rows, labels).to_dict())) as data:
        learner = Learner.from_dict(data)
    matrix = sparse_matrix(learner.encoder, rows)
    estimator = make_estimator(kind, matrix, seed=0).fit(matrix, labels)
    unseen = [*sample(600, classes, seed=2)[0], {}, {"word": "new", "other": [1.0]}]
    unseen_matrix = sparse_matrix(learner.encoder, unseen)
    scores = learner.scores(unseen)
    if kind == "tree":
        assert np.array(learner.classes)[scores.argmax(1)].tolist() == list(estimator.predict(unseen_matrix))
    else:
        expected = estimator.decision_function(unseen_matrix)
        np.testing.assert_allclose(scores, expected.reshape(len(unseen), -1), atol=1e-3)
    if kind == "logistic":
        expected = estimator.predict_proba(unseen_matrix)
        np.testing.assert_allclose(learner.probabilities(unseen), expected, atol=1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_probabilities_are_calibrated_and_independent_of_the_batch(kind):
    learner = fit(kind, *sample(900, 2, seed=3))
    rows, labels = sample(3000, 2, seed=4)
    probabilities = learner.probabilities(rows)
    right = np.array(learner.classes)[probabilities.argmax(1)] == np.array(labels)
    assert right.mean() > 0.75
    assert probabilities.max(1).mean() == pytest.approx(right.mean(), abs=0.04)
    np.testing.assert_allclose(learner.probabilities(rows[700:701]), probabilities[700:701], atol=1e-5)
    assert learner.probabilities([]).shape == (0, 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_with_one_example_keeps_its_column(kind):
    rows, labels = sample(60, 2, seed=5)
    learner = fit(kind, [*rows, {"word": "rare"}], [*labels, "z"])
    assert learner.classes == ["a", "b", "z"]
    assert learner.probabilities(rows).sum(1) == pytest.approx(1)


@pytest.mark.filterwarnings("error")
def test_a_smaller_c_shrinks_the_logistic_weights():
    weak, strong = (fit("logistic", *sample(100, 2, seed=6), C=c).model.weights for c in (10, 0.01))
    assert np.linalg.norm(weak) > 5 * np.linalg.norm(strong)


def test_a_tree_prints_as_rules():
    rows = [{"by": True}] * 30 + [{"verb": "base"}] * 20 + [{"by": False}] * 60
    rules = fit("tree", rows, ["passive"] * 50 + ["active"] * 60).rules()
    assert [rule.split(" (")[0] for rule in rules] == [
        "if not by and verb != 'base': active",
        "if by: passive",
        "if not by and verb == 'base': passive",
    ]
    assert rules[0].endswith("60 examples)")
    with pytest.raises(InputError, match="Only a decision tree"):
        fit("logistic", *sample(20, 2, seed=0)).rules()


@pytest.mark.parametrize(
    ("kind", "labels", "settings", "message"),
    [
        ("forest", "ab", {}, "Unknown learner 'forest'"),
        ("tree", "aa", {}, "two classes"),
        ("tree", "ab", {"min_count": 2}, "No feature occurs"),
        ("logistic", "ab", {"C": 0}, "positive number"),
        ("linear_svm", "ab", {"depth": 3}, "depth"),
        ("polynomial_svm", "ab", {"degree": 2}, "cannot be changed"),
    ],
)
def test_what_cannot_be_fitted_is_explained(kind, labels, settings, message):
    with pytest.raises(InputError, match=message):
        fit(kind, [{"word": "x"}, {"word": "y"}], list(labels), **settings)


def test_importing_the_learners_leaves_scikit_learn_alone():
    code = "import sys, spacy_reducedpassive.learners; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
