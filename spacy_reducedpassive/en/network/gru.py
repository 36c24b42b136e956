"""A bidirectional GRU with no reset gate: two gates cost two thirds of what an LSTM's three do.

It squashes with x / sqrt(1 + x²), which numpy computes four times as fast as tanh, and takes both
directions in one step. Arrays are laid out as (word in reading order, direction, gate, unit), where the
first gate says how much of the state to keep and the second what to mix in.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from thinc.api import Model

from .stretches import Stretches

# From this many stretches a step on average, `_read_wide` is the faster way.
_WIDE = 30
_ONE, _HALF = np.array(1, np.float32), np.array(0.5, np.float32)


def build_gru(inputs: int, width: int, random: np.random.Generator) -> Model:
    bias = np.zeros((2, 2 * width), np.float32)
    # Some units start with a long memory and some with a short one.
    bias[:, :width] = np.linspace(-1.0, 1.5, width)
    params: dict[str, Any] = {
        "W": random.normal(0, inputs**-0.5, (2, inputs, 2 * width)).astype(np.float32),
        "U": random.normal(0, 0.7 * width**-0.5, (2, width, 2 * width)).astype(np.float32),
        "b": bias,
    }
    return Model("gru", _forward, params=params)


def _forward(model: Model, inputs: tuple[np.ndarray, Stretches], is_train: bool) -> tuple[Any, Callable]:
    X, stretches = inputs
    *orders, step_ends = stretches.reading_order
    W: Any = model.get_param("W")
    U: Any = model.get_param("U")
    if not is_train and len(X) >= _WIDE * len(step_ends):
        return _by_word(_read_wide(X, W, U, model.get_param("b"), stretches), stretches), _no_backprop
    ordered = [X.take(order, axis=0) for order in orders]
    gates = np.empty((len(X), 2, U.shape[2]), np.float32)
    for direction in range(2):
        np.matmul(ordered[direction], W[direction], out=gates[:, direction])
    gates += model.get_param("b")
    norms = np.empty_like(gates) if is_train else None
    alone = step_ends[0] == 1 and not is_train
    states = _read_one(gates, U) if alone else _read_all(gates, U, step_ends, norms)

    def backprop(dY: np.ndarray) -> np.ndarray:
        assert norms is not None
        d_states = np.empty_like(states)
        d_states.reshape(-1, U.shape[1])[stretches.word_order] = dY.reshape(-1, U.shape[1])
        d_gates, earlier = _read_back(d_states, gates, norms, states, U, step_ends)
        d_W: Any = np.stack([ordered[direction].T @ d_gates[:, direction] for direction in range(2)])
        model.inc_grad("W", d_W)
        model.inc_grad("U", earlier.transpose(1, 2, 0) @ d_gates.swapaxes(0, 1))
        model.inc_grad("b", d_gates.sum(0))
        places = stretches.word_order.reshape(-1, 2) // 2
        forwards, backwards = ((d_gates[:, d] @ W[d].T).take(places[:, d], axis=0) for d in range(2))
        return forwards + backwards

    return _by_word(states, stretches), backprop


def _no_backprop(dY: np.ndarray) -> np.ndarray:
    raise ValueError("This pass was not made for training.")


def _by_word(states: np.ndarray, stretches: Stretches) -> np.ndarray:
    return states.reshape(2 * len(states), -1).take(stretches.word_order, axis=0).reshape(len(states), -1)


def _step(gates: Any, norm: Any, keep: Any, new: Any, previous: Any, state: Any) -> None:
    """Squash `gates`, of which `keep` and `new` are views, and write the next state."""
    np.multiply(gates, gates, norm)
    norm += _ONE
    gates /= np.sqrt(norm, norm)
    keep += _ONE
    keep *= _HALF
    np.subtract(previous, new, state)
    state *= keep
    state += new


def _read_all(gates: np.ndarray, U: np.ndarray, step_ends: list[int], norms: np.ndarray | None) -> np.ndarray:
    """The states. `gates` come in as the input's share, and leave as their values."""
    keep, new = np.split(gates, 2, axis=2)
    states, scratch = np.empty(keep.shape, np.float32), np.empty_like(gates[: step_ends[0]])
    by_direction, scratch_by_direction = states.swapaxes(0, 1), scratch.swapaxes(0, 1)
    previous = start = 0
    for end in step_ends:
        size = end - start
        now, then = slice(start, end), slice(previous, previous + size)
        step, spare = gates[now], scratch[:size]
        if start:
            np.matmul(by_direction[:, then], U, out=scratch_by_direction[:, :size])
            step += spare
        norm = spare if norms is None else norms[now]
        _step(step, norm, keep[now], new[now], states[then] if start else 0, states[now])
        previous, start = start, end
    return states


