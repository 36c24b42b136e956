"""The entry point. Every `spacy.blank` imports this module, so each factory imports its own code."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

from . import extensions  # noqa: F401
from .errors import InputError
from .frames import ROLES

Component = Callable[[Doc], Doc]

_ASSIGNS = [f"token._.{name}" for name in ("voice", "is_passive", "voice_score", "arguments", *ROLES)]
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
    if nlp.lang == "ja":
        from .ja.component import JapaneseVoice

        return JapaneseVoice(nlp.vocab, name, threshold=threshold)
    if nlp.lang != "en":
        raise InputError(f"reduced_passive works on English ('en') and Japanese ('ja'), not {nlp.lang!r}.")
    from .en.component import EnglishVoice

    return EnglishVoice(nlp.vocab, name, threshold=threshold)
