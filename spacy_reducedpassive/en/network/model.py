"""The network as a whole.

A GRU reads every word. Only the few words that may be verbs go on: each attends to the words around it,
and then names its verb group and points at the heads of its slots. Each head points at its phrase's edges.
Every step returns its result and a function that takes the result's gradient.
"""

from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from typing import Any

import numpy as np
from thinc.api import Model, Optimizer

from ...errors import InputError
from ...storage import require, require_array
from ..labels import SLOTS, Boundary, Chunk, Kind, Tag
from .embedding import Embedding
from .gru import build_gru
from .pointer import Window, build_pointer, softmax
from .stretches import Stretches

SLOT_REACH = (48, 24)
EDGE_REACH = (12, 20)
# The columns of `Network.tagger`'s output, and of a verb's scores.
TAGS = slice(0, len(Tag))
CHUNKS = slice(TAGS.stop, TAGS.stop + len(Chunk))
BOUNDARIES = slice(CHUNKS.stop, CHUNKS.stop + len(Boundary))
KINDS = slice(0, len(Kind))
IS_PAST, IS_NEGATED = len(Kind), len(Kind) + 1
_VERB_SCORES = len(Kind) + 2
_WIDEST, _MOST_PARTS = 512, 8


@dataclass(frozen=True)
class Shape:
    embedding: int = 64
    width: int = 64
    depth: int = 2
    keys: int = 48
    edge_keys: int = 16
    attention: int = 4
    hidden: int = 160

    def __post_init__(self) -> None:
        sizes = all(type(size) is int and 0 < size <= _WIDEST for size in astuple(self))
        if not sizes or max(self.depth, self.attention) > _MOST_PARTS:
            raise InputError(
                f"A network's sizes go from 1 to {_WIDEST}, and its `depth` and `attention` to {_MOST_PARTS}."
            )


