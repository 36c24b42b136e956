"""Stored data that passes its checksum and is wrong all the same gives a clear error, or sound answers."""

import gc
import lzma
import pickle
import struct
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_reducedpassive import FormatError, InputError, records
from spacy_reducedpassive.corpora.labelled import read_labelled
from spacy_reducedpassive.en import knowledge, noun_classes
from spacy_reducedpassive.en.features import FeatureBuilder
from spacy_reducedpassive.en.knowledge import COLUMNS, KnowledgeBase
from spacy_reducedpassive.en.lexicon import Lexicon
from spacy_reducedpassive.en.network.model import Network, Shape
from spacy_reducedpassive.en.noun_classes import HIERARCHY, NounClasses, Nouns
from spacy_reducedpassive.en.parser import ShallowParser
from spacy_reducedpassive.frames import ROLES, VOICES
from spacy_reducedpassive.learners import KINDS, Learner, fit
from spacy_reducedpassive.storage import Format

TEST = Format("test", 1)
JUNK = [
    *(None, True, 0, -1, 2, 10**12, 2**63, -(2**63), 0.5, 1e300, float("nan"), "", "word", b"", b"junk"),
    *([], [[]], ["word"], {}, {"word": 1}, np.zeros(0), np.zeros((2, 2)), np.zeros((0, 10**12))),
]
RAW_ARRAY = {b"nd": True, b"kind": b"", b"shape": [1], b"data": bytes(8)}


def spoiled(value):
    """Copies of `value`, each with one part of another type, shape or size."""
    yield from JUNK
    if isinstance(value, dict):
        for key in value:
            yield {other: part for other, part in value.items() if other != key}
            yield from (value | {key: part} for part in spoiled(value[key]))
    elif isinstance(value, list | tuple):
        yield from (value[1:], value * 2)
        for n in range(min(len(value), 7)):
            yield from ([*value[:n], part, *value[n + 1 :]] for part in spoiled(value[n]))
    elif isinstance(value, np.ndarray):
        yield from (value[1:], value[:1], value[..., :1], value[None], value.T, value[::-1], -value)
        yield from (value.astype(kind) for kind in (float, np.int8, np.uint8, bool, complex, str))
        large = 10**9 if value.itemsize > 2 else 127
        for number in (0, -1, 1, large, *([np.nan, np.inf] if value.dtype.kind == "f" else [])):
            for place in (0, -1):
                changed = value.copy()
                changed.flat[place] = number
                yield changed
    elif isinstance(value, bytes):
        yield from (value[:-1], zlib.compress(zlib.decompress(value) * 2))


def load(read, payload):
    with TEST.reading(TEST.dumps(payload), "a.bin") as data:
        return read(data)


def survivors(read, payload):
    """What is loaded in spite of its damage. The rest must raise `FormatError`."""
    for damaged in spoiled(payload):
        try:
            yield load(read, damaged)
        except FormatError as error:
            assert str(error).startswith("a.bin is a damaged test: ")


def raises_damage(message):
    return pytest.raises(FormatError, match=f"is a damaged .*{message}")


@pytest.mark.parametrize("dtype", ["O", "|O8", "f4,((", "V0", 7])
def test_an_array_of_objects_is_never_unpickled(dtype, tmp_path):
    class Trace:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    with raises_damage("cannot be unpacked"):
        load(dict, {"array": RAW_ARRAY | {b"type": dtype, b"data": pickle.dumps(Trace())}})
    assert not (tmp_path / "unpickled").exists()


@pytest.mark.parametrize(
    "body", [b"", b"\xc1", b"\xdd\x7f\xff\xff\xff", b"\xdf\x7f\xff\xff\xff", b"\x91" * 5000], ids=len
)
def test_a_body_that_is_no_msgpack_or_claims_to_be_huge(body):
    data = TEST.dumps({})[:-5] + struct.pack("<I", zlib.crc32(body)) + body
    with raises_damage("cannot be unpacked"), TEST.reading(data):
        pass
    assert gc.isenabled()


ROWS = [{"word": f"w{n % 3}", "flag": n % 2 == 0, "rate": n / 30} for n in range(30)]
LABELS = ["ab"[n % 3 == 0 or n > 20] for n in range(30)]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_learner_that_loads_gives_probabilities(kind):
    stored = fit(kind, ROWS, LABELS).to_dict()
    for learner in survivors(Learner.from_dict, stored):
        if learner.encoder.widths not in ({}, {"rate": 1}):
            with pytest.raises(InputError, match=r"takes the feature '(word|rate)' for . number"):
                learner.probabilities(ROWS)
            continue
        probabilities = learner.probabilities(ROWS)
        assert probabilities.shape == (len(ROWS), len(set(learner.classes)))
        assert probabilities.dtype.kind == "f"
        np.testing.assert_allclose(probabilities.sum(1), 1)
        assert kind != "tree" or learner.rules()


