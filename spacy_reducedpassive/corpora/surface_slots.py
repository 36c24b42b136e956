"""Reading each verb's subject, objects and by-phrase off a dependency tree.

Each rule gives the head of the phrase, None if the slot is empty, or OPEN if the tree does not say.
"""

from ..en.labels import Kind
from ..en.places import is_place
from . import word_lists as lists
from .dependencies import Node

OPEN = Node(-1, "", "", "", "")
_PASSIVE_KINDS = (Kind.PASSIVE, Kind.REDUCED)
_PEOPLE, _PLACES = ("PERSON", "ORG", "NORP"), ("GPE", "LOC", "FAC", "DATE", "CARDINAL", "MONEY", "PERCENT")


def slots_of(verb: Node, kinds: list[int]) -> list[Node | None]:
    """In the order of `SLOTS`."""
    passive = kinds[verb.i] in _PASSIVE_KINDS
    direct, indirect = _objects(verb, passive)
    return [_subject(verb, kinds), direct, indirect or _to_phrase(verb), _by_phrase(verb)]


def _antecedent(noun: Node, verb: Node) -> Node:
    """What a relative pronoun stands for; any other noun stands for itself."""
    if noun.form.lower() not in lists.RELATIVES or not (noun.tag.startswith("W") or verb.dep == "acl:relcl"):
        return noun
    while verb.head and verb.dep in ("conj", "xcomp", "ccomp") and noun.tag != "WP":
        verb = verb.head
    if verb.dep == "conj" and verb.head and verb.head.dep == "acl:relcl":
        verb = verb.head
    return verb.head if verb.dep == "acl:relcl" and verb.head else noun


def _subject(verb: Node, kinds: list[int]) -> Node | None:
    if own := verb.child("nsubj"):
        return _antecedent(own, verb)
    if verb.child("csubj"):
        return OPEN
    head, marks = verb.head, verb.markers("mark")
    if head is None or verb.child("expl"):
        return None
    passive = kinds[verb.i] in _PASSIVE_KINDS
    if verb.dep in ("acl", "amod", "acl:relcl", "appos", "nmod"):
        # "A plan to leave" and "a way of leaving" do not say who leaves.
        if marks and not (passive and marks == ["to"]):
            return None
        return head if not head.tag.startswith("VB") else OPEN
    if verb.dep == "conj":
        return _subject(head, kinds) if not head.tag.startswith("NN") or head.child("cop") else OPEN
    if verb.dep == "xcomp":
        controller = head.child("obj", "iobj")
        if controller and head.lemma not in ("promise", "spend"):
            return _antecedent(controller, head) if head.lemma != "use" else _subject(head, kinds)
        instrument = head.lemma == "use" and kinds[head.i] in _PASSIVE_KINDS
        return None if instrument or verb.lemma == "use" else _subject(head, kinds)
    if verb.dep == "advcl" and verb.tag in ("VB", "VBG", "VBN"):
        if "as" in marks or "than" in marks or verb.lemma in lists.CONNECTIVE_PARTICIPLES:
            return None if marks or verb.i > head.i else OPEN
        if not lists.CONTROL_MARKERS.issuperset(marks):
            return OPEN
        # In "it was painted using a roller", whoever used the roller goes unnamed.
        if (
            not passive
            and kinds[head.i] in _PASSIVE_KINDS
            and (verb.lemma == "use" or {"to", "by"} & {*marks})
        ):
            return None
        return _subject(head, kinds)
    return None if verb.dep in ("parataxis", "prep", "csubj") else OPEN


def _objects(verb: Node, passive: bool) -> tuple[Node | None, Node | None]:
    direct, indirect = verb.child("obj"), verb.child("iobj")
    if indirect and not direct and verb.lemma not in lists.DITRANSITIVES:
        direct, indirect = indirect, None
    elif direct and not indirect and verb.lemma in lists.TELLING_VERBS and verb.child("ccomp", "xcomp"):
        direct, indirect = None, direct
    if passive:
        kept = direct if verb.lemma in lists.DITRANSITIVES else None
        return kept, None
    direct = _antecedent(direct, verb) if direct else _silent_object(verb)
    return direct, indirect and _antecedent(indirect, verb)


