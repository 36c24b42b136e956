"""Kyoto University's KNP format: base phrases with their dependencies and predicate-argument relations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError

_PHRASE = re.compile(r"\+ (-?\d+)([DPIA])")
_RELATION = re.compile(r'<rel type="([^"]+)"(?: mode="[^"]*")? target="[^"]*" sid="([^"]*)" id="(\d+)"/>')
_MORPHEME_FIELDS = 11


@dataclass
class Phrase:
    """`parent` and the targets of `relations` index the sentence's phrases; the root's parent is -1."""

    start: int
    end: int
    parent: int
    relations: list[tuple[str, int]]


@dataclass
class KnpSentence:
    id: str
    text: str = ""
    phrases: list[Phrase] = field(default_factory=list)


def read_knp(path: Path) -> Iterator[KnpSentence]:
    """Relations to other sentences, and to things that the text does not name, are left out."""
    try:
        lines = path.read_text(encoding="utf-8").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: {error}") from error
    sentence = KnpSentence("")
    for number, line in enumerate(lines, 1):
        if line.startswith("# S-ID:"):
            sentence = KnpSentence(line.removeprefix("# S-ID:").partition(" ")[0])
        elif phrase := _PHRASE.match(line):
            relations = [
                (kind, int(target)) for kind, sid, target in _RELATION.findall(line) if sid == sentence.id
            ]
            sentence.phrases.append(Phrase(len(sentence.text), len(sentence.text), int(phrase[1]), relations))
        elif line == "EOS":
            if any(phrase.parent >= len(sentence.phrases) for phrase in sentence.phrases):
                raise InputError(f"{path}, line {number}: a phrase depends on one that the sentence lacks.")
            yield sentence
            sentence = KnpSentence("")
        elif not line or re.match(r"\* -?\d+[DPIA]", line):
            continue
        elif sentence.phrases and line.count(" ") >= _MORPHEME_FIELDS - 1:
            sentence.text += line.partition(" ")[0]
            sentence.phrases[-1].end = len(sentence.text)
        else:
            raise InputError(
                f"{path}, line {number}: expected a phrase, a morpheme or EOS, not {line[:40]!r}."
            )
    if sentence.phrases:
        raise InputError(f"{path} ends inside a sentence: EOS is missing.")
