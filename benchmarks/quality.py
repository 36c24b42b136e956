"""The English model beyond its F: calibration, thresholds, letter case, the filter's recall, and PropBank.

python benchmarks/quality.py
"""

import re
from collections import Counter, defaultdict
from statistics import mean

import numpy as np
import spacy
from dev_sets import MANIFEST, TREEBANKS, dev_docs, print_table
from spacy.tokens import Doc

from spacy_reducedpassive.scoring import paired_frames
from spacy_reducedpassive.training.classifier import labelled_batches
from spacy_reducedpassive.training.fetch import listed_files
from spacy_reducedpassive.training.mistakes import evaluate_pipeline


def pipeline(threshold=0.5, case=str):
    nlp = spacy.blank("en")
    tokenizer = nlp.tokenizer
    nlp.tokenizer = lambda text: tokenizer(re.sub("[A-Za-z]+('[a-z]+)?", lambda word: case(word[0]), text))
    nlp.add_pipe("reduced_passive", config={"threshold": threshold})
    return nlp


def mean_scores(nlp, sets):
    scores = [evaluate_pipeline(nlp, docs)[0] for docs in sets.values()]
    return [mean(score[f"reduced_passive_{name}"] for score in scores) for name in "prf"]


def calibration(nlp, references):
    """The expected calibration error over ten bins, for each predicted voice."""
    seen = defaultdict(list)
    for doc, reference in zip(nlp.pipe(doc.text for doc in references), references, strict=True):
        for guess, truth in paired_frames(doc, reference):
            if guess:
                seen[guess.voice].append((guess.score, truth is not None and truth.voice == guess.voice))
    for voice, pairs in sorted(seen.items()):
        score, right = np.array(pairs).T
        gaps = np.bincount(np.minimum(score * 10, 9).astype(int), score - right)
        yield voice, len(pairs), float(score.mean()), float(right.mean()), float(abs(gaps).sum() / len(pairs))


def propbank(nlp):
    """How often our agent and theme hold the head of the verb's ARG0 and ARG1."""
    [path] = listed_files(MANIFEST, TREEBANKS, "dev", "up-dev.conllu")
    counts = Counter()
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if line.split("\t")[0].isdigit()]
        doc = nlp(Doc(nlp.vocab, [row[1] for row in rows], ["SpaceAfter=No" not in row[9] for row in rows]))
        predicates = [i for i, row in enumerate(rows) if len(row) > 11 and row[10] not in ("_", "")]
        for column, i in enumerate(predicates, 11):
            for role, label in (("agent", "ARG0"), ("theme", "ARG1")) if doc[i]._.voice else ():
                heads = [n for n, row in enumerate(rows) if row[column] == label]
                span, key = doc[i]._.get(role), (doc[i]._.voice, role)
                counts[key, "wanted"] += bool(heads)
                counts[key, "found"] += span is not None
                counts[key, "right"] += span is not None and any(span.start <= n < span.end for n in heads)
    for key in sorted({key for key, _ in counts}):
        right, found, wanted = (counts[key, name] for name in ("right", "found", "wanted"))
        yield ", ".join(key), wanted, right / found, right / wanted, 2 * right / (found + wanted)


if __name__ == "__main__":
    nlp, sets = pipeline(), dev_docs()
    everything = [doc for docs in sets.values() for doc in docs]
    batches = list(labelled_batches(nlp.get_pipe("reduced_passive").analyser.parser, everything))
    passed, reduced = sum(sum(batch.is_reduced) for batch in batches), sum(batch.reduced for batch in batches)
    print(f"The candidate filter keeps {passed} of {reduced} reduced passives: {passed / reduced:.3f}")
    print_table(
        ["Voice", "Verbs", "Mean score", "Share right", "Calibration error"], calibration(nlp, everything)
    )
    rows = ([str(threshold), *mean_scores(pipeline(threshold), sets)] for threshold in (0.2, 0.5, 0.8, 0.95))
    print_table(["`threshold`", "Precision", "Recall", "F"], rows)
    cases = {"CAPITALS": str.upper, "lower case": str.lower, "Title Case": str.capitalize}
    rows = ([name, *mean_scores(pipeline(case=case), sets)] for name, case in cases.items())
    print_table(["Text in", "Precision", "Recall", "F"], rows)
    print_table(["Voice, role", "In PropBank", "Precision", "Recall", "F"], propbank(nlp))
