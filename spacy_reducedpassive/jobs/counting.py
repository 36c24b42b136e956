"""`count`: the input's rows or files with their passives counted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from spacy.tokens import Doc

from ..errors import InputError
from . import tally
from .corpus import Corpus, Inputs, Part
from .inputs.documents import Document
from .inputs.prose import Prose
from .inputs.tables import DEFAULT_COLUMN, fold
from .pipeline import Model
from .runner import Runner
from .sentences import split_sentences
from .tally import Tally
from .verbs import verbs_of

SENTENCE_COLUMNS = ("sentence", "start", "end")
# Records whose keys all differ would make a table that grows with the square of their number.
MOST_COLUMNS = 16_384


def count(
    inputs: Inputs,
    *,
    per_sentence: bool = False,
    column: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    lang: str | None = None,
    model: Model = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Counts for each text file or table row in `inputs`. The arguments are the command's options."""
    corpus = Corpus(inputs, column=column, format=format, encoding=encoding)
    names, rows = count_table(corpus, per_sentence, Runner(lang, model, jobs, scheduler))
    keys = added_names([], names)
    return (dict(zip(keys, row, strict=True)) for row in rows)


def count_table(corpus: Corpus, per_sentence: bool, runner: Runner) -> tuple[list[str], Iterator[list[Any]]]:
    """The header and the rows: the columns of all inputs, then ours."""
    text_names = (DEFAULT_COLUMN,) if per_sentence else ()
    columns = _InputColumns(names or text_names for names in corpus.headers)
    has_rows = any(corpus.headers)
    ours = ["source", *(["row"] if has_rows else []), *counted_columns(per_sentence)]

    def rows() -> Iterator[list[Any]]:
        for document, sentence, values in counted(corpus.batches(), per_sentence, runner):
            names, cells = document.names, document.cells
            if document.row is None:
                names, cells = text_names, [""] * len(text_names)
            if sentence is not None and document.text_cell is not None:
                cells = list(cells)
                cells[document.text_cell] = sentence
            origin = [document.source, document.row] if has_rows else [document.source]
            yield [*columns.arrange(document.source, names, cells), *origin, *values]

    return [*columns.names, *added_names(columns.names, ours)], rows()


def counted_columns(per_sentence: bool) -> tuple[str, ...]:
    return (*SENTENCE_COLUMNS, *tally.COLUMNS) if per_sentence else tally.COLUMNS


def added_names(taken: Iterable[Any], names: Iterable[str]) -> list[str]:
    """`names`, numbered where the input has a column of the same name."""
    used, result = set(taken), []
    for name in names:
        free, number = name, 1
        while free in used:
            number += 1
            free = f"{name}_{number}"
        used.add(free)
        result.append(free)
    return result


def counted(
    batches: Iterable[list[Part]], per_sentence: bool, runner: Runner
) -> Iterator[tuple[Document, str | None, list[Any]]]:
    """At least once for each document: itself, the sentence if per sentence, and `counted_columns`."""
    results = runner.map(_read_sentences if per_sentence else _read_total, batches)  # type: ignore[arg-type]
    # A key holds its document, so that no later one can take its id.
    for (_, document), group in groupby(results, lambda result: (id(result[0]), result[0])):
        passages: Iterator[Any] = (result for _, result in group)
        if per_sentence:
            number = 0
            for number, (sentence, values) in enumerate((s for passage in passages for s in passage), 1):
                yield document, sentence, [number, *values]
            if not number:
                yield document, None, [None] * len(SENTENCE_COLUMNS) + Tally().values()
        else:
            total = next(passages)
            for other in passages:
                total.add(other)
            yield document, None, total.values()


def _read_total(doc: Doc, prose: Prose) -> Tally:
    total = Tally()
    for sentence in split_sentences(doc, prose.text, verbs_of(doc)):
        total.count(sentence, prose)
    return total


def _read_sentences(doc: Doc, prose: Prose) -> list[tuple[str, list[Any]]]:
    return [
        (prose.phrase(s.start, s.end), [*prose.locate(s.start, s.end), *Tally().count(s, prose).values()])
        for s in split_sentences(doc, prose.text, verbs_of(doc))
    ]


class _InputColumns:
    """The columns of several tables side by side. Those of the same name share a place."""

    def __init__(self, headers: Iterable[Sequence[str]]) -> None:
        self.names: list[str] = []
        self._places: dict[tuple[str, int], int] = {}
        self._last: tuple[Sequence[str], list[int]] = ((), [])
        for header in headers:
            for name, key in zip(header, _keys(header), strict=True):
                if self._places.setdefault(key, len(self.names)) == len(self.names):
                    self.names.append(name)
        if len(self.names) > MOST_COLUMNS:
            raise InputError(
                f"The inputs have {len(self.names):,} columns, over the limit of {MOST_COLUMNS:,}."
            )

    def arrange(self, source: str, names: Sequence[str], cells: Sequence[Any]) -> list[Any]:
        if names != self._last[0]:
            try:
                self._last = names, [self._places[key] for key in _keys(names)]
            except KeyError as error:
                raise InputError(
                    f"{source}: The column {error.args[0][0]!r} appears after the first row. "
                    "Give a file, which can be searched for all columns first."
                ) from error
        row: list[Any] = [None] * len(self.names)
        for place, cell in zip(self._last[1], cells, strict=True):
            row[place] = cell
        return row


def _keys(names: Iterable[str]) -> Iterator[tuple[str, int]]:
    seen: Counter[str] = Counter()
    for name in map(fold, names):
        seen[name] += 1
        yield name, seen[name]
