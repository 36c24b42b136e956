"""The entry point of spacy-reducedpassive, which every `spacy.blank` imports.

It lies outside the package because importing that registers extensions such as `Token._.agent`, and those
names must stay free for programs that never add our component.
"""

import warnings
from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

Component = Callable[[Doc], Doc]

_ASSIGNS = [
    f"token._.{name}"
    for name in ("voice", "is_passive", "voice_score", "arguments", "agent", "theme", "recipient")
]
_SCORE_WEIGHTS = {
    "reduced_passive_f": 0.5,
    "reduced_passive_p": 0.0,
    "reduced_passive_r": 0.0,
    "passive_f": 0.25,
    "roles_f": 0.25,
    "voice_per_type": None,
    "roles_per_type": None,
}


@Language.factory(
    "reduced_passive",
    assigns=[*_ASSIGNS, "doc._.frames"],
    default_config={"threshold": 0.5},
    default_score_weights=_SCORE_WEIGHTS,
)
def make_reduced_passive(nlp: Language, name: str, threshold: float) -> Component:
    from spacy_reducedpassive import InputError

    if nlp.lang == "ja":
        from spacy_reducedpassive.ja.component import JapaneseVoice

        return JapaneseVoice(nlp.vocab, name, threshold=threshold)
    if nlp.lang != "en":
        raise InputError(f"reduced_passive works on English ('en') and Japanese ('ja'), not {nlp.lang!r}.")
    from spacy_reducedpassive.en.component import EnglishVoice

    return EnglishVoice(nlp.vocab, name, threshold=threshold)


@Language.factory("reduced_passive_candidates", assigns=["token._.is_candidate"])
def make_candidates(nlp: Language, name: str) -> Component:
    _check_stage(nlp, name, is_first=True)
    from spacy_reducedpassive.en.stages import CandidateStage

    return CandidateStage(nlp.vocab, name)


@Language.factory(
    "reduced_passive_features",
    requires=["token._.is_candidate"],
    assigns=["token._.voice_features"],
    default_config={"groups": None},
)
def make_features(nlp: Language, name: str, groups: list[str] | None) -> Component:
    _check_stage(nlp, name)
    from spacy_reducedpassive.en.stages import FeatureStage

    return FeatureStage(nlp.vocab, name, groups=groups)


@Language.factory(
    "reduced_passive_classifier",
    requires=["token._.is_candidate"],
    assigns=[*_ASSIGNS, "doc._.frames"],
    default_config={"threshold": 0.5},
    default_score_weights=_SCORE_WEIGHTS,
)
def make_classifier(nlp: Language, name: str, threshold: float) -> Component:
    _check_stage(nlp, name)
    from spacy_reducedpassive.en.stages import ClassifierStage

    return ClassifierStage(nlp.vocab, name, threshold=threshold)


def _check_stage(nlp: Language, name: str, *, is_first: bool = False) -> None:
    from spacy_reducedpassive import InputError

    if nlp.lang != "en":
        raise InputError(f"{name} is a stage of the English model, and this pipeline is for {nlp.lang!r}.")
    if not is_first and not nlp.component_names:
        warnings.warn(
            f"{name} reads `Token._.is_candidate`, and nothing before it sets that. "
            "Add reduced_passive_candidates first.",
            stacklevel=2,
        )
