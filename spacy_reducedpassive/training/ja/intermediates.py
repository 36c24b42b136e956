"""The models that one step of the workflow hands to the next."""

from pathlib import Path

from ...ja.dependencies import Attacher
from ...ja.surface import Surface
from ...storage import Format

ATTACHER = Format("Japanese dependency model", 1)
SURFACE = Format("Japanese surface model", 1)


def read_attacher(path: Path) -> Attacher:
    with ATTACHER.reading(path.read_bytes(), path) as payload:
        return Attacher.from_dict(payload)


def read_surface(path: Path) -> Surface:
    with SURFACE.reading(path.read_bytes(), path) as payload:
        return Surface.from_dict(payload)
