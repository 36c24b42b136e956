import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_reducedpassive import InputError
from spacy_reducedpassive.corpora.rp import format_line, parse_line, read_rp
from spacy_reducedpassive.scoring import ONLY_REDUCED
from spacy_reducedpassive.text_files import read_lines

CLEAN = "The café closed/RP by police reopened.\nZoë’s dog, washed/RP, ran.\n"
tokenize = spacy.blank("en").tokenizer


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rp") / "mine.rp"

    def read(data):
        path.write_bytes(data)
        return list(read_rp(path))

    return read


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \n\n\t\n").replace("/RP", "/rp").encode(),
    ],
    ids=["clean", "bom", "windows-1252", "utf-16", "no bom", "cr", "typed"],
)
def test_a_file_reads_alike_however_it_was_saved(read, data):
    docs = read(data)
    assert [format_line(doc) for doc in docs] == CLEAN.splitlines()
    assert [[frame.verb.text for frame in doc._.frames] for doc in docs] == [["closed"], ["washed"]]
    assert docs[0].text == "The café closed by police reopened."
    assert docs[0].user_data[ONLY_REDUCED]


@pytest.mark.parametrize(
    "line",
    [
        "/RP dogs",
        "washed /RP",
        "washed/RP/RP",
        "washed,/RP",
        "washed\\RP",
        "washed/ RP",
        "wash/RPed",
        "washed/PR",
    ],
)
def test_a_malformed_mark_is_reported_with_file_and_line(read, line):
    with pytest.raises(InputError, match=r"mine.rp, line 3: malformed mark"):
        read(f"Fine.\n\n{line}\n".encode())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_may_show_only_at_the_end_of_a_long_file(tmp_path, encoding):
    (tmp_path / "long.rp").write_text("It is a dog.\n" * 40_000 + "The café closed.", encoding)
    assert list(read_lines(tmp_path / "long.rp"))[-1] == "The café closed."


def test_bytes_that_are_no_text_are_reported_with_their_line(read):
    with pytest.raises(InputError, match=r"mine.rp, line 2: .*UTF-8"):
        read(b"It was sold.\nIt was\0 sold.\n")


def test_other_slashes_are_text():
    assert parse_line("TCP/RPC, ER/PR and HPLC\\/RP used/RP") == ("TCP/RPC, ER/PR and HPLC/RP used", [31])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent.rp cannot be read"):
        list(read_rp(tmp_path / "absent.rp"))


def test_a_huge_line():
    text, ends = parse_line("dogs washed/RP " * 100_000)
    assert (len(text), len(ends)) == (1_200_000, 100_000)


PIECES = st.sampled_from(["washed", "dog", " ", " ", ", ", "/", "\\", "RP", "/RP", "/rp", "/PR", "\n", "é"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES, max_size=12).map("".join))
def test_any_text_survives_writing_and_reading(text):
    doc = tokenize(text)
    marked = [token for token in doc if token.text == "washed" and token.whitespace_]
    for token in marked:
        token._.voice = "reduced_passive"
    read_back, ends = parse_line(format_line(doc))
    assert read_back == " ".join(text.split())
    assert [read_back[end - 6 : end] for end in ends] == ["washed"] * len(marked)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(PIECES.map(str.encode) | st.binary(max_size=4), max_size=20).map(b"".join))
def test_junk_is_read_or_reported(read, data):
    try:
        assert all(len(doc) for doc in read(data))
    except InputError as error:
        assert re.search(r"mine.rp, line \d+: ", str(error))
