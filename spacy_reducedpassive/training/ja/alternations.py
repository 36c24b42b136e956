"""Read verbs labelled with their voice and their arguments' active cases."""

from dataclasses import dataclass
from pathlib import Path

import srsly

from ...errors import InputError
from ...frames import VOICES
from ...ja.batch import Batch
from ...ja.chunks import TOPICS, VERB
from ...ja.vectors import Vectors
from .treebank import Treebank, chunk_at, chunks_by_text


@dataclass(frozen=True)
class LabelledArgument:
    """`end` is that of the head noun. If `partial`, `active` lists what is possible, not what is right."""

    end: int
    surface: str
    active: tuple[str, ...]
    partial: bool


@dataclass(frozen=True)
class LabelledVerb:
    """Verbs of one `document` stay in one fold. `labels` says who made them."""

    text: str
    start: int
    end: int
    voice: str
    arguments: tuple[LabelledArgument, ...]
    document: str
    labels: str


def read_alternations(path: Path) -> list[LabelledVerb]:
    """JSON lines with `text` and `verbs`; docs/japanese.md has the format. Disputed items are left out."""
    try:
        verbs = [
            LabelledVerb(
                row["text"],
                verb["start"],
                verb["end"],
                VOICES[VOICES.index(verb["voice"])],
                tuple(
                    LabelledArgument(a["end"], a["surface"], tuple(a["active"]), a.get("partial", False))
                    for a in verb["arguments"]
                    if not a.get("disputed")
                ),
                row.get("doc", row["text"]),
                row.get("labels", "unspecified"),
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
    treebank = Treebank(Batch([verb.text for verb in verbs], vectors), {}, {})
    for verb, chunks in zip(verbs, chunks_by_text(treebank.batch), strict=True):
        at = chunk_at(treebank.batch, chunks)
        head = at.get(verb.end - 1)
        if head is None or treebank.batch.chunks[head].kind != VERB:
            continue
        for argument in verb.arguments:
            noun = at.get(argument.end - 1, head)
            if noun < head and argument.surface not in TOPICS:
                treebank.parents[noun] = head
            elif noun > head and argument.surface == "rel":
                treebank.parents[head] = noun
    return treebank
