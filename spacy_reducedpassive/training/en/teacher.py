"""Parsing plain text with a slow, accurate pipeline, for the network to learn from."""

import lzma
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.util import minibatch
from tqdm import tqdm

from ...corpora.conllu import MOST_WORDS, format_conllu
from ...errors import InputError
from ...storage import write_bytes
from ...text_files import read_lines, suffix_of

_SHARD_PARAGRAPHS = 2000


def text_files(folder: Path) -> list[Path]:
    if not (files := sorted(file for file in folder.glob("[!.]*") if suffix_of(file) == ".txt")):
        raise InputError(f"{folder} holds no .txt, .txt.gz or .txt.xz file.")
    return files


def paragraphs_of(file: Path) -> Iterator[str]:
    return (" ".join(line.split()) for line in read_lines(file) if line.strip())


def label_folder(texts: Path, teacher: str, out: Path) -> None:
    """Parse each .txt file, packed or not, with a paragraph a line. A second run skips finished shards."""
    files = text_files(texts)
    try:
        nlp = spacy.load(teacher)
    except OSError as error:
        raise InputError(f"The teacher {teacher!r} is not installed: {error}") from error
    if not nlp.has_pipe("parser"):
        raise InputError(f"The teacher {teacher!r} has no dependency parser.")
    for file in files:
        for n, shard in enumerate(minibatch(paragraphs_of(file), _SHARD_PARAGRAPHS)):
            if (target := out / f"{file.name}-{n:04}.conllu.xz").exists():
                continue
            if max(map(len, shard)) > nlp.max_length:
                raise InputError(f"{file} has a line of over {nlp.max_length:,} characters. Split it.")
            # A transformer pads each batch to its longest text.
            docs = tqdm(nlp.pipe(sorted(shard, key=len)), target.name, len(shard), disable=None)
            # A longer one is a table or a list, and `read_conllu` would refuse its whole shard.
            sentences = (sentence for doc in docs for sentence in doc.sents if len(sentence) <= MOST_WORDS)
            write_bytes(target, lzma.compress("".join(map(format_conllu, sentences)).encode()))
