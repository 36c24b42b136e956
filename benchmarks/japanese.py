"""Characters per second on Japanese text, tokenizer included, beside ja_ginza without NER.

usage: python benchmarks/japanese.py FILE     (one sentence a line; needs `pip install ginza ja-ginza`)

One thread, processor time. The pipelines take turns, and none sees a text twice.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import statistics
import sys
import time
from collections.abc import Callable
from itertools import islice

import spacy

from spacy_reducedpassive.jobs.corpus import Corpus

ROUNDS, SENTENCES = 3, 1000
# The slow runs get every twelfth sentence of a round.
SLOW_STEP = 12


def speed(run: Callable[[list[str]], object], texts: list[str]) -> float:
    start = time.process_time()
    run(texts)
    return sum(map(len, texts)) / (time.process_time() - start)


def main(path: str) -> None:
    lines = (line for batch in Corpus(path).texts() for text in batch for line in text.splitlines() if line)
    sentences = list(islice(lines, (ROUNDS + 1) * SENTENCES * 2))
    bare, ours, peer = spacy.blank("ja"), spacy.blank("ja"), spacy.load("ja_ginza", exclude=["ner"])
    ours.add_pipe("reduced_passive")
    parts = [sentences[i :: (ROUNDS + 1) * 2] for i in range((ROUNDS + 1) * 2)]
    runs = {
        "ja_ginza": (lambda texts: list(peer.pipe(texts)), [part[::SLOW_STEP] for part in parts[::2]]),
        "tokenizer alone": (lambda texts: list(bare.pipe(texts)), parts[::2]),
        "nlp.pipe": (lambda texts: list(ours.pipe(texts)), parts[::2]),
        "one sentence a call": (
            lambda texts: list(map(ours, texts)),
            [part[::SLOW_STEP] for part in parts[1::2]],
        ),
    }
    rounds = [{name: speed(run, texts[n]) for name, (run, texts) in runs.items()} for n in range(ROUNDS + 1)]
    for name in runs:
        # The first round loads the models.
        rate = statistics.median(speeds[name] for speeds in rounds[1:])
        ratio = statistics.median(speeds[name] / speeds["ja_ginza"] for speeds in rounds[1:])
        print(f"{name:20} {rate:9,.0f} characters/s {ratio:6.1f} times ja_ginza")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
