"""The view for a terminal. It says the same without colour."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import typer
from rich.cells import cell_len

from ...frames import ACTIVE, REDUCED_PASSIVE
from ..terminal import printable
from .marking import VERB, Marked

_ROLE_COLOURS = {"agent": "blue", "theme": "green", "recipient": "cyan"}
_VOICE_COLOURS = {ACTIVE: None, REDUCED_PASSIVE: "magenta"}
_WHITESPACE = re.compile(r"\s+")


def as_text(sentences: Iterable[Marked], colour: bool) -> Iterator[str]:
    """Each sentence as it arrives, under its place where that is new."""
    gap = place = ""
    for sentence in sentences:
        yield gap + _lines(sentence, sentence.place != place, colour)
        gap, place = "\n", sentence.place


def _lines(sentence: Marked, with_place: bool, colour: bool) -> str:
    def paint(text: str, voice: str = "", kind: str = "") -> str:
        text = printable(_WHITESPACE.sub(" ", text))
        return typer.style(text, **_style(voice, kind)) if colour and kind else text

    lines = [paint(f"{sentence.place}:", kind="place")] if with_place else []
    lines.append("".join(paint(text, *(marks[-1] if marks else ())) for text, marks in sentence.segments))
    word_width = max((cell_len(verb.word) for verb, _ in sentence.verbs), default=0)
    voice_width = max((len(verb.voice) for verb, _ in sentence.verbs), default=0)
    for verb, phrases in sentence.verbs:
        cells = [
            paint(verb.word, verb.voice, VERB) + " " * (word_width - cell_len(verb.word)),
            verb.voice.ljust(voice_width),
            f"{verb.score:.2f}",
            *(["negated"] if verb.negated else []),
            *(f"{role}: {paint(phrase, verb.voice, role)}" for role, phrase in phrases.items()),
        ]
        lines.append("  " + "  ".join(cells))
    return "\n".join(lines) + "\n"


def _style(voice: str, kind: str) -> dict[str, Any]:
    if kind == VERB:
        return {"fg": _VOICE_COLOURS.get(voice, "red"), "bold": True}
    return {"fg": _ROLE_COLOURS[kind], "underline": True} if kind in _ROLE_COLOURS else {"dim": True}
