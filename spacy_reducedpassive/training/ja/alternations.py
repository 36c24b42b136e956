"""Read verbs labelled with their voice and their arguments' active cases."""

from dataclasses import dataclass
from pathlib import Path

import srsly

from ...errors import InputError
from ...frames import VOICES
from ...ja.cases import CASES, NIL, RELATIVE, TOPICS
from ...ja.chunks import VERB
from ...ja.vectors import Vectors
from .treebank import Treebank


@dataclass(frozen=True)
class LabelledArgument:
    """`end` is that of the head noun. If `partial`, `active` lists what is possible, not what is right."""

    end: int
    surface: str
    active: tuple[str, ...]
    partial: bool

    def __post_init__(self) -> None:
        if not (isinstance(self.end, int) and self.active and {*CASES, NIL}.issuperset(self.active)):
            raise InputError(
                f"An argument needs an offset and active cases, not {self.end!r} and {self.active}."
            )


@dataclass(frozen=True)
class LabelledVerb:
    """Verbs of one `document` stay in one fold."""

    text: str
    start: int
    end: int
    voice: str
    arguments: tuple[LabelledArgument, ...]
    document: str

    def __post_init__(self) -> None:
        is_offset = isinstance(self.start, int) and isinstance(self.end, int) and isinstance(self.text, str)
        if not (is_offset and 0 <= self.start < self.end <= len(self.text) and self.voice in VOICES):
            raise InputError(
                f"{self.text!r} has no verb from {self.start} to {self.end} in a voice {self.voice!r}."
            )


def read_alternations(path: Path) -> list[LabelledVerb]:
    """JSON lines with `text` and `verbs`; docs/japanese.md has the format. Disputed items are left out."""
    try:
        verbs = [
            LabelledVerb(
                row["text"],
                verb["start"],
                verb["end"],
                verb["voice"],
                tuple(
                    LabelledArgument(a["end"], a["surface"], tuple(a["active"]), a.get("partial", False))
                    for a in verb["arguments"]
                    if not a.get("disputed")
                ),
                str(row.get("doc", row["text"])),
            )
            for row in srsly.read_jsonl(path)
            for verb in row["verbs"]
            if not verb.get("disputed")
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is no file of labelled alternations: {error!r}") from error
    if not verbs:
        raise InputError(f"{path} holds no labelled verb.")
    return verbs


def as_treebank(verbs: list[LabelledVerb], vectors: Vectors) -> Treebank:
    """The arcs that the labels imply. A topic may be shared with another verb, so it implies none."""
    treebank = Treebank([verb.text for verb in verbs], vectors)
    for number, verb in enumerate(verbs):
        at = treebank.chunks_in(number)
        head = at.get(verb.end - 1)
        if head is None or treebank.chunks["kind"][head] != VERB:
            continue
        for argument in verb.arguments:
            noun = at.get(argument.end - 1, head)
            if noun < head and argument.surface not in TOPICS:
                treebank.parents[noun] = head
            elif noun > head and argument.surface == RELATIVE:
                treebank.parents[head] = noun
    return treebank
