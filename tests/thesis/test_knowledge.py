import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_reducedpassive import FormatError
from spacy_reducedpassive.en.knowledge import COLUMNS, FORMAT, KnowledgeBase, bundled_knowledge
from spacy_reducedpassive.en.labels import Kind
from spacy_reducedpassive.en.noun_classes import NounClasses

PASSIVE = "![Cars/n were/x washed/P by/i"


@pytest.mark.parametrize(
    ("notation", "verb", "expected"),
    [
        (
            "![Men/n washed/P [cars/n",
            (1, Kind.PLAIN, {"subject": 0, "object": 2}),
            {"transitive", "agent ANIMATE", "theme VEHICLE"},
        ),
        (
            f"{PASSIVE} [men/n",
            (2, Kind.PASSIVE, {"subject": 0}),
            {"transitive", "agent ANIMATE", "theme VEHICLE"},
        ),
        (f"{PASSIVE} [noon/n", (2, Kind.PASSIVE, {"subject": 0}), {"transitive", "theme VEHICLE"}),
        (f"{PASSIVE} [houses/n", (2, Kind.PASSIVE, {"subject": 0}), {"transitive", "theme VEHICLE"}),
        ("![Men/n washed/P", (1, Kind.PLAIN, {"subject": 0}), set()),
        ("![Cars/n washed/P by/i [men/n", (1, Kind.REDUCED, {"subject": 0}), set()),
        ("!Give/v [men/n [cars/n", (0, Kind.PLAIN, {"indirect_object": 1, "object": 2}), {"ditransitive"}),
        ("![Men/n said/P |[it/p is/x", (1, Kind.PLAIN, {"subject": 0}), {"clausal"}),
    ],
)
def test_what_one_use_counts_for(written_parse, notation, verb, expected):
    knowledge = KnowledgeBase()
    knowledge.observe(written_parse(notation, (verb[0], "root", *verb[1:])), NounClasses())
    counts = {name: count for name, count in zip(COLUMNS, knowledge.counts["root"], strict=True) if count}
    assert counts == dict.fromkeys({"total", *expected}, 1)


def test_a_class_is_plausible_from_one_percent():
    counts = {"total": 1000, "agent ANIMATE": 981, "agent BUILDING": 10, "agent LOCATION": 9}
    knowledge = KnowledgeBase({"wash": [counts.get(name, 0) for name in COLUMNS]})
    classes = ["ANIMATE", "BUILDING", "LOCATION", "NONE"]
    assert [knowledge.is_plausible("wash", "agent", top) for top in classes] == [True, True, False, False]
    assert not knowledge.is_plausible("wash", "theme", "ANIMATE")


ROWS = st.integers(1, 2**40).map(lambda count: [count // (1 + column) for column in range(len(COLUMNS))])
BASES = st.dictionaries(st.sampled_from(["wash", "dry", "sauté"]), ROWS).map(KnowledgeBase)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(BASES, BASES)
def test_merging_adds_counts_in_any_order_and_storing_keeps_them(first, second):
    merged = KnowledgeBase.merged([first, second])
    assert merged.frequency("wash") == first.frequency("wash") + second.frequency("wash")
    assert merged.to_bytes() == KnowledgeBase.merged([second, first]).to_bytes()
    with FORMAT.reading(merged.to_bytes()) as data:
        assert KnowledgeBase.from_dict(data).counts == merged.counts


@pytest.mark.parametrize(
    "change", [{"counts": b"junk"}, {"roots": ["a", "b"]}, {"roots": 3}, {"columns": ["total"]}], ids=str
)
def test_a_damaged_file_is_named(tmp_path, change):
    path = tmp_path / "verbs.bin"
    path.write_bytes(FORMAT.dumps(KnowledgeBase({"wash": [1] * len(COLUMNS)}).to_dict() | change))
    with pytest.raises(FormatError, match=r"verbs.bin is a damaged verb knowledge base"):
        KnowledgeBase.from_disk(path)


def test_the_bundled_base_knows_common_verbs():
    rate = bundled_knowledge().rate
    assert rate("arrive", "transitive") < 0.2 < 0.6 < rate("arrest", "transitive")
    assert rate("give", "ditransitive") > 5 * rate("kill", "ditransitive")
    assert rate("believe", "clausal") > 5 * rate("build", "clausal")
