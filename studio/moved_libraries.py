"""Finding a library that the Studio has moved. Its old and new folders each hold a note of the other."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import platformdirs

from studio.errors import StudioError

DATABASE_FILE = "studio.db"
MOVED_TO_FILE = "moved-to.txt"
MOVED_FROM_FILE = "moved-from.json"


@dataclass(frozen=True, slots=True)
class Origin:
    """The note in the new folder."""

    folder: str
    service: str
    ticket: str
    """Also in the old folder's note, so that the two still match when that folder is renamed."""


def local_folder() -> Path:
    """The system's place for a program's data, which no service syncs."""
    return platformdirs.user_data_path("Content Studio", False)


def destination() -> Path:
    """Where a library is moved to: the local folder, or one beside it if anything has that name already."""
    # What the Microsoft Store's Python writes in AppData is its own, and is deleted when it is uninstalled.
    first = _in_home() if "WindowsApps" in Path(sys.base_prefix).parts else local_folder()
    names = (first.name if number == 1 else f"{first.name} {number}" for number in count(1))
    return next(path for name in names if not os.path.lexists(path := first.parent.resolve() / name))


def moved_to_text(new: Path, ticket: str) -> str:
    return f"Content Studio moved this library here, and finds it by this note:\n{new}\n{ticket}\n"


def origin_of(folder: Path) -> Origin | None:
    with suppress(OSError, ValueError, TypeError):
        return Origin(**json.loads((folder / MOVED_FROM_FILE).read_bytes()))
    return None


def current_folder(folder: Path) -> Path:
    """Where the library that was kept in `folder` is now."""
    new, ticket = _noted_in(folder)
    if new and (origin := origin_of(new)) and origin.ticket == ticket:
        return new
    # A sync service may take the note away, and put an old database or another computer's in its place.
    for each, origin in _moved_on_this_computer():
        if origin.ticket == ticket or origin.folder == str(folder):
            return each
    # A move that was cut short leaves a note too, beside the whole library.
    if new and not _has_database(folder):
        raise StudioError(
            f"The library in {folder} was moved to {new}, and is not there on this computer. "
            f"If you know where it is, give that folder with --data. "
            f"To start a new library instead, delete {folder / MOVED_TO_FILE}."
        )
    return folder


def library_of_checkout(folder: Path) -> Path:
    """As `current_folder`, but a checkout with no library yet takes one that was moved out of another.

    That one is out of sight, so whoever downloads the project again would take it for lost.
    """
    if (current := current_folder(folder)) != folder or _has_library(folder):
        return current
    moved = (each for each, origin in _moved_on_this_computer() if Path(origin.folder).name == folder.name)
    return next(moved, folder)


def _in_home() -> Path:
    return Path(os.path.expanduser("~"), local_folder().name)  # noqa: PTH111 (Path's raises with no home)


def _moved_on_this_computer() -> list[tuple[Path, Origin]]:
    """The latest first."""
    found = {}
    for first in (local_folder(), _in_home()):
        with suppress(OSError):
            for each in first.parent.glob(f"{first.name}*"):
                if origin := origin_of(each):
                    found[(each / MOVED_FROM_FILE).stat().st_mtime_ns, each.resolve()] = origin
    return [(each, found[when, each]) for when, each in sorted(found, reverse=True)]


def _has_library(folder: Path) -> bool:
    """Even one that has lost its database."""
    return _has_database(folder) or any(os.path.lexists(folder / name) for name in ("images", "backups"))


def _has_database(folder: Path) -> bool:
    try:
        return (folder / DATABASE_FILE).exists()
    except OSError:
        return True  # Opening the library will name the cause.


def _noted_in(folder: Path) -> tuple[Path | None, str]:
    try:
        _, new, ticket = (folder / MOVED_TO_FILE).read_text("utf-8", "surrogateescape").splitlines()[:3]
    except (OSError, ValueError):
        return None, ""
    return Path(new), ticket
