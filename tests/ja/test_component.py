"""The Japanese component as a spaCy citizen."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_reducedpassive import FormatError
from spacy_reducedpassive.ja import morphemes
from spacy_reducedpassive.ja.analyser import MODEL

TEXTS = [
    "女が男に突き落とされた。",
    "国家公務員が選挙管理委員会によって選ばれた。彼は「嫌だ。」と言い、部下に書類を書かせた。",
    "山に囲まれた 町（人口三千人）が 合併された",
    "",
]
PIECES = [
    *"犬男海がをにはのとも、。「」（） \n😀Ａ1",
    "によって",
    "殴ら",
    "れた",
    "せ",
    "られ",
    "さ",
    "て",
    "いる",
    "勉強",
    "\0",
]


def plain(doc):
    return [frame.to_dict() | {"score": round(frame.score, 3)} for frame in doc._.frames]


def gist(doc):
    return [
        (f.lemma, f.voice, [(a.span.text, a.surface, a.active) for a in f.arguments]) for f in doc._.frames
    ]


@pytest.fixture(scope="module")
def expected(japanese):
    answers = [plain(japanese(text)) for text in TEXTS]
    assert [len(frames) for frames in answers] == [1, 3, 2, 0]
    return answers


@pytest.mark.parametrize("mode", ["B", "C"])
def test_the_hosts_split_mode_changes_nothing(japanese, mode):
    host = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": mode}}})
    component = japanese.get_pipe("reduced_passive")
    assert len(host(TEXTS[0])) < len(japanese(TEXTS[0]))
    assert [gist(component(host(text))) for text in TEXTS] == [gist(japanese(text)) for text in TEXTS]


def test_batches_processes_threads_and_memory_zones(japanese, expected):
    assert [plain(doc) for doc in japanese.pipe(TEXTS[::-1])] == expected[::-1]
    assert [plain(doc) for doc in japanese.pipe(TEXTS, n_process=2, batch_size=1)] == expected
    # spaCy's own Japanese tokenizer must not be shared among threads, so they get Docs.
    docs = [japanese.make_doc(text) for text in TEXTS * 10]
    with ThreadPoolExecutor(4) as pool:
        assert [plain(doc) for doc in pool.map(japanese, docs)] == expected * 10
    with japanese.memory_zone():
        assert [plain(doc) for doc in japanese.pipe(TEXTS)] == expected


def test_results_survive_saving_joining_and_slicing(japanese, expected):
    docs = list(japanese.pipe(TEXTS))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert [
        plain(doc) for doc in DocBin(store_user_data=True).from_bytes(stored).get_docs(japanese.vocab)
    ] == expected
    assert plain(pickle.loads(pickle.dumps(docs[1]))) == expected[1]
    joined = Doc.from_docs(docs[:2])
    assert gist(joined) == gist(docs[0]) + gist(docs[1])
    assert gist(joined[len(docs[0]) :].as_doc(copy_user_data=True)) == gist(docs[1])


def test_the_pipeline_survives_pickle_and_disk(japanese, expected, tmp_path):
    japanese.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(japanese))):
        assert [plain(doc) for doc in copy.pipe(TEXTS)] == expected


def test_the_threshold_trades_passives_for_actives(japanese, analyser):
    doc = japanese.make_doc("私は納豆が食べられない。")
    voices = [next(iter(analyser.analyse([doc], threshold)[0].values()))[1] for threshold in (1e-9, 0.5)]
    assert voices == ["passive", "active"]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "。。。", "Hello, world.", "（（）", "😀", "れる"])
def test_odd_text_has_no_verbs(japanese, text):
    assert japanese(text)._.frames == []


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_sound_frames_whatever_its_batch(japanese, text):
    _, doc, _ = japanese.pipe([TEXTS[0], text, TEXTS[1]])
    assert plain(doc) == plain(japanese(text))
    for frame in doc._.frames:
        assert 0 <= frame.score <= 1
        assert all(
            frame.verb not in argument.span and argument.head in argument.span for argument in frame.arguments
        )


# A sentence without end is cut every thousand characters, which can split a verb.
@pytest.mark.parametrize(("end", "fewest"), [("。", 2100), ("、", 2080)])
def test_a_doc_beyond_sudachis_limit(japanese, end, fewest):
    words = ["男", "が", "逮捕", "さ", "れ", "た", end] * 2100
    doc = japanese(Doc(japanese.vocab, words, [False] * len(words)))
    assert len(doc.text.encode()) > 49_149
    assert sum(frame.voice == "passive" for frame in doc._.frames) >= fewest


@pytest.mark.parametrize("data", [b"", MODEL.dumps({"surface": {"links": b"broken"}}), MODEL.dumps({})[:-1]])
def test_a_damaged_model_is_named(data):
    with pytest.raises(FormatError, match="damaged"):
        spacy.blank("ja").add_pipe("reduced_passive").from_bytes(data)


def test_without_sudachi_the_error_says_what_to_install(monkeypatch):
    nlp = spacy.blank("ja")
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    morphemes.dictionary.cache_clear()
    with pytest.raises(ImportError, match=r"pip install .*\[ja\]"):
        nlp.add_pipe("reduced_passive")
