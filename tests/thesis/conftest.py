from types import SimpleNamespace

import numpy as np
import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_reducedpassive.en.labels import SLOTS, Boundary, Chunk, Kind, Tag
from spacy_reducedpassive.en.lexicon import Lexicon
from spacy_reducedpassive.en.words import Words

TAGS = dict(zip("nNp#djrictmxvPg.", Tag, strict=False))


@pytest.fixture(scope="session")
def written_parse():
    """Makes a shallow parse from notation, so that a test does not depend on what the network has learned.

    A word is `text/tag`, after "!" if it opens a sentence, "|" if a clause and "[" if a noun phrase.
    Verbs are (word index, lemma, kind, {slot: index of its head}).
    """

    def build(notation, *verbs):
        items = notation.split()
        texts = [item.lstrip("!|[")[:-2] for item in items]
        chunks = [
            Chunk.BEGINS if "[" in item else Chunk.INSIDE if item[-1] in "nN" else Chunk.OUTSIDE
            for item in items
        ]
        opens = {"!": Boundary.SENTENCE, "|": Boundary.CLAUSE}
        heads = np.array([[slots.get(slot, -1) for slot in SLOTS] for *_, slots in verbs])
        return SimpleNamespace(
            words=Words([Doc(Vocab(), texts)], Lexicon([], {})),
            tags=np.array([TAGS[item[-1]] for item in items]),
            chunks=np.array(chunks),
            boundaries=np.array([opens.get(item[0], Boundary.NONE) for item in items]),
            verbs=np.array([verb[0] for verb in verbs]),
            lemmas=[verb[1] for verb in verbs],
            kinds=np.eye(len(Kind))[[verb[2] for verb in verbs]],
            phrases=heads[..., None].repeat(3, axis=2),
        )

    return build
