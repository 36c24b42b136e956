"""`extract`: one record per verb."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ..frames import ROLES
from .corpus import Corpus, Inputs
from .inputs.prose import Prose
from .pipeline import Model
from .runner import Runner
from .verbs import Selection, verbs_of

FIELDS = (
    *("source", "row", "start", "end", "line", "column", "verb", "lemma", "voice", "score", "negated"),
    *(role + part for role in ROLES for part in ("", "_start", "_end")),
)
_NO_PHRASE = (None, None, None)


def extract(
    inputs: Inputs,
    *,
    voices: Iterable[str] = (),
    min_score: float = 0.0,
    agentless: bool = False,
    ignore: Iterable[str] = (),
    column: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    lang: str | None = None,
    model: Model = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[dict[str, Any]]:
    """A record for each verb in these files or folders. The arguments are the command's options."""
    selection = Selection.of(voices, min_score, agentless, ignore)
    corpus = Corpus(inputs, column=column, format=format, encoding=encoding)
    rows = verb_rows(corpus, selection, Runner(lang, model, jobs, scheduler))
    return (dict(zip(FIELDS, row, strict=True)) for row in rows)


def verb_rows(corpus: Corpus, selection: Selection, runner: Runner) -> Iterator[tuple[Any, ...]]:
    """The values of `FIELDS`."""
    for document, rows in runner.map(partial(_read_rows, selection), corpus.batches()):
        for row in rows:
            yield document.source, document.row, *row


def _read_rows(selection: Selection, doc: Doc, prose: Prose) -> list[list[Any]]:
    rows = []
    for verb in filter(selection.keeps, verbs_of(doc)):
        start, end = prose.locate(verb.start, verb.end)
        row = [
            start,
            end,
            *prose.line_and_column(start),
            verb.word,
            verb.lemma,
            verb.voice,
            verb.score,
            verb.negated,
        ]
        for role in ROLES:
            span = verb.roles.get(role)
            row += (prose.phrase(*span), *prose.locate(*span)) if span else _NO_PHRASE
        rows.append(row)
    return rows