@pytest.mark.parametrize(
    "children",
    [
        [[1, 2], [0, 0], [-1, -1]],
        [[0, 0], [-1, -1], [-1, -1]],
        [[1, 1], [2, 2], [-1, -1]],
        [[1, -1], [-1, -1], [-1, -1]],
        [[1, 3], [-1, -1], [-1, -1]],
    ],
    ids=["cycle", "loop", "shared", "half a leaf", "outside"],
)
def test_a_tree_must_be_one(children):
    stored = fit("tree", [{"by": True}, {}] * 4, list("ab" * 4)).to_dict()
    stored["arrays"]["children"] = np.array(children)
    with raises_damage("a tree"):
        load(Learner.from_dict, stored)


def test_features_that_load_can_be_looked_up_and_merged():
    counts = KnowledgeBase({"dry": [2] + [1] * (len(COLUMNS) - 1), "wash": [3] * len(COLUMNS)})
    stored = FeatureBuilder(["lexical"], NounClasses({"cell": ("STEM", "PHYSICAL")}), counts).to_dict()
    for builder in survivors(FeatureBuilder.from_dict, stored):
        assert builder.groups == ("lexical",)
        low, top = builder.nouns.classify(["cell"])
        assert isinstance(low, str) and top in HIERARCHY
        if builder.own_knowledge:
            merged = KnowledgeBase.merged([builder.knowledge, counts])
            assert all(isinstance(root, str) for root in merged.counts)
            assert len(builder.knowledge.counts) == 2


def test_a_parser_that_loads_can_parse():
    lexicon = Lexicon(["dogs", "washed"], {"-washed": "wash"})
    table = np.random.default_rng(0).normal(size=(lexicon.size, 2)).astype(np.float32)
    stored = ShallowParser(lexicon, [Network(Shape(2, 2, 1, 2, 2, 1, 2), table)]).to_dict()
    doc, loaded = spacy.blank("en")("Dogs washed by Sam barked."), 0
    for parser in survivors(ShallowParser.from_dict, stored):
        parse = parser.parse([doc])
        assert np.isfinite(parse.kinds).all() and all(isinstance(lemma, str) for lemma in parse.lemmas)
        loaded += 1
    assert loaded


@pytest.mark.parametrize("row", [[0, 0], [1, 2], [2**63, 1]], ids=["unseen", "over its total", "huge"])
def test_impossible_counts(row):
    with raises_damage("counts"):
        load(KnowledgeBase.from_dict, KnowledgeBase({"wash": row + [0] * (len(COLUMNS) - 2)}).to_dict())


def test_packed_data_cannot_fill_the_memory(tmp_path):
    bomb = zlib.compress(bytes(30_000_000), 1)
    (tmp_path / "a.bin").write_bytes(knowledge.FORMAT.dumps(KnowledgeBase().to_dict() | {"counts": bomb}))
    with raises_damage("at most 0 bytes"):
        KnowledgeBase.from_disk(tmp_path / "a.bin")
    with raises_damage("at most 20,000,000 bytes"):
        Nouns.from_bytes(noun_classes.FORMAT.dumps({"common": bomb}))


def test_noun_classes():
    nouns = Nouns({"goose": "ANIMAL"}, {"oslo": "CITY"}, {})
    assert Nouns.from_bytes(nouns.to_bytes()) == nouns
    with noun_classes.FORMAT.reading(Nouns(nouns.common, nouns.names, {"geese": "goose"}).to_bytes()) as data:
        stored = data
    for damaged in [*spoiled(stored), stored | {"names": zlib.compress(b"oslo\nTOWN")}]:
        with raises_damage(""):
            Nouns.from_bytes(noun_classes.FORMAT.dumps(damaged))


@pytest.fixture(scope="module")
def annotated():
    doc = spacy.blank("en")("Dogs washed by Sam ran.")
    slots = (
        records.slot("subject", "object", "theme", doc.text, 5, 0, 4, 0),
        records.slot("by", "subject", "agent", doc.text, 5, 15, 18, 15),
    )
    doc.user_data[records.token_key(records.FRAME, doc[1])] = records.record(
        "reduced_passive", 0.9, "wash", False, slots
    )
    return doc


def test_a_record_is_refused_or_names_the_right_words(annotated):
    [(key, record)] = annotated.user_data.items()
    refused = 0
    for damaged in spoiled(record):
        doc = annotated.copy()
        doc.user_data[key] = damaged
        doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
        try:
            frames = [frame.to_dict() for frame in doc._.frames]
        except FormatError:
            refused += 1
            continue
        for frame in frames:
            assert frame["voice"] in VOICES and 0 <= frame["score"] <= 1
            assert isinstance(frame["lemma"], str) and isinstance(frame["negated"], bool)
            assert all(a["text"] in ("Dogs", "Sam") and a["role"] in ("", *ROLES) for a in frame["arguments"])
        doc[1]._.voice = "active"
    assert refused > 100


