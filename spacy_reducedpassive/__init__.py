"""Voice and roles for spaCy. Importing the package registers its Token and Doc extensions."""

import sys
from pathlib import Path

from .errors import FormatError, InputError
from .frames import Argument, Frame

# Importing spaCy takes a second, which `reduced-passive --help` should not wait for.
if not sys.argv or Path(sys.argv[0]).name.removesuffix(".exe") != "reduced-passive":
    from . import extensions  # noqa: F401

__all__ = ["Argument", "FormatError", "Frame", "InputError"]
