"""Writing files so that a crash leaves the old contents or the new, never half."""

import errno
import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from studio.errors import StorageFailure
from studio.pack.open_files import replace_file

PARTIAL_SUFFIX = ".partial"
SCRATCH_FOLDER = "scratch"


@contextmanager
def explaining_disk_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StorageFailure(f"The disk that holds {place} is full. Free some space.") from error
        if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
            raise StorageFailure(f"Cannot write to {place}: it is read-only.") from error
        raise StorageFailure(f"Cannot write to {place}: {error.strerror or error}.") from error


def partial_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")


@contextmanager
def replacing(path: Path, partial: Path | None = None) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once it is whole and on disk."""
    partial = partial or partial_beside(path)
    with explaining_disk_errors(path.parent):
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            replace_file(partial, path)
        finally:
            if partial.exists():
                partial.unlink()
        sync_folder(path.parent)


@contextmanager
def scratch_in(library: Path) -> Iterator[Path]:
    """A temporary folder on the library's own disk, since /tmp may be small or in memory."""
    with explaining_disk_errors(library):
        (library / SCRATCH_FOLDER).mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=library / SCRATCH_FOLDER, ignore_cleanup_errors=True) as folder:
            yield Path(folder)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
