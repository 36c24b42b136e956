"""Surface analysis: texts to clauses, each a verb with its arguments and their surface cases."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .batch import Batch
from .case_frames import CaseFrames
from .dependencies import attach
from .links import Clause, find_clauses
from .vectors import Vectors


class Surface(NamedTuple):
    """The weights of the dependency model and of the link model, with what they consult."""

    vectors: Vectors
    frames: CaseFrames
    dependencies: np.ndarray
    links: np.ndarray

    def parse(self, texts: Sequence[str]) -> tuple[Batch, list[Clause]]:
        batch = Batch(texts, self.vectors)
        attach(batch, self.vectors.table, self.dependencies)
        return batch, find_clauses(batch, self.frames, self.links)
