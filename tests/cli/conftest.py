import csv
import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_reducedpassive.cli.app import app
from spacy_reducedpassive.jobs.pipeline import load_pipeline


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def english():
    return load_pipeline()


@pytest.fixture
def write():
    def write_file(name, content, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return name

    return write_file


@pytest.fixture
def run(english, monkeypatch):
    """The program in this process. `records` and `rows` are its output as JSON Lines and as CSV."""

    def load_once(lang, model):
        return english if lang is model is None else load_pipeline(lang, model)

    monkeypatch.setattr("spacy_reducedpassive.jobs.runner.load_pipeline", load_once)

    def run_program(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(arguments), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        result.records = lambda: [json.loads(line) for line in result.stdout.splitlines()]
        result.rows = lambda: list(csv.DictReader(io.StringIO(result.stdout)))
        return result

    return run_program
