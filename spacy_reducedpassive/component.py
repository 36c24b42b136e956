"""What the components of both languages share: batching, lazy weights, saving and scoring."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from . import extensions, records
from .blas import one_thread
from .errors import InputError
from .scoring import score_examples
from .storage import write_bytes

MODEL_FILE = "model.bin"
# Enough to amortise numpy's overhead; more would only cost memory.
BATCH_TOKENS = 30_000


class Analyser(Protocol):
    """A language's model. `analyse` leaves the Docs alone, and threads may call it at once."""

    def analyse(self, docs: Sequence[Doc], threshold: float) -> list[records.Entries]: ...

    def to_bytes(self) -> bytes: ...


AnalyserT = TypeVar("AnalyserT", bound=Analyser)


class VoiceComponent(Pipe, Generic[AnalyserT]):
    """Sets voice and roles. A language supplies `bundled` and `load_analyser`."""

    bundled: ClassVar[Path]
    writes: ClassVar[str] = records.FRAME

    def __init__(self, vocab: Vocab, name: str, *, threshold: float = 0.5) -> None:
        if not 0.0 < threshold < 1.0:
            raise InputError(f"`threshold` must lie between 0 and 1, not {threshold}.")
        extensions.check_owned()
        self.vocab = vocab
        self.name = name
        self.threshold = threshold

    def load_analyser(self, data: bytes, source: object) -> AnalyserT:
        raise NotImplementedError

    @cached_property
    def analyser(self) -> AnalyserT:
        """The bundled model, read on first use, unless loading or training has set another."""
        return self.load_analyser(self.bundled.read_bytes(), self.bundled)

    def predict(self, docs: Sequence[Doc]) -> list[records.Entries]:
        return self.analyser.analyse(docs, self.threshold)

    def set_annotations(self, docs: Sequence[Doc], predictions: list[records.Entries]) -> None:
        for doc, entries in zip(docs, predictions, strict=True):
            records.replace(doc, self.writes, entries)

    def __call__(self, doc: Doc) -> Doc:
        with one_thread():
            self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                with one_thread():
                    self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None) -> None:
        """Keep the weights: `nlp.initialize()` reaches every component, also those not being trained."""

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_examples(examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.analyser.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "VoiceComponent[AnalyserT]":
        self.analyser = self.load_analyser(data, "The data")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_bytes(Path(path) / MODEL_FILE, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "VoiceComponent[AnalyserT]":
        file = Path(path) / MODEL_FILE
        self.analyser = self.load_analyser(file.read_bytes(), file)
        return self


def _batches(stream: Iterable[Doc], most_docs: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= most_docs or tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
