"""`count` for a pandas DataFrame."""

from typing import TYPE_CHECKING, Any

from .corpus import batched
from .counting import SENTENCE_COLUMNS, added_names, counted, counted_columns
from .inputs.documents import Document
from .inputs.passages import passages_of
from .inputs.tables import choose_column
from .pipeline import Model
from .runner import Runner
from .tally import COUNTS, RATES

if TYPE_CHECKING:
    from pandas import DataFrame

_TYPES = (
    dict.fromkeys(SENTENCE_COLUMNS, "Int64")
    | dict.fromkeys(COUNTS, "int64")
    | dict.fromkeys(RATES, "float64")
)


def count_dataframe(
    frame: "DataFrame",
    column: Any = None,
    *,
    per_sentence: bool = False,
    lang: str | None = None,
    model: Model = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> "DataFrame":
    """A copy of `frame`, index included, with the counts added. A value that is no string counts as empty."""
    from pandas import DataFrame

    place = choose_column(list(frame.columns), column)
    texts = [value if isinstance(value, str) else "" for value in frame.iloc[:, place]]
    documents = (Document("", passages_of(text), row) for row, text in enumerate(texts))
    parts = ((document, passage) for document in documents for passage in document.passages)
    rows, sentences, values = [], [], []
    for document, sentence, counts in counted(
        batched(parts), per_sentence, Runner(lang, model, jobs, scheduler)
    ):
        rows.append(document.row)
        sentences.append(sentence)
        values.append(counts)

    # By position throughout, since labels may repeat.
    result = frame.iloc[rows].copy()
    if per_sentence:
        result.isetitem(place, sentences)
    names = counted_columns(per_sentence)
    added = DataFrame(values, columns=list(names))
    for name, free in zip(names, added_names(frame.columns, names), strict=True):
        result[free] = added[name].astype(_TYPES.get(name, str)).array
    return result
