"""Reading each word's `Kind` off a dependency tree."""

from ..en.labels import ACTIVE_KINDS, Kind
from ..en.sentence import UNKNOWN
from . import word_lists as lists
from .dependencies import Node

_AUXILIARY_KINDS = {"have": Kind.PERFECT, "'ve": Kind.PERFECT, "do": Kind.DO, "be": Kind.PLAIN}
_BEFORE_NOUN = ("amod", "compound", "nmod")


def verb_kinds(nodes: list[Node]) -> list[int]:
    """UNKNOWN where treebanks disagree or the tree contradicts itself."""
    kinds = [UNKNOWN] * len(nodes)
    for node in nodes:
        kinds[node.i] = _kind(node, nodes, kinds)
    return kinds


def is_negated(verb: Node) -> bool:
    before = [child for child in verb.children if child.i < verb.i]
    if any(child.form.lower() in lists.NEGATIONS for child in before):
        return True
    if any(child.lemma in ("long", "longer") and child.first() < child.i for child in before):
        return True
    # In spaCy's scheme the conjunction hangs on the first verb.
    first = verb.head if verb.dep == "conj" else None
    return first is not None and any(child.lemma == "nor" for child in first.children)


def _kind(node: Node, nodes: list[Node], kinds: list[int]) -> int:
    if node.tag == "MD" or node.dep in ("aux", "aux:pass", "cop") or node.lemma == "be":
        return Kind.AUXILIARY if node.tag.startswith(("VB", "MD")) else Kind.NO_VERB
    if not node.tag.startswith("VB"):
        return _adjective_kind(node) if node.tag == "JJ" else Kind.NO_VERB
    if node.dep in ("case", "mark", "fixed", "prep") and not (node.tag == "VBN" and node.dep == "prep"):
        return UNKNOWN if node.tag == "VBN" else Kind.NO_VERB
    if _precedes_its_noun(node):
        return Kind.NO_VERB
    if _is_idiom_of_state(node, nodes):
        return Kind.NO_VERB
    auxiliaries = [child for child in node.children if child.dep in ("aux", "aux:pass")]
    if node.tag == "VBN" or node.marked_passive or node.child("aux:pass"):
        hyphenated = (
            node.i > 1 and not node.gap and nodes[node.i - 1].form == "-" and not nodes[node.i - 1].gap
        )
        return UNKNOWN if hyphenated and not auxiliaries else _participle_kind(node, auxiliaries, kinds)
    if auxiliaries:
        return _AUXILIARY_KINDS.get(auxiliaries[-1].lemma, Kind.MODAL)
    if node.tag == "VBD" and node.child("obl:agent"):
        return Kind.REDUCED if node.dep == "acl" else UNKNOWN
    if node.tag == "VBD" and node.dep == "acl" and not node.child("nsubj", "expl", "csubj"):
        return UNKNOWN
    shared = _shared_kind(node, kinds)
    return shared if node.tag == "VB" and shared in (Kind.DO, Kind.MODAL) else Kind.PLAIN


def _adjective_kind(node: Node) -> int:
    """An agent makes a passive of "she was alarmed by the noise", whatever its tag."""
    form = node.form.lower()
    has_agent = any(child.markers("case") == ["by"] and child.i > node.i for child in node.children)
    if not has_agent or not form.endswith("ed") or form.startswith("un") or _is_graded(node):
        return UNKNOWN if node.child("obl:agent", "aux:pass") else Kind.NO_VERB
    governor = node.child("cop", "aux:pass") or (node.head if node.dep == "xcomp" else None)
    if governor is not None:
        return Kind.PASSIVE if governor.lemma in ("be", "get") else UNKNOWN
    return Kind.REDUCED if node.dep in ("acl", "advcl", "amod") else UNKNOWN


def _is_graded(node: Node) -> bool:
    return any(child.lemma in lists.DEGREE_ADVERBS and child.i == node.i - 1 for child in node.children)


