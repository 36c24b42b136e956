"""Both languages' results survive whatever spaCy does to a Doc or a pipeline."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.pipeline.functions import merge_entities, merge_noun_chunks
from spacy.tokens import Doc, DocBin, Span, Token
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_reducedpassive import FormatError, InputError, extensions, records, storage

TEXTS = {
    "en": ["The workers kidnapped by Red Star rebels were released today.", "A storm damaged the old pier."],
    "ja": ["若い女が男に突き落とされた。", "先生が生徒に本を読ませた。"],
}


def build(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("reduced_passive", config=config)
    return nlp


@pytest.fixture(scope="module", params=TEXTS)
def nlp(request):
    return build(request.param)


@pytest.fixture(scope="module")
def english():
    return build()


def summary(*docs):
    frames = [frame for doc in docs for frame in doc._.frames]
    assert frames
    return [(f.verb.text, f.voice, f.lemma, [(a.role, a.span.text) for a in f.arguments]) for f in frames]


def run(nlp, **options):
    return list(nlp.pipe(TEXTS[nlp.lang], **options))


def test_every_entry_point_loads():
    points = distribution("spacy-reducedpassive").entry_points
    assert len(points) >= 6
    assert all(callable(point.load()) for point in points)


@pytest.mark.parametrize(
    "through",
    [
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: next(
            DocBin(store_user_data=True)
            .from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
            .get_docs(doc.vocab)
        ),
        Doc.copy,
    ],
    ids=["pickle", "bytes", "DocBin", "copy"],
)
def test_a_saved_doc(nlp, through):
    docs = run(nlp)
    assert summary(*map(through, docs)) == summary(*docs)


def test_a_saved_pipeline(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    copies = spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)), build(nlp.lang).from_bytes(nlp.to_bytes())
    for copy in copies:
        assert summary(*run(copy)) == summary(*run(nlp))


def test_two_processes(nlp):
    assert summary(*run(nlp, n_process=2, batch_size=1)) == summary(*run(nlp))


def test_threads_share_a_pipeline(nlp):
    docs = [nlp.make_doc(text) for text in TEXTS[nlp.lang] * 20]
    with ThreadPoolExecutor(4) as pool:
        assert summary(*pool.map(nlp, docs)) == summary(*run(nlp)) * 20


def test_joining_and_slicing(nlp):
    first, second = run(nlp)
    joined = Doc.from_docs([first, second])
    assert summary(joined) == summary(first, second)
    tail = joined[len(first) :].as_doc(copy_user_data=True)
    assert summary(tail) == summary(second)
    # The slice carries stray records of the first sentence, which must reach no other words.
    assert summary(Doc.from_docs([second, tail])) == summary(second, second)


def test_a_role_that_is_cut_off_is_none(english):
    doc = run(english)[0]
    part = Doc.from_docs([english.make_doc("Some other words"), doc[2:].as_doc(copy_user_data=True)])
    assert (part[3]._.voice, part[3]._.theme, part[3]._.agent.text) == (
        "reduced_passive",
        None,
        "Red Star rebels",
    )


def test_merged_tokens(english):
    doc = english("The old pier was rebuilt by Red Star engineers.")
    before = summary(doc)
    doc.ents = [Span(doc, 6, 8, "ORG")]
    assert summary(merge_entities(doc)) == before
    heads, deps = [2, 2, 4, 4, 4, 4, 7, 5, 4], "det amod nsubjpass auxpass ROOT agent compound pobj punct"
    for token, head, dep in zip(doc, heads, deps.split(), strict=True):
        token.head, token.dep_, token.pos_ = doc[head], dep, "NOUN" if token.i in (2, 7) else "X"
    assert len(merge_noun_chunks(doc)) == 6
    assert summary(doc) == before


def test_memory_zone(nlp):
    expected, fresh = summary(*run(nlp)), build(nlp.lang)
    for _ in range(2):
        strings = len(fresh.vocab.strings)
        with fresh.memory_zone():
            assert summary(*run(fresh)) == expected
    assert len(fresh.vocab.strings) == strings


def test_matcher(english):
    matcher = Matcher(english.vocab)
    matcher.add("REDUCED", [[{"_": {"voice": "reduced_passive"}}, {"LOWER": "by"}]])
    assert [span.text for span in matcher(run(english)[0], as_spans=True)] == ["kidnapped by"]


def test_the_host_pipeline_changes_nothing(english):
    host = spacy.blank("en")
    host.add_pipe("sentencizer", config={"punct_chars": ["by"]})
    host.add_pipe("attribute_ruler").add([[{}]], {"TAG": "NN", "LEMMA": "x", "NORM": "y"})
    plain = [doc.to_array(["TAG", "LEMMA", "SENT_START"]).tolist() for doc in run(host)]
    host.add_pipe("reduced_passive")
    assert summary(*run(host)) == summary(*run(english))
    assert [doc.to_array(["TAG", "LEMMA", "SENT_START"]).tolist() for doc in run(host)] == plain


def test_roles_follow_a_voice_that_is_set(english):
    doc = run(english)[0]
    verb = doc[2]
    verb._.voice = "active"
    assert (verb._.agent.text, verb._.theme, verb._.is_passive) == ("The workers", None, False)
    verb._.voice = ""
    assert (verb._.arguments, verb._.voice_score, len(doc._.frames)) == ([], 0, 1)
    verb._.voice = "passive"
    assert (verb._.agent.text, verb._.theme.text) == ("Red Star rebels", "The workers")
    doc[0]._.voice = "active"
    assert summary(english(doc)) == summary(run(english)[0])
    with pytest.raises(ValueError, match="Unknown voice"):
        verb._.voice = "middle"
    with pytest.raises(AttributeError, match="cannot be set"):
        verb._.agent = None


def test_threshold_can_be_overridden_at_load(english, tmp_path):
    english.to_disk(tmp_path)
    texts = [f"The {noun} {verb}" for noun in ("door", "man", "ship") for verb in ("closed", "moved", "sunk")]

    def reduced(threshold):
        loaded = spacy.load(tmp_path, config={"components.reduced_passive.threshold": threshold})
        return sum(f.voice == "reduced_passive" for doc in loaded.pipe(texts) for f in doc._.frames)

    assert reduced(0.001) > reduced(0.999)


def test_initialize_keeps_the_weights(nlp):
    fresh = build(nlp.lang)
    fresh.initialize()
    assert summary(*run(fresh)) == summary(*run(nlp))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "is damaged"),
        (lambda data: data[: len(data) // 2], "checksum"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (lambda data: data[:53] + b"\x63" + data[54:], "format 99.*Upgrade"),
        (lambda data: storage.Format("shopping list", 1).dumps({}), "shopping list"),
        (lambda data: storage.Format(data[21:53].rstrip(b"\0").decode(), 1).dumps({"x": 1}), "damaged"),
    ],
)
def test_a_bad_model_file(nlp, tmp_path, spoil, message):
    component = spacy.blank(nlp.lang).add_pipe("reduced_passive")
    (tmp_path / "model.bin").write_bytes(spoil(component.bundled.read_bytes()))
    with pytest.raises(FormatError, match=message):
        component.from_disk(tmp_path)


def test_a_doc_from_a_newer_release(english):
    doc = run(english)[0]
    doc.user_data[records.token_key(records.FRAME, doc[2])] = (99,)
    with pytest.raises(FormatError, match="Upgrade"):
        doc[2]._.get("voice")


def test_bad_settings():
    with pytest.raises(InputError, match="not 'de'"):
        build("de")
    with pytest.raises(InputError, match="between 0 and 1"):
        build(threshold=1.5)


def test_another_package_holds_a_name():
    Token.set_extension("agent", default=None, force=True)
    try:
        with pytest.raises(ValueError, match="already registered"):
            build()
    finally:
        Token.remove_extension("agent")
        extensions.register()


def test_a_new_process_needs_no_import_and_loads_nothing_heavy():
    program = (
        "import sys, spacy; nlp = spacy.blank('en'); nlp.add_pipe('reduced_passive');"
        "print(nlp('It was stolen.')[2]._.voice, {'sklearn', 'scipy', 'sudachipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "passive set()"


def test_the_process_keeps_its_blas_threads(english):
    with threadpool_limits(2, user_api="blas"):
        before = threadpool_info()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(english, [english.make_doc(text) for text in TEXTS["en"] * 20]))
        assert threadpool_info() == before


def test_our_names_stay_free_until_the_package_is_used():
    program = (
        "import spacy; from spacy.tokens import Token; spacy.blank('en');"
        "print(Token.has_extension('agent'));"
        "import spacy_reducedpassive; print(Token.has_extension('agent'))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False", "True"]
