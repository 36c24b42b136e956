"""Sentences spliced from two clauses, and disputed labels."""

from random import Random

import pytest

from spacy_reducedpassive.corpora.conllu import read_conllu
from spacy_reducedpassive.corpora.tree_labels import label_tree
from spacy_reducedpassive.en.labels import Kind
from spacy_reducedpassive.en.packed import Packed
from spacy_reducedpassive.en.sentence import KIND, UNKNOWN
from spacy_reducedpassive.training.en import splices
from spacy_reducedpassive.training.en.clauses import Pool, clauses_of
from spacy_reducedpassive.training.en.disputes import open_disputes

# word/tag/head/relation
CAUGHT = (
    "The/DT/2/det cooks/NNS/4/nsubj were/VBD/4/aux:pass caught/VBN/0/root by/IN/6/case guards/NNS/4/obl:agent"
)
FACE = "I/PRP/2/nsubj pity/VBP/0/root firms/NNS/2/obj that/WDT/5/nsubj face/VBP/3/acl:relcl cuts/NNS/5/obj"
FACES = "It/PRP/2/nsubj faces/VBZ/0/root ruin/NN/2/obj"
TOOK = "Kim/NNP/2/nsubj took/VBD/0/root a/DT/4/det loan/NN/2/obj ,/,/2/punct sadly/RB/2/advmod"
LEMMAS = {"were": "be", "is": "be", "am": "be", "got": "get"}


@pytest.fixture
def labelled(tmp_path):
    def label(tree):
        rows = enumerate((word.split("/") for word in tree.split()), 1)
        lines = (f"{n}\t{w}\t{LEMMAS.get(w, w)}\t_\t{t}\t_\t{h}\t{d}\t_\t_\n" for n, (w, t, h, d) in rows)
        (tmp_path / "tree.conllu").write_text("".join(lines))
        return label_tree(next(read_conllu(tmp_path / "tree.conllu")))

    return label


def frames(sentence, nlp):
    found = sentence.to_doc(nlp.vocab)._.frames
    return [(f.verb.lower_, f.voice, {a.role: a.head.lower_ for a in f.arguments}) for f in found]


def test_a_clause_ends_at_a_stop_and_holds_no_other(labelled):
    texts = [clause.sentence.text for tree in (FACE, TOOK) for clause in clauses_of(labelled(tree))]
    assert texts == ["firms face cuts", "Kim took a loan"]


def test_a_garden_path_agrees_in_number(labelled, nlp):
    [caught], [face], [faces] = (clauses_of(labelled(tree)) for tree in (CAUGHT, FACE, FACES))
    joined = splices.garden_path(caught, face, Random(0))
    assert joined.text == "the cooks caught by guards face cuts"
    assert frames(joined, nlp) == [
        ("caught", "reduced_passive", {"theme": "cooks", "agent": "guards"}),
        ("face", "active", {"agent": "cooks", "theme": "cuts"}),
    ]
    assert splices.garden_path(caught, faces, Random(0)) is None


def test_every_splice_keeps_its_labels_true(labelled, nlp):
    pool = Pool()
    pool.add([labelled(tree) for tree in (CAUGHT, FACE, FACES, TOOK)] * 150)
    before = [repr(clause) for clause in pool.clauses]
    made = list(splices.splice(pool, Random(0)))
    assert len({sentence.text for sentence in made}) > 100
    assert [repr(clause) for clause in pool.clauses] == before
    for sentence in made:
        found = frames(sentence, nlp)
        for verb, voice, roles in found:
            if verb == "caught":
                assert (voice == "passive") <= ("were" in sentence.words)
                assert voice != "active" and roles["theme"] == "cooks"
            elif verb in ("face", "faces", "took"):
                assert voice == "active"
                assert roles["theme"] == {"face": "cuts", "faces": "ruin", "took": "loan"}[verb]
            else:
                assert voice == ("reduced_passive" if len(found) > 1 else "active")
                assert roles["theme"] == "loan"


@pytest.mark.parametrize(
    ("tree", "kind"),
    [
        ("I/PRP/3/nsubj am/VBP/3/aux:pass done/VBN/0/root", Kind.NO_VERB),
        ("Work/NN/3/nsubj is/VBZ/3/aux:pass done/VBN/0/root", Kind.PASSIVE),
        ("We/PRP/3/nsubj got/VBD/3/aux:pass rid/VBN/0/root", Kind.NO_VERB),
        ("It/PRP/3/nsubj is/VBZ/3/aux:pass cut/VBN/0/root then/RB/5/advmod dried/VBN/3/dep", Kind.PASSIVE),
    ],
)
def test_states_and_sequences(labelled, tree, kind):
    assert labelled(tree).labels[-1][KIND] == kind


@pytest.mark.parametrize(
    ("adverb", "word", "kind"),
    [("also", "alarmed", Kind.PASSIVE), ("very", "alarmed", Kind.NO_VERB), ("also", "unmoved", Kind.NO_VERB)],
)
def test_an_agent_makes_a_passive_of_an_ungraded_adjective(labelled, adverb, word, kind):
    tree = f"I/PRP/4/nsubj am/VBP/4/cop {adverb}/RB/4/advmod {word}/JJ/0/root by/IN/6/case it/PRP/4/obl"
    assert labelled(tree).labels[3][KIND] == kind


def test_a_free_relative_lends_its_was_to_no_verb(labelled, nlp):
    [left] = clauses_of(labelled("Kim/NNP/2/nsubj left/VBD/0/root early/RB/2/advmod"))
    [paid] = clauses_of(labelled("The/DT/2/det cook/NN/4/nsubj was/VBD/4/aux:pass paid/VBN/0/root"))
    joined = splices.free_relative(left, paid, Random(0))
    assert joined.words[1:] == ["the", "cook", "was", "left", "early"]
    assert frames(joined, nlp) == [("left", "active", {})]


def test_only_an_ungraded_adjective_that_is_mostly_a_passive_loses_its_label(labelled):
    def passive(word):
        return labelled(f"It/PRP/3/nsubj is/VBZ/3/aux:pass {word}/VBN/0/root")

    def adjective(word, adverb):
        return labelled(f"It/PRP/4/nsubj is/VBZ/4/cop {adverb}/RB/4/advmod {word}/JJ/0/root")

    adjectives = [adjective("limited", "now"), adjective("limited", "very"), adjective("tired", "now")]
    first, second = Packed.of([passive("limited")] * 3 + [passive("tired")]), Packed.of(adjectives)
    open_disputes([first, second])
    assert [each.labels[-1][KIND] for each in first.sentences()] == [Kind.PASSIVE] * 4
    assert [each.labels[-1][KIND] for each in second.sentences()] == [UNKNOWN, Kind.NO_VERB, Kind.NO_VERB]
