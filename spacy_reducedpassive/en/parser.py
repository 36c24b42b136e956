"""The shallow parser: from Docs to tags, phrases, boundaries, verb groups and surface slots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc

from .labels import SLOTS, Boundary, Kind
from .lexicon import Lexicon
from .network.loss import GATE, sigmoid
from .network.model import BOUNDARIES, CHUNKS, IS_NEGATED, IS_PAST, KINDS, TAGS, Network
from .network.pointer import IMPOSSIBLE, Window, softmax
from .network.stretches import Stretches, ranges
from .words import Words

# The network reads this many words at a time, so that its arrays stay in the processor's cache.
_GROUP_WORDS = 3000
_BY = SLOTS.index("by")


@dataclass
class Parse:
    """A batch's shallow parse. Words are indices in `words`.

    Attributes:
        verbs: in order, each word that may be a main verb or looks like a past participle. The other
            attributes have one line for each of these.
        scores: the network's output, which `kinds`, `past`, `negated` and `reduced_odds` read.
        phrases: for each of `SLOTS` its head, first and last word, or -1 three times if it is empty.
            The `by` slot takes only a phrase that could be an agent, so not "by Friday".
    """

    words: Words
    verbs: np.ndarray
    scores: np.ndarray
    phrases: np.ndarray
    parser: "ShallowParser"
    states: list[tuple[np.ndarray, np.ndarray]]

    @cached_property
    def kinds(self) -> np.ndarray:
        """For each verb, the probability of each `Kind`."""
        return softmax(self.scores[:, KINDS])

    @cached_property
    def past(self) -> np.ndarray:
        """For each verb, the probability that it is a past tense or past participle."""
        return sigmoid(self.scores[:, IS_PAST])

    @cached_property
    def negated(self) -> np.ndarray:
        return self.scores[:, IS_NEGATED] > 0

    @cached_property
    def reduced_odds(self) -> np.ndarray:
        """For each verb, the network's own log-odds that it is a reduced passive."""
        return np.log(self.kinds[:, Kind.REDUCED] / self.kinds[:, : Kind.REDUCED].sum(1))

    @cached_property
    def lemmas(self) -> list[str]:
        return list(map(self.parser.lexicon.lemma, self.words.texts(self.verbs), (self.past > 0.5).tolist()))

    @cached_property
    def tags(self) -> np.ndarray:
        """Each word's `Tag`. Like chunks and boundaries, they are only worked out when asked for."""
        return self._word_scores[:, TAGS].argmax(1)

    @cached_property
    def chunks(self) -> np.ndarray:
        """Each word's `Chunk`."""
        return self._word_scores[:, CHUNKS].argmax(1)

    @cached_property
    def boundaries(self) -> np.ndarray:
        """Each word's `Boundary`. Every stretch, and so every Doc, starts a sentence."""
        boundaries = self._word_scores[:, BOUNDARIES].argmax(1)
        boundaries[self.words.stretches[:-1]] = Boundary.SENTENCE
        return boundaries

    @cached_property
    def _word_scores(self) -> np.ndarray:
        scores = np.empty((len(self.words), BOUNDARIES.stop), np.float32)
        for positions, states in self.states:
            scores[positions] = self.parser.network.tagger.predict(states)
        return scores


class ShallowParser:
    def __init__(self, lexicon: Lexicon, network: Network) -> None:
        self.lexicon = lexicon
        self.network = network

    def parse(self, docs: Sequence[Doc]) -> Parse:
        words = Words(docs, self.lexicon)
        network, is_by = self.network, words.is_by()
        forms = network.embedding(words.form_rows)
        all_states = []
        found = [
            (np.empty(0, np.intp), np.empty((0, IS_NEGATED + 1), np.float32), np.empty((0, 4, 3), np.intp))
        ]
        for positions, stretches in _groups(words.stretches):
            X = forms.take(words.form[positions], axis=0)
            X += network.embedding.table.take(words.gap[positions], axis=0)
            states, _ = network.encode(X, stretches)
            verbs = np.flatnonzero(network.gate.predict(states) > GATE)
            scores, slot_scores, window, _ = network.read_verbs(states, stretches, verbs)
            heads = verbs[:, None] + _choose_heads(slot_scores, window)
            phrases = self._phrases(states, stretches, verbs, heads)
            # Whatever the network thinks, a by-phrase has a "by" between the verb and itself.
            by_count = is_by[positions].cumsum()
            empty = heads == verbs[:, None]
            empty[:, _BY] |= by_count[heads[:, _BY]] == np.where(heads[:, _BY] > verbs, by_count[verbs], -1)
            found.append((positions[verbs], scores, np.where(empty[..., None], -1, positions[phrases])))
            all_states.append((positions, states))
        verbs, scores, phrases = (np.concatenate(part) for part in zip(*found, strict=True))
        order = verbs.argsort()
        return Parse(words, verbs[order], scores[order], phrases[order], self, all_states)

    def _phrases(
        self, states: np.ndarray, stretches: Stretches, verbs: np.ndarray, heads: np.ndarray
    ) -> np.ndarray:
        phrases = heads[..., None].repeat(3, axis=2)
        verb, slot = (heads != verbs[:, None]).nonzero()
        filled = heads[verb, slot]
        scores, window, _ = self.network.read_edges(states, stretches, filled)
        to_verb = (verbs[verb] - filled)[:, None]
        scores += (window.distances * np.sign(to_verb) >= abs(to_verb))[:, None] * IMPOSSIBLE
        phrases[verb, slot, 1:] += window.distances[scores.argmax(2)]
        return phrases

    def to_dict(self) -> dict[str, Any]:
        return {"lexicon": self.lexicon.to_dict(), "network": self.network.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "ShallowParser":
        return cls(Lexicon(**data["lexicon"]), Network.from_dict(data["network"]))


def _groups(edges: np.ndarray) -> Iterator[tuple[np.ndarray, Stretches]]:
    """Stretches of like length, and the positions of their words."""
    lengths = edges[1:] - edges[:-1]
    order = (-lengths).argsort(kind="stable")
    group = lengths[order].cumsum() // _GROUP_WORDS
    cuts = [0, *(np.flatnonzero(group[1:] != group[:-1]) + 1).tolist(), len(order)]
    for start, end in pairwise(cuts):
        if len(chosen := order[start:end]):
            yield ranges(edges[chosen], lengths[chosen]), Stretches(lengths[chosen])


def _choose_heads(scores: np.ndarray, window: Window) -> np.ndarray:
    """Each slot's distance from its verb. Of two slots that want one word, the surer one gets it."""
    choices = scores.argmax(2)
    distances = window.distances[choices]
    clashes = (distances[:, :, None] == distances[:, None]) & (distances != 0)[:, None]
    if len(torn := np.flatnonzero(clashes.sum((1, 2)) > (distances != 0).sum(1))):
        sureness = softmax(scores[torn]).max(2) - 1e-6 * np.arange(len(SLOTS))
        distances[torn] *= ~(clashes[torn] & (sureness[:, :, None] < sureness[:, None])).any(2)
    return distances
