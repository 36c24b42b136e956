"""Commands for Japanese case frames."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .destination import checked_output
from .options import Column, Encoding, Format, Inputs, Jobs, Scheduler, reading

_COUNTS = ".counts"


def frames(
    verb: Annotated[str, typer.Argument(metavar="VERB", help="In any form, such as 殴る or 殴られた.")],
    file: Annotated[
        Path | None,
        typer.Option("--frames", metavar="FILE", help="Frames from build-frames (default: bundled)."),
    ] = None,
) -> None:
    """Print a Japanese verb's case frames and their alignment."""
    _require_sudachi()
    from ..ja.analyser import bundled_analyser
    from ..ja.case_frames import CaseFrames
    from ..ja.listing import find_key, frame_lines
    from ..jobs.terminal import printable

    analyser = bundled_analyser()
    known = CaseFrames.from_bytes(file.read_bytes(), file) if file else analyser.surface.frames
    key = find_key(verb, known, analyser.surface.vectors)
    typer.echo(printable("\n".join(frame_lines(key, known, analyser.alternator.preferences))))


def build_frames(
    inputs: Inputs,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=f"A .bin file of frames, or a {_COUNTS} file to merge later.",
        ),
    ],
    most_entries: Annotated[
        int,
        typer.Option(
            metavar="N", min=1000, help="Drop the rarest counts beyond this many; each takes 200 bytes."
        ),
    ] = 10_000_000,
    column: Column = None,
    format: Format = None,
    encoding: Encoding = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Build Japanese case frames from raw text or counts."""
    if checked_output(output, ".bin", _COUNTS) is None:
        raise InputError("Frames are binary: give --output a file name.")
    _require_sudachi()
    from ..ja import building
    from ..ja.analyser import bundled_attacher
    from ..ja.counting import CaseCounts
    from ..storage import write_bytes
    from ..training.ja.corpus import count_corpus

    counts = CaseCounts()
    counted = [name for name in inputs if name.lower().endswith(_COUNTS)]
    for path in map(Path, counted):
        counts.add(CaseCounts.from_bytes(path.read_bytes(), path), most_entries)
    with reading([name for name in inputs if name not in counted], column, format, encoding) as corpus:
        corpus.refuse_as_output(output)
        count_corpus(
            corpus.texts(),
            bundled_attacher,
            counts,
            most_entries=most_entries,
            jobs=jobs,
            scheduler=scheduler,
        )
        summary = f"{counts.entries.total():,} arguments in {counts.characters:,} characters"
        if output.suffix.lower() == _COUNTS:
            write_bytes(output, counts.to_bytes())
        else:
            built = building.build_frames(counts, bundled_attacher().vectors)
            write_bytes(output, built.to_bytes())
            summary += f", frames for {len(built):,} verbs"
        typer.echo(f"{output}: {summary}", err=True)


def _require_sudachi() -> None:
    from ..ja.sudachi import dictionary

    try:
        dictionary()
    except ImportError as error:
        raise InputError(str(error)) from error
