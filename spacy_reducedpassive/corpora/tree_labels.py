"""From a dependency tree to a labelled sentence."""

from ..en import sentence as column
from ..en.labels import Boundary, Chunk, Kind, Tag
from ..en.sentence import UNKNOWN, Sentence
from .dependencies import Node
from .surface_slots import OPEN, slots_of
from .verb_groups import is_negated, verb_kinds

_TAGS = {
    penn: tag
    for tag, names in {
        Tag.NOUN: "NN NNS",
        Tag.NAME: "NNP NNPS",
        Tag.PRONOUN: "PRP WP EX",
        Tag.NUMBER: "CD",
        Tag.DETERMINER: "DT PDT WDT PRP$ WP$",
        Tag.ADJECTIVE: "JJ JJR JJS",
        Tag.ADVERB: "RB RBR RBS WRB RP",
        Tag.PREPOSITION: "IN",
        Tag.CONJUNCTION: "CC",
        Tag.TO: "TO",
        Tag.MODAL: "MD",
        Tag.VERB: "VB VBP VBZ",
        Tag.PAST: "VBD VBN",
        Tag.GERUND: "VBG",
        Tag.PUNCTUATION: ". , : `` '' -LRB- -RRB- HYPH NFP",
    }.items()
    for penn in names.split()
}
_PREMODIFIERS = frozenset(
    """advmod amod cc:preconj compound det det:predet nmod nmod:desc nmod:poss nummod preconj predet
    quantmod""".split()
)
_NAME_PARTS = ("flat", "compound", "nummod", "fixed", "goeswith")
_CLOSERS = {'"': '"', "“": "”", "‘": "’", "'": "'", "(": ")", "[": "]"}


def label_tree(nodes: list[Node]) -> Sentence:
    kinds = verb_kinds(nodes)
    labels = [
        [_tag(node, kind), Chunk.OUTSIDE, Boundary.NONE, kind, _is_past(node, kind)] + [UNKNOWN] * 7
        for node, kind in zip(nodes, kinds, strict=True)
    ]
    for node, kind, row in zip(nodes, kinds, labels, strict=True):
        if row[column.TAG] <= Tag.NUMBER and node.dep not in (*_NAME_PARTS, "nmod:poss"):
            start = _start(node)
            for i in range(start, _head_of(node).i + 1):
                labels[i][column.CHUNK] = Chunk.INSIDE if i > start else Chunk.BEGINS
        if node.child("nsubj", "expl") and (node.tag != "VBN" or node.child("aux", "aux:pass")):
            labels[node.first()][column.BOUNDARY] = Boundary.CLAUSE
        if kind <= Kind.AUXILIARY:
            continue
        row[column.NEGATED] = is_negated(node)
        for slot, noun in enumerate(slots_of(node, kinds), column.SUBJECT):
            if noun is None:
                row[slot] = 0
            elif noun is not OPEN:
                head = _head_of(noun).i
                row[slot] = head - node.i
                start, end = _balanced(nodes, _start(noun), _end(noun))
                labels[head][column.START :] = start - head, max(end - head, 0)
    labels[0][column.BOUNDARY] = Boundary.SENTENCE
    return Sentence([node.form for node in nodes], [" "] + [node.gap for node in nodes[1:]], labels)


def _tag(node: Node, kind: int) -> int:
    if kind == Kind.AUXILIARY and node.tag != "MD":
        return Tag.AUXILIARY
    return Tag.PREPOSITION if node.tag == "TO" and node.dep == "case" else _TAGS.get(node.tag, Tag.OTHER)


def _is_past(node: Node, kind: int) -> int:
    """Participles taken for adjectives count, so that the classifier sees them (thesis 5.2.1)."""
    if node.tag in ("VBD", "VBN"):
        return kind != Kind.AUXILIARY
    return kind >= Kind.PASSIVE or (node.tag == "JJ" and node.form.lower().endswith("ed"))


def _head_of(noun: Node) -> Node:
    """A name's last word, as in spaCy's scheme."""
    return next((child for child in reversed(noun.children) if child.dep == "flat"), noun)


def _start(noun: Node) -> int:
    start = noun.i
    for child in reversed(noun.children):
        if child.i < noun.i and child.dep != "punct":
            if child.dep not in _PREMODIFIERS:
                break
            start = child.first()
    return start


def _end(noun: Node) -> int:
    """A phrase takes in its "of" phrase and its conjuncts, but no clause."""
    end = noun.i
    for child in noun.children:
        if child.i < noun.i:
            continue
        if child.dep.startswith("acl"):
            break
        joined = child.dep == "conj" and not (child.tag.startswith("VB") or child.child("nsubj", "cop"))
        if joined or child.dep in _NAME_PARTS or (child.dep == "nmod" and child.markers("case") == ["of"]):
            end = _end(child)
    return end


def _balanced(nodes: list[Node], start: int, end: int) -> tuple[int, int]:
    """Take in the quotation mark or bracket that closes one inside the phrase."""
    if end + 1 < len(nodes) and not nodes[end + 1].gap:
        inside = [node for node in nodes[start:end] if _CLOSERS.get(node.form) == nodes[end + 1].form]
        end += bool(inside and inside[-1].gap and not nodes[inside[-1].i + 1].gap)
    return start, end
