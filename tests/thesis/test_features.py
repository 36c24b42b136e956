import numpy as np
import pytest

from spacy_reducedpassive import InputError
from spacy_reducedpassive.en.features import BASIC_GROUPS, FULL_GROUPS, FeatureBuilder
from spacy_reducedpassive.en.knowledge import COLUMNS, KnowledgeBase
from spacy_reducedpassive.en.labels import Kind


def knowledge_of_wash(**counts):
    return KnowledgeBase({"wash": [counts.get(name.replace(" ", "_"), 0) for name in COLUMNS]})


def features(parse, groups=BASIC_GROUPS, knowledge=None):
    return FeatureBuilder(groups, knowledge=knowledge)(parse, np.arange(len(parse.verbs)))


def test_all_28_features_of_a_reduced_relative(written_parse):
    parse = written_parse(
        "![The/d cars/n washed/P by/i [the/d children/n were/x clean/j ./.",
        (2, "wash", Kind.REDUCED, {"subject": 1}),
    )
    knowledge = knowledge_of_wash(total=50, transitive=35, agent_ANIMATE=20, theme_VEHICLE=9)
    assert features(parse, FULL_GROUPS, knowledge) == [
        {"L1": "wash"}
        | {"S1": True, "S2": "car", "S3": False, "S4": True, "S5": "child", "S6": False, "S7": False}
        | {"P1": False, "P2": True, "P3": False, "P4": "NOUN", "P5": "PREPOSITION"}
        | {"C1": False, "C2": True, "C3": False, "C4": False, "C5": True, "C6": False}
        | {"M1": "AUTO", "M2": "HUMAN", "M3": "VEHICLE", "M4": "ANIMATE"}
        | {"TRANS1": "60-80%", "THEM1": True, "THEM2": True, "THEM3": False, "THEM4": "11-100"}
    ]


def test_the_features_that_speak_for_an_active_verb(written_parse):
    parse = written_parse(
        "![She/p said/P |[he/p tried/P to/t give/v [us/p [it/p",
        (1, "say", Kind.PLAIN, {"subject": 0}),
        (3, "try", Kind.PLAIN, {"subject": 2}),
        (5, "give", Kind.PLAIN, {"indirect_object": 6, "object": 7}),
    )
    assert [[name for name, value in row.items() if value is True] for row in features(parse)] == [
        ["S1", "S3", "C1", "C2", "C4"],
        ["S1", "S3", "C1", "C2", "C3", "C5"],
        ["S6", "S7", "C1", "C2", "C5", "C6"],
    ]


def test_features_stop_at_the_sentences_edges(written_parse):
    parse = written_parse(
        "![Two/# injured/P !By/i [noon/n [those/d asked/P had/x just/r left/P",
        (1, "injure", Kind.REDUCED, {}),
        (5, "ask", Kind.REDUCED, {}),
    )
    injured, asked = features(parse)
    assert injured.items() >= {"P3": True, "P5": "NONE", "S4": False, "C2": False, "M1": "NONE"}.items()
    assert asked.items() >= {"P1": True, "C2": True}.items()


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("by/i [Friday/N", "friday"),
        ("twice/r by/i [the/d boy/n", "boy"),
        ("in/i [the/d yard/n by/i [Sam/N", "sam"),
        ("twice/r in/i [the/d yard/n by/i [Sam/N", "NONE"),
        ("by/i rubbing/g", "NONE"),
        ("by/i", "NONE"),
    ],
)
def test_a_by_phrase_follows_within_one_constituent(written_parse, rest, expected):
    [row] = features(written_parse(f"!washed/P {rest}", (0, "wash", Kind.REDUCED, {})))
    assert (row["S4"], row["S5"]) == (expected != "NONE", expected)


@pytest.mark.parametrize(
    ("total", "uses", "expected"),
    [
        (10, 0, ["0-20%", "1-10", "0-2%"]),
        (100, 20, ["20-40%", "11-100", "10-40%"]),
        (101, 101, ["80-100%", ">100", "40-100%"]),
    ],
)
def test_counts_and_rates_are_binned(written_parse, total, uses, expected):
    parse = written_parse("!washed/P dried/P", (0, "wash", Kind.PLAIN, {}), (1, "dry", Kind.PLAIN, {}))
    knowledge = knowledge_of_wash(total=total, transitive=uses, ditransitive=uses)
    rows = features(parse, ["transitivity", "thematic", "subcategorization"], knowledge)
    found = [[row[name] for name in ("TRANS1", "THEM4", "DITRANS")] for row in rows]
    assert found == [expected, ["UNKNOWN", "0", "UNKNOWN"]]


def test_a_group_that_is_off_asks_the_parser_nothing(written_parse):
    parse = written_parse("!washed/P", (0, "wash", Kind.PLAIN, {}))
    del parse.tags, parse.chunks, parse.boundaries
    assert features(parse, ["lexical"]) == [{"L1": "wash"}]


@pytest.mark.parametrize("groups", [[], ["lexical", "magic"], "lexical"])
def test_unknown_groups_are_refused(groups):
    with pytest.raises(InputError, match="must list some of lexical, syntactic"):
        FeatureBuilder(groups)
