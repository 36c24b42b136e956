"""Entmoot's voices against those read off the dependency version of the same sentences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example

from ...corpora.entmoot import read_penn
from ...corpora.labelled import read_labelled
from ...errors import InputError
from ...extensions import get_frames, set_voice
from ...scoring import score_examples
from .published import ENTMOOT
from .tables import figure, table_head, table_row


def entmoot_table(trees: Sequence[Path], dependencies: Sequence[Path]) -> Iterator[str]:
    """Files are paired by their names. A verb that Entmoot leaves open counts as missed."""
    partners = {path.stem: path for path in dependencies}
    examples = (
        Example(_in_tokens_of(reference, doc, path), reference)
        for path in trees
        for doc, reference in zip(read_penn(path), read_labelled(partners[path.stem]), strict=True)
    )
    scores = score_examples(examples)["voice_per_type"]
    yield from table_head("Voice", "Recall", "Precision", "F", "Thesis: F on WSJ")
    for voice, published in ENTMOOT.items():
        yield table_row(voice, *(figure(scores[voice][name], 3) for name in "rpf"), published)


def _in_tokens_of(reference: Doc, doc: Doc, path: Path) -> Doc:
    """A tree keeps no spaces, so the two Docs agree only in their other characters."""
    places = [token.i for token in reference for _ in "".join(token.text.split())]
    if len(places) != len("".join(doc.text.split())):
        raise InputError(f"{path} and its dependencies differ at {doc.text[:60]!r}.")
    copy = Doc(reference.vocab, [t.text for t in reference], [bool(t.whitespace_) for t in reference])
    for frame in get_frames(doc):
        end = len("".join(doc[: frame.verb.i + 1].text.split()))
        set_voice(copy[places[end - 1]], frame.voice)
    return copy
