"""The shallow parser: from Docs to tags, phrases, boundaries, verb groups and surface slots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..storage import require
from .labels import PASSIVE_SLOTS, SLOTS, Boundary, Kind
from .lexicon import Lexicon
from .network.loss import GATE, sigmoid
from .network.model import BOUNDARIES, CHUNKS, IS_NEGATED, IS_PAST, KINDS, SLOT_REACH, TAGS, Network
from .network.pointer import IMPOSSIBLE, Window, softmax
from .network.stretches import Stretches, ranges
from .places import is_place
from .words import Words

# The network reads this many words at a time, so that its arrays stay in the processor's cache.
_GROUP_WORDS = 8000
_BY = SLOTS.index("by")
# The first network is in doubt if it gives a reduced passive at least this chance both ways.
_DOUBT = 0.1
# Or if it is less sure than this of a passive's subject or agent.
_SURE_SLOT = 0.8
_FIRST_WEIGHT = 0.4
_PLACES = sum(SLOT_REACH) + 1
_NOTHING = (
    np.empty(0, np.intp),
    np.empty((0, IS_NEGATED + 1), np.float32),
    np.empty((0, len(SLOTS), _PLACES), np.float32),
    np.empty((0, len(SLOTS), 3), np.intp),
)


@dataclass
class Parse:
    """A batch's shallow parse. Words are indices in `words`.

    Attributes:
        verbs: in order, each word that may be a main verb or looks like a past participle. The other
            attributes have one line for each of these.
        scores: the network's output, which `kinds`, `past`, `negated` and `reduced_odds` read.
        slot_scores: for each of `SLOTS`, the score of each place in reach as its head.
        phrases: for each of `SLOTS` its head, first and last word, or -1 three times if it is empty.
            The `by` slot takes only a phrase that could be an agent, so not "by Friday".
    """

    words: Words
    verbs: np.ndarray
    scores: np.ndarray
    slot_scores: np.ndarray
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
            scores[positions] = self.parser.networks[0].tagger.predict(states)
        return scores


class ShallowParser:
    """The first network reads everything. A second, larger one may reread where the first is in doubt."""

    def __init__(self, lexicon: Lexicon, networks: Sequence[Network]) -> None:
        self.lexicon = lexicon
        self.networks = networks

    def parse(self, docs: Sequence[Doc]) -> Parse:
        words = Words(docs, self.lexicon)
        parse = self._read(self.networks[0], words, np.arange(len(words.stretches) - 1))
        for network in self.networks[1:]:
            if len(doubtful := _doubtful(parse)):
                stretches = np.unique(words.stretches.searchsorted(doubtful, side="right") - 1)
                second = self._read(network, words, stretches, parse)
                reread = parse.verbs.searchsorted(second.verbs)
                parse.scores[reread], parse.phrases[reread] = second.scores, second.phrases
                parse.slot_scores[reread] = second.slot_scores
                parse = replace(parse)
        _drop_places(parse)
        return parse

    def _read(self, network: Network, words: Words, chosen: np.ndarray, first: Parse | None = None) -> Parse:
        """Parse the chosen stretches. After a `first` parse, take its verbs and mix in its scores."""
        all_states, found = [], [_NOTHING]
        for positions, stretches in _groups(words.stretches, chosen):
            states, _ = network.encode(network.embedding(words.rows(positions)), stretches)
            if first is None:
                let_through = network.gate.predict(states)[:, 0] > GATE
                verbs = (let_through & words.has_letter(positions)).nonzero()[0]
            else:
                verbs = np.isin(positions, first.verbs, kind="table").nonzero()[0]
            all_states.append((positions, states))
            if not len(verbs):
                continue
            scores, slot_scores, window, _ = network.read_verbs(states, stretches, verbs)
            if first is not None:
                known = first.verbs.searchsorted(positions[verbs])
                scores += _FIRST_WEIGHT * (first.scores[known] - scores)
                slot_scores += _FIRST_WEIGHT * (first.slot_scores[known, :, window.columns] - slot_scores)
            distances = _choose_heads(slot_scores, window)
            distances[:, _BY] *= _has_by(words.is_by(positions), stretches, verbs, distances[:, _BY])
            phrases = positions[_phrases(network, states, stretches, verbs, scores, distances)]
            phrases[distances == 0] = -1
            in_reach = np.full((len(verbs), len(SLOTS), _PLACES), IMPOSSIBLE)
            in_reach[:, :, window.columns] = slot_scores
            found.append((positions[verbs], scores, in_reach, phrases))
        verbs, scores, slot_scores, phrases = map(np.concatenate, zip(*found, strict=True))
        order = verbs.argsort()
        return Parse(words, verbs[order], scores[order], slot_scores[order], phrases[order], self, all_states)

    def to_dict(self) -> dict[str, Any]:
        return {"lexicon": self.lexicon.to_dict(), "networks": [net.to_dict() for net in self.networks]}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "ShallowParser":
        lexicon, networks = Lexicon.from_dict(data["lexicon"]), list(map(Network.from_dict, data["networks"]))
        sizes = {len(network.embedding.table) for network in networks}
        require(sizes == {lexicon.size}, "networks with an embedding for each known word")
        return cls(lexicon, networks)


def _doubtful(parse: Parse) -> np.ndarray:
    """The verbs that are worth a second reading."""
    reduced = parse.kinds[:, Kind.REDUCED]
    doubtful = (reduced > _DOUBT) & (reduced < 1 - _DOUBT)
    if len(passives := (reduced + parse.kinds[:, Kind.PASSIVE] > 0.5).nonzero()[0]):
        doubtful[passives] |= (
            softmax(parse.slot_scores[passives[:, None], PASSIVE_SLOTS]).max(2).min(1) < _SURE_SLOT
        )
    return parse.verbs[doubtful]


def _groups(edges: np.ndarray, chosen: np.ndarray) -> Iterator[tuple[np.ndarray, Stretches]]:
    """The chosen stretches in groups of like length, and the positions of each group's words."""
    if len(chosen) == 1:
        positions = np.arange(edges[chosen[0]], edges[chosen[0] + 1])
        yield positions, Stretches(np.array([len(positions)]))
        return
    chosen = chosen[(edges[chosen] - edges[chosen + 1]).argsort(kind="stable")]
    starts = edges[chosen]
    lengths = edges[chosen + 1] - starts
    ends, first = lengths.cumsum(), 0
    while first < len(chosen):
        last = ends.searchsorted(ends[first] + _GROUP_WORDS)
        yield ranges(starts[first:last], lengths[first:last]), Stretches(lengths[first:last])
        first = last


