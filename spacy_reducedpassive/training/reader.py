"""The corpus reader for `spacy train`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..corpora.labelled import read_labelled
from ..errors import InputError


def make_reader(path: Path | None) -> Callable[[Language], Iterator[Example]]:
    """Reads a labelled file or a folder of them. `spacy.Corpus.v1` can lose extensions without a word."""
    return partial(_read, path)


def _read(path: Path | None, nlp: Language) -> Iterator[Example]:
    if path is None:
        raise InputError("The corpus has no path. Pass --paths.train and --paths.dev.")
    for reference in read_labelled(path):
        yield Example(nlp.make_doc(reference.text), reference)
