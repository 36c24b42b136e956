"""`spacy project run train`: from the files in `assets/` to a scored pipeline."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import spacy
from spacy.tokens import Doc
from spacy.util import load_config

from ...corpora.labelled import labelled_files, read_labelled
from ...en.stages import english_component
from ...errors import InputError
from ..classifier import fit_classifier
from ..fetch import listed_files
from ..mistakes import evaluate_pipeline, score_lines
from .adapt import adapt
from .build import save_pipeline

TREEBANKS = "treebanks"
_MOST_PER_FILE = 100


def train(
    config: Path, assets: Path, manifest: Path, out: Path, classifier: Path | None, seed: int
) -> Iterator[str]:
    settings, random = load_config(config)["adapt"], Random(seed)
    own = []
    for file in labelled_files(assets):
        if file.relative_to(assets).parts[0] != TREEBANKS:
            docs = list(read_labelled(file))
            own += docs
            yield f"{file}: {len(docs)} sentences or paragraphs"
    random.shuffle(own)
    held = round(len(own) * settings["held_aside"])
    if not held:
        raise InputError(f"{assets} has {len(own)} labelled sentences, too few to learn from and score on.")
    fetched = [f for f in listed_files(manifest, assets / TREEBANKS, "train", ".conllu") if f.is_file()]
    general = _sample(fetched, settings["epoch_words"][TREEBANKS] * settings["phase"]["epochs"], random)

    nlp = spacy.blank("en")
    nlp.add_pipe("reduced_passive")
    analyser = english_component(nlp).analyser
    yield from (
        f"\nThe bundled model, on {held} held aside",
        *score_lines(evaluate_pipeline(nlp, own[:held])[0]),
    )
    yield f"\nLearning from the other {len(own) - held}, and {len(general)} sentences of the treebanks"
    if classifier:
        # Before fine-tuning, or the classifier would trust a network that has seen its examples.
        analyser.classifier = fit_classifier(analyser.parser, own[held:] + general, classifier)
    yield from adapt(analyser, {"own": own[held:], TREEBANKS: general}, settings, seed)
    save_pipeline(analyser, out)
    yield from (f"\n{out}, on the same", *score_lines(evaluate_pipeline(spacy.load(out), own[:held])[0]))


def _sample(files: list[Path], words: int, random: Random) -> list[Doc]:
    """About this many words, from the starts of many files."""
    docs: list[Doc] = []
    for file in random.sample(files, len(files)):
        if words <= 0:
            break

        found = list(islice(read_labelled(file), _MOST_PER_FILE))
        docs += found
        words -= sum(map(len, found))
    return docs
