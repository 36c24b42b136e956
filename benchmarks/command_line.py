"""The command line's speed beside `nlp.pipe`, and its peak memory, on a text file of your choice.

    python benchmarks/command_line.py speed corpus.txt
    python benchmarks/command_line.py memory corpus.txt --times 10

Each run is a process of its own and is measured in CPU time, start-up included. Needs Linux.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import typer

PROGRAM = str(Path(sys.executable).with_name("reduced-passive"))
# The baseline keeps nothing and writes nothing.
PIPE = """
import spacy, sys
nlp = spacy.blank(sys.argv[2])
nlp.add_pipe("reduced_passive")
for doc in nlp.pipe(filter(str.strip, open(sys.argv[1], encoding="utf-8").read().splitlines())):
    pass
"""

app = typer.Typer(add_completion=False)


def measure(*command: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen(list(map(str, command)), env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def in_every_format(text: Path, folder: Path) -> list[Path]:
    lines = list(filter(str.strip, text.read_text("utf-8").splitlines()))
    rows = [("id", "text"), *enumerate(lines)]
    paths = [folder / f"input.{suffix}" for suffix in ("txt", "md", "csv", "jsonl", "xlsx")]
    for path in paths[:2]:
        path.write_text("\n\n".join(lines), "utf-8")
    with paths[2].open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    paths[3].write_text("".join(json.dumps({"id": n, "text": line}) + "\n" for n, line in rows[1:]), "utf-8")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(paths[4])
    return paths


@app.command()
def speed(text: Path, lang: str = "en", repeats: int = 1) -> None:
    """File to file, as a share of the speed of `nlp.pipe`. Each line of TEXT is a paragraph or a row."""

    def seconds(*command: object) -> float:
        return min(measure(*command)[0] for _ in range(repeats))

    with TemporaryDirectory() as folder:
        for path in in_every_format(text, Path(folder)):
            # Again for each format, since a machine's speed drifts.
            baseline = seconds(sys.executable, "-c", PIPE, text, lang)
            report = [f"{path.suffix:7} nlp.pipe {baseline:.1f} s"]
            for job, output in (("extract", "out.jsonl"), ("count", "out.csv")):
                taken = seconds(PROGRAM, job, path, "--lang", lang, "-o", Path(folder, output))
                report.append(f"{job} {taken:.1f} s ({baseline / taken:.0%})")
            print(*report, sep="   ", flush=True)


@app.command()
def memory(text: Path, lang: str = "en", times: int = 10, job: str = "count") -> None:
    """Peak memory on TEXT, and on TEXT repeated."""
    with TemporaryDirectory() as folder:
        longer = Path(folder, text.name)
        with longer.open("wb") as file:
            for _ in range(times):
                with text.open("rb") as part:
                    shutil.copyfileobj(part, file)
        for path in (text, longer):
            taken, peak = measure(PROGRAM, job, path, "--lang", lang, "-o", Path(folder, "output", "out.csv"))
            print(
                f"{path.stat().st_size / 1e6:7.1f} MB of text   peak {peak:.0f} MB   {taken:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    app()
