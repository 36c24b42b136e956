"""The steps of the `japanese` workflow in `project.yml`, in order."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...cli.app import ending_cleanly
from ...ja.analyser import JapaneseAnalyser
from ...ja.building import build_frames
from ...ja.case_frames import CaseFrames
from ...ja.counting import CaseCounts
from ...ja.knowledge import Knowledge
from ...jobs.corpus import Corpus
from ...storage import write_bytes
from .alternations import read_alternations
from .attachment import train_attacher, train_surface
from .classifiers import fit_alternator
from .config import AlternationConfig
from .corpus import count_corpus
from .examples import examples_of
from .intermediates import ATTACHER, SURFACE, read_attacher, read_surface
from .own_labels import read_own_labels
from .tables import write_tables
from .vectors import read_vocab, shrink

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Vectors = Annotated[str, typer.Option(help="An installed or saved spaCy pipeline with word vectors.")]


@app.command()
@ending_cleanly
def attachment(
    manifest: Path,
    treebanks: Path,
    alternations: Path,
    out: Path,
    vectors: Vectors = "ja_ginza",
    seed: int = 0,
) -> None:
    """Shrink the word vectors, and fit the dependency model."""
    labelled = read_alternations(alternations)
    attacher, score = train_attacher(manifest, treebanks, labelled, shrink(read_vocab(vectors), seed))
    write_bytes(out, ATTACHER.dumps(attacher.to_dict()))
    print(f"Heads right on the treebank's dev files: {score:.3f}")


@app.command()
@ending_cleanly
def count(attacher: Path, texts: Path, out: Path, jobs: int = 1) -> None:
    """Count the reliable dependencies in a folder of raw text."""
    counts = CaseCounts()
    count_corpus(Corpus(texts, progress=True).texts(), partial(read_attacher, attacher), counts, jobs=jobs)
    write_bytes(out, counts.to_bytes())
    print(f"{counts.entries.total():,} arguments in {counts.characters:,} characters")


@app.command()
@ending_cleanly
def frames(attacher: Path, counts: Path, out: Path) -> None:
    """Cluster the counts into case frames, and find their candidate alignments."""
    built = build_frames(CaseCounts.from_bytes(counts.read_bytes(), counts), read_attacher(attacher).vectors)
    write_bytes(out, built.to_bytes())
    print(f"Frames for {len(built):,} verbs")


@app.command()
@ending_cleanly
def links(manifest: Path, treebanks: Path, attacher: Path, frames: Path, out: Path) -> None:
    """Fit the model of hidden cases, which completes the surface analysis."""
    case_frames = CaseFrames.from_bytes(frames.read_bytes(), frames)
    surface, scores = train_surface(manifest, treebanks, read_attacher(attacher), case_frames)
    write_bytes(out, SURFACE.dumps(surface.to_dict()))
    print("On the treebank's dev files:", ", ".join(f"{name} {score:.3f}" for name, score in scores.items()))


@app.command()
@ending_cleanly
def alternation(
    config: Path, surface: Path, alternations: Path, labels: Path, texts: Path, out: Path, seed: int = 0
) -> None:
    """Tune the alignment, fit the classifiers, and write the model."""
    settings, parser = AlternationConfig.from_disk(config), read_surface(surface)
    knowledge = Knowledge(parser.frames, parser.vectors)
    examples = examples_of(
        read_alternations(alternations) + read_own_labels(labels, texts), parser, knowledge
    )
    alternator = fit_alternator(examples, knowledge, settings, seed)
    write_bytes(out, JapaneseAnalyser(parser, alternator).with_frames(parser.frames).to_bytes())
    print(f"Learned from {len(examples):,} verbs. {out} has {out.stat().st_size / 1e6:.1f} MB.")


@app.command()
@ending_cleanly
def tables(
    config: Path,
    model3: Path,
    surface: Path,
    alternations: Path,
    labels: Path,
    texts: Path,
    out: Path,
    seed: int = 0,
) -> None:
    """Write the paper's tables 5, 6 and 8 for our data, by two-fold cross-validation."""
    default, paper = AlternationConfig.from_disk(config), AlternationConfig.from_disk(model3)
    parser = read_surface(surface)
    knowledge = Knowledge(parser.frames, parser.vectors)
    given, own = (
        examples_of(v, parser, knowledge)
        for v in (read_alternations(alternations), read_own_labels(labels, texts))
    )
    report = write_tables(given, own, knowledge, paper, default, seed)
    write_bytes(out, report.encode())
    print(report)


if __name__ == "__main__":
    app()
