"""Accuracy and speed beside spaCy's pipelines and PassivePy, on the treebanks' dev files.

    python benchmarks/compare.py --plot docs/accuracy.png

A peer that is not installed is left out. The peers' parses are read by the rules that label our own training
data. Their results are kept in metrics/peers.json, since the transformer takes a quarter of an hour.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import time
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median

import spacy
import srsly
import typer
from dev_sets import dev_docs, print_table
from spacy.training import Example

from spacy_reducedpassive.corpora.dependencies import tree_of_span
from spacy_reducedpassive.corpora.tree_labels import label_tree
from spacy_reducedpassive.scoring import score_examples

OURS, SMALL, LARGE, PASSIVEPY = "spacy-reducedpassive", "en_core_web_sm", "en_core_web_trf", "PassivePy"
KEPT = Path("metrics/peers.json")
FIGURES = {
    "Reduced passives": ("voice_per_type", "reduced_passive"),
    "Ordinary passives": ("voice_per_type", "passive"),
    "Roles: reduced": ("roles_per_type", "reduced_passive"),
    "Roles: passive": ("roles_per_type", "passive"),
    "Roles: active": ("roles_per_type", "active"),
}


def load(name):
    """A pipeline to time, and a function that puts its findings into our extensions."""
    if name == OURS:
        nlp = spacy.blank("en")
        nlp.add_pipe("reduced_passive")
        return nlp, lambda doc: doc
    if name != PASSIVEPY:
        return spacy.load(name, exclude=["ner"]), read_parse
    from PassivePySrc.rules_for_all_passives import create_matcher

    nlp, matcher = create_matcher(nlp=spacy.load(SMALL, exclude=["ner"]), spacy_model=SMALL)
    return nlp, lambda doc: read_matches(doc, matcher(doc, as_spans=True))


def read_parse(doc):
    return label_tree(tree_of_span(doc[:])).to_doc(doc.vocab)


def read_matches(doc, spans):
    """PassivePy marks phrases. Each participle in one is a passive, and reduced if it has no auxiliary."""
    for span in spacy.util.filter_spans(spans):
        voice = "passive" if any(word.dep_ == "auxpass" for word in span) else "reduced_passive"
        for word in span:
            if word.tag_ == "VBN" and word.dep_ != "auxpass":
                word._.voice = voice
    return doc


def accuracy(name, sets):
    nlp, read = load(name)
    results = {}
    for genre, references in sets.items():
        # Batches of like length spare the transformer its padding.
        references = sorted(references, key=len)
        docs = map(read, nlp.pipe((reference.text for reference in references), batch_size=32))
        scores = score_examples(map(Example, docs, references))
        results[genre] = {title: scores[part][voice]["f"] for title, (part, voice) in FIGURES.items()}
    return results


def speeds(names, sentences):
    """Words a second from raw text: in paragraphs through `pipe`, and a sentence a call.

    The systems take turns on five parts of the text, so that none is timed on text that it has seen.
    """
    paragraphs = [" ".join(sentences[i : i + 5]) for i in range(0, len(sentences), 5)]
    pipelines = {name: load(name)[0] for name in names}
    rates = {name: ([], []) for name in names}
    for part in range(6):
        for name, nlp in pipelines.items():
            step = 6 * (20 if name == LARGE else 1)
            runs = nlp.pipe(paragraphs[part::step]), map(nlp, sentences[part :: 8 * step])
            for rate, docs in zip(rates[name], runs, strict=True):
                start = time.process_time()
                rate.append(sum(map(len, docs)) / (time.process_time() - start))
    return {name: [median(rate[1:]) for rate in pair] for name, pair in rates.items()}


def draw(path, points):
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
    for name, point in points.items():
        axes.scatter(*point, s=60, color="#c2410c" if name == OURS else "#475569")
        axes.annotate(name, point, xytext=(0, -16), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Words a second, one core", ylabel="F on reduced passives", ylim=(0, 1))
    axes.margins(x=0.2)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main(plot: Path | None = None, only_peers: bool = False):
    sets = dev_docs()
    modules = {SMALL: SMALL, LARGE: "spacy_curated_transformers", PASSIVEPY: "PassivePySrc"}
    peers = [name for name, module in modules.items() if find_spec(module)]
    results = srsly.read_json(KEPT) if KEPT.exists() else {}
    for name in peers:
        if name not in results:
            results[name] = accuracy(name, sets)
            KEPT.parent.mkdir(exist_ok=True)
            srsly.write_json(KEPT, results)
    if only_peers:
        return
    results = {OURS: accuracy(OURS, sets)} | {name: results[name] for name in peers}
    rates = speeds(list(results), [doc.text for docs in sets.values() for doc in docs])
    means = {name: [mean(s[title] for s in by.values()) for title in FIGURES] for name, by in results.items()}
    print_table(
        ["", *FIGURES, "Words/s, `pipe`", "Words/s, a sentence a call"],
        [[name, *means[name], *(f"{rate:,.0f}" for rate in rates[name])] for name in results],
    )
    rows = [[name, *(by[genre]["Reduced passives"] for genre in sets)] for name, by in results.items()]
    print_table(["Reduced passives", *sets], rows)
    if plot:
        draw(plot, {name: (rates[name][0], means[name][0]) for name in results})


if __name__ == "__main__":
    typer.run(main)
