"""Entmoot: the voice of each verb in a Penn-style tree, by the six rules of Igo (2007), appendix A."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..extensions import set_voice
from ..frames import ACTIVE, PASSIVE, REDUCED_PASSIVE, ROLES
from ..scoring import OPEN_ROLES, UNSCORED
from .penn import Node, read_trees, spaces_after

_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s"}
_GET = {"get", "gets", "got", "gotten", "getting"}
_HAVE = {"have", "has", "had", "having", "'ve", "'d"}
_CLAUSES = {"S", "SBAR", "SINV", "SQ", "SBARQ"}
_NOUN_PHRASES = {"NP", "NML", "NX", "WHNP"}


def read_penn(path: str | Path) -> Iterator[Doc]:
    """One Doc per tree. The rules give voices but no roles."""
    vocab = Vocab()
    for tree in read_trees(Path(path)):
        leaves = list(tree.leaves())
        words, tags = [leaf.word for leaf in leaves], [leaf.label for leaf in leaves]
        doc = Doc(vocab, words, spaces_after(leaves), tags=tags)
        unscored, open_roles = [], []
        for token, leaf in zip(doc, leaves, strict=True):
            voice = voice_of(leaf)
            if voice is None:
                unscored.append(token.idx)
            elif voice:
                set_voice(token, voice)
                open_roles += [[token.idx, role] for role in ROLES]
        doc.user_data.update({UNSCORED: unscored, OPEN_ROLES: open_roles})
        yield doc


def voice_of(word: Node) -> str | None:
    """Empty for what is no main verb, and None where the tree leaves the voice open."""
    if word.parent is None or not word.label.startswith("VB") or _text(word) in _BE:
        return ""
    before, after = word.siblings()
    if word.label != "VBN":
        is_auxiliary = any(sibling.label == "VP" for sibling in after)
        return ACTIVE if word.parent.label == "VP" and not is_auxiliary else ""
    if before and before[-1].label == "HYPH":
        return None
    if word.parent.label == "VP":
        return _voice_in_verb_phrase(word, word.parent)
    if word.parent.label == "ADJP":
        return _voice_in_adjective_phrase(word.parent)
    # Reduced rule 2: "a cola based on its formula". "Given" before a noun phrase is a plain preposition.
    if word.parent.label == "PP":
        return None if after and after[0].label == "NP" else REDUCED_PASSIVE
    return ""


def _voice_in_verb_phrase(verb: Node, phrase: Node) -> str | None:
    chain = _nested(phrase, {"VP", "UCP"})
    for ancestor in chain:
        if (auxiliary := _verb_before(ancestor)) is None:
            continue
        has_object = any(sibling.label == "NP" for sibling in verb.siblings()[1])
        if auxiliary in _HAVE or (auxiliary == "'s" and has_object):
            return ACTIVE
        # Ordinary rule 1: "He was fined."
        return PASSIVE if auxiliary in _BE | _GET else None
    holder = chain[-1].parent
    if holder is None:
        return None
    # Reduced rule 1: "a corporation licensed in Libya". RRC is the treebank's reduced relative clause.
    if holder.label in _NOUN_PHRASES | {"RRC"}:
        return REDUCED_PASSIVE
    if holder.label in _CLAUSES and holder.parent:
        # "He got fined" is often bracketed with a clause that has only a trace for its subject.
        if len(holder.children) == 1 and _verb_before(holder) in _GET:
            return PASSIVE
        # Reduced rule 3: "fewer swings than expected".
        if holder.parent.label in _CLAUSES | _NOUN_PHRASES | {"VP", "PP", "PRN"}:
            return REDUCED_PASSIVE
    return None


def _voice_in_adjective_phrase(phrase: Node) -> str | None:
    oldest = _nested(phrase, {"ADJP"})[-1]
    # Ordinary rule 2: "The move had been widely expected."
    if oldest.parent and oldest.parent.label == "VP" and (auxiliary := _verb_before(oldest)):
        return PASSIVE if auxiliary in _BE | _GET else None
    # Reduced rule 4: "stocks involved in takeovers", unless the phrase stands before its noun.
    before, after = oldest.siblings()
    has_determiner = any(sibling.label == "DT" for sibling in before)
    has_noun = any(sibling.label in _NOUN_PHRASES or sibling.label.startswith("NN") for sibling in after)
    return "" if has_determiner or has_noun else REDUCED_PASSIVE


def _nested(phrase: Node, labels: set[str]) -> list[Node]:
    """The phrase and its unbroken line of ancestors with these labels, the oldest last."""
    chain = [phrase]
    while (parent := chain[-1].parent) and parent.label in labels:
        chain.append(parent)
    return chain


def _verb_before(phrase: Node) -> str | None:
    """The closest verb among the phrase's earlier siblings."""
    verbs = (node for node in reversed(phrase.siblings()[0]) if node.label.startswith(("VB", "AUX")))
    return next((_text(verb) for verb in verbs), None)


def _text(word: Node) -> str:
    return word.word.lower().replace("’", "'")
