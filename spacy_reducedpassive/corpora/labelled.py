"""Labelled English in any of the formats that we read, as Docs with the labels in our extensions."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.lang.en import English
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab, create_vocab

from ..errors import FormatError, InputError
from ..extensions import get_frames
from ..frames import ACTIVE, PASSIVE
from ..scoring import ONLY_REDUCED
from ..text_files import suffix_of
from .conllu import read_conllu
from .dependencies import Node, tree_of_span
from .entmoot import read_penn
from .rp import read_rp
from .tree_labels import label_tree


def read_labelled(path: str | Path) -> Iterator[Doc]:
    """One file, or every file of a known kind in a folder and below it."""
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    for file in labelled_files(path) if path.is_dir() else [path]:
        if not (reader := _READERS.get(suffix_of(file))):
            raise InputError(f"{file}: the name of a labelled file ends in one of {', '.join(_READERS)}.")
        yield from reader(file)


def labelled_files(folder: Path) -> list[Path]:
    """Hidden files are editors' stale copies."""
    found = (file for file in folder.rglob("*") if suffix_of(file) in _READERS and file.is_file())
    return sorted(
        file for file in found if not any(part[0] == "." for part in file.relative_to(folder).parts)
    )


def _read_conllu(path: Path) -> Iterator[Doc]:
    vocab = create_vocab("en", English.Defaults)
    return (_to_doc(nodes, vocab) for nodes in read_conllu(path))


def _read_docbin(path: Path) -> Iterator[Doc]:
    """Docs that have voices keep them. Others get theirs from their dependency parse."""
    vocab = create_vocab("en", English.Defaults)
    try:
        docs = list(DocBin().from_disk(path).get_docs(vocab))
        voices = {frame.voice for doc in docs for frame in get_frames(doc)}
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is no DocBin, or is damaged: {error}") from error
    if voices == {PASSIVE}:
        raise InputError(f"{path} marks only ordinary passives. Mark every verb, or every reduced passive.")
    if voices or any(ONLY_REDUCED in doc.user_data for doc in docs):
        # With no active verb in the whole file, an unmarked word may still be a verb.
        for doc in docs if ACTIVE not in voices else ():
            doc.user_data[ONLY_REDUCED] = True
        yield from docs
    elif all(doc.has_annotation("DEP") and doc.has_annotation("TAG") for doc in docs):
        trees = (tree_of_span(sentence) for doc in docs for sentence in doc.sents)
        yield from (_to_doc(nodes, vocab) for nodes in trees if nodes)
    else:
        raise InputError(
            f"{path} has neither voices nor tags and a dependency parse. "
            "Voices are only saved by `DocBin(store_user_data=True)`."
        )


def _to_doc(nodes: list[Node], vocab: Vocab) -> Doc:
    return label_tree(nodes).to_doc(vocab, [node.lemma for node in nodes])


_READERS: dict[str, Callable[[Path], Iterable[Doc]]] = {
    ".rp": read_rp,
    ".conllu": _read_conllu,
    ".tree": read_penn,
    ".mrg": read_penn,
    ".spacy": _read_docbin,
}
