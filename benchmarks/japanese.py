"""Characters per second on Japanese text, tokenizer included, beside ja_ginza without NER.

usage: python benchmarks/japanese.py FILE     (one sentence a line; needs `pip install ginza ja-ginza`)

One thread, processor time. The pipelines take turns, and none sees a text twice. Their models are loaded
beforehand, but their caches start empty.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
import time
from collections.abc import Callable
from itertools import islice

import spacy

from spacy_reducedpassive.jobs.corpus import Corpus

ROUNDS, SENTENCES = 8, 1000
# Of each round, the peer gets every tenth sentence, and so many are set aside for one call each.
PEER_STEP, SINGLE = 10, 50


def timed(run: Callable[[list[str]], object], texts: list[str]) -> tuple[int, float]:
    start = time.process_time()
    run(texts)
    return sum(map(len, texts)), time.process_time() - start


def speed(timings: list[tuple[int, float]]) -> float:
    return sum(characters for characters, _ in timings) / sum(seconds for _, seconds in timings)


def main(path: str) -> None:
    lines = (line for batch in Corpus(path).texts() for text in batch for line in text.splitlines() if line)
    sentences = list(islice(lines, ROUNDS * SENTENCES))
    if len(sentences) < ROUNDS * SENTENCES:
        sys.exit(f"{path} has {len(sentences):,} sentences, and {ROUNDS * SENTENCES:,} are needed.")
    bare, ours, peer = spacy.blank("ja"), spacy.blank("ja"), spacy.load("ja_ginza", exclude=["ner"])
    ours.add_pipe("reduced_passive")
    for nlp in (bare, ours, peer):
        nlp("窓が割られた。")
    runs = {
        "ja_ginza": (lambda texts: list(peer.pipe(texts)), lambda part: part[::PEER_STEP]),
        "tokenizer alone": (lambda texts: list(bare.pipe(texts)), lambda part: part),
        "nlp.pipe": (lambda texts: list(ours.pipe(texts)), lambda part: part[SINGLE:]),
        "one sentence a call": (lambda texts: list(map(ours, texts)), lambda part: part[:SINGLE]),
    }
    timings = {name: [] for name in runs}
    for number in range(ROUNDS):
        for name, (run, share) in runs.items():
            timings[name].append(timed(run, share(sentences[number::ROUNDS])))
    for name, own in timings.items():
        overall, first = (speed(own[:rounds]) / speed(timings["ja_ginza"][:rounds]) for rounds in (ROUNDS, 1))
        ratios = f"{overall:5.1f} times ja_ginza ({first:.1f} in round 1)"
        print(f"{name:20} {speed(own):8,.0f} characters/s {ratios}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
