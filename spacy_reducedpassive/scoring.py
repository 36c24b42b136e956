"""Precision, recall and F of voices and roles, for `spacy train`, `spacy evaluate` and our own reports."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token
from spacy.training import Example

from . import records
from .extensions import get_frames
from .frames import PASSIVE, REDUCED_PASSIVE, ROLES, Frame

# Keys of a reference Doc's `user_data`, for corpora that do not settle everything.
ONLY_REDUCED = "reduced_passive.only_reduced"  # true if nothing but reduced passives is marked
UNSCORED = "reduced_passive.unscored"  # offsets of the words whose voice is open
OPEN_ROLES = "reduced_passive.open_roles"  # [verb offset, role] for each role that is open


def paired_frames(predicted: Doc, reference: Doc) -> list[tuple[Frame | None, Frame | None]]:
    """Each verb that can be scored, as predicted and as labelled. The two may be tokenised differently."""
    unscored = set(reference.user_data.get(UNSCORED, ()))
    gold = {offset: frame for frame in get_frames(reference) for offset in _characters(frame.verb)}
    pairs: list[tuple[Frame | None, Frame | None]] = []
    for guess in get_frames(predicted):
        characters = _characters(guess.verb)
        truth = next((gold[offset] for offset in characters if offset in gold), None)
        for offset in _characters(truth.verb) if truth else ():
            del gold[offset]
        if truth or unscored.isdisjoint(characters):
            pairs.append((guess, truth))
    return pairs + [(None, frame) for offset, frame in gold.items() if offset == frame.verb.idx]


def score_examples(examples: Iterable[Example]) -> dict[str, Any]:
    """A role is right if its span holds the labelled head. Scores with no labels behind them are None."""
    voices: dict[str, PRFScore] = defaultdict(PRFScore)
    roles: dict[str, PRFScore] = defaultdict(PRFScore)
    labelled = False
    for example in examples:
        notes = example.reference.user_data
        only_reduced = notes.get(ONLY_REDUCED, False)
        labelled = labelled or only_reduced or bool(records.keys_of(example.reference, records.FRAME))
        open_roles = {tuple(item) for item in notes.get(OPEN_ROLES, ())}
        for guess, truth in paired_frames(example.predicted, example.reference):
            for voice in {frame.voice for frame in (guess, truth) if frame}:
                if voice == REDUCED_PASSIVE or not only_reduced:
                    found, wanted = (frame is not None and frame.voice == voice for frame in (guess, truth))
                    _count(voices[voice], found, wanted, found and wanted)
            if truth and not only_reduced:
                for role in ROLES:
                    if (truth.verb.idx, role) not in open_roles:
                        _count_role(roles[truth.voice], role, guess, truth)
    if not labelled:
        voices.clear()
    reduced = voices.get(REDUCED_PASSIVE)
    return {
        "reduced_passive_p": reduced.precision if reduced is not None else None,
        "reduced_passive_r": reduced.recall if reduced is not None else None,
        "reduced_passive_f": reduced.fscore if reduced is not None else None,
        "passive_f": voices[PASSIVE].fscore if PASSIVE in voices else None,
        "roles_f": sum(roles.values(), PRFScore()).fscore if roles else None,
        "voice_per_type": {voice: _figures(score) for voice, score in sorted(voices.items())},
        "roles_per_type": {voice: _figures(score) for voice, score in sorted(roles.items())},
    }


def _characters(token: Token) -> range:
    return range(token.idx, token.idx + len(token))


def _count_role(score: PRFScore, role: str, guess: Frame | None, truth: Frame) -> None:
    span = guess.role(role) if guess else None
    head = next((argument.head for argument in truth.arguments if argument.role == role), None)
    right = span is not None and head is not None and span.start_char <= head.idx < span.end_char
    _count(score, span is not None, head is not None, right)


def _count(score: PRFScore, found: bool, wanted: bool, right: bool) -> None:
    score.tp += right
    score.fp += found and not right
    score.fn += wanted and not right


def _figures(score: PRFScore) -> dict[str, float]:
    return {"p": score.precision, "r": score.recall, "f": score.fscore}
