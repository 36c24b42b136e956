"""Surface analysis: texts to clauses, each a verb with its arguments and their surface cases."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .batch import Batch
from .case_frames import CaseFrames
from .dependencies import Attacher
from .links import LINKS, TEMPLATES, Clause, find_clauses
from .packing import pack_weights, unpack_weights
from .vectors import Vectors


class Surface(NamedTuple):
    """The dependency model, and the link model's weights with the frames that it consults."""

    attacher: Attacher
    frames: CaseFrames
    links: np.ndarray

    @property
    def vectors(self) -> Vectors:
        return self.attacher.vectors

    def parse(self, texts: Sequence[str]) -> tuple[Batch, list[Clause]]:
        batch = self.attacher.parse(texts)
        return batch, find_clauses(batch, self.frames, self.links)

    def to_dict(self) -> dict[str, Any]:
        return {
            "attacher": self.attacher.to_dict(),
            "frames": self.frames.to_dict(),
            "links": pack_weights(self.links),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Surface":
        links = unpack_weights(data["links"], TEMPLATES.size, len(LINKS))
        return cls(Attacher.from_dict(data["attacher"]), CaseFrames.from_dict(data["frames"]), links)
