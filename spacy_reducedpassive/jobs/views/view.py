"""`show` in Python."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc

from ...extensions import get_frames
from ..corpus import Corpus, Part, batched
from ..inputs.documents import Document
from ..inputs.passages import Passage, passages_of
from ..inputs.prose import Prose
from ..pipeline import Model
from ..runner import Runner
from ..verbs import Verb
from .marking import Marked, mark, marked_sentences
from .page import as_html
from .text import as_text

# Several long novels. A browser takes minutes to open more.
PAGE_CHARACTERS = 5_000_000
DEFAULT_TITLE = "Voice and roles"


@dataclass(frozen=True, repr=False)
class View:
    """Prints as text, and displays as HTML in a notebook."""

    sentences: list[Marked]
    title: str = DEFAULT_TITLE

    def to_html(self) -> str:
        """A whole, self-contained page."""
        return as_html(self.sentences, self.title, whole_page=True)

    def _repr_html_(self) -> str:
        return as_html(self.sentences, self.title, whole_page=False)

    def __repr__(self) -> str:
        return "".join(as_text(self.sentences, colour=False)).rstrip("\n")


def show(
    subject: str | os.PathLike[str] | Doc,
    *,
    column: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    lang: str | None = None,
    model: Model = None,
) -> View:
    """The verbs and roles in a text (a `str`), in a file (a `Path`), or in a Doc that has them already."""
    if isinstance(subject, Doc):
        return _doc_view(subject)
    if isinstance(subject, str):
        return View(list(marked_sentences(text_batches(subject), Runner(lang, model))))
    return corpus_view(
        Corpus(subject, column=column, format=format, encoding=encoding), str(subject), Runner(lang, model)
    )


def corpus_view(corpus: Corpus, title: str, runner: Runner) -> View:
    batches = corpus.batches_up_to(PAGE_CHARACTERS, "a page", "Show a part, or use extract or count.")
    return View(list(marked_sentences(batches, runner)), title)


def text_batches(text: str) -> Iterator[list[Part]]:
    document = Document("", passages_of(text))
    return batched((document, passage) for passage in document.passages)


def _doc_view(doc: Doc) -> View:
    # Through the extensions, as the Doc may have been cut or joined since it was annotated.
    verbs = [
        Verb(
            frame.verb.idx,
            frame.verb.idx + len(frame.verb),
            frame.verb.text,
            frame.lemma,
            frame.voice,
            frame.score,
            frame.negated,
            {a.role: (a.span.start_char, a.span.end_char) for a in reversed(frame.arguments) if a.role},
        )
        for frame in get_frames(doc)
    ]
    return View([s._replace(place="") for s in mark(doc, Prose(Passage(doc.text), tidy=False), verbs)])
