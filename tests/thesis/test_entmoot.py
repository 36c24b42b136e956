import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_reducedpassive import InputError
from spacy_reducedpassive.corpora.entmoot import read_penn
from spacy_reducedpassive.scoring import OPEN_ROLES, UNSCORED

TRACE = "(NP (-NONE- *))"
RULES = {
    "reduced 1: a verb phrase in a noun phrase": (
        f"(NP (NP (NNS boats)) (VP (VP (VBN built) {TRACE}) (CC and) (VP (VBN sold) {TRACE})))",
        {"built": "reduced_passive", "sold": "reduced_passive"},
    ),
    "reduced 2: a prepositional phrase": (
        "(NP (NP (NN film)) (PP (VBN based) (PP (IN on) (NP (NN fact)))))",
        {"based": "reduced_passive"},
    ),
    "reduced 3: a clause with no auxiliary": (
        f"(S (NP-SBJ (PRP We)) (VP (VBD left) (SBAR (IN as) (S {TRACE} (VP (VBN planned) {TRACE})))))",
        {"left": "active", "planned": "reduced_passive"},
    ),
    "reduced 4: an adjective phrase": (
        "(NP (NP (NNS firms)) (ADJP (VBN involved) (PP (IN in) (NP (NN trade)))))",
        {"involved": "reduced_passive"},
    ),
    "ordinary 1": (
        f"(S (NP-SBJ-1 (PRP He)) (VP (VBZ has) (VP (VBN been) (VP (VBN fined) {TRACE}))))",
        {"fined": "passive"},
    ),
    "ordinary 1 with get": (
        f"(S (NP (PRP He)) (VP (VBD got) (S {TRACE} (VP (VBN fined) {TRACE}))))",
        {"got": "active", "fined": "passive"},
    ),
    "ordinary 2": (
        "(S (NP (PRP It)) (VP (VBD was) (ADJP-PRD (RB widely) (VBN expected))))",
        {"expected": "passive"},
    ),
    "a perfect": (
        "(S (NP (PRP She)) (VP (VBZ 's) (VP (VBN sold) (NP (PRP it)))))",
        {"sold": "active"},
    ),
    "before a noun": ("(NP (DT the) (ADJP (RB newly) (VBN built)) (VBN painted) (NN boat))", {}),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("penn") / "trees.mrg"

    def read(text):
        path.write_text(text, encoding="utf-8")
        return list(read_penn(path))

    return read


@pytest.mark.parametrize("traces", [True, False])
@pytest.mark.parametrize("rule", RULES)
def test_each_rule_with_traces_and_without(read, rule, traces):
    tree, expected = RULES[rule]
    [doc] = read(f"( {tree if traces else tree.replace(TRACE, '')} )")
    assert {token.text: token._.voice for token in doc if token._.voice} == expected


def test_what_a_tree_leaves_open_is_noted(read):
    [doc] = read("(S (NP (PRP It)) (VP (VBD grew) (ADJP (NN sun) (HYPH -) (VBN dried))))")
    assert doc.user_data[UNSCORED] == [doc[4].idx]
    assert [doc[1].idx, "theme"] in doc.user_data[OPEN_ROLES]


def test_trees_span_lines_and_read_as_ordinary_text(read):
    first, second = read(
        "*x* header\n( (S (NP (NNP Sam))\n  (VP (VBD did) (RB n't)\n (VP (VB go) (-LRB- -LRB-) (RB yet)"
        " (-RRB- -RRB-))) (. .)) )\n\n(ROOT (NP (CD 1\\/2)))"
    )
    assert (first.text, second.text) == ("Sam didn't go (yet).", "1/2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(NP (NN a))\n(NP (NN b)", "line 2: this tree is never closed"),
        ("( (NP (NN a))\n( (NP (NN b)) )", "line 1: this tree is still open at line 2"),
        ("(NP (NN a)))", "line 1: '\\)' stands outside"),
        ("\n\nplain text", "line 3: 'plain' stands outside"),
        ("(NP (NN a b))", "line 1: each word needs"),
        ("(NP (NN))", "line 1: a bracket holds neither"),
        ("(VP " * 1_000_000, "line 1: .* over 5000 phrases"),
        ("(NP " + "(NN a)" * 1_000_000, "line 1: .* over 5000 phrases"),
    ],
    ids=lambda value: value[:25],
)
def test_a_malformed_tree_is_reported_with_file_and_line(read, text, message):
    with pytest.raises(InputError, match=f"trees.mrg, {message}"):
        read(text)


def test_deep_nesting_needs_no_recursion(read):
    [doc] = read("(NP " + "(VP " * 4000 + "(VBN seen)" + ")" * 4001)
    assert doc[0]._.voice == "reduced_passive"


LABELS = st.sampled_from(["S", "NP", "VP", "PP", "ADJP", "SBAR"])
WORDS = st.sampled_from(["(VBN seen)", "(VBD was)", "(VBZ has)", "(NN dog)", "(DT a)", "(-NONE- *)"])
TREES = st.recursive(
    WORDS, lambda inner: st.builds("({} {})".format, LABELS, st.lists(inner, min_size=1).map(" ".join))
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TREES, st.integers(0, 200), st.integers(0, 3), st.text("() \nVP-\0é", max_size=4))
def test_a_damaged_tree_is_read_or_reported(read, tree, place, cut, junk):
    words = [token.text for doc in read(tree) for token in doc]
    assert words == re.findall(r"([a-z]+)\)", tree)
    place %= len(tree)
    try:
        read(tree[:place] + junk + tree[place + cut :])
    except InputError as error:
        assert re.search(r"trees.mrg, line \d+: ", str(error))
