"""Parsing plain text with a slow, accurate pipeline, for the network to learn from."""

import lzma
from itertools import islice
from pathlib import Path

import spacy
from tqdm import tqdm

from ...corpora.conllu import format_conllu
from ...errors import InputError
from ...storage import write_bytes

_SHARD_PARAGRAPHS = 2000


def label_folder(texts: Path, teacher: str, out: Path) -> None:
    """Parse each .txt or .txt.xz file (UTF-8, a paragraph a line). A second run skips the finished shards."""
    files = sorted([*texts.glob("*.txt"), *texts.glob("*.txt.xz")])
    if not files:
        raise InputError(f"{texts} holds no .txt or .txt.xz file.")
    try:
        nlp = spacy.load(teacher)
    except OSError as error:
        raise InputError(f"The teacher {teacher!r} is not installed: {error}") from error
    if not nlp.has_pipe("parser"):
        raise InputError(f"The teacher {teacher!r} has no dependency parser.")
    for file in files:
        with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8-sig") as lines:
            paragraphs = (" ".join(line.split()) for line in lines if line.strip())
            shards = iter(lambda: list(islice(paragraphs, _SHARD_PARAGRAPHS)), [])  # noqa: B023
            for n, shard in enumerate(shards):
                if not (target := out / f"{file.name}-{n:04}.conllu.xz").exists():
                    docs = tqdm(nlp.pipe(shard), target.name, len(shard), disable=None)
                    parses = "".join(format_conllu(sentence) for doc in docs for sentence in doc.sents)
                    write_bytes(target, lzma.compress(parses.encode()))