def _read_wide(X: np.ndarray, W: np.ndarray, U: np.ndarray, bias: Any, stretches: Stretches) -> np.ndarray:
    """`_read_all` for many stretches. Each step is laid out as (direction, gate, unit, stretch), so that
    it stays in the cache and every gate is one run of memory."""
    *orders, step_ends = stretches.reading_order
    order, width = np.stack(orders), U.shape[1]
    W = W.swapaxes(1, 2).copy()
    # The bias is the weight of one more unit, which is always 1.
    U = np.concatenate([U, bias[:, None]], axis=1).swapaxes(1, 2)
    seen = np.zeros((2, width + 1, step_ends[0]), np.float32)
    seen[:, width] = 1
    states = np.empty((len(X), 2, width), np.float32)
    buffers = np.empty((2, 4 * width * step_ends[0]), np.float32)
    for start, end in pairwise([0, *step_ends]):
        size = end - start
        if size < seen.shape[2]:
            seen = seen[:, :, :size].copy()
        step, spare = buffers[:, : 4 * width * size].reshape(2, 2, 2 * width, size)
        np.matmul(W, X.take(order[:, start:end], axis=0).swapaxes(1, 2), out=step)
        step += np.matmul(U, seen, out=spare)
        state = seen[:, :width]
        _step(step, spare, step[:, :width], step[:, width:], state, state)
        states[start:end] = state.transpose(2, 0, 1)
    return states


def _read_one(gates: np.ndarray, U: np.ndarray) -> np.ndarray:
    """`_read_all` for a lone stretch, where numpy's overhead is all the cost and flat arrays have least."""
    count, width = len(gates), U.shape[1]
    by_gate = gates.reshape(count, 2, 2, width).swapaxes(1, 2).reshape(count, 2, 2 * width)
    both = np.zeros((2, width, 2, 2, width), np.float32)
    for direction in range(2):
        both[direction, :, :, direction] = U[direction].reshape(width, 2, width)
    recurrent = both.reshape(2 * width, -1)
    states, spare = np.zeros((count + 1, 2 * width), np.float32), np.empty(4 * width, np.float32)
    previous = states[0]
    for step, keep, new, state in zip(
        by_gate.reshape(count, -1), *by_gate.swapaxes(0, 1), states[1:], strict=True
    ):
        step += previous.dot(recurrent, spare)
        _step(step, spare, keep, new, previous, state)
        previous = state
    return states[1:]


def _read_back(
    d_states: np.ndarray,
    gates: np.ndarray,
    norms: np.ndarray,
    states: np.ndarray,
    U: np.ndarray,
    step_ends: list[int],
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the gates before squashing, and the state that each step started from."""
    sizes = np.diff(step_ends, prepend=0)
    earlier = np.zeros_like(states)
    earlier[sizes[0] :] = states[np.arange(sizes[0], len(states)) - sizes[:-1].repeat(sizes[1:])]
    # All that does not depend on a later step is worked out for every step at once.
    keep, new = np.split(gates, 2, axis=2)
    d_gates = np.concatenate([(earlier - new) * _HALF, _ONE - keep], axis=2)
    d_gates /= norms * norms * norms
    by_gate, transposed = d_gates.reshape(len(states), 2, 2, -1), U.swapaxes(1, 2).copy()
    edges = [0, 0, *step_ends]
    for step in reversed(range(len(step_ends))):
        previous, start, end = edges[step : step + 3]
        now, then = slice(start, end), slice(previous, previous + end - start)
        by_gate[now] *= d_states[now, :, None]
        if step:
            d_states[then] += d_states[now] * keep[now] + (d_gates[now].swapaxes(0, 1) @ transposed).swapaxes(
                0, 1
            )
    return d_gates, earlier
