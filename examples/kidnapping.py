"""A component that builds on ours: the kidnapping case frames of Igo (2007), section 1.2.1.

The thesis needs one case frame for each voice. Agent and theme are the same in all of them, so here one does.

    python examples/kidnapping.py "The workers kidnapped by rebels were released today."
"""

import sys

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_reducedpassive import Argument
from spacy_reducedpassive.en.labels import Tag
from spacy_reducedpassive.en.noun_classes import NounClasses

TRIGGERS = {"kidnap", "abduct"}
SLOTS = {"theme": "VICTIM", "agent": "PERPETRATOR"}
# The thesis asks for HUMAN. Organisations kidnap too, and a word that no dictionary knows may be a name.
PEOPLE = {"HUMAN", "ORGANIZATION", "NAME", "NONE"}
NOUNS = NounClasses()


@Language.component("kidnappings", requires=["doc._.frames"], assigns=["doc.spans"])
def find_kidnappings(doc: Doc) -> Doc:
    """Put the slots' fillers in `doc.spans["kidnappings"]`, labelled VICTIM or PERPETRATOR."""
    fillers = []
    for frame in doc._.frames:
        if frame.lemma not in TRIGGERS or frame.negated:
            continue
        for argument in frame.arguments:
            slot = SLOTS.get(argument.role)
            if slot and could_be_people(argument):
                fillers.append(Span(doc, argument.span.start, argument.span.end, label=slot))
    doc.spans["kidnappings"] = fillers
    return doc


def could_be_people(argument: Argument) -> bool:
    words = [token.text for token in argument.span if token.i <= argument.head.i]
    low_class, _ = NOUNS.classify(words, Tag.NAME if argument.head.is_title else Tag.NOUN)
    return low_class in PEOPLE


def make_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("reduced_passive")
    nlp.add_pipe("kidnappings")
    return nlp


if __name__ == "__main__":
    for doc in make_pipeline().pipe(sys.argv[1:]):
        for span in doc.spans["kidnappings"]:
            print(f"{span.label_}: {span.text}")
