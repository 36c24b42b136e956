"""From trees to labels, and the edits that must keep labels true."""

from random import Random

import pytest
from spacy.tokens import Doc, DocBin

from spacy_reducedpassive import InputError
from spacy_reducedpassive.corpora.conllu import format_conllu, read_conllu
from spacy_reducedpassive.corpora.labelled import read_labelled
from spacy_reducedpassive.corpora.tree_labels import label_tree
from spacy_reducedpassive.en.labels import Kind
from spacy_reducedpassive.en.packed import Packed
from spacy_reducedpassive.en.sentence import KIND, NOT_REDUCED, Sentence
from spacy_reducedpassive.training.en import rewrites

# word/lemma/tag/head/relation
UNIVERSAL = (
    "Men/man/NNS/7/nsubj:pass hired/hire/VBN/1/acl by/by/IN/4/case Kim/Kim/NNP/2/obl:agent "
    "were/be/VBD/7/aux:pass not/not/RB/7/advmod paid/pay/VBN/0/root "
    "by/by/IN/9/case Friday/Friday/NNP/7/obl:agent"
)
SPACY = (
    "Men/man/NNS/7/nsubjpass hired/hire/VBN/1/acl by/by/IN/2/agent Kim/Kim/NNP/3/pobj "
    "were/be/VBD/7/auxpass not/not/RB/7/neg paid/pay/VBN/0/ROOT by/by/IN/7/agent Friday/Friday/NNP/8/pobj"
)
RELATIVE = (
    "I/I/PRP/2/nsubj met/meet/VBD/0/root the/the/DT/4/det man/man/NN/2/obj who/who/WP/7/nsubj:pass "
    "was/be/VBD/7/aux:pass fined/fine/VBN/4/acl:relcl and/and/CC/9/cc jailed/jail/VBN/7/conj"
)
SIMPLE = (
    "The/the/DT/2/det thief/thief/NN/4/nsubj:pass was/be/VBD/4/aux:pass caught/catch/VBN/0/root "
    "by/by/IN/7/case a/a/DT/7/det guard/guard/NN/4/obl:agent ./././4/punct"
)
EXPECTED = [
    ("hired", "reduced_passive", False, {"theme": "Men", "agent": "Kim"}),
    ("paid", "passive", True, {"theme": "Men"}),
]


def conllu(tree):
    rows = (word.split("/") for word in tree.split())
    return "".join(
        f"{n}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{dep}\t_\t_\n"
        for n, (form, lemma, tag, head, dep) in enumerate(rows, 1)
    )


def read(tmp_path, text, name="trees.conllu"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return list(read_labelled(tmp_path / name))


def frames(doc):
    return [
        (f.verb.text, f.voice, f.negated, {a.role: a.span.text for a in f.arguments}) for f in doc._.frames
    ]


@pytest.mark.parametrize("tree", [UNIVERSAL, SPACY])
def test_both_schemes_give_the_same_labels(tmp_path, tree):
    assert frames(read(tmp_path, conllu(tree))[0]) == EXPECTED


def test_a_parsed_doc_gives_them_too(nlp, tmp_path):
    words, lemmas, tags, heads, deps = map(list, zip(*(w.split("/") for w in SPACY.split()), strict=True))
    heads = [int(head) - 1 if head != "0" else n for n, head in enumerate(heads)]
    doc = Doc(nlp.vocab, words, lemmas=lemmas, tags=tags, heads=heads, deps=deps)
    DocBin(docs=[doc]).to_disk(tmp_path / "parsed.spacy")
    assert frames(next(read_labelled(tmp_path / "parsed.spacy"))) == EXPECTED
    assert frames(read(tmp_path, format_conllu(doc[:]))[0]) == EXPECTED


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("1 He he PRON", "a.conllu", "line 1: CoNLL-U has 10"),
        (conllu("He/he/PRP/9/nsubj"), "a.conllu", "another word or 0 as its head"),
        (conllu("He/he/PRP/2/nsubj ran/run/VBD/1/root"), "a.conllu", "cycle"),
        (conllu("Go/go/_/0/root"), "a.conllu", "XPOS"),
        (conllu("Go/go/VERB/0/root"), "a.conllu", "XPOS"),
        (conllu("Go/_/VB/0/root"), "a.conllu", "LEMMA"),
        ("text", "a.spacy", "no DocBin"),
        ("text", "a.doc", r"\.rp"),
    ],
)
def test_bad_files(tmp_path, text, name, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, name)


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_gets_labels(tmp_path, seed):
    random, trees = Random(seed), []
    parts = [word.split("/") for word in f"{UNIVERSAL} {SPACY} {RELATIVE}".split()]
    deps = sorted({part[4] for part in parts} | {"xcomp", "advcl", "ccomp", "amod", "flat", "prep", "pcomp"})
    for _ in range(60):
        order = random.sample(range(1, 10), 9)
        heads = {word: random.choice(order[:n] or [0]) for n, word in enumerate(order)}
        words = (
            "/".join([*random.choice(parts)[:3], str(heads[n]), random.choice(deps)]) for n in range(1, 10)
        )
        trees.append(conllu(" ".join(words)))
    docs = read(tmp_path, "\n".join(trees))
    assert len(docs) == 60
    assert all(a.head in list(a.span) for doc in docs for f in doc._.frames for a in f.arguments)


