"""Sentences as the views need them, with nothing left of the Doc."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ...frames import ROLES, VOICES
from ..corpus import Part
from ..inputs.prose import Prose
from ..runner import Runner
from ..sentences import Sentence, split_sentences
from ..verbs import Verb, verbs_of

VERB = "verb"


class Segment(NamedTuple):
    """A stretch of a sentence. Each mark is a voice and `VERB` or a role; the last one shows."""

    text: str
    marks: list[tuple[str, str]]


class Marked(NamedTuple):
    place: str
    segments: list[Segment]
    #: Each verb with its phrases by role.
    verbs: list[tuple[Verb, dict[str, str]]]


def marked_sentences(batches: Iterable[list[Part]], runner: Runner) -> Iterator[Marked]:
    for document, sentences in runner.map(_read, batches):
        for sentence in sentences:
            place = sentence.place if document.row is None else f"row {document.row}"
            yield sentence._replace(place=f"{document.source}, {place}" if document.source else "")


def _read(doc: Doc, prose: Prose) -> list[Marked]:
    return mark(doc, prose, verbs_of(doc))


def mark(doc: Doc, prose: Prose, verbs: Sequence[Verb]) -> list[Marked]:
    marked = []
    for sentence in split_sentences(doc, prose.text, verbs):
        line, _ = prose.line_and_column(prose.locate(sentence.start, sentence.end)[0])
        phrases = [
            (verb, {role: prose.phrase(*verb.roles[role]) for role in ROLES if role in verb.roles})
            for verb in sentence.verbs
        ]
        marked.append(Marked(f"line {line}", _segments(sentence, prose), phrases))
    return marked


def precedence(mark: tuple[str, str]) -> tuple[bool, int, int]:
    """A phrase may serve several verbs. Verbs show over roles, and a passive's roles over an active's."""
    voice, kind = mark
    return kind == VERB, VOICES.index(voice), (*ROLES, VERB).index(kind)


def _segments(sentence: Sentence, prose: Prose) -> list[Segment]:
    spans = [
        (max(start, sentence.start), min(end, sentence.end), (verb.voice, kind))
        for verb in sentence.verbs
        for kind, (start, end) in ({VERB: (verb.start, verb.end)} | verb.roles).items()
        if start < sentence.end and end > sentence.start
    ]
    edges = sorted({sentence.start, sentence.end, *(edge for span in spans for edge in span[:2])})
    index = {edge: number for number, edge in enumerate(edges)}
    marks: list[set[tuple[str, str]]] = [set() for _ in edges[1:]]
    for start, end, found in spans:
        for covered in marks[index[start] : index[end]]:
            covered.add(found)
    return [
        Segment(prose.readable(start, end), sorted(found, key=precedence))
        for (start, end), found in zip(pairwise(edges), marks, strict=True)
    ]
