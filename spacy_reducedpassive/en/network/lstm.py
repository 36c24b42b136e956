"""A bidirectional LSTM with coupled input and forget gates.

It squashes with x / sqrt(1 + x²), which numpy computes four times as fast as tanh, and takes both
directions in one step. Arrays are laid out as (word in reading order, direction, gate, unit).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .stretches import Stretches

_FORGET, _OUTPUT, _NEW = range(3)
_ONE = np.array(1, np.float32)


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
    W: Any
    U: Any
    W, U = model.get_param("W"), model.get_param("U")
    count, width = len(X), U.shape[1]
    ordered = [X.take(order, axis=0) for order in orders]
    flat_gates = np.empty((count, 2, 3 * width), np.float32)
    for direction in range(2):
        np.matmul(ordered[direction], W[direction], out=flat_gates[:, direction])
    flat_gates += model.get_param("b")
    gates = flat_gates.reshape(count, 2, 3, width)
    forget, output, new = gates[:, :, _FORGET], gates[:, :, _OUTPUT], gates[:, :, _NEW]
    cells, hidden = np.empty((2, count, 2, width), np.float32)
    scratch = np.empty((step_ends[0], 2, 3 * width), np.float32)
    norms = np.empty_like(flat_gates) if is_train else scratch
    scale, shift = np.full((2, 2, 3 * width), 0.5, np.float32)
    scale[:, -width:], shift[:, -width:] = 1, 0
    by_direction, scratch_by_direction = hidden.swapaxes(0, 1), scratch.swapaxes(0, 1)

    previous = start = 0
    for end in step_ends:
        size = end - start
        g, cell, z = flat_gates[start:end], cells[start:end], new[start:end]
        norm = norms[start:end] if is_train else scratch[:size]
        if start:
            np.matmul(by_direction[:, previous : previous + size], U, out=scratch_by_direction[:, :size])
            g += scratch[:size]
        np.multiply(g, g, norm)
        norm += _ONE
        g /= np.sqrt(norm, norm)
        g *= scale
        g += shift
        np.subtract(cells[previous : previous + size] if start else 0, z, cell)
        cell *= forget[start:end]
        cell += z
        np.multiply(cell, output[start:end], hidden[start:end])
        previous, start = start, end

    Y = np.empty((count, 2, width), np.float32)
    for direction, order in enumerate(orders):
        Y[order, direction] = hidden[:, direction]

    def backprop(dY: np.ndarray) -> np.ndarray:
        dY = dY.reshape(count, 2, width)
        d_hidden = np.stack([dY[order, direction] for direction, order in enumerate(orders)], axis=1)
        d_cells, earlier = np.zeros((2, count, 2, width), np.float32)
        d_flat = np.empty_like(flat_gates)
        d_gates, transposed = d_flat.reshape(gates.shape), U.swapaxes(1, 2).copy()
        edges = [0, 0, *step_ends]
        for step in reversed(range(len(step_ends))):
            before, first, last = edges[step : step + 3]
            now, then = slice(first, last), slice(before, before + last - first)
            d_cell = d_cells[now] + d_hidden[now] * output[now]
            kept = d_cell * forget[now]
            np.multiply(d_hidden[now], cells[now], d_gates[now, :, _OUTPUT])
            np.multiply(d_cell, (cells[then] if step else 0) - new[now], d_gates[now, :, _FORGET])
            np.subtract(d_cell, kept, d_gates[now, :, _NEW])
            d_flat[now] *= scale / (norms[now] * norms[now] * norms[now])
            if step:
                d_cells[then], earlier[now] = kept, hidden[then]
                d_hidden[then] += (d_flat[now].swapaxes(0, 1) @ transposed).swapaxes(0, 1)
        model.inc_grad("b", d_flat.sum(0))
        model.inc_grad("U", earlier.transpose(1, 2, 0) @ d_flat.swapaxes(0, 1))
        model.inc_grad("W", np.stack([ordered[d].T @ d_flat[:, d] for d in range(2)]))  # type: ignore[arg-type]
        dX = np.zeros_like(X)
        for direction, order in enumerate(orders):
            dX[order] += d_flat[:, direction] @ W[direction].T
        return dX

    return Y.reshape(count, -1), backprop
