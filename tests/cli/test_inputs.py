"""Files as people save them read as the clean ones do, or the message names the cause."""

import csv
import gzip
import io
import lzma
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_reducedpassive import InputError, text_files
from spacy_reducedpassive.jobs.corpus import Corpus
from spacy_reducedpassive.jobs.inputs import workbook

TEXTS = ["The café was sold, Kim said.", "", "It’s “gone”."]
CLEAN = 'id,text\n1,"The café was sold, Kim said."\n2,\n3,It’s “gone”.\n'
SEMICOLONS = "id;text\n1;The café was sold, Kim said.\n2;\n3;It’s “gone”.\n"
JSON_LINES = '{"text": "The café was sold, Kim said."}\n\n{"text": null}\n{"Text": "It’s “gone”.", "n": 1}'


def read(inputs, **options):
    return [text for batch in Corpus(inputs, **options).texts() for text in batch]


def save_workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")
    return "a.xlsx"


SAVED = {
    "clean.csv": CLEAN,
    "windows.CSV": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": CLEAN.replace("\n", "\r"),
    "marked.csv": CLEAN.encode("utf-8-sig"),
    "unicode.tsv": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "semicolons.csv": "sep=;\n" + SEMICOLONS,
    "title.csv": "Survey, wave 2\n\n" + SEMICOLONS.replace("text", " TEXT "),
    "spaced.csv": CLEAN.replace("id,", "id, ").replace("1,", "1, ").replace("3,", "3, "),
    "trailing.csv": CLEAN.replace("\n", ",\n") + ",,\n\n",
    "blank-row.csv": CLEAN.replace("2,", ""),
    "one-column.csv": "answer\n" + "\n".join(TEXTS),
    "unmarked.tsv": SEMICOLONS.replace(";", "\t").encode("utf-16-le"),
    "packed.CSV.GZ": gzip.compress(CLEAN.encode(), mtime=0),
    "packed.jsonl.xz": lzma.compress(JSON_LINES.encode()),
    "records.jsonl": JSON_LINES,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_as_the_clean_one(write, name):
    assert read(write(name, SAVED[name])) == TEXTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_japanese_text_in_the_encodings_of_windows(write, encoding):
    assert read(write("a.txt", "女が男に突き落とされた。\r\n", encoding)) == ["女が男に突き落とされた。\n"]


def test_a_late_accent_is_read_as_utf8_or_asks_for_the_encoding(write):
    text = "plain words\n" * 90_000 + "café"
    assert read(write("a.txt", text))[-1].endswith("café")
    with pytest.raises(InputError, match=r"b\.txt.*--encoding"):
        read(write("b.txt", text, "cp1252"))
    assert read("b.txt", encoding="cp1252")[-1].endswith("café")


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text('ab ,;"\t\n|', max_size=12), max_size=8), st.sampled_from(",;\t"))
def test_any_cells_survive_any_separator(write, texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert read(write("a.csv", table.getvalue())) == texts


def test_quotes_in_unquoted_tsv_are_text(write):
    texts = ['"Stop," she said.', '"Never closed', "Last."]
    assert read(write("a.tsv", "text\tid\n" + "".join(f"{text}\t1\n" for text in texts))) == texts


def test_a_workbook_with_notes_a_title_and_an_empty_row():
    table = [
        ["Survey"],
        [],
        [None, "id", "Text"],
        [None, 1, TEXTS[0]],
        [],
        [None, date(2024, 5, 6), TEXTS[2]],
    ]
    corpus = Corpus(save_workbook([["Read me first"]], table))
    assert [list(document.cells[-2:]) for batch in corpus.batches() for document, _ in batch] == [
        ["1", TEXTS[0]],
        ["", ""],
        ["2024-05-06", TEXTS[2]],
    ]


def test_a_second_sheet_of_texts_is_not_left_out_in_silence():
    path = save_workbook([["text"], ["One."]], [["Notes"]], [["text"], ["Two."]])
    with pytest.warns(UserWarning, match="Only the sheet 'Sheet' is read, though 'Sheet2'"):
        assert read(path) == ["One."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id;title;body\n1;a;b, c, d, e\n", "'id', 'title', 'body'.*--column"),
        ("a.csv", "Title\n\nid,title,body\n1,a,b\n", "'id', 'title', 'body'"),
        ("a.csv", "id,kind,body\n1,text,Hello\n", "'id', 'kind', 'body'"),
        ("a.csv", "text,id,text\na,1,b\n", "2 columns are named 'text'"),
        ("a.csv", "It was sold.\nIt was eaten.\n", "'It was sold.', may be a title, a text or the header"),
        ("a.csv", 'id,text\n1,a\n2,"open\n3,b\n', "Line 3: a quote is not closed"),
        ("a.csv", "id,text\n1,one, two\n", "Line 2 has 3 cells"),
        ("a.jsonl", '{"id": 1, "body": "a"}', "'id', 'body'"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "Line 2 is not JSON"),
        ("a.jsonl", '[{"text": "a"}]', "Line 1 is no JSON object"),
        ("a.jsonl", '{"text": ["a"]}', "holds a list"),
        ("a.xlsx", "id,text", "no xlsx workbook"),
        ("a.docx", "PK", "not supported"),
        ("a.txt.gz", gzip.compress(b"words " * 99, mtime=0)[:-9], "ended before"),
        ("a.txt", bytes(range(256)), "If it is text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_the_message_names_the_file_and_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=f"^{name}: .*{message}"):
        Corpus(write(name, content))


def test_limits(write, monkeypatch):
    monkeypatch.setattr(text_files, "LINE_CHARACTERS", 100)
    monkeypatch.setattr(workbook, "UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="Line 2 is over the limit of 100"):
        Corpus(write("a.csv", "text\n" + "a" * 200))
    with pytest.raises(InputError, match="unpacks to more than the limit of 1,000"):
        Corpus(save_workbook([["text"], ["a"]]))


def test_a_folder_gives_its_known_files_in_order(write):
    for name in ("in/b.txt", "in/a.md", "in/deep/c.txt", "in/.git/d.txt", "in/~$e.xlsx", "in/f.png"):
        write(name, Path(name).stem)
    assert [text.strip() for text in read("in")] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("lone.csv", "answer\nI called.\nText\nI wrote.\n", ["I called.", "Text", "I wrote."]),
        ("wrapped.csv", '"How did you\nfeel?",text\nok,It was seen.\n', ["It was seen."]),
        ("speech.tsv", 'id\ttext\n1\t"Go.\n2\tNow."\n3\tWe went.\n', ['"Go.', 'Now."', "We went."]),
    ],
)
def test_no_row_is_lost_or_invented(write, name, content, texts):
    assert read([write(name, content)]) == texts


def test_a_character_at_the_edge_of_the_sample_is_read_whole(write):
    assert "".join(read([write("a.txt", "x " * 499_999 + "xé José")])).endswith("xé José")


def test_linked_folders_are_read_once(write):
    write("real/a.txt", "It was sold.")
    Path("corpus").mkdir()
    Path("corpus/link").symlink_to("../real")
    Path("real/back").symlink_to("../corpus")
    assert read(["corpus"]) == ["It was sold."]