def test_labels_survive_docs_arrays_and_other_tokens(nlp, tmp_path):
    sentence = Sentence.from_doc(read(tmp_path, conllu(UNIVERSAL.replace("Kim/Kim", "Kim-Lee/x")))[0])
    Packed.join([Packed.of([]), Packed.of([sentence])]).save(tmp_path / "corpus.bin")
    assert list(Packed.load(tmp_path / "corpus.bin").sentences()) == [sentence]
    split = sentence.retokenized(nlp.make_doc(sentence.text))
    assert len(split.words) == len(sentence.words) + 2
    assert frames(split.to_doc(nlp.vocab)) == frames(sentence.to_doc(nlp.vocab))


def labelled(tmp_path, tree):
    (tmp_path / "tree.conllu").write_text(conllu(tree))
    return label_tree(next(read_conllu(tmp_path / "tree.conllu")))


def test_a_relative_clause_is_reduced_with_its_conjunct(nlp, tmp_path):
    doc = rewrites.reduce_relative(labelled(tmp_path, RELATIVE), Random(0)).to_doc(nlp.vocab)
    assert doc.text == "I met the man fined and jailed"
    assert [frame[1:] for frame in frames(doc)[1:]] == [("reduced_passive", False, {"theme": "the man"})] * 2


def test_an_active_headline_ends_with_its_object(nlp, tmp_path):
    tree = (
        "The/the/DT/2/det court/court/NN/3/nsubj banned/ban/VBD/0/root a/a/DT/5/det film/film/NN/3/obj "
        "today/today/NN/3/obl"
    )
    doc = rewrites.active_headline(labelled(tmp_path, tree), Random(0)).to_doc(nlp.vocab)
    assert doc.text == "Court banned film"
    assert frames(doc) == [("banned", "active", False, {"agent": "Court", "theme": "film"})]


def test_every_rewrite_keeps_the_roles(nlp, tmp_path):
    made = list(rewrites.rewrite([labelled(tmp_path, SIMPLE)] * 600, Random(0)))
    assert len({sentence.text for sentence in made}) > 20
    for sentence in made:
        [(_, voice, _, roles)] = frames(sentence.to_doc(nlp.vocab))
        words = [word.lower() for word in sentence.words]
        assert voice == ("passive" if {"was", "got"} & {*words} else "reduced_passive")
        assert roles["agent"].split()[-1] in ("guard", *rewrites._LANDMARKS, *rewrites._LOOK_ALIKES)
        assert roles.get("theme", "").lower().endswith("thief") == ("thief" in words)


def test_a_docbin_with_only_reduced_passives_leaves_the_other_verbs_open(nlp, tmp_path):
    doc = nlp.make_doc("Men hired left")
    doc[1]._.voice = "reduced_passive"
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "marked.spacy")
    (tmp_path / "._marked.rp").write_bytes(b"\0")
    [found] = read_labelled(tmp_path)
    assert [row[KIND] for row in Sentence.from_doc(found).labels] == [NOT_REDUCED, Kind.REDUCED, NOT_REDUCED]


def test_labels_on_merged_tokens(nlp):
    doc = nlp("New York City was founded by traders")
    before = frames(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert frames(Sentence.from_doc(doc).retokenized(nlp.make_doc(doc.text)).to_doc(nlp.vocab)) == before
