"""What adapting gains in a new domain, and what it costs elsewhere.

    python benchmarks/adaptation.py

Trains a small model that has seen no CRAFT (a minute, after the `convert` and `vocabulary` steps), and
adapts it on 300 CRAFT sentences: once with only their reduced passives marked, and once with all labels.
As in `spacy project run train`, the starter corpus is learned along with them.
"""

from pathlib import Path
from random import Random
from statistics import mean

import spacy
from dev_sets import MANIFEST, TREEBANKS, dev_docs, print_table
from spacy.util import load_config

from spacy_reducedpassive.corpora.labelled import read_labelled
from spacy_reducedpassive.corpora.rp import format_line, read_rp
from spacy_reducedpassive.training.en import build
from spacy_reducedpassive.training.en.adapt import adapt
from spacy_reducedpassive.training.fetch import listed_files
from spacy_reducedpassive.training.mistakes import evaluate_pipeline

WORK, CORPUS = Path("training/adaptation"), Path("corpus/en")


def train_without_craft():
    config = load_config("configs/english.cfg", interpolate=True)
    mixture = {"teacher": 0.4, "ewt": 2.0, "gum": 2.0}
    phase = {"epochs": 1, "mixture": mixture, "learn_rate": [0.007, 0.0]}
    config["networks"]["quick"]["phases"] = {"only": phase}
    WORK.mkdir(parents=True, exist_ok=True)
    config.to_disk(WORK / "config.cfg")
    print(*build.build_network(WORK / "config.cfg", "quick", CORPUS, WORK / "quick.bin", 0))
    analyser = build.assemble([WORK / "quick.bin"], Path("configs/classifier-default.cfg"), CORPUS)
    build.save_pipeline(analyser, WORK / "base")


def scores(nlp, sets):
    found = {name: evaluate_pipeline(nlp, docs)[0] for name, docs in sets.items()}
    craft = found.pop("craft-dev")
    keys = ("reduced_passive_f", "passive_f", "roles_f")
    return [craft[key] for key in keys] + [mean(other[key] for other in found.values()) for key in keys]


def adapted(docs, sets, seed):
    nlp = spacy.load(WORK / "base")
    settings = load_config("configs/adapt.cfg")["adapt"]
    list(
        adapt(
            nlp.get_pipe("reduced_passive").analyser,
            {"own": [*docs, *read_rp("assets/starter.rp")]},
            settings,
            seed,
        )
    )
    return scores(nlp, sets)


def rows(sets):
    yield "Before", *scores(spacy.load(WORK / "base"), sets)
    files = [file for file in listed_files(MANIFEST, TREEBANKS, "train", ".conllu") if "CRAFT" in file.parts]
    for seed in (0, 1):
        random = Random(seed)
        docs = random.sample([doc for file in random.sample(files, 12) for doc in read_labelled(file)], 300)
        (WORK / "craft.rp").write_text("\n".join(map(format_line, docs)), "utf-8")
        yield f"`/RP` marks, sample {seed + 1}", *adapted(read_rp(WORK / "craft.rp"), sets, seed)
        yield f"All labels, sample {seed + 1}", *adapted(docs, sets, seed)


if __name__ == "__main__":
    if not (WORK / "base").exists():
        train_without_craft()
    columns = [
        f"{where}: {what}" for where in ("CRAFT", "Elsewhere") for what in ("reduced", "passive", "roles")
    ]
    print_table(["F", *columns], rows(dev_docs()))
