"""The Japanese component as a spaCy citizen."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_reducedpassive.ja import host, sudachi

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
    "…",
    "\u3000",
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


def with_tags_replaced(doc):
    for token in doc:
        token.tag_ = "名詞-普通名詞-一般"
    return doc


def with_nouns_merged(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    return doc


def as_bare_words(doc):
    return Doc(doc.vocab, [token.text for token in doc], [bool(token.whitespace_) for token in doc])


@pytest.fixture
def reread(monkeypatch):
    """The texts that the component gives to Sudachi."""
    texts = []

    def tokenize(placed):
        placed = list(placed)
        texts.extend(text for _, text in placed)
        return sudachi.tokenize(placed)

    monkeypatch.setattr(host, "tokenize", tokenize)
    return texts


@pytest.mark.parametrize("change", [with_tags_replaced, with_nouns_merged, as_bare_words])
def test_only_a_doc_with_other_tokens_than_sudachis_is_read_again(japanese, expected, reread, change):
    docs = [japanese.make_doc(text) for text in TEXTS]
    docs[1] = change(docs[1])
    found = [plain(doc) for doc in japanese.get_pipe("reduced_passive").pipe(docs)]
    assert reread == [TEXTS[1]]
    for frames in (found[1], wanted := [dict(frame) for frame in expected[1]]):
        frames[0]["arguments"] = frames[0]["arguments"][1:]  # a merged phrase has another head token
    assert found == [expected[0], wanted, *expected[2:]]


def test_long_units_are_noticed_in_a_doc_that_has_lost_its_user_data(japanese, reread):
    doc = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})(TEXTS[0])
    doc.user_data.clear()
    assert gist(japanese.get_pipe("reduced_passive")(doc)) == gist(japanese(TEXTS[0]))
    assert reread == [TEXTS[0]]


def test_words_that_sudachi_joins_from_katakana_stay_apart():
    names = ["ビワタナゴ", "ゼニタナゴ", "ドンレミ"]
    assert [word.norm for word in sudachi.tokenize((0, name) for name in names).words] == names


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
    assert plain(doc) == plain(japanese(text)) == plain(japanese(as_bare_words(doc)))
    for frame in doc._.frames:
        assert 0 <= frame.score <= 1
        assert all(
            frame.verb not in argument.span and argument.head in argument.span for argument in frame.arguments
        )


# A sentence without end is cut every thousand characters, which can part a verb from its れる.
@pytest.mark.parametrize(("end", "fewest"), [("。", 2100), ("、", 2080)])
def test_a_doc_beyond_sudachis_limit(japanese, end, fewest):
    words = ["男", "が", "逮捕", "さ", "れ", "た", end] * 2100
    doc = japanese(Doc(japanese.vocab, words, [False] * len(words)))
    assert len(doc.text.encode()) > 49_149
    assert sum(frame.voice == "passive" for frame in doc._.frames) >= fewest


def test_without_sudachi_the_error_says_what_to_install(monkeypatch):
    nlp = spacy.blank("ja")
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    sudachi.dictionary.cache_clear()
    with pytest.raises(ImportError, match=r"pip install .*\[ja\]"):
        nlp.add_pipe("reduced_passive")
