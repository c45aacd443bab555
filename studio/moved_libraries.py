"""Finding a library that the Studio has moved. Its old and new folders each hold a note of the other."""

import json
from contextlib import suppress
from dataclasses import dataclass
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
    # A move that was cut short leaves a note too, beside the whole library.
    if _has_database(folder):
        return folder
    # The old folder may have been deleted, note and all.
    local = local_folder()
    for each in sorted(local.parent.glob(f"{local.name}*")):
        if (origin := origin_of(each)) and origin.folder == str(folder):
            return each.resolve()
    if new:
        raise StudioError(
            f"The library in {folder} was moved to {new}, and is not there on this computer. "
            f"If you know where it is, give that folder with --data. "
            f"To start a new library instead, delete {folder / MOVED_TO_FILE}."
        )
    return folder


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