def _drop_places(parse: Parse) -> None:
    """Too few sentences show each pair of verb and landmark for the networks to learn them all."""
    for verb in (parse.phrases[:, _BY, 0] >= 0).nonzero()[0].tolist():
        noun = parse.words.text(parse.phrases[verb, _BY, 0]).lower().removesuffix("s")
        if is_place(parse.lemmas[verb], noun):
            parse.phrases[verb, _BY] = -1


def _has_by(is_by: np.ndarray, stretches: Stretches, verbs: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Whatever the network thinks, a by-phrase needs a "by": before its head, unless that is fronted."""
    if not distances.any():
        return distances != 0
    before, stretch, fronted = np.append(0, is_by.cumsum()), stretches.stretch_of_word[verbs], distances < 0
    start = np.where(fronted, stretches.starts[stretch], verbs)
    return before[np.where(fronted, stretches.ends[stretch], verbs + distances)] > before[start]


def _phrases(
    network: Network,
    states: np.ndarray,
    stretches: Stretches,
    verbs: np.ndarray,
    verb_scores: np.ndarray,
    distances: np.ndarray,
) -> np.ndarray:
    """Each slot's head, first word and last word. No phrase reaches its verb, or runs on to a past tense."""
    phrases = (verbs[:, None] + distances)[..., None].repeat(3, axis=2)
    verb, slot = distances.nonzero()
    if not len(verb):
        return phrases
    heads = phrases[verb, slot, 0]
    scores, window, _ = network.read_edges(states, stretches, heads)
    is_past_tense = (verb_scores[:, KINDS].argmax(1) == Kind.PLAIN) & (verb_scores[:, IS_PAST] > 0)
    stops = np.append(verbs[is_past_tense], len(states))
    to_stop = (stops[stops.searchsorted(heads, side="right")] - heads)[:, None]
    to_verb = -distances[verb, slot, None]
    too_far = (window.distances * to_verb >= to_verb * to_verb) | (window.distances >= to_stop)
    scores += too_far[:, None] * IMPOSSIBLE
    phrases[verb, slot, 1:] += scores.argmax(2) - window.before
    return phrases


def _choose_heads(scores: np.ndarray, window: Window) -> np.ndarray:
    """Each slot's distance from its verb. Of two slots that want one word, the surer one gets it."""
    choices = scores.argmax(2)
    distances = window.distances[choices]
    clashes = (distances[:, :, None] == distances[:, None]) & (distances != 0)[:, None]
    if len(torn := (clashes.sum(2) > 1).any(1).nonzero()[0]):
        sureness = softmax(scores[torn]).max(2) - 1e-6 * np.arange(len(SLOTS))
        distances[torn] *= ~(clashes[torn] & (sureness[:, :, None] < sureness[:, None])).any(2)
    return distances
