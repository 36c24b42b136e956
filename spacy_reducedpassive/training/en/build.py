"""Building the English model from scratch, as `configs/english.cfg` says."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

import spacy
import srsly
from spacy.util import load_config

from ...en.analyser import EnglishAnalyser
from ...en.component import EnglishVoice
from ...en.network.model import Network, Shape
from ...en.packed import Packed
from ...en.parser import ShallowParser
from ...errors import InputError
from ...storage import Format, write_bytes
from ..classifier import fit_classifier
from ..corpus import (
    DOUBTFUL,
    HELD_TEACHER,
    HELD_TREEBANKS,
    LEMMAS,
    TEACHER,
    TREEBANKS,
    load_corpus,
    reference_docs,
)
from .disputes import open_disputes
from .doubts import most_doubtful
from .network import Phase, train_network
from .teacher import paragraphs_of, text_files
from .tied_embedding import TiedEmbedding
from .vocabulary import Vocabulary

_CHECKPOINT = Format("English checkpoint", 1)
VOCABULARY = "vocabulary.bin"


def pick_doubts(texts: Path, corpus: Path, out: Path, count: int) -> None:
    """Add a file to `out` with the sentences that the bundled model is least sure of, and `corpus` lacks."""
    files = text_files(texts)
    parser = EnglishAnalyser.from_bytes(EnglishVoice.bundled.read_bytes()).parser
    paths = (corpus / f"{name}.bin" for name in (TEACHER, HELD_TEACHER, DOUBTFUL))
    parsed = (each.text for path in paths if path.exists() for each in Packed.load(path).sentences())
    paragraphs = (paragraph for file in files for paragraph in paragraphs_of(file))
    if not (sentences := most_doubtful(parser, paragraphs, parsed, count)):
        raise InputError(f"{texts} holds no sentence that the teacher has not parsed. Give it more text.")
    data = "\n".join(sentences).encode()
    # The teacher skips the files that it has done, so other sentences need another name.
    write_bytes(out / f"{crc32(data):08x}.txt", data)


def build_vocabulary(config_path: Path, corpus: Path) -> None:
    words = load_config(config_path, interpolate=True)["words"]
    # Without the doubtful sentences, so that training can go on after another round of them.
    everything = Packed.join([load_corpus(corpus, name) for name in (TEACHER, *TREEBANKS)])
    lemmas = srsly.read_json(corpus / LEMMAS)
    Vocabulary.of(everything, lemmas, words["size"], words["vectors"]).save(corpus / VOCABULARY)


def build_network(
    config_path: Path, name: str, corpus: Path, out: Path, seed: int, done: int = 0
) -> Iterator[str]:
    """Train one of the config's networks. `out` holds it after every epoch, and already holds `done`."""
    config = load_config(config_path, interpolate=True)
    if name not in config["networks"]:
        raise InputError(f"{config_path} has no section [networks.{name}].")
    settings, vocabulary = config["networks"][name], Vocabulary.load(corpus / VOCABULARY)
    seed += settings["seed_offset"]
    phases = [Phase(**phase) for phase in settings["phases"].values()]
    if done:
        parser = _read_checkpoint(out)
        if parser.lexicon.words != vocabulary.lexicon.words:
            raise InputError(f"{out} was trained with another vocabulary. Start again without --done.")
    else:
        shape = Shape(**settings["shape"])
        table = vocabulary.initial_table(shape.embedding, seed)
        parser = ShallowParser(vocabulary.lexicon, [Network(shape, table, seed)])
    network = parser.networks[0]
    network.embedding = TiedEmbedding(network.embedding.table, vocabulary.vectors, settings["word_decay"])
    names = dict.fromkeys(name for phase in phases for name in phase.mixture)
    corpora = {name: load_corpus(corpus, name) for name in names}
    open_disputes(corpora.values())
    errors = train_network(network, parser.lexicon, corpora, phases, seed + done, done)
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
