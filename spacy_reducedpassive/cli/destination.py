"""Checks on where a command is about to write."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from ..jobs.corpus import Corpus


def checked_output(path: Path | None, *suffixes: str) -> Path | None:
    if path is None or str(path) == "-":
        return None
    if path.suffix.lower() not in suffixes:
        raise InputError(f"The output's name must end in {' or '.join(suffixes)}: {path}")
    return path


def protect_inputs(corpus: "Corpus", output: Path | None) -> None:
    """Keep the output off the inputs, and a progress bar off a screen that shows the output."""
    if output is None and sys.stdout.isatty():
        corpus.progress = False
    # Standard output has no descriptor when a caller has replaced it.
    with suppress(OSError):
        corpus.refuse_as_output(output or sys.stdout.fileno())
