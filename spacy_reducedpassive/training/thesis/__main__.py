"""The steps of the `thesis` workflow."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from spacy.util import minibatch
from tqdm import tqdm

from ...cli.app import ending_cleanly
from ...corpora.labelled import read_labelled
from ...en import knowledge as bundled_knowledge
from ...en import noun_classes as bundled_nouns
from ...en.stages import english_component
from ...errors import InputError
from ...jobs.corpus import Corpus
from ...jobs.pipeline import load_pipeline
from ...storage import write_bytes
from ..classifier import ClassifierConfig, fit_classifier, labelled_batches
from ..corpus import HELD_TREEBANKS, reference_docs, treebank_of
from ..fetch import listed_files
from ..knowledge import count_verbs
from .corpora import Document, read_documents
from .entmoot_score import entmoot_table
from .tables import Tables, added_groups_table
from .wordnet import build_nouns

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

MANIFEST, TREEBANKS = Path("configs/treebanks-en.tsv"), Path("assets/treebanks")
Page = Annotated[Path | None, typer.Option(help="A Markdown page whose marked section gets the result.")]


@app.command()
@ending_cleanly
def noun_classes(wordnet: Path, output: Path = bundled_nouns.BUNDLED) -> None:
    """Build the bundled noun classes from a folder of WordNet's database files."""
    write_bytes(output, build_nouns(wordnet).to_bytes())


@app.command()
@ending_cleanly
def knowledge(
    text: Path,
    output: Path = bundled_knowledge.BUNDLED,
    model: str | None = None,
    every: int = 1,
    jobs: int = 1,
) -> None:
    """Build the bundled knowledge base from one in `every` batches of a folder of text."""
    batches = islice(Corpus(text, progress=True).texts(), 0, None, every)
    counts = count_verbs(batches, model, jobs=jobs).counts
    # Most roots that occur once or twice are misspelt or no verbs.
    kept = bundled_knowledge.KnowledgeBase({root: row for root, row in counts.items() if row[0] > 2})
    write_bytes(output, kept.to_bytes())
    print(f"{len(kept.counts):,} verbs, {sum(map(kept.frequency, kept.counts)):,} uses")


@app.command()
@ending_cleanly
def entmoot(treebanks: Path = TREEBANKS, manifest: Path = MANIFEST, page: Page = None) -> None:
    """Score Entmoot on CRAFT's dev articles."""
    trees, dependencies = (
        listed_files(manifest, treebanks, "dev", suffix) for suffix in (".tree", ".conllu")
    )
    _publish(entmoot_table(trees, dependencies), page, "entmoot")


@app.command()
@ending_cleanly
def tables(
    treebanks: Path = TREEBANKS,
    manifest: Path = MANIFEST,
    configs: Path = Path("configs"),
    model: str | None = None,
    words: Annotated[int, typer.Option(help="The most training words from each treebank.")] = 200_000,
    sample: Annotated[int, typer.Option(help="Candidates for the slow SVM's folds and ablations.")] = 4000,
    page: Page = None,
) -> None:
    """Run the experiments of the thesis's chapter 4."""
    parser = english_component(load_pipeline("en", model)).analyser.parser

    def files(use: str, suffix: str = "") -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in listed_files(manifest, treebanks, use, ".conllu"):
            # Universal PropBank has EWT's dev sentences once more.
            if "-up-" not in path.name:
                found[treebank_of(path.relative_to(treebanks)).upper() + suffix].append(path)
        return dict(sorted(found.items()))

    training = {name: read_documents(parser, paths, words) for name, paths in files("train").items()}
    tests = {
        name: read_documents(parser, paths)
        for name, paths in (files("dev") | files("dev-other", " other")).items()
    }
    _publish(Tables(training, tests, configs, sample).lines(), page, "tables")


@app.command()
@ending_cleanly
def default_groups(
    corpus: Path = Path("corpus/en"),
    config: Path = Path("configs/classifier-default.cfg"),
    model: str | None = None,
    page: Page = None,
) -> None:
    """Try each feature group in the default classifier, on sentences that the parser never saw."""
    parser = english_component(load_pipeline("en", model)).analyser.parser
    runs = minibatch(reference_docs(corpus, HELD_TREEBANKS), size=100)
    default = ClassifierConfig.from_disk(config)
    documents = [Document(list(labelled_batches(parser, run, default.strict_filter))) for run in runs]
    _publish(added_groups_table(default, documents), page, "default")


@app.command()
@ending_cleanly
def fit(config: Path, output: Path, files: list[Path], model: str | None = None) -> None:
    """Save a pipeline whose classifier is fitted on labelled files as the config says."""
    nlp = load_pipeline("en", model)
    analyser = english_component(nlp).analyser
    docs = (doc for file in tqdm(files, disable=None) for doc in read_labelled(file))
    analyser.classifier = fit_classifier(analyser.parser, docs, config)
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
@ending_cleanly
def rules(model: str) -> None:
    """Print a pipeline's decision tree as rules."""
    print("\n".join(english_component(load_pipeline("en", model)).analyser.classifier.learner.rules()))


def _publish(lines: Iterable[str], page: Path | None, name: str) -> None:
    """Print the lines as they come, and put them between `<!-- name -->` and `<!-- /name -->` on the page."""
    section = re.compile(f"(?<=<!-- {name} -->\n).*(?=<!-- /{name} -->)", re.DOTALL)
    if page and not section.search(page.read_text("utf-8")):
        raise InputError(f"{page} has no section from <!-- {name} --> to <!-- /{name} -->.")
    text = ""
    for line in lines:
        print(line, flush=True)
        text += line + "\n"
    if page:
        write_bytes(page, section.sub(lambda _: f"\n{text}\n", page.read_text("utf-8")).encode())


if __name__ == "__main__":
    app()
