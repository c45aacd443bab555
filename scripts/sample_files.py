"""Zips and workbooks made in memory, for fuzzing, benchmarks and tests."""

import io
import zipfile
from collections.abc import Mapping
from functools import cache
from typing import Any

from openpyxl import Workbook


def zipped(files: Mapping[Any, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Each key is a name or a `ZipInfo`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name) if isinstance(name, str) else name, data, compression, 1)
    return buffer.getvalue()


def with_header_field(data: bytes, offset: int, value: bytes) -> bytes:
    """The zip with bytes replaced in the directory record of its last file: flags at 8, size at 24."""
    at = data.rindex(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


@cache
def _workbook_parts() -> dict[str, bytes]:
    buffer = io.BytesIO()
    Workbook().save(buffer)
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook_with(rows: bytes) -> bytes:
    """A workbook whose one sheet holds exactly this XML."""
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return zipped(
        _workbook_parts() | {"xl/worksheets/sheet1.xml": start + rows + b"</sheetData></worksheet>"}
    )
