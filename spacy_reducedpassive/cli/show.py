"""The `show` command."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .destination import checked_output, protect_inputs
from .options import Column, Encoding, Format, Lang, Model, reading

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..jobs.views.marking import Marked


def show(
    subject: Annotated[
        str, typer.Argument(metavar="TEXT|FILE", help="A text in quotes, a file, or - for standard input.")
    ],
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a self-contained .html page instead.")
    ] = None,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    lang: Lang = None,
    model: Model = None,
) -> None:
    """Highlight each verb's voice and roles."""
    html = checked_output(html, ".html", ".htm")
    from ..jobs.inputs.files import names_a_file
    from ..jobs.outputs import writing
    from ..jobs.runner import Runner
    from ..jobs.views.marking import marked_sentences
    from ..jobs.views.view import View, corpus_view, text_batches

    runner = Runner(lang, model)
    with ExitStack() as stack:
        corpus = None
        if names_a_file(subject):
            corpus = stack.enter_context(reading([subject], column, format, encoding))
            protect_inputs(corpus, html)
        if html is None:
            _print(marked_sentences(corpus.batches() if corpus else text_batches(subject), runner))
            return
        with writing(html) as write:
            view = (
                corpus_view(corpus, subject, runner)
                if corpus
                else View(list(marked_sentences(text_batches(subject), runner)))
            )
            write(view.to_html())


def _print(sentences: "Iterable[Marked]") -> None:
    from ..jobs.views.text import as_text

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for lines in as_text(sentences, colour):
        typer.echo(lines, nl=False)