class Network:
    def __init__(self, shape: Shape, table: np.ndarray, seed: int = 0) -> None:
        _keep_freed_memory()
        random = np.random.default_rng(seed)
        state, attended = 2 * shape.width, shape.attention * shape.keys
        self.shape = shape
        self.embedding = Embedding(table)
        self.grus = [
            build_gru(state if n else shape.embedding, shape.width, random) for n in range(shape.depth)
        ]
        self.tagger = _build_linear(state, BOUNDARIES.stop, random)
        self.gate = _build_linear(state, 1, random)
        self.keys = _build_linear(state, shape.keys, random)
        self.queries = _build_linear(state, attended, random)
        self.attention = build_pointer(shape.attention, *SLOT_REACH)
        self.hidden = _build_linear(state + attended, shape.hidden, random)
        self.output = _build_linear(shape.hidden, _VERB_SCORES + len(SLOTS) * shape.keys, random)
        self.slots = build_pointer(len(SLOTS), *SLOT_REACH)
        self.edge_keys = _build_linear(state, shape.edge_keys, random)
        self.edge_queries = _build_linear(state, 2 * shape.edge_keys, random)
        self.edges = build_pointer(2, *EDGE_REACH)
        self.layers = self.grus + [layer for layer in vars(self).values() if isinstance(layer, Model)]

    def encode(
        self, X: np.ndarray, stretches: Stretches, drop: Callable[[tuple], np.ndarray] | None = None
    ) -> tuple[np.ndarray, Callable]:
        """A state for each embedded word. In training, `drop` makes a dropout mask of a given shape."""
        steps = []
        for gru in self.grus:
            mask = drop(X.shape) if drop else None
            X, backward = gru((X if mask is None else X * mask, stretches), is_train=drop is not None)
            if drop:
                steps.append((backward, mask))

        def backprop(gradient: np.ndarray) -> np.ndarray:
            for backward, mask in reversed(steps):
                gradient = backward(gradient) * mask
            return gradient

        return X, backprop

    def read_verbs(
        self, states: np.ndarray, stretches: Stretches, verbs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, Window, Callable]:
        """Each verb's own scores, and for each of its slots the scores of the words in the window."""
        count, units, own = len(verbs), self.shape.keys, states[verbs]
        keys, back_keys = self.keys.begin_update(states)
        window = Window(keys, stretches, verbs, *SLOT_REACH)
        queries, back_queries = self.queries.begin_update(own)
        queries = queries.reshape(count, self.shape.attention, units)
        focus, back_attention = self.attention.begin_update((queries, window))
        focus = softmax(focus)
        attended = (focus @ window.keys).reshape(count, self.shape.attention * units)
        hidden, back_hidden = self.hidden.begin_update(np.concatenate([own, attended], axis=1))
        hidden *= hidden > 0
        output, back_output = self.output.begin_update(hidden)
        slot_queries = output[:, _VERB_SCORES:].reshape(count, len(SLOTS), units)
        slot_scores, back_slots = self.slots.begin_update((slot_queries, window))

        def backprop(d_scores: np.ndarray, d_slots: np.ndarray) -> np.ndarray:
            d_output = np.concatenate([d_scores, back_slots(d_slots).reshape(count, -1)], axis=1)
            d_own, d_attended = np.split(back_hidden(back_output(d_output) * (hidden > 0)), [own.shape[1]], 1)
            d_attended = d_attended.reshape(queries.shape)
            d_focus = d_attended @ window.keys.swapaxes(1, 2)
            d_focus = focus * (d_focus - (d_focus * focus).sum(-1, keepdims=True))
            d_states = back_keys(
                window.gradient([d_slots, focus, d_focus], [slot_queries, d_attended, queries])
            )
            d_states[verbs] += d_own + back_queries(back_attention(d_focus).reshape(count, -1))
            return d_states

        return output[:, :_VERB_SCORES], slot_scores, window, backprop

    def read_edges(
        self, states: np.ndarray, stretches: Stretches, heads: np.ndarray
    ) -> tuple[np.ndarray, Window, Callable]:
        """For each head, the scores of the words in the window as its phrase's first and as its last."""
        keys, back_keys = self.edge_keys.begin_update(states)
        window = Window(keys, stretches, heads, *EDGE_REACH)
        queries, back_queries = self.edge_queries.begin_update(states[heads])
        queries = queries.reshape(len(heads), 2, self.shape.edge_keys)
        scores, back_edges = self.edges.begin_update((queries, window))
        scores[:, 0, window.before + 1 :] = scores[:, 1, : window.before] = -np.inf

        def backprop(d_scores: np.ndarray) -> np.ndarray:
            d_states = back_keys(window.gradient([d_scores], [queries]))
            d_states[heads] += back_queries(back_edges(d_scores).reshape(len(heads), -1))
            return d_states

        return scores, window, backprop

    def weights(self) -> list[Any]:
        params = (layer.get_param(name) for layer in self.layers for name in layer.param_names)
        return [self.embedding.table, *params]

    def finish_update(self, optimizer: Optimizer) -> None:
        for layer in self.layers:
            layer.finish_update(optimizer)
        self.embedding.update(optimizer.learn_rate)

    def to_dict(self) -> dict[str, Any]:
        params = [{name: layer.get_param(name) for name in layer.param_names} for layer in self.layers]
        return {"shape": asdict(self.shape), "embedding": self.embedding.to_dict(), "layers": params}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Network":
        shape, table = Shape(**data["shape"]), Embedding.from_dict(data["embedding"]).table
        require(table.shape[1] == shape.embedding, f"embeddings of {shape.embedding} numbers")
        network = cls(shape, table)
        for layer, params in zip(network.layers, data["layers"], strict=True):
            for name in layer.param_names:
                require_array(params[name], name, "f", *layer.get_param(name).shape)
                layer.set_param(name, params[name].astype(np.float32))
        return network


def _keep_freed_memory() -> None:
    """Once glibc has seen one large block freed, it reuses smaller ones instead of asking for fresh pages.

    Page faults would otherwise take a third of our time. The block is never touched, so it costs nothing.
    """
    np.empty(24 << 20, np.uint8)


def _build_linear(inputs: int, outputs: int, random: np.random.Generator) -> Model:
    """thinc's own Linear multiplies with BLIS, at a third of numpy's speed, and takes no seed."""
    params: dict[str, Any] = {
        "W": random.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32),
        "b": np.zeros(outputs, np.float32),
    }
    return Model("linear", _linear, params=params)


def _linear(model: Model, X: Any, is_train: bool) -> tuple[Any, Callable]:
    W: Any = model.get_param("W")
    Y = X @ W
    Y += model.get_param("b")

    def backprop(dY: Any) -> np.ndarray:
        model.inc_grad("W", X.T @ dY)
        model.inc_grad("b", dY.sum(0))
        return dY @ W.T

    return Y, backprop
