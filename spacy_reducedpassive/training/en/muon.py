"""The optimizer that trains the networks."""

from typing import Any

import numpy as np
from thinc.api import Adam

from ...en.network.model import Network

_MOMENTUM = 0.95


class Muon:
    """Orthogonalised momentum for the weight matrices, and Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.adam = Adam(use_averages=False, L2=0.0, beta2=0.99)
        self.momentum: dict[tuple[int, str], np.ndarray] = {}

    def step(self, learn_rate: float, weight_decay: float) -> None:
        self.adam.learn_rate = learn_rate
        for layer in self.network.layers:
            for name in filter(layer.has_grad, layer.param_names):
                weights: Any = layer.get_param(name)
                gradient: Any = layer.get_grad(name)
                if name == "b" or min(weights.shape[-2:]) == 1:
                    weights = self.adam((layer.id, name), weights, gradient)[0]
                else:
                    momentum = self.momentum.setdefault((layer.id, name), np.zeros_like(gradient))
                    momentum *= _MOMENTUM
                    momentum += gradient
                    # Scaled to move each weight about as far as Adam would.
                    size = 0.2 * learn_rate * max(weights.shape[-2:]) ** 0.5
                    weights *= 1 - learn_rate * weight_decay
                    weights -= size * _orthogonalised(gradient + _MOMENTUM * momentum)
                layer.set_param(name, weights)
                gradient.fill(0)
        self.network.embedding.update(learn_rate)


def _orthogonalised(matrix: np.ndarray) -> np.ndarray:
    """Newton-Schulz steps that bring all singular values near one."""
    if matrix.shape[-2] > matrix.shape[-1]:
        return _orthogonalised(matrix.swapaxes(-1, -2)).swapaxes(-1, -2)
    matrix = matrix / (np.sqrt((matrix * matrix).sum((-1, -2), keepdims=True)) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.swapaxes(-1, -2)
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * (gram @ gram)) @ matrix
    return matrix
