"""The container for every file that we store: a kind, a version, a checksum and plain data. No pickles."""

import struct
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from .errors import FormatError

_MAGIC = b"spacy-reducedpassive\n"
_HEADER = struct.Struct("<32sII")
# Far above any stored count or weight, and low enough that arithmetic on them does not overflow.
LARGEST = 1e15


@dataclass(frozen=True)
class Format:
    """A kind of file, such as "English model". Its payload is msgpack data, which may hold numpy arrays."""

    kind: str
    version: int

    def dumps(self, payload: dict[str, Any]) -> bytes:
        body = srsly.msgpack_dumps(payload)
        return _MAGIC + _HEADER.pack(self.kind.encode(), self.version, zlib.crc32(body)) + body

    @contextmanager
    def reading(self, data: bytes, source: object = "The data") -> Iterator[dict[str, Any]]:
        """Give the payload. Whatever goes wrong while the caller takes it apart is reported as damage."""
        if not data.startswith(_MAGIC) or len(data) < len(_MAGIC) + _HEADER.size:
            raise FormatError(f"{source} is no {self.kind} of spacy-reducedpassive, or is damaged.")
        kind, version, expected = _HEADER.unpack_from(data, len(_MAGIC))
        body = data[len(_MAGIC) + _HEADER.size :]
        if (found := kind.rstrip(b"\0").decode(errors="replace")) != self.kind:
            raise FormatError(f"{source} is of the kind {found!r}, not {self.kind!r}.")
        if version != self.version:
            raise FormatError(
                f"{source} has {self.kind} format {version}, and this release reads {self.version}. "
                "Upgrade spacy-reducedpassive."
            )
        if zlib.crc32(body) != expected:
            raise FormatError(f"{source} is damaged: its checksum does not match. Copy or build it again.")
        try:
            yield _unpack(body)
        except FormatError:
            raise
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, zlib.error) as error:
            reason = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
            raise FormatError(f"{source} is a damaged {self.kind}: {str(reason)[:200]}") from error


def _unpack(body: bytes) -> Any:
    try:
        # Room for a list is taken as soon as its length is read.
        return srsly.msgpack.loads(body, raw=False, max_array_len=len(body), max_map_len=len(body))
    except Exception as error:  # numpy raises all sorts for a bad dtype
        raise ValueError(f"it cannot be unpacked ({error})") from error


def require(condition: object, expectation: str) -> None:
    """For use under `Format.reading`, which names the file."""
    if not condition:
        raise ValueError(f"expected {expectation}")


def require_array(value: Any, name: str, kinds: str, *shape: int | None) -> None:
    """Finite numbers of one of numpy's `kinds`, such as "iu". None in `shape` stands for any length."""
    require(
        isinstance(value, np.ndarray)
        and value.dtype.kind in kinds
        and value.ndim == len(shape)
        and all(wanted in (None, found) for wanted, found in zip(shape, value.shape, strict=True))
        and -LARGEST < float(value.min(initial=0)) <= float(value.max(initial=0)) < LARGEST,
        f"`{name}` to hold finite {'real' if 'f' in kinds else 'whole'} numbers in the shape {shape}",
    )


def require_names(values: Any, name: str) -> None:
    require(
        isinstance(values, list | tuple)
        and all(isinstance(value, str) for value in values)
        and len(set(values)) == len(values),
        f"`{name}` to list distinct strings",
    )


def inflate(data: bytes, most_bytes: int) -> bytes:
    """`zlib.decompress` that cannot fill the memory."""
    stream = zlib.decompressobj()
    inflated = stream.decompress(data, most_bytes + 1)
    require(stream.eof and len(inflated) <= most_bytes, f"whole packed data of at most {most_bytes:,} bytes")
    return inflated


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that becomes `path` on success, so that a file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data)
