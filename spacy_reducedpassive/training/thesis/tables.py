"""The thesis's tables for our corpora, as Markdown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

from spacy.scorer import PRFScore

from ...en.features import BASIC_GROUPS, FULL_GROUPS, GROUPS
from ..classifier import ClassifierConfig
from .corpora import Document, knowledge_of, subsample
from .experiments import Baseline, Learned, System, cross_validate, score
from .published import CORPORA, PUBLISHED

_BASELINES = {
    "Candidacy": {},
    "+MC+NoDO": {"C1": True, "S6": False},
    "+ByPP": {"S4": True},
    "+All": {"C1": True, "S6": False, "S4": True},
}
_BEST = "polynomial SVM"
_CONFIGS = {"tree": "tree", "linear SVM": "linear-svm", _BEST: "polynomial-svm"}


@dataclass
class Tables:
    """A test corpus's domain is the training corpus of the same name, where there is one.

    The polynomial SVM takes quadratic time, so it is cross-validated and ablated on `sample` candidates.
    """

    training: Mapping[str, list[Document]]
    tests: Mapping[str, list[Document]]
    configs: Path
    sample: int

    def lines(self) -> Iterator[str]:
        everything = [document for documents in self.training.values() for document in documents]
        few = subsample(everything, self.sample)
        configs = {
            name: ClassifierConfig.from_disk(self.configs / f"classifier-{file}.cfg")
            for name, file in _CONFIGS.items()
        }

        def learned(name: str, groups: Sequence[str]) -> Learned:
            return Learned(replace(configs[name], groups=groups))

        yield from table_head("Corpus", "Documents", "Candidates", "Reduced passives")
        for name, documents in {"training": everything, "training sample": few, **self.tests}.items():
            candidates = sum(len(document.is_reduced) for document in documents)
            yield table_row(name, len(documents), candidates, sum(d.reduced for d in documents))

        yield from self._head("Baselines")
        for name, required in _BASELINES.items():
            yield self._row(name, Baseline(required), everything, everything)

        yield from self._head("Basic and full features")
        for label, groups in {"basic": BASIC_GROUPS, "full": FULL_GROUPS}.items():
            for name in configs:
                folded = few if name == _BEST else everything
                yield self._row(f"{name}, {label}", learned(name, groups), everything, folded)

        yield from self._head("Full features with the domain's knowledge base")
        domains = {
            corpus: knowledge_of(self.training[corpus]) for corpus in self.tests if corpus in self.training
        }
        for name in configs:
            config = learned(name, FULL_GROUPS).config
            scores = {
                c: score(Learned(config, kb).fit(everything), self.tests[c]) for c, kb in domains.items()
            }
            yield self._format(f"{name}, full, domain", None, scores)

        yield from self._head("Ablations of the polynomial SVM, on the training sample")
        ablations = {
            "all seven groups": FULL_GROUPS,
            "with subcategorization": (*FULL_GROUPS, "subcategorization"),
        }
        ablations |= {f"without {out}": tuple(g for g in FULL_GROUPS if g != out) for out in FULL_GROUPS}
        ablations |= {f"only {group}": (group,) for group in FULL_GROUPS}
        for name, groups in ablations.items():
            yield self._row(name, learned(_BEST, groups), few, None)

    def _head(self, title: str) -> list[str]:
        return [
            "",
            f"### {title}",
            "",
            *table_head("System", "XVAL", *self.tests, "Mean F", f"Thesis: {CORPORA}"),
        ]

    def _row(self, name: str, system: System, training: list[Document], folded: list[Document] | None) -> str:
        predict = system.fit(training)
        scores = {corpus: score(predict, documents) for corpus, documents in self.tests.items()}
        return self._format(name, cross_validate(system, folded) if folded else None, scores)

    def _format(self, name: str, folds: PRFScore | None, scores: Mapping[str, PRFScore]) -> str:
        cells = [
            "–" if s is None else f"{figure(s.recall, 2)} {figure(s.precision, 2)} **{figure(s.fscore, 2)}**"
            for s in (folds, *map(scores.get, self.tests))
        ]
        average = (
            figure(mean(s.fscore for s in scores.values()), 3) if len(scores) == len(self.tests) else "–"
        )
        return table_row(name, *cells, average, PUBLISHED.get(name, "–"))


def added_groups_table(config: ClassifierConfig, documents: Sequence[Document]) -> Iterator[str]:
    """Whether any feature group helps the network's own judgement, by cross-validation."""
    additions = {"context alone": ()} | {f"with {group}": (group,) for group in GROUPS if group != "context"}
    yield from table_head("Groups", "Right", "Wrongly found", "Missed", "F")
    for name, groups in (additions | {"with the thesis's seven": FULL_GROUPS}).items():
        found = cross_validate(Learned(replace(config, groups=("context", *groups))), documents)
        yield table_row(name, found.tp, found.fp, found.fn, figure(found.fscore, 3))


def figure(value: float, digits: int) -> str:
    return f"{value:.{digits}f}".removeprefix("0")


def table_row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table_head(*titles: str) -> list[str]:
    return [table_row(*titles), "|---" * len(titles) + "|"]
