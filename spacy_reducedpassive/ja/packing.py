"""The large parts of the stored files, compressed, and checked as they are read under `Format.reading`."""

import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..storage import inflate, require

# Nothing that we write grows more than this when it is unpacked, so a small file cannot fill the memory.
_MOST_GROWTH = 24
# Far more than any corpus has of anything, and little enough that sums stay within 64 bits.
LARGEST_COUNT = 1 << 40
_INTEGERS = ("|u1", "<u2", "<u4", "<u8")


def _deflate(data: bytes) -> bytes:
    packed = zlib.compress(data)
    return packed if len(data) <= _MOST_GROWTH * len(packed) else zlib.compress(data, level=0)


def _inflate(packed: bytes) -> bytes:
    return inflate(packed, _MOST_GROWTH * len(packed))


def pack_words(words: Iterable[str]) -> bytes:
    return _deflate("".join(f"{word}\n" for word in words).encode())


def unpack_words(packed: bytes) -> dict[str, int]:
    """Each word with its place in the list."""
    words = _inflate(packed).decode().split("\n")[:-1]
    places = dict(zip(words, range(len(words)), strict=True))
    require(len(places) == len(words), "a list of distinct words")
    return places


def pack_integers(array: np.ndarray) -> dict[str, Any]:
    """None may be negative. They are stored in the smallest type that holds them."""
    kind = np.min_scalar_type(int(array.max(initial=0))).newbyteorder("<")
    return {"type": kind.str, "data": _deflate(array.astype(kind).tobytes())}


def unpack_integers(packed: dict[str, Any], *shape: int, least: int = 0, most: int) -> np.ndarray:
    """In their stored type, so convert them before any arithmetic."""
    require(packed["type"] in _INTEGERS, "an array of whole numbers")
    array = np.frombuffer(_inflate(packed["data"]), packed["type"]).reshape(shape)
    within = not array.size or least <= int(array.min()) <= int(array.max()) <= most
    require(within, f"numbers from {least} to {most}")
    return array.view("<i8") if array.itemsize == 8 else array  # numpy cannot count with uint64


def pack_weights(weights: np.ndarray) -> bytes:
    return _deflate(weights.astype("<f2").tobytes())


def unpack_weights(packed: bytes, *shape: int) -> np.ndarray:
    weights = np.frombuffer(_inflate(packed), "<f2").reshape(shape).astype(np.float32)
    require(np.isfinite(weights).all(), "finite weights")
    return weights