def _silent_object(verb: Node) -> Node | None:
    if clause := verb.child("ccomp"):
        bare = clause.tag in ("VB", "VBN", "VBG", "JJ") and not clause.child("aux", "aux:pass", "cop")
        small = bare and verb.lemma in lists.SMALL_CLAUSE_VERBS and {"to"}.issuperset(clause.markers("mark"))
        return clause.child("nsubj") if small else None
    if verb.child("xcomp") or verb.lemma in lists.INTRANSITIVES:
        return None
    if verb.dep == "conj" and verb.head and verb.head.tag == verb.tag:
        shared = verb.head.child("obj")
        if shared and shared.i > verb.i:
            return shared
    if (partner := verb.child("conj")) and partner.i <= verb.i + 2 and partner.child("obj"):
        return OPEN
    top = verb.head if verb.dep == "xcomp" and verb.head and not verb.head.child("obj") else verb
    if top.dep == "acl:relcl" and top.head and top.head.lemma not in lists.ADVERBIAL_NOUNS:
        # "The book she wrote", unless the noun fills some other place in the clause.
        subject = top.child("nsubj")
        gapped = subject is not None and subject.first() == top.first() == top.head.i + 1
        stranded = any(child.tag in ("IN", "TO") and child.i > verb.i for child in verb.children)
        if subject and gapped and not stranded and not subject.tag.startswith("W"):
            return top.head if subject.form.lower() not in lists.RELATIVES and not _whose(subject) else None
    return None


def _whose(noun: Node) -> bool:
    return any(child.tag == "WP$" for child in noun.children)


def _to_phrase(verb: Node) -> Node | None:
    for noun in verb.children:
        if noun.dep.startswith("obl") and noun.markers("case") == ["to"]:
            if verb.lemma in lists.GIVING_VERBS:
                return _antecedent(noun, verb) if noun.lemma not in ("date", "degree", "extent") else None
            if verb.lemma in lists.SENDING_VERBS:
                people = noun.dep == "obl:dative" or noun.tag == "PRP" or noun.entity in _PEOPLE
                if people or (noun.tag == "NNS" and noun.lemma.endswith(("er", "or", "ent", "ant", "ist"))):
                    return noun
                return None if noun.entity in _PLACES or verb.lemma in ("return", "bring") else OPEN
    return None


def _names_no_agent(noun: Node, verb: Node) -> bool:
    form, article = noun.form.lower(), noun.child("det", "nmod:poss")
    return (
        form in lists.NON_AGENT_NOUNS
        or (form in lists.NON_AGENT_IDIOMS and article is None)
        or (article is not None and (article.form.lower(), form) in lists.NON_AGENT_PHRASES)
        or (noun.entity in lists.NON_AGENT_ENTITIES and not noun.child("nmod"))
        or is_place(verb.lemma, noun.lemma)
    )


def _by_phrase(verb: Node) -> Node | None:
    phrases = [c for c in verb.children if c.dep == "obl:agent" or c.markers("case") == ["by"]]
    if possible := [noun for noun in phrases if not _names_no_agent(noun, verb)]:
        # Treebanks disagree on a means ("detected by PCR"), and do not always mark an agent as one.
        marked = next((noun for noun in possible if noun.dep == "obl:agent"), None)
        return _antecedent(marked, verb) if marked else None if possible[0].tag == "CD" else OPEN
    if phrases:
        return None
    # "Washed and dried by Kim": either verb may hold the phrase.
    if verb.dep == "conj" and verb.head and (shared := verb.head.child("obl:agent")) and shared.i > verb.i:
        return shared
    partner = verb.child("conj")
    return OPEN if partner and partner.i <= verb.i + 2 and partner.child("obl:agent") else None
