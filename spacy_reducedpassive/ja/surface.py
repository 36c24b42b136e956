"""Surface analysis: texts to clauses, each a verb with its arguments and their surface cases."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..storage import require
from .case_frames import CaseFrames
from .dependencies import Attacher
from .links import LINKS, TEMPLATES, Clauses, find_clauses
from .morphemes import Morphemes
from .packing import pack_weights, unpack_weights
from .vectors import Vectors


@dataclass(frozen=True)
class Surface:
    """The dependency model, and the link model's weights with the frames that it consults."""

    attacher: Attacher
    frames: CaseFrames
    links: np.ndarray

    def __post_init__(self) -> None:
        fits = self.frames.habits.classes == self.vectors.classes
        require(fits, "case frames that were built with the model's word vectors")

    @property
    def vectors(self) -> Vectors:
        return self.attacher.vectors

    def parse(self, morphemes: Morphemes) -> Clauses:
        return find_clauses(self.attacher.parse(morphemes), self.frames, self.links)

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
