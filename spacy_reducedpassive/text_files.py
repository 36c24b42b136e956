"""The lines of a file that a person edited, however it was saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from .errors import InputError


def read_lines(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    # The threshold of 1 keeps text that only looks odd, such as a tree's brackets.
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError(f"{path}, line 1: this is no text. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
