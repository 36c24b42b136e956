"""The project's own, model-labelled examples: labels that point into raw text, and sentences with markup."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2s
from pathlib import Path

from ...errors import InputError
from ...frames import VOICES
from ...jobs.corpus import Corpus
from .alternations import LabelledArgument, LabelledVerb

_MARKUP = re.compile(r"\[([^\[\] ]+) ([a-z_|]+)\]")


def sentence_id(text: str) -> str:
    return blake2s(text.encode(), digest_size=6).hexdigest()


def read_standoff(path: Path, sentences: Iterable[str]) -> list[LabelledVerb]:
    """A row names a sentence by its hash, and labels a verb or an argument. Absent sentences are skipped."""
    rows = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            rows[row["sentence"]].append(row)
    verbs = []
    for text in sentences:
        arguments: dict[tuple[int, int, str], list[LabelledArgument]] = {}
        for row in rows.pop(sentence_id(text), ()):
            found = arguments.setdefault((int(row["verb_start"]), int(row["verb_end"]), row["voice"]), [])
            if row["active"]:
                actives = tuple(row["active"].split("|"))
                found.append(LabelledArgument(int(row["noun_end"]), row["surface"], actives, partial=False))
        verbs += [LabelledVerb(text, *verb, tuple(found), text) for verb, found in arguments.items()]
    # The model must not depend on the order of the corpus.
    return sorted(verbs, key=lambda verb: sentence_id(verb.text))


def parse_markup(line: str) -> LabelledVerb:
    """`[女 wo]が[男 ga]に[殴ら passive]れた`: one verb with its voice, and nouns with their active cases."""
    text, done, arguments, verbs = "", 0, [], []
    for match in _MARKUP.finditer(line):
        text += line[done : match.start()] + match[1]
        done = match.end()
        if match[2] in VOICES:
            verbs.append((len(text) - len(match[1]), len(text), match[2]))
        else:
            arguments.append(LabelledArgument(len(text), "", tuple(match[2].split("|")), partial=False))
    if len(verbs) != 1:
        raise InputError(f"Mark exactly one verb with its voice, as in [殴ら passive]れた: {line!r}")
    text += line[done:]
    return LabelledVerb(text, *verbs[0], tuple(arguments), text)


def read_markup(path: Path) -> list[LabelledVerb]:
    lines = (line.strip() for line in path.read_text(encoding="utf-8").splitlines())
    return [parse_markup(line) for line in lines if line and not line.startswith("#")]


def read_own_labels(folder: Path, texts: Path) -> list[LabelledVerb]:
    sentences = (line for batch in Corpus(texts).texts() for text in batch for line in text.splitlines())
    return read_markup(folder / "written.txt") + read_standoff(folder / "raw-text.tsv", sentences)
