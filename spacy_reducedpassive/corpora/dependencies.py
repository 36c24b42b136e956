"""A dependency tree, in the shape of Universal Dependencies whichever scheme it came in."""

from dataclasses import dataclass, field

from spacy.tokens import Span, Token

_RENAMED = {
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubj:pass": "csubj",
    "csubjpass": "csubj",
    "dative": "iobj",
    "dobj": "obj",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubj:pass": "nsubj",
    "nsubjpass": "nsubj",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "relcl": "acl:relcl",
    "ROOT": "root",
}
_PREPOSITIONAL = {"prep": "obl", "agent": "obl:agent", "dative": "obl:dative", "conj": "conj", "pcomp": "obl"}


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """`tag` is a Penn tag. `marked_passive` is whether the treebank itself calls the verb passive."""

    i: int
    form: str
    lemma: str
    tag: str
    dep: str
    gap: str = " "
    entity: str = ""
    marked_passive: bool = False
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def child(self, *deps: str) -> "Node | None":
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def markers(self, dep: str) -> list[str]:
        """The prepositions ("case") or subordinators ("mark") that introduce this word."""
        return [child.form.lower() for child in self.children if child.dep == dep]

    def first(self) -> int:
        """Where the subtree starts."""
        node = self
        while node.children and node.children[0].i < node.i:
            node = node.children[0]
        return node.i

    def attach(self, head: "Node | None", dep: str) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head:
            head.children.append(self)
            head.children.sort(key=lambda child: child.i)


def link(nodes: list[Node], heads: list[int]) -> list[Node]:
    """Join the nodes, given each one's head (itself for a root), and bring them into one scheme."""
    for node, head in zip(nodes, heads, strict=True):
        if head != node.i:
            node.head = nodes[head]
            node.head.children.append(node)
    for node in nodes:
        if node.dep in _PREPOSITIONAL and node.children:
            _demote_preposition(node)
    for node in nodes:
        if node.dep == "aux" and node.tag == "TO":
            node.dep = "mark"
        node.dep = _RENAMED.get(node.dep, node.dep)
    for node in filter(_continues_with_then, nodes):
        node.dep = "conj"
    return nodes


def parsed_words(sentence: Span) -> list[tuple[Token, int, str]]:
    """A parsed sentence less its white space tokens: each word, its head's place, and the gap before it."""
    words = [token for token in sentence if not token.is_space]
    place = {token.i: n for n, token in enumerate(words)}
    ends = [-1] + [token.idx + len(token) for token in words]
    return [(token, place.get(token.head.i, n), " " * (token.idx > ends[n])) for n, token in enumerate(words)]


def tree_of_span(sentence: Span) -> list[Node]:
    words = parsed_words(sentence)
    nodes = [
        Node(n, word.text, word.lemma_.lower() or word.lower_, word.tag_, word.dep_, gap, word.ent_type_)
        for n, (word, _, gap) in enumerate(words)
    ]
    return link(nodes, [head for _, head, _ in words])


def _continues_with_then(verb: Node) -> bool:
    """Parsers seldom see a coordination in "it was cut, then dried"."""
    head = verb.head
    if (
        verb.dep not in ("dep", "advcl", "parataxis")
        or head is None
        or head.i > verb.i
        or head.tag != verb.tag
    ):
        return False
    return verb.tag.startswith("VB") and "then" in verb.markers("advmod") and not verb.child("nsubj", "mark")


def _demote_preposition(preposition: Node) -> None:
    """In spaCy's scheme a preposition heads its phrase."""
    inner = preposition.child("pobj", "pcomp")
    if inner is None or preposition.head is None or (preposition.tag == "VBN" and inner.dep == "pcomp"):
        return
    nominal = preposition.head.tag.startswith(("NN", "PRP", "CD", "DT"))
    if inner.dep == "pcomp" and inner.tag.startswith("VB"):
        dep, marker = "acl" if nominal else "advcl", "mark"
    else:
        dep, marker = _PREPOSITIONAL[preposition.dep], "case"
        dep = "nmod" if nominal and dep == "obl" else dep
    inner.attach(preposition.head, dep)
    for other in list(preposition.children):
        other.attach(inner, other.dep)
    preposition.attach(inner, marker)
