"""Inputs past each limit of the readers, refused in a child process under a memory cap.

python -m scripts.bench.oversized
"""

import io
import json
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from studio.errors import StudioError
from studio.pack import limits
from studio.pack.archive import read_pack
from studio.pack.cardlists import read_card_list
from studio.pack.limits import MB
from studio.pack.photo_zip import photos_in_zip
from studio.pack.schema import MAX_JSON_BYTES

SPARE_MEMORY = 200 * MB
ROOT = Path(__file__).resolve().parents[2]


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _claiming(data: bytes, size: int) -> bytes:
    """The zip, with its directory giving `size` for its last file."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def _with_entries(count: int) -> bytes:
    one = _zipped({"a": b""})
    start, end = one.index(b"PK\1\2"), one.index(b"PK\5\6")
    directory = one[start:end] * count
    return one[:start] + directory + one[end : end + 12] + struct.pack("<I", len(directory)) + one[end + 16 :]


def _manifest(faces: int = 1, cards: int = 0) -> bytes:
    face = {"name": "Dot", "image": "dot.jpg"}
    return json.dumps({"format": 1, "name": "Big", "faces": [face] * faces, "cards": ["A"] * cards}).encode()


def _workbook(rows: bytes) -> bytes:
    from openpyxl import Workbook

    buffer = io.BytesIO()
    Workbook().save(buffer)
    with zipfile.ZipFile(buffer) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return _zipped(parts | {"xl/worksheets/sheet1.xml": start + rows + b"</sheetData></worksheet>"})


def inputs() -> Iterator[tuple[str, bytes, str]]:
    """A file name whose ending picks the reader, the content, and words that the refusal must have."""
    bomb = _zipped({"pack.json": _manifest(), "dot.jpg": bytes(SPARE_MEMORY + MB)})
    yield "picture.snappack", bomb, "100 MB"
    yield "lying-header.snappack", _claiming(bomb, 10), "damaged"
    yield "total.snappack", _claiming(bomb, limits.MAX_PACK_BYTES + 1), "500 MB"
    yield "photo.photos", bomb, "100 MB"
    yield "entries.snappack", _with_entries(20_001), "too many files"
    yield "directory.photos", _with_entries(500_000), "too many files"
    yield "json.snappack", _zipped({"pack.json": b" " * (MAX_JSON_BYTES + 1)}), "20 MB"
    yield "objects.snappack", _zipped({"pack.json": b"[" + b"{}," * (6 * MB) + b"{}]"}), "far more"
    yield "strings.snappack", _zipped({"pack.json": b"[" + b'"ab",' * (4 * MB - 1) + b"1]"}), "far more"
    yield "faces.snappack", _zipped({"pack.json": _manifest(faces=100_000)}), "1,000 faces"
    yield "cards.snappack", _zipped({"pack.json": _manifest(cards=500_000)}), "5,000 cards"
    accents = "\u0301\u0316" * 500_000
    yield (
        "accents.snappack",
        _zipped({"pack.json": json.dumps({"format": 1, "name": accents}).encode()}),
        "accents",
    )
    yield "accents.txt", accents.encode(), "accents"
    yield "bytes.txt", b"a" * (limits.MAX_CARD_LIST_BYTES + 1), "10 MB"
    yield "lines.txt", b"a\n" * (5 * MB), "lines at most"
    yield "cells.csv", b"ab,cd,ef,gh,ij,kl,mn,op\n" * 390_000, "cells at most"
    yield "columns.csv", b"ab," * 900_000, "columns at most"
    yield "chat.zip", _zipped({"_chat.txt": bytes(limits.MAX_CARD_LIST_BYTES + 1)}), "10 MB"
    yield "unpacked.xlsx", _workbook(b" " * (21 * MB)), "too large"
    yield "elements.xlsx", _workbook(b"<row>" + b"<c/>" * MB + b"</row>"), "too large"
    yield "far-row.xlsx", _workbook(b'<row r="2000000000"><c><v>1</v></c></row>'), "too large"
    yield "far-column.xlsx", _workbook(b'<row><c r="XFD1"><v>1</v></c></row>' * 50_000), "too large"


def refusals(folder: Path) -> list[tuple[str, str, str, float]]:
    """For each input: its name, the expected words, the refusal, and the CPU seconds that it took."""
    expected = {}
    for name, data, words in inputs():
        (folder / name).write_bytes(data)
        expected[name] = words
    command = [sys.executable, "-m", "scripts.bench.oversized", str(folder)]
    found = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    return [(name, words, *found[name]) for name, words in expected.items()]


def _refusal(path: Path) -> tuple[str, float]:
    start, message = time.process_time(), "accepted"
    try:
        if path.suffix == ".snappack":
            read_pack(path, bytes.hex)
        elif path.suffix == ".photos":
            for photo in photos_in_zip(path):
                photo.read()
        else:
            read_card_list(path.read_bytes(), path.name)
    except StudioError as error:
        message = str(error)
    except MemoryError:
        message = "out of memory"
    return message, time.process_time() - start


def _refuse_under_cap(folder: Path) -> None:
    import resource

    import openpyxl  # noqa: F401 (loaded before the cap, which is for the input alone)
    import psutil

    cap = psutil.Process().memory_info().vms + SPARE_MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    print(json.dumps({path.name: _refusal(path) for path in sorted(folder.iterdir())}))


def main() -> None:
    if len(sys.argv) > 1:
        _refuse_under_cap(Path(sys.argv[1]))
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, _, message, seconds in refusals(Path(folder)):
            print(f"{name:24}{seconds:6.2f} s  {message}")


if __name__ == "__main__":
    main()
