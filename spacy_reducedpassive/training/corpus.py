"""Turning treebanks and teacher parses into the arrays that the English model learns from."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from zlib import crc32

import srsly
from spacy.lang.en import English
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpora.conllu import read_conllu
from ..corpora.tree_labels import label_tree
from ..en.packed import Packed
from ..en.sentence import Sentence
from ..errors import InputError
from .en.clauses import Pool
from .en.rewrites import rewrite
from .en.splices import splice
from .fetch import listed_files

# Each becomes NAME.bin and NAME-rewritten.bin. Names with "held" are never shown to the network:
# held-treebanks calibrates it and fits the classifier, and held-teacher confirms a gain.
TREEBANKS = ("ewt", "gum", "craft")
HELD_TREEBANKS, TEACHER, HELD_TEACHER = "held-treebanks", "teacher", "held-teacher"
DOUBTFUL = "doubtful"
# This one has no rewritten part.
SPLICED = "spliced"
LEMMAS = "lemmas.json"
_PARTS = ("", "-rewritten")
_HELD_ONE_IN = 12
_BLOCK_SENTENCES = 100


def treebank_of(path: Path) -> str:
    return next(name for name in TREEBANKS if name.upper() in path.parts[1])


def dev_sets(manifest: Path, treebanks: Path) -> dict[str, list[Path]]:
    """The files to evaluate on, by treebank. "gum-other" holds the genres that no training file has."""
    sets = defaultdict(list)
    for use in ("dev", "dev-other"):
        for path in listed_files(manifest, treebanks, use, ".conllu"):
            if "-up-" not in path.name:
                sets[f"{treebank_of(path.relative_to(treebanks))}-{use.split('-')[-1]}"].append(path)
    return dict(sets)


def convert(manifest: Path, treebanks: Path, parses: Path, out: Path, seed: int) -> None:
    lemmas: Counter[tuple[str, str]] = Counter()
    random, tokenizer = Random(seed), English().tokenizer

    human: dict[str, list[Sentence]] = {name: [] for name in (*TREEBANKS, HELD_TREEBANKS)}
    for path in tqdm(listed_files(manifest, treebanks, "train", ".conllu"), "Treebanks", disable=None):
        for n, sentence in enumerate(_read(path, lemmas)):
            # Sentences are held aside in runs, so that few have a neighbour in the training data.
            held = crc32(f"{path.name} {n // _BLOCK_SENTENCES}".encode()) % _HELD_ONE_IN == 0
            name = HELD_TREEBANKS if held else treebank_of(path.relative_to(treebanks))
            human[name].append(sentence.retokenized(tokenizer(sentence.text)))
    for name, sentences in human.items():
        _save(out, name, [_pack(sentences, random)])

    files = sorted(parses.glob("*.conllu*"))
    if len(files) < 2:
        raise InputError(f"{parses} needs two or more .conllu or .conllu.xz files. Run `label` first.")
    shards, pool = [], Pool()
    for path in tqdm(files, "Teacher parses", disable=None):
        sentences = list(_read(path, lemmas))
        shards.append(_pack(sentences, random))
        if path != files[-1]:
            pool.add(sentences)
    Packed.of(splice(pool, random)).save(out / f"{SPLICED}.bin")
    _save(out, TEACHER, shards[:-1])
    _save(out, HELD_TEACHER, shards[-1:])
    srsly.write_json(out / LEMMAS, {form: lemma for (form, lemma), n in lemmas.most_common()[::-1] if n > 1})


def convert_doubtful(parses: Path, out: Path, seed: int) -> None:
    if not (files := sorted(parses.glob("*.conllu*"))):
        raise InputError(f"{parses} has no .conllu or .conllu.xz file. Run `doubts` first.")
    random = Random(seed)
    _save(out, DOUBTFUL, [_pack(list(_read(path, Counter())), random) for path in files])


def load_corpus(folder: Path, name: str) -> Packed:
    """A corpus together with its rewritten sentences."""
    parts = _PARTS[:1] if name == SPLICED else _PARTS
    return Packed.join([Packed.load(folder / f"{name}{part}.bin") for part in parts])


def reference_docs(folder: Path, name: str) -> Iterator[Doc]:
    vocab = English().vocab
    return (sentence.to_doc(vocab) for sentence in Packed.load(folder / f"{name}.bin").sentences())


def _pack(sentences: list[Sentence], random: Random) -> tuple[Packed, Packed]:
    return Packed.of(sentences), Packed.of(rewrite(sentences, random))


def _save(out: Path, name: str, parts: list[tuple[Packed, Packed]]) -> None:
    for suffix, packs in zip(_PARTS, zip(*parts, strict=True), strict=True):
        Packed.join(packs).save(out / f"{name}{suffix}.bin")


def _read(path: Path, lemmas: Counter[tuple[str, str]]) -> Iterator[Sentence]:
    for nodes in read_conllu(path):
        lemmas.update(
            ("-" * (node.tag in ("VBD", "VBN")) + node.form.lower(), node.lemma)
            for node in nodes
            if node.tag.startswith("VB") and node.lemma.isalpha()
        )
        yield label_tree(nodes)
