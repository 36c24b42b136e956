"""Excel workbooks: the first visible sheet that has the column of text."""

import sys
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...errors import InputError
from . import tables
from .files import Source
from .tables import HEAD_ROWS, Header, Row

# A sheet is read whole, so the size of what the file unpacks to bounds the memory.
UNPACKED_BYTES = 1_000_000_000
# python-calamine warns without this option, which its releases for Python 3.10 do not know.
_SHEET_OPTIONS: dict[str, Any] = {"load_merged_cells": False} if sys.version_info >= (3, 11) else {}


def workbook_rows(source: Source, column: str | None) -> Iterator[Row]:
    if source.is_pipe():
        raise InputError("A workbook cannot be read from a pipe. Give its path.")
    try:
        with zipfile.ZipFile(source.name) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
                raise InputError(
                    f"It unpacks to more than the limit of {UNPACKED_BYTES:,} bytes. Save it as CSV."
                )
        with CalamineWorkbook.from_path(source.name) as workbook:
            if chosen := _choose_sheet(workbook, column, source.name):
                sheet, header = chosen
                yield from tables.data_rows(header, islice(_cells(sheet), header.above + 1, None), column)
    except (zipfile.BadZipFile, CalamineError) as error:
        raise InputError(
            f"It is no xlsx workbook, is damaged, too large or has a password: {error}"
        ) from error


def _choose_sheet(workbook: CalamineWorkbook, column: str | None, name: str) -> tuple[Any, Header] | None:
    """Failing a sheet with that column, the largest, whose columns the error will name."""
    chosen, others = None, []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name, **_SHEET_OPTIONS)
        if not sheet.height:
            continue
        head = list(islice(_cells(sheet), HEAD_ROWS))
        header = tables.find_header(head, column)
        if chosen and header:
            warnings.warn(
                f"{name}: Only the sheet {chosen[0].name!r} is read, though {sheet.name!r} has the column "
                "too. Save that one as a file of its own.",
                stacklevel=1,
            )
        elif header:
            chosen = sheet, header
        elif not chosen:
            others.append((sheet, tables.likeliest_header(head)))
    return chosen or max(others, key=lambda other: other[0].height * other[0].width, default=None)


def _cells(sheet: Any) -> Iterator[list[str]]:
    for row in sheet.iter_rows():
        yield [value if isinstance(value, str) else _as_text(value) for value in row]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        # Excel keeps 15 digits, and stores whole numbers as floats.
        return f"{value:.15g}"
    return value.isoformat(" ") if isinstance(value, datetime) else str(value)
