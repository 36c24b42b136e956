"""Classifiers over named features, for any language and any number of classes.

    learner = fit("polynomial_svm", [{"verb": "wash", "has_by": True, "rate": 0.7}, ...], ["passive", ...])
    learner.probabilities(rows)  # (rows, classes), in the order of `learner.classes`
    Learner.from_dict(learner.to_dict())

scikit-learn fits them. Prediction needs numpy alone, and what is stored is arrays.
"""

from .encoding import Features
from .fitting import KINDS, fit
from .learner import Learner

__all__ = ["KINDS", "Features", "Learner", "fit"]
