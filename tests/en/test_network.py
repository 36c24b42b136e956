import numpy as np
import pytest

from spacy_reducedpassive.en.network.model import Network, Shape
from spacy_reducedpassive.en.network.stretches import Stretches

SHAPE = Shape(embedding=6, width=5, depth=2, keys=4, edge_keys=3, attention=2, hidden=7)


def outputs(network, X, stretches, centres):
    states, back_encoder = network.encode(X, stretches, lambda shape: np.ones(shape, np.float32))
    scores, slots, _, back_verbs = network.read_verbs(states, stretches, centres)
    edges, _, back_edges = network.read_edges(states, stretches, centres)

    def backprop(d_scores, d_slots, d_edges):
        return back_encoder(back_verbs(d_scores, d_slots) + back_edges(d_edges))

    return [np.where(part > -1000, part, 0) for part in (scores, slots, edges)], backprop


@pytest.mark.parametrize("seed", range(3))
def test_gradients_match_finite_differences(seed):
    random = np.random.default_rng(seed)
    network = Network(SHAPE, np.zeros((1, 6), np.float32), seed)
    stretches, centres = Stretches(np.array([6, 4, 4, 1])), np.array([0, 3, 7, 14])
    X = random.normal(size=(15, 6)).astype(np.float32)
    parts, backprop = outputs(network, X, stretches, centres)
    weights = [(random.normal(size=part.shape) * (part != 0)).astype(np.float32) for part in parts]
    pairs = [(X, backprop(*weights))]
    pairs += [(layer.get_param(n), layer.get_grad(n)) for layer in network.layers for n in layer.grad_names]
    assert len(pairs) > 20

    def loss():
        parts, _ = outputs(network, X, stretches, centres)
        return sum(float((part.astype(float) * w).sum()) for part, w in zip(parts, weights, strict=True))

    for values, gradient in pairs:
        step = (1e-3 * random.normal(size=values.shape)).astype(np.float32)
        values += step
        above = loss()
        values -= 2 * step
        below = loss()
        values += step
        assert (above - below) / 2 == pytest.approx(float((gradient * step).sum()), rel=0.05, abs=2e-4)


def test_every_way_of_reading_gives_the_same_states():
    random = np.random.default_rng(0)
    network = Network(SHAPE, np.zeros((1, 6), np.float32))
    stretches = Stretches(np.sort(random.integers(1, 12, 200))[::-1])
    X = random.normal(size=(stretches.ends[-1], 6)).astype(np.float32)
    in_training, _ = network.encode(X, stretches, lambda shape: np.ones(shape, np.float32))
    together, _ = network.encode(X, stretches)
    alone = [
        network.encode(part, Stretches(np.array([len(part)])))[0] for part in np.split(X, stretches.ends[:-1])
    ]
    np.testing.assert_allclose(together, in_training, atol=1e-5)
    np.testing.assert_allclose(np.vstack(alone), in_training, atol=1e-5)
