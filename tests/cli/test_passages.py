"""Cutting and tidying lose nothing, and positions lead back to the original."""

import re
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_reducedpassive import InputError
from spacy_reducedpassive.jobs.inputs import markdown, passages
from spacy_reducedpassive.jobs.inputs.markdown import markdown_passages
from spacy_reducedpassive.jobs.inputs.passages import text_passages
from spacy_reducedpassive.jobs.inputs.prose import Prose

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
PLAIN = [" ", "\n", "\n\n", ". ", "。", "é", "e\u0301", "\x1b[31m", "\xad", "😀", "word", "Ω", "=" * 50]
MARKUP = [
    "*",
    "**",
    "`",
    "\n```\n",
    "[",
    "](url)",
    "&amp;",
    "\\*",
    "\n> ",
    "\n- ",
    "\n# ",
    "<b>",
    "|",
    "\n---\n",
]


def texts(fragments):
    return st.lists(st.sampled_from(fragments), max_size=60).map("".join)


def in_blocks(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


def prose_of(text):
    return "".join(Prose(passage).text for passage in markdown_passages([text]))


def check_positions(text, cut):
    assert "".join(passage.original for passage in cut) == text
    for prose in map(Prose, cut):
        for found in re.finditer("Ω", prose.text):
            start, end = prose.locate(*found.span())
            assert text[start:end] == "Ω"
            line, column = prose.line_and_column(start)
            assert (line, column) == (text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))


@seeded
@given(texts(PLAIN), st.integers(1, 50))
def test_text_is_cut_alike_however_it_arrives(monkeypatch, text, size):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 20)
    cut = list(text_passages(in_blocks(text, size)))
    assert cut == list(text_passages([text]))
    assert all(len(passage.original) <= 20 for passage in cut)
    check_positions(text, cut)


@seeded
@given(texts(PLAIN + MARKUP), st.integers(1, 50))
def test_markdown_positions_are_true(monkeypatch, text, size):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 20)
    monkeypatch.setattr(markdown, "SECTION_CHARACTERS", 40)
    check_positions(text, list(markdown_passages(in_blocks(text, size))))


def test_markdown_in_sections_reads_as_it_does_whole(monkeypatch):
    text = "# Title\n\nIt *was*\n#sold.\n\n```\nno\n\nprose\n```\n\n- one\n\n  two\n\n    three\n\n" * 20
    whole = prose_of(text)
    monkeypatch.setattr(markdown, "SECTION_CHARACTERS", 50)
    assert "".join(Prose(passage).text for passage in markdown_passages(in_blocks(text, 7))) == whole


def test_a_cut_prefers_a_sentence_end_to_an_abbreviation():
    text = "The letter was signed by Mr. Brown yesterday. " * 1000
    assert all(passage.original.endswith("yesterday. ") for passage in text_passages([text]))


def test_passages_fit_sudachi_also_when_characters_expand():
    for passage in text_passages(["ﷺ" * 30_000]):
        assert len(unicodedata.normalize("NFKC", passage.original).encode()) < 49_149


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It *was* [**sold**](http://x.y 'it was')\nby Kim.", "It was sold by Kim."),
        ("> It was\n> sold.", "It was sold."),
        ("Yes.\n\n```\nIt was sold.\n```\n\n    It was sold.\n", "Yes."),
        ("Run `it was sold` or <code>it was sold</code> now.", "Run X or X now."),
        ("---\ntitle: It was sold\n---\nYes.", "Yes."),
        ("Yes.\n\n---\nKept\n---\n", "Yes. Kept"),
        ("![It was sold](a.png) Yes.<!-- It was sold -->", "Yes."),
        ("| a | b |\n|---|---|\n| c | d |", "a b c d"),
    ],
)
def test_markdown_keeps_prose_only(text, words):
    assert prose_of(text).split() == words.split()


def test_an_endless_markdown_block_is_refused(monkeypatch):
    monkeypatch.setattr(markdown, "SECTION_CHARACTERS", 100)
    monkeypatch.setattr(markdown, "BLOCK_CHARACTERS", 1000)
    with pytest.raises(InputError, match="limit of 1,000"):
        list(markdown_passages(["```\n", *["code\n"] * 1000]))


def test_accents_are_joined_and_invisible_characters_dropped():
    prose = Prose(next(text_passages(["cafe\u0301 \x1b[1mwri\xadtten\x1b[0m \ud83d"])))
    assert prose.text == "café written \ufffd"
    assert [prose.locate(0, 4), prose.locate(5, 12)] == [(0, 5), (10, 18)]


@pytest.mark.parametrize("cut", [text_passages, markdown_passages])
def test_a_long_run_of_punctuation_is_shortened(cut):
    prose = Prose(next(cut(["[" * 5000 + " sold"])))
    assert prose.text.split() == ["[" * 40, "sold"]
    assert prose.locate(41, 45) == (5001, 5005)
