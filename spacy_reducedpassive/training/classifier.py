"""Fit the reduced-passive classifier on labelled Docs, as a `configs/classifier-*.cfg` says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from spacy.lang.en import English
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from spacy.util import load_config_from_str

from .. import learners
from ..component import BATCH_TOKENS
from ..en.candidates import find_candidates
from ..en.classifier import NOT_REDUCED, Classifier
from ..en.features import FeatureBuilder
from ..en.knowledge import KnowledgeBase
from ..en.noun_classes import NounClasses, read_dictionary
from ..en.parser import Parse, ShallowParser
from ..errors import InputError
from ..extensions import get_frames
from ..frames import REDUCED_PASSIVE
from ..scoring import UNSCORED
from ..text_files import read_lines


@dataclass(frozen=True)
class ClassifierConfig:
    """The `[classifier]` section. `settings` go to scikit-learn; the two files are the user's own."""

    groups: Sequence[str]
    learner: str
    strict_filter: bool = False
    min_count: int = 1
    knowledge: str | None = None
    dictionary: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_disk(cls, path: Path) -> "ClassifierConfig":
        text = "\n".join(read_lines(path))
        try:
            return cls(**load_config_from_str(text, interpolate=True)["classifier"])
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path} needs a [classifier] section with `groups` and `learner`, and may add `min_count`, "
                f"`strict_filter`, `knowledge`, `dictionary` and [classifier.settings]: {error}"
            ) from error

    def feature_builder(self) -> FeatureBuilder:
        nouns = NounClasses(read_dictionary(Path(self.dictionary))) if self.dictionary else None
        knowledge = KnowledgeBase.from_disk(Path(self.knowledge)) if self.knowledge else None
        return FeatureBuilder(self.groups, nouns, knowledge)

    def fit(self, rows: Sequence[learners.Features], is_reduced: Iterable[bool]) -> learners.Learner:
        labels = [REDUCED_PASSIVE if reduced else NOT_REDUCED for reduced in is_reduced]
        return learners.fit(self.learner, rows, labels, min_count=self.min_count, **self.settings)


@dataclass
class LabelledBatch:
    """A parse's candidates with their labels. `reduced` counts all labelled reduced passives."""

    parse: Parse
    candidates: np.ndarray
    is_reduced: list[bool]
    reduced: int


def fit_classifier(
    parser: ShallowParser, docs: Iterable[Doc], config: ClassifierConfig | Path | str
) -> Classifier:
    """For the `context` group, use Docs that the parser has not learned from, or it is trusted too much."""
    if not isinstance(config, ClassifierConfig):
        config = ClassifierConfig.from_disk(Path(config))
    builder = config.feature_builder()
    rows, is_reduced = [], []
    for batch in labelled_batches(parser, docs, config.strict_filter):
        rows += builder(batch.parse, batch.candidates)
        is_reduced += batch.is_reduced
    if all(is_reduced) or not any(is_reduced):
        raise InputError(
            "The classifier needs reduced passives and other past verb forms to learn from, and of the "
            f"{len(is_reduced)} candidates in these files {sum(is_reduced)} are marked as reduced passives."
        )
    return Classifier(builder, config.fit(rows, is_reduced), config.strict_filter)


def labelled_batches(
    parser: ShallowParser, docs: Iterable[Doc], strict_filter: bool = False
) -> Iterator[LabelledBatch]:
    """Parse the Docs' text in spaCy's own tokens, as at run time. Candidates of open voice are left out."""
    for references in minibatch_by_words(docs, BATCH_TOKENS):
        parse = parser.parse([_english().make_doc(doc.text) for doc in references])
        reduced = [[f.verb for f in get_frames(doc) if f.voice == REDUCED_PASSIVE] for doc in references]
        # A hyphenated verb may be one token in the corpus and three here: its end is what they share.
        ends = {(n, verb.idx + len(verb) - 1) for n, verbs in enumerate(reduced) for verb in verbs}
        unscored = {(n, i) for n, doc in enumerate(references) for i in _unscored_characters(doc)}
        candidates, is_reduced = [], []
        for candidate in find_candidates(parse, strict_filter).tolist():
            word = parse.verbs[candidate]
            n, start = int(parse.words.doc[word]), int(parse.words.offset[word])
            characters = [(n, i) for i in range(start, start + len(parse.words.text(word)))]
            if (found := not ends.isdisjoint(characters)) or unscored.isdisjoint(characters):
                candidates.append(candidate)
                is_reduced.append(found)
        yield LabelledBatch(parse, np.array(candidates, np.intp), is_reduced, len(ends))


@cache
def _english() -> English:
    return English()


def _unscored_characters(doc: Doc) -> Iterator[int]:
    starts = set(doc.user_data.get(UNSCORED, ()))
    for token in doc if starts else ():
        if token.idx in starts:
            yield from range(token.idx, token.idx + len(token))
