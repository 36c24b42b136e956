"""A bidirectional LSTM with coupled input and forget gates.

It squashes with x / sqrt(1 + x²), which numpy computes four times as fast as tanh, and takes both
directions in one step. Arrays are laid out as (word in reading order, direction, gate, unit).
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from thinc.api import Model

from .stretches import Stretches

_FORGET, _OUTPUT, _NEW = range(3)
# From this many stretches a step on average, `_read_wide` is the faster way.
_WIDE = 30
_ONE, _HALF = np.array(1, np.float32), np.array(0.5, np.float32)


def build_lstm(inputs: int, width: int, random: np.random.Generator) -> Model:
    bias = np.zeros((2, 3, width), np.float32)
    # Some units start with a long memory and some with a short one.
    bias[:, _FORGET] = np.linspace(-0.5, 1.5, width)
    params: dict[str, Any] = {
        "W": random.normal(0, inputs**-0.5, (2, inputs, 3 * width)).astype(np.float32),
        "U": random.normal(0, 0.7 * width**-0.5, (2, width, 3 * width)).astype(np.float32),
        "b": bias.reshape(2, -1),
    }
    return Model("lstm", _forward, params=params)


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
    if step_ends[0] == 1 and not is_train:
        cells, hidden = _read_one(gates, U)
    else:
        cells, hidden = _read_all(gates, U, step_ends, norms)

    def backprop(dY: np.ndarray) -> np.ndarray:
        assert norms is not None
        d_hidden = np.empty_like(hidden)
        d_hidden.reshape(-1, U.shape[1])[stretches.word_order] = dY.reshape(-1, U.shape[1])
        d_gates, earlier = _read_back(d_hidden, gates, norms, cells, hidden, U, step_ends)
        d_W: Any = np.stack([ordered[direction].T @ d_gates[:, direction] for direction in range(2)])
        model.inc_grad("W", d_W)
        model.inc_grad("U", earlier.transpose(1, 2, 0) @ d_gates.swapaxes(0, 1))
        model.inc_grad("b", d_gates.sum(0))
        places = stretches.word_order.reshape(-1, 2) // 2
        forwards, backwards = ((d_gates[:, d] @ W[d].T).take(places[:, d], axis=0) for d in range(2))
        return forwards + backwards

    return _by_word(hidden, stretches), backprop


def _no_backprop(dY: np.ndarray) -> np.ndarray:
    raise ValueError("This pass was not made for training.")


def _by_word(hidden: np.ndarray, stretches: Stretches) -> np.ndarray:
    return hidden.reshape(2 * len(hidden), -1).take(stretches.word_order, axis=0).reshape(len(hidden), -1)


def _squash(gates: np.ndarray, norm: np.ndarray) -> None:
    np.multiply(gates, gates, norm)
    norm += _ONE
    gates /= np.sqrt(norm, norm)


def _to_unit_range(gates: np.ndarray) -> None:
    gates += _ONE
    gates *= _HALF


def _remember(forget: Any, output: Any, new: Any, previous: Any, cell: Any, hidden: Any) -> None:
    np.subtract(previous, new, cell)
    cell *= forget
    cell += new
    np.multiply(cell, output, hidden)


def _read_all(gates: np.ndarray, U: np.ndarray, step_ends: list[int], norms: np.ndarray | None) -> np.ndarray:
    """The cells and hidden states. `gates` come in as the input's share, and leave as their values."""
    width = U.shape[1]
    forget, output, new = gates.reshape(-1, 2, 3, width).transpose(2, 0, 1, 3)
    cells, hidden = states = np.empty((2, len(gates), 2, width), np.float32)
    scratch = np.empty_like(gates[: step_ends[0]])
    by_direction, scratch_by_direction = hidden.swapaxes(0, 1), scratch.swapaxes(0, 1)
    previous = start = 0
    for end in step_ends:
        size = end - start
        now, then = slice(start, end), slice(previous, previous + size)
        step, spare = gates[now], scratch[:size]
        if start:
            np.matmul(by_direction[:, then], U, out=scratch_by_direction[:, :size])
            step += spare
        _squash(step, spare if norms is None else norms[now])
        _to_unit_range(step[:, :, : 2 * width])
        _remember(forget[now], output[now], new[now], cells[then] if start else 0, cells[now], hidden[now])
        previous, start = start, end
    return states


