"""Project a KNP treebank's dependencies and cases onto our own chunks."""

import csv
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...corpora.knp import KnpSentence, read_knp
from ...errors import InputError
from ...ja.chunks import Chunks
from ...ja.morphemes import read_morphemes
from ...ja.ragged import spread
from ...ja.vectors import Vectors

_CASES = {
    **{"ガ": "ga", "ヲ": "wo", "ニ": "ni", "ニヨッテ": "niyotte", "カラ": "kara", "デ": "de", "ト": "to"},
    **{"ヘ": "he", "マデ": "made", "ヨリ": "yori", "ガ２": "ga", "ニオイテ": "de", "時間": "ni"},
}


class Treebank:
    """`parents` gives chunks their head where it is known; `cases` is keyed by (verb, noun) chunk."""

    def __init__(self, texts: Sequence[str], vectors: Vectors) -> None:
        self.chunks = Chunks(read_morphemes(texts), vectors)
        self.parents: dict[int, int] = {}
        self.cases: dict[tuple[int, int], str] = {}
        morphemes = self.chunks.morphemes
        owners, ranks = spread(self.chunks.stop - self.chunks.first)
        words = self.chunks.first[owners] + ranks
        places, ranks = spread(morphemes.ends[words] - morphemes.starts[words])
        owner_of = np.full(len(morphemes.text) + 1, -1)
        owner_of[morphemes.starts[words][places] + ranks] = owners[places]
        self._by_text = np.split(owner_of, morphemes.offsets[1:])

    def chunks_in(self, text: int) -> dict[int, int]:
        """The chunk that each character of a text lies in, if any."""
        return {place: chunk for place, chunk in enumerate(self._by_text[text].tolist()) if chunk >= 0}


def read_treebank(manifest: Path, folder: Path, use: str, vectors: Vectors) -> Treebank:
    with manifest.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        if not {"path", "use"} <= set(rows.fieldnames or ()):
            raise InputError(f"{manifest} needs the tab-separated columns `path` and `use`.")
        paths = [folder / row["path"] for row in rows if row["use"] == use]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise InputError(f"{missing} is missing. Fetch the files of {manifest} first.")
    sentences = [sentence for path in paths for sentence in read_knp(path) if sentence.phrases]
    if not sentences:
        raise InputError(f"{manifest} lists no sentences for the use {use!r}.")
    treebank = Treebank([sentence.text for sentence in sentences], vectors)
    for number, sentence in enumerate(sentences):
        _project(sentence, number, treebank)
    return treebank


def _project(gold: KnpSentence, number: int, treebank: Treebank) -> None:
    chunks, phrases, at = treebank.chunks, gold.phrases, treebank.chunks_in(number)
    chunk_of = [at.get(phrase.start, at.get(phrase.start + 1, -1)) for phrase in phrases]
    starts = [phrase.start + chunks.morphemes.offsets[number] for phrase in phrases]
    for index in sorted(set(at.values())):
        own = bisect_right(starts, chunks.morphemes.starts[chunks.head[index]]) - 1
        for kind, target in phrases[own].relations:
            if kind in _CASES and target < len(phrases):
                treebank.cases.setdefault((index, chunk_of[target]), _CASES[kind])
        # KNP has finer phrases (省に|より), so climb until the arc leaves our chunk.
        while own < phrases[own].parent and chunk_of[phrases[own].parent] == index:
            own = phrases[own].parent
        if index < at.get(phrases[own].end - 1, index) <= index + chunks.remaining[index]:
            treebank.parents[index] = index + 1
        elif phrases[own].parent > own and chunk_of[phrases[own].parent] > index:
            treebank.parents[index] = chunk_of[phrases[own].parent]
