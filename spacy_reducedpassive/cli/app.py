"""The `reduced-passive` program: its commands, and how any of them ends."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Annotated, Any

import typer

from ..errors import InputError
from .adapting import build_knowledge, draft, evaluate, explain
from .count import count
from .extract import extract
from .japanese import build_frames, frames
from .options import report
from .show import show

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Drawing the help with rich would double its time.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(version("spacy-reducedpassive"))
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find passives, reduced passives and their roles in English and Japanese."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # More threads would only slow our small matrices, and compete with --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def ending_cleanly(command: Callable[..., None]) -> Callable[..., None]:
    """Give one line for what users can mend, and unwind on a signal so that no temporary file is left."""

    @wraps(command)
    def run(**options: Any) -> None:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGHUP"):
                # A signal that is ignored, as under nohup, stays so.
                if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                    signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *where, **more: report(message, "Warning")
                command(**options)
                sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
        except (InputError, OSError) as error:
            report(_describe(error))
            try:
                sys.stdout.flush()
            except OSError:
                _drop_output()
            raise typer.Exit(1) from error

    return run


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _drop_output() -> None:
    """Python flushes standard output once more at exit, and would print that failure too."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


for _command in (show, extract, count, explain, draft, evaluate, build_knowledge, frames, build_frames):
    app.command()(ending_cleanly(_command))