def test_keys_that_are_not_ours_are_passed_over(annotated):
    doc, [(key, record)] = annotated.copy(), annotated.user_data.items()
    for part in (None, 7, -1, 2**63, 0.5, "word", b"word"):
        doc.user_data |= {(*key[:n], part, *key[n + 1 :]): record for n in range(4)}
    assert [frame.verb.text for frame in doc._.frames] == ["washed"]


def test_a_damaged_record_in_a_file_names_the_file(annotated, tmp_path):
    doc = annotated.copy()
    doc.user_data = dict.fromkeys(doc.user_data, "passive")
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "a.spacy")
    with pytest.raises(FormatError, match=r"a\.spacy: .*'washed' is damaged"):
        list(read_labelled(tmp_path / "a.spacy"))


def conllu(*words):
    """Each word is its ID, form, tag, head and label."""
    return "".join(
        f"{n}\t{form}\t{form}\t_\t{tag}\t_\t{head}\t{dep}\t_\t_\n" for n, form, tag, head, dep in words
    )


def chain(length, dep, tag="VBN"):
    return conllu(*((n + 1, "washed", tag, n, dep if n else "root") for n in range(length)))


SENTENCE = conllu((1, "Dogs", "NNS", 2, "nsubj"), (2, "ran", "VBD", 0, "root"))
BAD_CONLLU = {
    "no blank line": (SENTENCE * 2, "line 3: the ID is '1' after 2 words"),
    "no ID": (SENTENCE.replace("1\t", "x\t"), "line 1: the ID is 'x'"),
    "long ID": (SENTENCE.replace("1\t", "1-" + "9" * 5000 + "\t"), "line 1: the ID"),
    "head outside": (SENTENCE.replace("\t2\t", "\t3\t"), "word 1 needs"),
    "own head": (SENTENCE.replace("\t2\t", "\t1\t"), "word 1 needs"),
    "padded head": (SENTENCE.replace("\t0\t", "\t00\t"), "word 2 needs"),
    "long head": (SENTENCE.replace("\t0\t", "\t" + "9" * 5000 + "\t"), "word 2 needs"),
    "cycle": (SENTENCE.replace("\t0\t", "\t1\t"), "cycle"),
    "deep": (chain(800, "conj"), "a chain of over"),
    "long": (chain(801, "conj"), "line 801: .*at most 800"),
    "spaces": (SENTENCE.replace("\t", " "), "10 tab-separated columns"),
}


@pytest.mark.parametrize("name", BAD_CONLLU)
def test_bad_conllu_is_reported(tmp_path, name):
    text, message = BAD_CONLLU[name]
    (tmp_path / "a.conllu").write_text(text)
    with pytest.raises(InputError, match=rf"a\.conllu, .*{message}"):
        list(read_labelled(tmp_path / "a.conllu"))


@pytest.mark.parametrize(
    "data", [lzma.compress(SENTENCE.encode())[:-20], b"\xfd7junk" * 9], ids=["cut", "junk"]
)
def test_a_badly_packed_file_is_named(tmp_path, data):
    (tmp_path / "a.conllu.xz").write_bytes(data)
    with pytest.raises(InputError, match=r"a\.conllu\.xz cannot be read"):
        list(read_labelled(tmp_path / "a.conllu.xz"))


DEPS = """acl acl:relcl advcl agent appos aux aux:pass auxpass case cc ccomp compound conj cop dative dobj
expl flat iobj mark neg nmod nsubj nsubjpass obj obl obl:agent parataxis pcomp pobj prep punct
xcomp""".split()
WORDS = """washed/VBN gave/VBD was/VBD get/VB having/VBG has/VBZ dogs/NNS Sam/NNP who/WP that/WDT it/PRP by/IN
of/IN to/TO and/CC not/RB tired/JJ "/`` "/'' (/-LRB- )/-RRB- -/HYPH ,/,""".split()


def test_any_tree_can_be_labelled(tmp_path):
    random = Random(0)
    trees = [chain(250, dep, tag) for dep in ("conj", "xcomp", "prep") for tag in ("VBN", "NN")]
    for _ in range(1500):
        order = random.sample(range(1, 9), 8)
        heads = {word: random.choice(order[:n] or [0]) for n, word in enumerate(order)}
        trees.append(
            conllu(
                *((n, *random.choice(WORDS).split("/"), heads[n], random.choice(DEPS)) for n in range(1, 9))
            )
        )
    (tmp_path / "a.conllu").write_text("\n".join(trees))
    frames = [frame for doc in read_labelled(tmp_path / "a.conllu") for frame in doc._.frames]
    assert {frame.voice for frame in frames} == {"active", "passive", "reduced_passive"}
    assert all(argument.head in argument.span for frame in frames for argument in frame.arguments)
