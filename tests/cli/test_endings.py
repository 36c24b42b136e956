"""However a run ends, nothing is lost and the cause is plain."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

LINE = "The letter was written by the mayor.\n\n"
PROGRAM = "import sys; sys.argv[0] = 'reduced-passive'; from spacy_reducedpassive.cli.app import app; app()"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals and resource limits")


def start(*arguments, before="", **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", before + PROGRAM, *arguments], **pipes | options)


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_an_unreadable_file_is_named_and_the_others_are_done(run, write):
    write("broken.jsonl", '{"text": "It was sold."}\n' * 2000 + "{")
    result = run("extract", "missing.txt", "broken.jsonl", write("good.txt", LINE), status=1)
    assert [record["source"] for record in result.records()] == ["good.txt"]
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["missing.txt", "broken.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("count missing.txt -o old.csv", "missing.txt: No such file"),
        ("count a.csv --model missing -o old.csv", "Can't find model 'missing'"),
        ("count a.csv --lang fr -o old.csv", "not 'fr'"),
        ("count a.csv --encoding rot13", "Unknown encoding"),
        ("count a.csv --format pdf", "not 'pdf'"),
        ("count a.csv -o a.csv", "overwrite the input a.csv"),
        ("count . -o ./a.csv", "overwrite the input a.csv"),
        ("count a.csv old.csv -o old.csv", "overwrite the input old.csv"),
        ("count a.csv -o out.xlsx", "must end in .csv"),
        ("count a.csv -o a.csv/out.csv", "Cannot write"),
        ("extract a.csv --voice pasive", "Unknown voice 'pasive'"),
        ("extract a.csv --min-score 90", "between 0 and 1"),
        ("extract a.csv --jobs 2 --scheduler tcp://127.0.0.1:1", "either --jobs or --scheduler"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(run, write, arguments, message):
    write("a.csv", f"text\n{LINE}")
    write("old.csv", "earlier,results\n")
    before = files()
    result = run(*arguments.split(), status=1)
    assert message in result.stderr.splitlines()[-1]
    assert (files(), result.stdout) == (before, "")


@posix
def test_an_input_is_known_under_another_name(run, write):
    Path("link.csv").symlink_to(write("a.csv", "text\nYes.\n"))
    assert "overwrite" in run("count", "a.csv", "-o", "link.csv", status=1).stderr


@posix
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", "2"), ("SIGTERM", "1")])
def test_a_signal_leaves_the_earlier_output(write, name, jobs):
    write("out.jsonl", "earlier")
    number = getattr(signal, name)
    # A shell's background jobs inherit an ignored SIGINT.
    before = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    with start(
        "extract", "-", "-o", "out.jsonl", "-j", jobs, before=before, start_new_session=True
    ) as process:
        # This returns only when the program has taken more than it reads ahead, and so is at work.
        process.stdin.write((LINE + " " * 1000).encode() * 1500)
        process.stdin.flush()
        assert len(list(Path().iterdir())) == 2
        os.killpg(process.pid, number)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 128 + number)
    assert files() == {"out.jsonl": "earlier"}


@posix
def test_a_full_disk_leaves_the_earlier_output(write):
    before = {write("a.txt", LINE * 100): LINE * 100, write("out.jsonl", "earlier"): "earlier"}
    limit = (
        "import resource as r, sys; sys.dont_write_bytecode = True; r.setrlimit(r.RLIMIT_FSIZE, (99, 99)); "
    )
    process = start("extract", "a.txt", "-o", "out.jsonl", before=limit)
    assert process.communicate()[1].startswith(b"Error: Cannot write out.jsonl: ")
    assert (process.returncode, files()) == (1, before)


@posix
def test_a_closed_pipe_ends_quietly(write):
    with start("extract", write("a.txt", LINE * 1000)) as process:
        assert json.loads(process.stdout.readline())["verb"] == "written"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix
def test_a_terminal_gets_no_escape_codes(write):
    screen, terminal = os.openpty()
    with start("count", write("a.csv", "text\nIt \x1b[2J\x9b was sold.\n"), stdout=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    assert b"It \\u001b[2J\\u009b was sold." in shown
    assert b"\x1b" not in shown


def test_help_imports_nothing_heavy():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    output, modules = start("--help", before=report).communicate()
    assert b"extract" in output
    assert not {b"spacy", b"numpy", b"srsly", b"sklearn"} & set(modules.split())
