"""`frames` and `build-frames`, and the use of their files."""

import pytest
import spacy
from typer.testing import CliRunner

from spacy_reducedpassive.cli.app import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_frames_lists_senses_and_alignments_for_any_form_of_a_verb():
    result = run("frames", "殴られた")
    assert result.exit_code == 0
    assert "殴る passive-1 → active-" in result.stdout
    assert "頭:" in result.stdout


def test_frames_names_an_unknown_verb():
    result = run("frames", "xyz")
    assert result.exit_code == 1
    assert "no case frames for 'xyz'" in result.output


@pytest.mark.parametrize(
    ("content", "message"), [(b"junk", "is no Japanese case counts"), (None, "No such file")]
)
def test_bad_counts_are_named(tmp_path, content, message):
    if content:
        (tmp_path / "a.counts").write_bytes(content)
    result = run("build-frames", tmp_path / "a.counts", "-o", tmp_path / "frames.bin")
    assert (result.exit_code, message in result.output) == (1, True)
    assert not (tmp_path / "frames.bin").exists()


def test_parts_merge_into_frames_that_a_pipeline_uses_and_keeps(toy_corpus, tmp_path):
    first, second, counts, frames = (tmp_path / name for name in ("a.txt", "b.txt", "a.counts", "frames.bin"))
    first.write_text("\n".join(toy_corpus[::2]), encoding="utf-8")
    second.write_text("\n".join(toy_corpus[1::2]), encoding="utf-8")
    assert run("build-frames", first, "-o", counts, "--jobs", 2).exit_code == 0
    assert run("build-frames", counts, second, "-o", frames).exit_code == 0
    assert "頭:20" in run("frames", "殴る", "--frames", frames).stdout

    nlp = spacy.blank("ja")
    nlp.add_pipe("reduced_passive").use_frames(frames)
    nlp.to_disk(tmp_path / "pipeline")
    loaded = spacy.load(tmp_path / "pipeline")
    assert set(loaded.get_pipe("reduced_passive").analyser.surface.frames) == {"突き落とす", "殴る", "走る"}
    assert loaded("原因が男によって特定された。")._.frames[0].role("agent").text == "男"
