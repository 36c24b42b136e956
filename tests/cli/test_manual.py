"""The manual's commands run in the order of their page, and print what the page shows."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from spacy_reducedpassive.cli.app import app
from spacy_reducedpassive.en.knowledge import BUNDLED
from spacy_reducedpassive.training.thesis.__main__ import app as thesis_app

ROOT = Path(__file__).parents[2]
PROGRAMS = {"reduced-passive": app, "python -m spacy_reducedpassive.training.thesis": thesis_app}
# The files that the examples name. A page that drafts `mine.rp` must not find it there.
PAGES = {
    "README.md": [],
    "docs/command-line.md": [],
    "docs/labelling.md": ["kept-aside.rp"],
    "docs/thesis.md": ["mine.rp"],
}


def examples(page):
    """Each of our commands with the lines that the page shows below it. A cluster has its own tests."""
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page, re.M | re.S):
        for example in re.split(r"^\$ ", block, flags=re.M) if kind == "console" else block.splitlines():
            line, _, shown = example.partition("\n")
            for command in line.split(" && "):
                for name, program in PROGRAMS.items():
                    if command.startswith(f"{name} ") and "--scheduler" not in command:
                        yield program, shlex.split(command.removeprefix(name), comments=True), shown


@pytest.mark.parametrize("page", PAGES)
def test_commands(page, write):
    write("reports/a.txt", "The dog washed yesterday was fed. We went home.")
    write("nouns.txt", "swine flu DISEASE")
    shutil.copytree(ROOT / "configs", "configs")
    shutil.copy(BUNDLED, "letters.bin")
    for name in PAGES[page]:
        shutil.copy(ROOT / "assets/starter.rp", name)
    book = openpyxl.Workbook()
    book.active.append(["id", "answer"])
    book.active.append([1, "Mistakes were made."])
    book.save("survey.xlsx")

    found = list(examples((ROOT / page).read_text("utf-8")))
    assert found
    for program, arguments, shown in found:
        result = CliRunner().invoke(program, arguments, catch_exceptions=False)
        assert (result.exit_code, result.stderr) == (0, ""), arguments
        assert shown in result.stdout
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size
