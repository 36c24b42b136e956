import pytest
import typer
from typer.testing import CliRunner

from spacy_reducedpassive import InputError
from spacy_reducedpassive.cli import adapting
from spacy_reducedpassive.corpora.rp import read_rp
from spacy_reducedpassive.en.knowledge import KnowledgeBase
from spacy_reducedpassive.training.drafts import draft_lines

app = typer.Typer()
for command in (adapting.draft, adapting.evaluate, adapting.explain, adapting.build_knowledge):
    app.command()(command)

MARKED = "The workers kidnapped/RP by rebels were released today."


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "news.txt"
    path.write_text("It is a dog. The workers kidnapped by rebels\nwere released today. It is a dog.\n")
    return path


def test_a_draft_puts_doubt_first_reads_back_and_is_never_overwritten(text, tmp_path):
    output = tmp_path / "news.rp"
    run("draft", text, "-o", output)
    assert output.read_text().splitlines() == [MARKED, "It is a dog."]
    assert [len(doc._.frames) for doc in read_rp(output)] == [1, 0]
    with pytest.raises(InputError, match="may hold your corrections"):
        run("draft", text, "-o", output)


def test_a_limit_keeps_the_least_certain_of_all_batches():
    batches = [["It is a dog.", ""], ["Two killed, one found"], [], ["It is a cat.", "She walked home."]]
    assert draft_lines(batches, limit=2) == draft_lines(batches)[:2]


def test_evaluate_scores_and_lists_errors(tmp_path):
    path = tmp_path / "gold.rp"
    path.write_text(f"{MARKED}\nShe washed/RP the dog.\nThe cat was fed by Sam.\n")
    lines = run("evaluate", path).splitlines()
    assert lines[1].split() == ["reduced_passive", "1.000", "0.500", "0.667"]
    assert lines[3:] == [
        "Verbs with the wrong voice: 1",
        "  reduced_passive, taken for active: She [washed] the dog.",
    ]
    path.write_text("It is a dog.\n")
    with pytest.raises(InputError, match="nothing to score"):
        run("evaluate", path)


def test_explain_takes_each_occurrence_of_the_word():
    reduced, passive = run("explain", "The dog washed by Sam was washed again.", "Washed").split("\n\n")
    assert "L1=wash" in reduced
    assert "rejected by the candidate filter: passive auxiliary" in passive
    with pytest.raises(InputError, match="no word 'fed'"):
        run("explain", "The dog washed.", "fed")


def test_knowledge_is_built_and_merged(text, tmp_path):
    first, second = tmp_path / "first.bin", tmp_path / "second.bin"
    run("build-knowledge", text, "-o", first)
    run("build-knowledge", text, "--merge", first, "-o", second)
    run("build-knowledge", "--merge", first, "--merge", second, "-o", second)
    knowledge = KnowledgeBase.from_disk(second)
    assert (knowledge.frequency("release"), knowledge.rate("release", "transitive")) == (3, 1.0)
