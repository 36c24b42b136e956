"""The steps of the English workflows in `project.yml`."""

from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer

from ..cli.app import ending_cleanly
from ..corpora.labelled import read_labelled
from ..storage import write_bytes
from . import corpus
from . import fetch as fetching
from .en import build, project, teacher
from .mistakes import evaluate_pipeline, score_lines

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.command()
@ending_cleanly
def fetch(manifest: Path, out: Path, source: str = fetching.UPSTREAM) -> None:
    """Fetch a manifest's files from a URL or a folder, and check their SHA-256."""
    fetching.fetch(manifest, out, source)


@app.command()
@ending_cleanly
def label(texts: Path, out: Path, pipeline: str = "en_core_web_trf") -> None:
    """Parse a folder of plain text with a teacher pipeline."""
    teacher.label_folder(texts, pipeline, out)


@app.command()
@ending_cleanly
def convert(manifest: Path, treebanks: Path, parses: Path, out: Path, seed: int = 0) -> None:
    """Turn the treebanks and the teacher's parses into training arrays."""
    corpus.convert(manifest, treebanks, parses, out, seed)


@app.command()
@ending_cleanly
def pick_doubts(texts: Path, arrays: Path, out: Path, sentences: int = 100_000) -> None:
    """Find the sentences of a folder of plain text that the bundled model is least sure of."""
    build.pick_doubts(texts, arrays, out, sentences)


@app.command()
@ending_cleanly
def convert_doubts(parses: Path, out: Path, seed: int = 0) -> None:
    """Turn the teacher's parses of doubtful sentences into training arrays."""
    corpus.convert_doubtful(parses, out, seed)


@app.command()
@ending_cleanly
def vocabulary(config: Path, arrays: Path) -> None:
    """Choose the known words, and look up their pretrained vectors."""
    build.build_vocabulary(config, arrays)


@app.command()
@ending_cleanly
def network(config: Path, name: str, arrays: Path, out: Path, seed: int = 0, done: int = 0) -> None:
    """Train one of the config's networks: from scratch, or on from the `done` epochs that OUT holds."""
    for line in build.build_network(config, name, arrays, out, seed, done):
        print(line, flush=True)


@app.command()
@ending_cleanly
def assemble(
    classifier: Path,
    arrays: Path,
    out: Path,
    networks: list[Path],
    bundle: Annotated[Path | None, typer.Option(help="Write the model file here too.")] = None,
) -> None:
    """Fit the classifier on top of the networks, and save a pipeline."""
    analyser = build.assemble(networks, classifier, arrays)
    if bundle:
        write_bytes(bundle, analyser.to_bytes())
    build.save_pipeline(analyser, out)


@app.command()
@ending_cleanly
def evaluate(pipeline: Path, manifest: Path, treebanks: Path, out: Path) -> None:
    """Score a pipeline on the treebanks' dev files."""
    nlp, scores = spacy.load(pipeline), {}
    for name, files in corpus.dev_sets(manifest, treebanks).items():
        scores[name], _ = evaluate_pipeline(nlp, (doc for file in files for doc in read_labelled(file)))
        print(f"\n{name}", *score_lines(scores[name]), sep="\n")
    out.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(out, scores)


@app.command()
@ending_cleanly
def adapt(
    config: Path,
    assets: Path,
    manifest: Path,
    out: Path,
    classifier: Annotated[str, typer.Option(help="A classifier config to fit, or 'keep'.")] = "keep",
    seed: int = 0,
) -> None:
    """Fine-tune the bundled model on the labelled files in a folder, and save a pipeline."""
    refit = None if classifier == "keep" else Path(classifier)
    for line in project.train(config, assets, manifest, out, refit, seed):
        print(line, flush=True)


if __name__ == "__main__":
    app()
