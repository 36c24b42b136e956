"""Compression for the large parts of the stored files."""

import zlib
from collections.abc import Iterable

import numpy as np


def inflate(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except zlib.error as error:
        raise ValueError(error) from error  # which `Format.reading` reports as damage


def pack_words(words: Iterable[str]) -> bytes:
    return zlib.compress("".join(f"{word}\n" for word in words).encode())


def unpack_words(data: bytes) -> list[str]:
    return inflate(data).decode().split("\n")[:-1]


def pack_weights(weights: np.ndarray) -> bytes:
    return zlib.compress(weights.astype("<f2").tobytes())


def unpack_weights(data: bytes, *shape: int) -> np.ndarray:
    return np.frombuffer(inflate(data), "<f2").reshape(shape).astype(np.float32)
