"""Replacing a file that another program has open, which Windows refuses."""

import os
from pathlib import Path

from studio.errors import StorageFailure
from studio.retrying import retried

# Access denied, a sharing violation, a lock violation, and a file that is mapped into memory.
_WINDOWS_REFUSALS = (5, 32, 33, 1224)
# A virus scanner or a search index lets go within a moment.
_PAUSES = (0.02, 0.1, 0.4)


def replace_file(new: Path, path: Path) -> None:
    """As `new.replace(path)`, but it says when `path` is open elsewhere."""

    def is_open(error: Exception) -> bool:
        # Windows also denies access to a file that is marked read-only.
        return getattr(error, "winerror", None) in _WINDOWS_REFUSALS and _is_writable_file(path)

    try:
        retried(lambda: new.replace(path), is_open, _PAUSES)
    except OSError as error:
        if is_open(error):
            raise _open_elsewhere(path) from error
        raise


def require_closed(path: Path) -> None:
    """Renaming a file to its own name changes nothing, and is refused when replacing it would be."""
    if path.is_file():
        replace_file(path, path)


def seems_open(path: Path) -> bool:
    """Whether Excel's or LibreOffice's lock file lies beside it. One may also be left from a crash."""
    return any(os.path.lexists(path.with_name(name)) for name in (f"~${path.name}", f".~lock.{path.name}#"))


def _open_elsewhere(path: Path) -> StorageFailure:
    example = ", such as Excel" if path.suffix.lower() in (".xlsx", ".csv") else ""
    return StorageFailure(
        f"{path} is open in another program{example}, so it was left as it is. Close it there and try again."
    )


def _is_writable_file(path: Path) -> bool:
    return path.is_file() and os.access(path, os.W_OK)
