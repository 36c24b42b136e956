"""The lines of a file that a person edited, however it was saved."""

from pathlib import Path

from .errors import InputError

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")


def read_lines(path: Path) -> list[str]:
    import chardet  # not at start-up: the component imports this module and seldom calls it

    try:
        data = path.read_bytes()
        found = chardet.detect(
            data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=len(data) + 1
        )
        text = data.decode(found["encoding"] or "utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is no text that we can decode. Save it as UTF-8."
        ) from error
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if "\0" in text:
        line = next(number for number, content in enumerate(lines, 1) if "\0" in content)
        raise InputError(f"{path}, line {line}: a NUL character, which text does not have. Save it as UTF-8.")
    return lines
