"""One forward and backward pass over labelled words."""

import numpy as np

from .. import sentence as column
from ..labels import ACTIVE_KINDS, Kind
from ..sentence import NOT_REDUCED, SOME_ACTIVE, UNKNOWN
from .model import BOUNDARIES, CHUNKS, IS_NEGATED, IS_PAST, KINDS, TAGS, Network
from .pointer import Window, softmax
from .stretches import Stretches

# Tags, chunks and edges matter less than voice and slots, and there are many more of them.
_TAGGER_WEIGHT, _EDGE_WEIGHT, _KIND_WEIGHT = 0.15, 0.5, 2.0
# The gate's log-odds above which a word is looked at as a verb.
GATE = -3.0

# For each value of the KIND column, the kinds that it allows.
_ALLOWED = np.vstack([np.eye(len(Kind)), np.zeros((2, len(Kind)))]).astype(np.float32)
_ALLOWED[SOME_ACTIVE, list(ACTIVE_KINDS)] = _ALLOWED[NOT_REDUCED, : Kind.REDUCED] = 1
_ALLOWED[Kind.NO_VERB, Kind.AUXILIARY] = 1


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def backpropagate(
    network: Network,
    rows: np.ndarray,
    stretches: Stretches,
    labels: np.ndarray,
    dropout: float,
    random: np.random.Generator,
) -> float:
    """Add this batch's gradients to the network's, and return the squared error of its verbs."""

    def drop(shape: tuple) -> np.ndarray:
        kept = random.integers(0, 256, shape, np.uint8) >= round(256 * dropout)
        return kept * np.float32(1 / (1 - dropout))

    states, back_encoder = network.encode(network.embedding(rows), stretches, drop)

    scores, back_tagger = network.tagger.begin_update(states)
    parts = zip((TAGS, CHUNKS, BOUNDARIES), (column.TAG, column.CHUNK, column.BOUNDARY), strict=True)
    d_scores = np.hstack([_choice_error(scores[:, part], labels[:, truth]) for part, truth in parts])
    d_states = back_tagger(d_scores * _TAGGER_WEIGHT)

    # The gate lets through main verbs and all that looks like a past participle.
    kinds, past = labels[:, column.KIND], labels[:, column.PAST]
    wanted = ((kinds > Kind.AUXILIARY) & (kinds != NOT_REDUCED)) | (past == 1)
    gate, back_gate = network.gate.begin_update(states)
    d_states += back_gate(_flag_error(gate[:, 0], np.where(wanted, 1, past))[:, None])

    error = 0.0
    if len(verbs := np.flatnonzero(wanted | (gate[:, 0] > GATE))):
        scores, slot_scores, window, back_verbs = network.read_verbs(states, stretches, verbs)
        truth = labels[verbs]
        d_scores = np.empty_like(scores)
        d_scores[:, KINDS] = _KIND_WEIGHT * _kind_error(scores[:, KINDS], truth[:, column.KIND])
        d_scores[:, IS_PAST] = _flag_error(scores[:, IS_PAST], truth[:, column.PAST])
        d_scores[:, IS_NEGATED] = _flag_error(scores[:, IS_NEGATED], truth[:, column.NEGATED])
        d_slots = _pointer_error(slot_scores, truth[:, column.SUBJECT : column.START], window)
        d_states += back_verbs(d_scores, d_slots)
        error = float((d_scores**2).sum() + (d_slots**2).sum())

    if len(heads := np.flatnonzero(labels[:, column.START] != UNKNOWN)):
        scores, window, back_edges = network.read_edges(states, stretches, heads)
        d_states += back_edges(_EDGE_WEIGHT * _pointer_error(scores, labels[heads, column.START :], window))

    network.embedding.add_gradient(rows, back_encoder(d_states))
    return error


def _choice_error(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The gradient of cross-entropy. A truth that is none of the choices teaches nothing."""
    right = truth[..., None] == np.arange(scores.shape[-1])
    return (softmax(scores) - right) * right.any(-1, keepdims=True)


def _pointer_error(scores: np.ndarray, distances: np.ndarray, window: Window) -> np.ndarray:
    return _choice_error(scores, distances.astype(np.intp) + window.before)


def _flag_error(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return (sigmoid(scores) - (truth == 1)) * (truth != UNKNOWN)


def _kind_error(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    guess = softmax(scores)
    allowed = guess * _ALLOWED[np.maximum(truth, 0)]
    return (guess - allowed / allowed.sum(1, keepdims=True)) * (truth != UNKNOWN)[:, None]
