"""Tables 5, 6 and 8 of Sasano et al. (2013) for our data, by two-fold cross-validation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

from scipy.stats import binomtest
from tqdm import tqdm

from ...frames import CAUSATIVE, PASSIVE
from ...ja.alignment import Preferences
from ...ja.alternation import Alternator
from ...ja.knowledge import Knowledge
from ...ja.scenes import READING
from .alternations import LabelledArgument
from .classifiers import fit_alternator
from .config import AlternationConfig
from .examples import Example

BASELINE, MURATA, DEFAULT = "Baseline", "SVM without Model 2", "Default model"
_VARIANTS = {"S": (0.0, True), "D": (1.0, False), "": (1.0, True)}
_UNTRAINED = {
    f"Model {number}{variant}": AlternationConfig(
        number == 2, Preferences(alpha=alpha, semantic=semantic), {}
    )
    for number in (1, 2)
    for variant, (alpha, semantic) in _VARIANTS.items()
}
# For each table: its voice, and its rows, each with the row that it is tested against.
_TABLES = {
    "Table 5: passives, without training data": (
        PASSIVE,
        {BASELINE: "", "Model 1S": BASELINE, "Model 1D": BASELINE, "Model 1": BASELINE}
        | {"Model 2S": "Model 2", "Model 2D": "Model 2", "Model 2": "Model 1"},
    ),
    "Table 6: passives, with training data": (
        PASSIVE,
        {MURATA: BASELINE, "Model 3": MURATA, DEFAULT: "Model 3"},
    ),
    "Table 8: causatives": (
        CAUSATIVE,
        {BASELINE: "", "Model 2": BASELINE, MURATA: BASELINE, "Model 3": MURATA, DEFAULT: "Model 3"},
    ),
}


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> float:
    """The exact two-sided p-value that two systems are right equally often on the same items."""
    wins = [a for a, b in zip(first, second, strict=True) if a != b]
    return binomtest(sum(wins), len(wins)).pvalue if wins else 1.0


def write_tables(
    given: list[Example],
    own: list[Example],
    knowledge: Knowledge,
    paper: AlternationConfig,
    default: AlternationConfig,
    seed: int,
) -> str:
    """Only `given` is scored. The default model also learns from `own`, as the bundled one does."""
    blind = {
        question: settings
        | {"features": [name for name in settings.get("features", ()) if name != "aligned"]}
        for question, settings in paper.learners.items()
    }
    fitters: dict[str, Callable[[list[Example]], Alternator] | None] = {BASELINE: None}
    for name, config in (_UNTRAINED | {MURATA: replace(paper, learners=blind), "Model 3": paper}).items():
        fitters[name] = partial(fit_alternator, knowledge=knowledge, config=_cases_only(config), seed=seed)
    fitters[DEFAULT] = lambda examples: fit_alternator(examples + own, knowledge, _cases_only(default), seed)

    folds = [[e for e in given if crc32(e.verb.document.encode()) % 2 == fold] for fold in (0, 1)]
    right: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for name, fit in tqdm(fitters.items(), "models", disable=None):
        for train, test in (folds, folds[::-1]):
            for voice, is_right in _outcomes(test, knowledge, fit(train) if fit else None, _commonest(train)):
                right[name, voice].append(is_right)

    lines = []
    for title, (voice, rows) in _TABLES.items():
        lines += [f"### {title}", "", "| Model | Accuracy | McNemar's p | Against |", "|---|---:|---:|---|"]
        for name, rival in rows.items():
            hits, size = sum(right[name, voice]), len(right[name, voice])
            chance = f"{mcnemar(right[name, voice], right[rival, voice]):.2g}" if rival else ""
            lines.append(f"| {name} | {hits / max(size, 1):.3f} ({hits:,}/{size:,}) | {chance} | {rival} |")
        lines.append("")
    return "\n".join(lines)


def _cases_only(config: AlternationConfig) -> AlternationConfig:
    """The voice is given here, as in the paper."""
    return replace(config, learners={q: settings for q, settings in config.learners.items() if q != READING})


def _scored(example: Example) -> list[tuple[int | None, LabelledArgument]]:
    pairs = zip(example.places, example.verb.arguments, strict=True)
    return [(place, a) for place, a in pairs if not a.partial and example.verb.voice in (PASSIVE, CAUSATIVE)]


def _commonest(examples: list[Example]) -> dict[tuple[str, str], str]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for example in examples:
        for _, argument in _scored(example):
            counts[example.verb.voice, argument.surface].update(argument.active)
    return {key: actives.most_common(1)[0][0] for key, actives in counts.items()}


def _outcomes(
    examples: list[Example],
    knowledge: Knowledge,
    alternator: Alternator | None,
    commonest: dict[tuple[str, str], str],
) -> Iterator[tuple[str, bool]]:
    """An argument that the surface analysis missed gets the baseline's answer."""
    scenes = [example.scene for example in examples if example.scene]
    answers = dict(zip(scenes, alternator.active_cases(scenes, knowledge), strict=True)) if alternator else {}
    for example in examples:
        voice, found = example.verb.voice, answers.get(example.scene) if example.scene else None
        for place, argument in _scored(example):
            fallback = commonest.get((voice, argument.surface), argument.surface)
            yield voice, (found[place] if found and place is not None else fallback) in argument.active
