"""Commands for adapting the English model to a domain."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .destination import checked_output, protect_inputs
from .options import Column, Encoding, Format, Inputs, Jobs, Lang, Model, Scheduler, reading


def draft(
    inputs: Inputs,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A new .rp file (default: standard output)."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Keep only this many sentences (default: all).")
    ] = None,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    model: Model = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Draft /RP text to correct, least certain first."""
    output = checked_output(output, ".rp")
    if output and output.exists():
        raise InputError(f"{output} exists, and may hold your corrections. Remove it or choose another name.")
    from ..jobs.outputs import writing
    from ..training.drafts import draft_lines

    with reading(inputs, column, format, encoding) as corpus:
        protect_inputs(corpus, output)
        with writing(output) as write:
            for line in draft_lines(corpus.texts(), model, limit, jobs=jobs, scheduler=scheduler):
                write(line + "\n")


def evaluate(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Labelled .rp, .conllu, .tree, .mrg or .spacy files."),
    ],
    errors: Annotated[int, typer.Option(metavar="N", min=0, help="List at most this many errors.")] = 50,
    lang: Lang = None,
    model: Model = None,
) -> None:
    """Score a pipeline on labelled files and list its errors."""
    from ..corpora.labelled import read_labelled
    from ..jobs.pipeline import load_pipeline
    from ..jobs.terminal import printable
    from ..training.mistakes import evaluate_pipeline, score_lines

    references = (doc for file in files for doc in read_labelled(file))
    scores, mistakes = evaluate_pipeline(load_pipeline(lang, model), references)
    typer.echo("\n".join(score_lines(scores)))
    shown = f" (the first {errors}; --errors lists more)" * (len(mistakes) > errors)
    typer.echo(f"\nVerbs with the wrong voice: {len(mistakes)}{shown}")
    for mistake in mistakes[:errors]:
        typer.echo(f"  {printable(mistake)}")


def explain(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A sentence in quotes.")],
    verb: Annotated[str, typer.Argument(metavar="VERB", help="The word, as the text spells it.")],
    model: Model = None,
) -> None:
    """Say why a verb is, or is not, a reduced passive."""
    from ..en.explain import explain_all
    from ..jobs.pipeline import load_pipeline
    from ..jobs.terminal import printable

    nlp = load_pipeline("en", model)
    tokens = [token for token in nlp(printable(text)) if token.lower_ == verb.lower()]
    if not tokens:
        raise InputError(f"The text has no word {verb!r}.")
    typer.echo("\n\n".join(map(str, explain_all(nlp, tokens))))


def build_knowledge(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The .bin file to write.")],
    inputs: Inputs = [],  # noqa: B006
    merge: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Add the counts of this knowledge base. May be repeated."),
    ] = None,
    dictionary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your domain's nouns, each with its class.")
    ] = None,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    model: Model = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Count how English verbs are used in unannotated text."""
    if checked_output(output, ".bin") is None or not (inputs or merge):
        raise InputError("Give some text to read or files to --merge, and a .bin file as the --output.")
    from ..en.knowledge import KnowledgeBase
    from ..en.noun_classes import NounClasses, read_dictionary
    from ..jobs.outputs import whole_file
    from ..training.knowledge import count_verbs

    parts = [KnowledgeBase.from_disk(path) for path in merge or ()]
    nouns = NounClasses(read_dictionary(dictionary)) if dictionary else None
    with reading(inputs, column, format, encoding) as corpus:
        protect_inputs(corpus, output)
        with whole_file(output) as temporary:
            parts.append(count_verbs(corpus.texts(), model, nouns, jobs=jobs, scheduler=scheduler))
            knowledge = KnowledgeBase.merged(parts)
            if not knowledge.counts:
                raise InputError("The text has no English verbs.")
            temporary.write_bytes(knowledge.to_bytes())
        uses = sum(map(knowledge.frequency, knowledge.counts))
        typer.echo(f"{output}: {len(knowledge.counts):,} verbs, {uses:,} uses")
