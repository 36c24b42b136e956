"""The `extract` command."""

from pathlib import Path
from typing import Annotated

import typer

from .destination import checked_output, protect_inputs
from .options import Column, Encoding, Format, Inputs, Jobs, Lang, Model, Scheduler, reading


def extract(
    inputs: Inputs,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .jsonl, .csv or .spacy file (default: JSON Lines on standard output).",
        ),
    ] = None,
    voice: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VOICE,...",
            help="Keep these: active, passive, reduced_passive, causative, causative_passive.",
        ),
    ] = None,
    min_score: Annotated[
        float,
        typer.Option(
            metavar="P", help="Keep verbs whose voice is at least this probable.", show_default=False
        ),
    ] = 0.0,
    agentless: Annotated[
        bool, typer.Option("--agentless", help="Keep only passives that have no agent.")
    ] = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="VERB,...", help="Leave out these lemmas or word forms.")
    ] = None,
    ignore_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Leave out the verbs listed in this file.")
    ] = None,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    lang: Lang = None,
    model: Model = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Write one record per verb: its place, voice and roles."""
    output = checked_output(output, ".jsonl", ".csv", ".spacy")
    from ..jobs import outputs
    from ..jobs.corpus import Corpus
    from ..jobs.docbin import write_docbin
    from ..jobs.extraction import FIELDS, verb_rows
    from ..jobs.runner import Runner
    from ..jobs.verbs import Selection

    ignore = ignore or []
    if ignore_file is not None:
        listed = Corpus(ignore_file, format="text")
        protect_inputs(listed, output)
        ignore += [verb for texts in listed.texts() for text in texts for verb in text.split()]
    selection = Selection.of(voice or (), min_score, agentless, ignore)
    runner = Runner(lang, model, jobs, scheduler)
    suffix = output.suffix.lower() if output else ".jsonl"
    with reading(inputs, column, format, encoding) as corpus:
        protect_inputs(corpus, output)
        if output and suffix == ".spacy":
            write_docbin(corpus, selection, runner, output)
        else:
            write_rows = outputs.write_csv if suffix == ".csv" else outputs.write_json_lines
            with outputs.writing(output) as write:
                write_rows(write, FIELDS, verb_rows(corpus, selection, runner))
