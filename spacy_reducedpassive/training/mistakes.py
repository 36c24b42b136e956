"""A pipeline's scores on labelled Docs, and its mistakes in context."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import InputError
from ..frames import REDUCED_PASSIVE
from ..scoring import ONLY_REDUCED, paired_frames, score_examples

_CONTEXT_TOKENS = 10


def evaluate_pipeline(nlp: Language, references: Iterable[Doc]) -> tuple[dict[str, Any], list[str]]:
    """The scores of `score_examples`, and a line for each verb whose voice is wrong."""
    mistakes: list[str] = []

    def examples() -> Iterator[Example]:
        for predicted, reference in nlp.pipe(((doc.text, doc) for doc in references), as_tuples=True):
            mistakes.extend(_wrong_voices(predicted, reference))
            yield Example(predicted, reference)

    scores = score_examples(examples())
    if not scores["voice_per_type"]:
        raise InputError(
            "There is nothing to score: no verb has a label. Mark reduced passives as washed/RP."
        )
    return scores, mistakes


def score_lines(scores: dict[str, Any]) -> Iterator[str]:
    yield f"{'':28}{'precision':>10}{'recall':>10}{'F':>10}"
    for prefix, key in (("", "voice_per_type"), ("roles of ", "roles_per_type")):
        for voice, figures in scores[key].items():
            # A corpus that leaves every role open has none to score.
            if not prefix or scores["roles_f"]:
                yield f"{prefix + voice:28}" + "".join(f"{figures[name]:10.3f}" for name in "prf")


def _wrong_voices(predicted: Doc, reference: Doc) -> Iterator[str]:
    only_reduced = reference.user_data.get(ONLY_REDUCED, False)
    for guess, truth in paired_frames(predicted, reference):
        found = guess.voice if guess else "no voice"
        wanted = truth.voice if truth else "unmarked" if only_reduced else "no voice"
        frame = truth or guess
        if frame and found != wanted and (not only_reduced or REDUCED_PASSIVE in (found, wanted)):
            doc, i = frame.verb.doc, frame.verb.i
            before, after = doc[max(i - _CONTEXT_TOKENS, 0) : i], doc[i + 1 : i + 1 + _CONTEXT_TOKENS]
            context = f"{before.text_with_ws}[{frame.verb.text}]{frame.verb.whitespace_}{after.text}"
            yield f"{wanted}, taken for {found}: {' '.join(context.split())}"
