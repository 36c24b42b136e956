"""The `count` command."""

from pathlib import Path
from typing import Annotated

import typer

from .destination import checked_output, protect_inputs
from .options import Column, Encoding, Format, Inputs, Jobs, Lang, Model, Scheduler, reading


def count(
    inputs: Inputs,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .csv file (default: standard output)."),
    ] = None,
    per_sentence: Annotated[bool, typer.Option("--per-sentence", help="Write one row per sentence.")] = False,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    lang: Lang = None,
    model: Model = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Count the passives in each file or table row, as CSV."""
    output = checked_output(output, ".csv")
    from ..jobs import outputs
    from ..jobs.counting import count_table
    from ..jobs.runner import Runner

    with reading(inputs, column, format, encoding) as corpus:
        protect_inputs(corpus, output)
        with outputs.writing(output) as write:
            outputs.write_csv(write, *count_table(corpus, per_sentence, Runner(lang, model, jobs, scheduler)))