def _read_wide(X: np.ndarray, W: np.ndarray, U: np.ndarray, bias: Any, stretches: Stretches) -> np.ndarray:
    """`_read_all` for many stretches. Each step is laid out as (direction, gate, unit, stretch), so that
    it stays in the cache and every gate is one run of memory."""
    *orders, step_ends = stretches.reading_order
    order, width = np.stack(orders), U.shape[1]
    W = W.swapaxes(1, 2).copy()
    # The bias is the weight of one more hidden unit, which is always 1.
    U = np.concatenate([U, bias[:, None]], axis=1).swapaxes(1, 2)
    seen = np.zeros((2, width + 1, step_ends[0]), np.float32)
    seen[:, width] = 1
    cell = np.zeros((2, width, step_ends[0]), np.float32)
    hidden = np.empty((len(X), 2, width), np.float32)
    buffers = np.empty((2, 6 * width * step_ends[0]), np.float32)
    for start, end in pairwise([0, *step_ends]):
        size = end - start
        if size < cell.shape[2]:
            cell, seen = cell[:, :, :size].copy(), seen[:, :, :size].copy()
        step, spare = buffers[:, : 6 * width * size].reshape(2, 2, 3 * width, size)
        np.matmul(W, X.take(order[:, start:end], axis=0).swapaxes(1, 2), out=step)
        step += np.matmul(U, seen, out=spare)
        _squash(step, spare)
        _to_unit_range(step[:, : 2 * width])
        forget, output, new = step.reshape(2, 3, width, size).swapaxes(0, 1)
        _remember(forget, output, new, cell, cell, seen[:, :width])
        hidden[start:end] = seen[:, :width].transpose(2, 0, 1)
    return hidden


def _read_one(gates: np.ndarray, U: np.ndarray) -> np.ndarray:
    """`_read_all` for a lone stretch, where numpy's overhead is all the cost and flat arrays have least."""
    count, width = len(gates), U.shape[1]
    by_gate = gates.reshape(count, 2, 3, width).swapaxes(1, 2).reshape(count, 3, 2 * width)
    both = np.zeros((2, width, 3, 2, width), np.float32)
    for direction in range(2):
        both[direction, :, :, direction] = U[direction].reshape(width, 3, width)
    recurrent = both.reshape(2 * width, -1)
    states, spare = np.zeros((2, count + 1, 2 * width), np.float32), np.empty(6 * width, np.float32)
    previous, seen = states[:, 0]
    flat = by_gate.reshape(count, -1)
    steps = zip(flat, flat[:, : 4 * width], *by_gate.swapaxes(0, 1), *states[:, 1:], strict=True)
    for step, valves, forget, output, new, cell, hidden in steps:
        step += seen.dot(recurrent, spare)
        _squash(step, spare)
        _to_unit_range(valves)
        _remember(forget, output, new, previous, cell, hidden)
        previous, seen = cell, hidden
    return states[:, 1:]


def _read_back(
    d_hidden: np.ndarray,
    gates: np.ndarray,
    norms: np.ndarray,
    cells: np.ndarray,
    hidden: np.ndarray,
    U: np.ndarray,
    step_ends: list[int],
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the gates before squashing, and the hidden state that each step started from."""
    width, transposed = U.shape[1], U.swapaxes(1, 2).copy()
    d_cells, earlier = np.zeros((2, *cells.shape), np.float32)
    d_gates, scale = np.empty_like(gates), np.array([_HALF, _HALF, _ONE]).repeat(width)
    forget, output, new = gates.reshape(-1, 2, 3, width).transpose(2, 0, 1, 3)
    d_forget, d_output, d_new = d_gates.reshape(-1, 2, 3, width).transpose(2, 0, 1, 3)
    edges = [0, 0, *step_ends]
    for step in reversed(range(len(step_ends))):
        previous, start, end = edges[step : step + 3]
        now, then = slice(start, end), slice(previous, previous + end - start)
        d_cell = d_cells[now] + d_hidden[now] * output[now]
        kept = d_cell * forget[now]
        np.multiply(d_hidden[now], cells[now], d_output[now])
        np.multiply(d_cell, (cells[then] if step else 0) - new[now], d_forget[now])
        np.subtract(d_cell, kept, d_new[now])
        d_gates[now] *= scale / (norms[now] * norms[now] * norms[now])
        if step:
            d_cells[then], earlier[now] = kept, hidden[then]
            d_hidden[then] += (d_gates[now].swapaxes(0, 1) @ transposed).swapaxes(0, 1)
    return d_gates, earlier
