"""Building the English model from scratch, as `configs/english.cfg` says."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.util import load_config

from ...en.analyser import EnglishAnalyser
from ...en.network.model import Network, Shape
from ...en.packed import Packed
from ...en.parser import ShallowParser
from ...errors import InputError
from ...storage import Format, write_bytes
from ..classifier import fit_classifier
from ..corpus import HELD_TREEBANKS, LEMMAS, SPLICED, TEACHER, TREEBANKS, load_corpus, reference_docs
from .disputes import open_disputes
from .network import Phase, train_network
from .vocabulary import build_lexicon, initial_table

_CHECKPOINT = Format("English checkpoint", 1)


def build_network(
    config_path: Path, name: str, corpus: Path, out: Path, seed: int, done: int = 0
) -> Iterator[str]:
    """Train one of the config's networks. `out` holds it after every epoch, and already holds `done`."""
    config = load_config(config_path, interpolate=True)
    if name not in config["networks"]:
        raise InputError(f"{config_path} has no section [networks.{name}].")
    settings, words = config["networks"][name], config["words"]
    seed += settings["seed_offset"]
    phases = [Phase(**phase) for phase in settings["phases"].values()]
    corpora = {name: load_corpus(corpus, name) for name in (TEACHER, *TREEBANKS)}
    if done:
        parser = _read_checkpoint(out)
    else:
        everything = Packed.join(list(corpora.values()))
        lexicon = build_lexicon(everything, srsly.read_json(corpus / LEMMAS), words["size"])
        shape = Shape(**settings["shape"])
        table = initial_table(lexicon, shape.embedding, _vectors(words["vectors"]), seed)
        parser = ShallowParser(lexicon, [Network(shape, table, seed)])
    corpora[SPLICED] = Packed.load(corpus / f"{SPLICED}.bin")
    open_disputes(corpora.values())
    errors = train_network(parser.networks[0], parser.lexicon, corpora, phases, seed + done, done)
    for epoch, error in enumerate(errors, done + 1):
        write_bytes(out, _CHECKPOINT.dumps(parser.to_dict()))
        yield f"{name}: epoch {epoch} of {sum(phase.epochs for phase in phases)}, error {error:.1f}"


def _read_checkpoint(path: Path) -> ShallowParser:
    with _CHECKPOINT.reading(path.read_bytes(), path) as data:
        return ShallowParser.from_dict(data)


def assemble(checkpoints: list[Path], classifier: Path, corpus: Path) -> EnglishAnalyser:
    """The networks in the order in which they read, and a classifier fitted on text that they never saw."""
    parsers = [_read_checkpoint(path) for path in checkpoints]
    if any(each.lexicon.words != parsers[0].lexicon.words for each in parsers):
        raise InputError("These networks were trained on different corpora.")
    parser = ShallowParser(parsers[0].lexicon, [each.networks[0] for each in parsers])
    return EnglishAnalyser(parser, fit_classifier(parser, reference_docs(corpus, HELD_TREEBANKS), classifier))


def save_pipeline(analyser: EnglishAnalyser, out: Path) -> None:
    nlp = spacy.blank("en")
    nlp.meta["name"] = "reduced_passive"
    component: Any = nlp.add_pipe("reduced_passive")
    component.analyser = analyser
    out.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(out)


def _vectors(pipeline: str | None) -> Any:
    try:
        return spacy.load(pipeline).vocab.vectors if pipeline else None
    except OSError as error:
        raise InputError(f"The word vectors come from {pipeline}, which is not installed.") from error