def _precedes_its_noun(node: Node) -> bool:
    last = node.i
    while node.dep == "conj" and node.head:
        node = node.head
    return node.dep in _BEFORE_NOUN and node.head is not None and node.head.i > last


def _is_idiom_of_state(node: Node, nodes: list[Node]) -> bool:
    """Trees often call these passives, though no active sentence says the same."""
    form, following = node.form.lower(), [later.form.lower() for later in nodes[node.i + 1 : node.i + 2]]
    auxiliary = node.child("aux:pass") or (node.head if node.dep == "xcomp" else None)
    if auxiliary is None or auxiliary.lemma not in ("be", "get") or node.child("obl:agent"):
        return False
    if form in lists.STATES_OF_PEOPLE:
        subject = node.child("nsubj") or auxiliary.child("nsubj")
        return subject is not None and (
            subject.form.lower() in lists.PERSONAL_PRONOUNS or subject.entity == "PERSON"
        )
    if form == "bound":
        return node.child("xcomp") is not None
    return form == "rid" or (form == "used" and auxiliary.lemma == "get" and following == ["to"])


def _shared_kind(node: Node, kinds: list[int]) -> int | None:
    if node.dep == "conj" and node.head and not node.child("nsubj", "csubj"):
        return kinds[node.head.i]
    return None


def _participle_kind(node: Node, auxiliaries: list[Node], kinds: list[int]) -> int:
    if node.child("aux:pass") or (auxiliaries and auxiliaries[-1].lemma in ("be", "get")):
        if node.tag == "VBG":
            return Kind.PLAIN
        # "She's won a prize", with "'s" taken for "is".
        if node.child("obj") and auxiliaries[-1].form[1:] == "s" and node.lemma not in lists.DITRANSITIVES:
            return Kind.PERFECT if auxiliaries[-1].form[0] in "'’" else Kind.PASSIVE
        return Kind.NO_VERB if node.lemma in lists.INTRANSITIVES else Kind.PASSIVE
    if auxiliaries:
        return Kind.PERFECT if any(aux.tag != "MD" for aux in auxiliaries) else UNKNOWN
    if _is_graded(node):
        return Kind.NO_VERB
    head = node.head
    if head and head.lemma == "be" and head.i > node.i and node.dep in ("xcomp", "dep", "ccomp"):
        # "Shown here are the totals."
        return Kind.PASSIVE if node.first() == head.first() and not node.child("nsubj") else UNKNOWN
    if head and node.dep == "xcomp" and not head.child("obj"):
        if head.lemma == "get":
            return Kind.PASSIVE
        if head.lemma == "be":
            return Kind.PASSIVE if node.child("obl:agent") else UNKNOWN
        if head.lemma in lists.LINKING_VERBS:
            return UNKNOWN if node.child("obl:agent") else Kind.NO_VERB
    if head and (shared := _shared_kind(node, kinds)) is not None:
        if shared in (Kind.PASSIVE, Kind.REDUCED):
            return shared
        after_be = head.dep == "xcomp" and head.head is not None and head.head.lemma == "be"
        if head.lemma == "be" or head.child("cop") or after_be:
            return Kind.PASSIVE
        if shared in ACTIVE_KINDS and head.tag in ("VBN", "VBD") and not node.marked_passive:
            return UNKNOWN if node.child("obl:agent") else shared
        if shared == UNKNOWN and head.tag == "VBN":
            return UNKNOWN
    if node.marked_passive:
        return Kind.REDUCED
    if node.lemma in lists.INTRANSITIVES or node.lemma == "get":
        return UNKNOWN
    if node.child("obj") and node.lemma not in lists.DITRANSITIVES and node.dep != "acl":
        # "Wrote the manual": a fragment or a perfect that has lost its "have".
        return Kind.PLAIN if node.dep == "root" else UNKNOWN
    # Taggers guess at "Checked in late".
    return UNKNOWN if node.dep == "root" and not node.child("nsubj", "obl:agent") else Kind.REDUCED
