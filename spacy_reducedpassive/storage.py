"""The container for every file that we store: a kind, a version, a checksum and plain data. No pickles."""

import struct
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import srsly

from .errors import FormatError

_MAGIC = b"spacy-reducedpassive\n"
_HEADER = struct.Struct("<32sII")


@dataclass(frozen=True)
class Format:
    """A kind of file, such as "English model". Its payload is msgpack data, which may hold numpy arrays."""

    kind: str
    version: int

    def dumps(self, payload: dict[str, Any]) -> bytes:
        body = srsly.msgpack_dumps(payload)
        return _MAGIC + _HEADER.pack(self.kind.encode(), self.version, crc32(body)) + body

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
        if crc32(body) != expected:
            raise FormatError(f"{source} is damaged: its checksum does not match. Copy or build it again.")
        try:
            yield srsly.msgpack_loads(body)
        except FormatError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise FormatError(f"{source} is a damaged {self.kind}: {error!r}") from error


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
