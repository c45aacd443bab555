"""The cells of an .xls, .xlsb or .ods workbook.

Calamine sets aside memory for whatever size a sheet claims, and ends its process when that fails. So it runs
in a child, `calamine_child.py`, which is stopped if it grows too large or takes too long.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from studio.errors import StudioError
from studio.pack.cardlists.tables import Sheet
from studio.pack.cardlists.values import MAX_CELLS
from studio.pack.cardlists.workbook import MAX_SHEETS, MAX_UNPACKED_BYTES, too_large
from studio.pack.limits import MB

_CHILD = Path(__file__).with_name("calamine_child.py")
_MOST_MEMORY = 200 * MB
_MOST_SECONDS = 30


def read_other_sheets(data: bytes, what: str) -> list[Sheet]:
    with TemporaryFile() as given, TemporaryFile() as reply, TemporaryFile() as errors:
        given.write(data)
        given.seek(0)
        command = [sys.executable, "-P", str(_CHILD), *map(str, (MAX_SHEETS, MAX_CELLS, MAX_UNPACKED_BYTES))]
        with subprocess.Popen(command, stdin=given, stdout=reply, stderr=errors) as child:
            if not _ends_within_bounds(child):
                child.kill()
                raise too_large(what)
        reply.seek(0)
        if not reply.readline():
            errors.seek(0)
            raise _reader_missing(what, errors.read().decode(errors="replace").strip() or "it stopped")
        if child.returncode:
            raise StudioError(
                f"{what} is damaged, has a password, or is an old Office file such as .doc. "
                "Save it as .xlsx or .docx, or copy the cards and paste them here."
            )
        sheets = json.load(reply)
    if sheets is None:
        raise too_large(what)
    return [Sheet(name, rows, hidden) for name, rows, hidden in sheets]


def _reader_missing(what: str, traceback: str) -> StudioError:
    return StudioError(
        f"{what} was not opened, because python-calamine, which reads this kind of workbook, does not load "
        f"on this computer ({traceback.splitlines()[-1]}). Save it as .xlsx, or copy the cards and paste "
        "them here. Starting the Studio again may repair it."
    )


def _ends_within_bounds(child: "subprocess.Popen[bytes]") -> bool:
    deadline = time.monotonic() + _MOST_SECONDS
    while child.poll() is None:
        with suppress(psutil.Error):
            if time.monotonic() > deadline or psutil.Process(child.pid).memory_info().rss > _MOST_MEMORY:
                return False
        time.sleep(0.005)
    return True
