"""Training the shallow parser's network on a mixture of corpora."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from ...blas import one_thread
from ...en.labels import Kind
from ...en.lexicon import Lexicon
from ...en.network.loss import backpropagate
from ...en.network.model import Network
from ...en.packed import WORD_DROPOUT, Batcher, Packed
from ...en.sentence import KIND
from .muon import Muon


@dataclass(frozen=True)
class Phase:
    """Epochs with one mixture, over which the learning rate goes in a line from one value to the other.

    `mixture` says how many times an epoch shows each corpus; 0.25 is a random quarter of it.
    `word_dropout` is the share of words shown as unknown.
    `plain_share` thins out the sentences that have no passive of either kind.
    """

    epochs: int
    mixture: Mapping[str, float]
    learn_rate: Sequence[float]
    batch_words: int = 3000
    dropout: float = 0.1
    word_dropout: float = WORD_DROPOUT
    plain_share: float = 1.0
    weight_decay: float = 0.02


def train_network(
    network: Network,
    lexicon: Lexicon,
    corpora: Mapping[str, Packed],
    phases: Sequence[Phase],
    seed: int,
    done: int = 0,
) -> Iterator[float]:
    """Train in place, and give the error per thousand words after each epoch but the first `done`."""
    random = np.random.default_rng(seed)
    batcher = Batcher(Packed.join(list(corpora.values())), lexicon, random)
    ends = np.cumsum([len(corpus.lengths) for corpus in corpora.values()])
    sentences = dict(zip(corpora, np.split(np.arange(ends[-1]), ends[:-1]), strict=True))
    is_passive = np.isin(batcher.corpus.labels[:, KIND], (Kind.PASSIVE, Kind.REDUCED))
    has_passive = np.logical_or.reduceat(is_passive, batcher.starts)
    optimizer, steps = Muon(network), 0
    epochs = [(phase, epoch) for phase in phases for epoch in range(phase.epochs)]
    for phase, epoch in epochs[done:]:
        chosen = np.concatenate([_sample(sentences[name], n, random) for name, n in phase.mixture.items()])
        chosen = chosen[has_passive[chosen] | (random.random(len(chosen)) < phase.plain_share)]
        words, error, seen = int(batcher.corpus.lengths[chosen].sum()), 0.0, 0
        with (
            one_thread(),
            tqdm(total=words, unit=" words", unit_scale=True, leave=False, disable=None) as bar,
        ):
            for rows, stretches, labels in batcher.batches(chosen, phase.batch_words, phase.word_dropout):
                error += backpropagate(network, rows, stretches, labels, phase.dropout, random)
                steps += 1
                rate = np.interp(epoch + seen / words, (0, phase.epochs), phase.learn_rate)
                optimizer.step(float(rate) * min(1, steps / 30), phase.weight_decay)
                seen += len(rows)
                bar.update(len(rows))
        yield 1000 * error / words


def _sample(items: np.ndarray, times: float, random: np.random.Generator) -> np.ndarray:
    return np.concatenate([items.repeat(int(times)), items[random.random(len(items)) < times % 1]])
