"""Project a KNP treebank's dependencies and cases onto our own chunks."""

import csv
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...corpora.knp import KnpSentence, read_knp
from ...errors import InputError
from ...ja.batch import Batch
from ...ja.vectors import Vectors

_CASES = {
    **{"ガ": "ga", "ヲ": "wo", "ニ": "ni", "ニヨッテ": "niyotte", "カラ": "kara", "デ": "de", "ト": "to"},
    **{"ヘ": "he", "マデ": "made", "ヨリ": "yori", "ガ２": "ga", "ニオイテ": "de", "時間": "ni"},
}


@dataclass
class Treebank:
    """`parents` gives chunks their head where it is known; `cases` is keyed by (verb, noun) chunk."""

    batch: Batch
    parents: dict[int, int]
    cases: dict[tuple[int, int], str]


def read_treebank(manifest: Path, folder: Path, use: str, vectors: Vectors) -> Treebank:
    with manifest.open(encoding="utf-8", newline="") as file:
        paths = [folder / row["path"] for row in csv.DictReader(file, delimiter="\t") if row["use"] == use]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise InputError(f"{missing} is missing. Fetch the files of {manifest} first.")
    sentences = [sentence for path in paths for sentence in read_knp(path) if sentence.phrases]
    if not sentences:
        raise InputError(f"{manifest} lists no sentences for the use {use!r}.")
    treebank = Treebank(Batch([sentence.text for sentence in sentences], vectors), {}, {})
    for sentence, chunks in zip(sentences, chunks_by_text(treebank.batch), strict=True):
        _project(sentence, chunks, treebank)
    return treebank


def chunks_by_text(batch: Batch) -> Iterator[list[int]]:
    found = defaultdict(list)
    for index, source in enumerate(batch.sources):
        found[source.text].append(index)
    return (found[number] for number in range(len(batch.texts)))


def chunk_at(batch: Batch, chunks: list[int]) -> dict[int, int]:
    """The chunk that each character of a text lies in."""
    found: dict[int, int] = {}
    for index in chunks:
        sentence, chunk = batch.sources[index].sentence, batch.chunks[index]
        for word in range(chunk.first, chunk.stop):
            found |= dict.fromkeys(range(sentence.starts[word], sentence.ends[word]), index)
    return found


def _project(gold: KnpSentence, chunks: list[int], treebank: Treebank) -> None:
    batch, phrases = treebank.batch, gold.phrases
    at = chunk_at(batch, chunks)
    chunk_of = [at.get(phrase.start, at.get(phrase.start + 1, -1)) for phrase in phrases]
    starts = [phrase.start for phrase in phrases]
    for index in chunks:
        sentence = batch.sources[index].sentence
        own = bisect_right(starts, sentence.starts[batch.chunks[index].head]) - 1
        for kind, target in phrases[own].relations:
            if kind in _CASES and target < len(phrases):
                treebank.cases.setdefault((index, chunk_of[target]), _CASES[kind])
        # KNP has finer phrases (省に|より), so climb until the arc leaves our chunk.
        while own < phrases[own].parent and chunk_of[phrases[own].parent] == index:
            own = phrases[own].parent
        if at.get(phrases[own].end - 1, index) > index:
            treebank.parents[index] = index + 1
        elif phrases[own].parent > own and chunk_of[phrases[own].parent] > index:
            treebank.parents[index] = chunk_of[phrases[own].parent]
