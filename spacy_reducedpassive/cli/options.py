"""What the commands share. `--help` imports this module, so spaCy is imported only inside functions.

A command that works through files looks like this:

    def build(inputs: Inputs, column: Column = None, jobs: Jobs = 1, scheduler: Scheduler = None) -> None:
        with reading(inputs, column=column) as corpus:
            corpus.refuse_as_output(output)
            for result in ordered_map(function, corpus.texts(), load, jobs=jobs, scheduler=scheduler):
                ...
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..jobs.corpus import Corpus


Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT",
        help="Text, Markdown, CSV, TSV, xlsx or JSON Lines files, folders, or - for standard input.",
    ),
]
Column = Annotated[
    str | None,
    typer.Option("--column", metavar="NAME", help="The column or key that holds the text (default: text)."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="text, markdown, csv, tsv, xlsx or jsonl (default: by the file's suffix).",
    ),
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The input's encoding (default: detected).")
]
Lang = Annotated[
    str | None, typer.Option("--lang", metavar="en|ja", help="The language (default: the model's, or en).")
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME|PATH", help="A spaCy pipeline to use in place of the bundled model."
    ),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", metavar="N", min=1, help="The number of processes.")]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]


def report(problem: object, kind: str = "Error") -> None:
    """One line on standard error, above any progress bar."""
    from tqdm import tqdm

    from ..jobs.terminal import printable

    tqdm.write(f"{kind}: {' '.join(printable(str(problem)).splitlines())}", file=sys.stderr)


@contextmanager
def reading(
    inputs: list[str], column: str | None = None, format: str | None = None, encoding: str | None = None
) -> Iterator["Corpus"]:
    """Name each unreadable input, let the body work on the others, and then exit with status 1."""
    from ..jobs.corpus import Corpus

    skipped = []

    def skip(error: Exception) -> None:
        skipped.append(error)
        report(error)

    yield Corpus(inputs, column=column, format=format, encoding=encoding, on_error=skip, progress=True)
    if skipped:
        raise typer.Exit(1)
