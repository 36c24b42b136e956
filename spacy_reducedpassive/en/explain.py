"""Why a word is, or is not, a reduced passive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Token

from ..extensions import get_voice
from .candidates import NOT_A_VERB, STRICT_TEST, TESTS, failed_tests
from .classifier import Classifier
from .features import GROUPS
from .parser import Parse
from .stages import english_component


@dataclass
class Explanation:
    """Either the filter's tests that rejected the word, or its features by group and the classifier's score.

    `used` names the groups that this model's classifier reads.
    """

    token: Token
    rejected_by: list[str]
    features: dict[str, dict[str, Any]] = field(default_factory=dict)
    used: tuple[str, ...] = ()
    probability: float | None = None

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{self.token.text} (token {self.token.i}): {get_voice(self.token) or 'no voice'}"
        if self.rejected_by:
            yield f"  rejected by the candidate filter: {', '.join(self.rejected_by)}"
            return
        yield f"  probability of a reduced passive: {self.probability:.3f}"
        yield "  features (* marks the groups that this model reads):"
        for group, features in self.features.items():
            values = (f"{name}={round(v, 2) if isinstance(v, float) else v}" for name, v in features.items())
            yield f"  {'*' if group in self.used else ' '} {group:<18}{' '.join(values)}"


def explain(nlp: Language, token: Token) -> Explanation:
    """`token` is from a Doc that `nlp` made."""
    return explain_all(nlp, [token])[0]


def explain_all(nlp: Language, tokens: Sequence[Token]) -> list[Explanation]:
    """For tokens of one Doc, which is parsed only once."""
    analyser = english_component(nlp).analyser
    parse = analyser.parser.parse([token.doc for token in tokens[:1]])
    verb_of_token = {token: verb for verb, token in enumerate(parse.words.token[parse.verbs].tolist())}
    failed, candidates = failed_tests(parse), set(analyser.classifier.candidates(parse).tolist())

    def explained(token: Token) -> Explanation:
        if (verb := verb_of_token.get(token.i)) is None:
            return Explanation(token, [NOT_A_VERB])
        if verb not in candidates:
            return Explanation(token, list(compress(TESTS, failed[verb])) or [STRICT_TEST])
        return _explain_candidate(parse, analyser.classifier, token, np.array([verb]))

    return list(map(explained, tokens))


def _explain_candidate(parse: Parse, classifier: Classifier, token: Token, chosen: np.ndarray) -> Explanation:
    features = {group: classifier.builder.with_groups([group])(parse, chosen)[0] for group in GROUPS}
    [probability] = classifier.probabilities(classifier.features(parse, chosen)).tolist()
    return Explanation(token, [], features, classifier.builder.groups, probability)
