"""The folder that a library was moved out of: clearing it, and watching what a sync service puts there."""

import json
from contextlib import suppress
from pathlib import Path

from studio.errors import StorageFailure, StudioError
from studio.hashing import file_hash
from studio.moved_libraries import DATABASE_FILE, current_folder, origin_of
from studio.storage.images import ImageStore
from studio.storage.library_files import DATABASE_FILES, library_files, remove_empty_folders
from studio.storage.locks import alone
from studio.storage.store import IMAGES_FOLDER, IN_USE_LOCK, Store
from studio.storage.stranded import needed_pictures

DECLINED_FILE = "stay-synced.txt"
OLD_FILES = "old-files.json"
"""In the new folder until the old one is cleared: the hash of each file that was copied."""

_DISPOSABLE = (
    *(DECLINED_FILE, f"{DATABASE_FILE}-shm"),
    *(IN_USE_LOCK, "serving.lock", "images.lock", "images/set-aside.lock"),
)


def old_folder_of(new: Path) -> Path | None:
    """None for a copy of a moved library too, and for one that was taken back by hand."""
    with suppress(StudioError):
        if origin := origin_of(new):
            old = Path(origin.folder)
            if old.resolve() != new and current_folder(old) == new:
                return old
    return None


def left_behind(new: Path) -> list[str]:
    """The files of a library that are in its old folder, still or again."""
    with suppress(OSError, StudioError):
        if old := old_folder_of(new):
            return library_files(old, with_models=False)
    return []


def remove_old_files(new: Path) -> None:
    """Remove each that is still what was copied. One that is locked is tried again next time."""
    try:
        hashes: dict[str, str] = json.loads((new / OLD_FILES).read_bytes())
    except (OSError, ValueError):
        return
    # Through a link to the new folder, the copies themselves would go.
    if not (old := old_folder_of(new)) or any((old / name).resolve().is_relative_to(new) for name in hashes):
        return
    with suppress(OSError, StorageFailure):
        with alone(old / IN_USE_LOCK, "The old folder is in use."):
            _remove_copied(old, hashes)
        _remove_remains(old)
        (new / OLD_FILES).unlink()


def fetch_late_pictures(store: Store) -> None:
    """Take in the pictures that the library lacks, and that the service brought only after the move."""
    if not (old := old_folder_of(store.folder)):
        return
    there = ImageStore(old / IMAGES_FOLDER)
    if not (arrived := set(there).difference(store.images)):
        return
    for digest in arrived & needed_pictures(store):
        with suppress(OSError, StudioError):
            store.images.put(there.read(digest))
            # A database there may need it too.
            if not (old / DATABASE_FILE).exists():
                there.erase(digest)


def _remove_copied(old: Path, hashes: dict[str, str]) -> None:
    def has_changed(name: str) -> bool:
        path = old / name
        return path.exists() and path.stat().st_size > 0 and file_hash(path) != hashes.get(name)

    # An older release, or another computer, has worked there since. That work needs its pictures.
    if any(map(has_changed, DATABASE_FILES)):
        return
    # A database that cannot be removed is open in some program, which needs its pictures too.
    for name in DATABASE_FILES:
        (old / name).unlink(missing_ok=True)
    refusal = None
    for name in hashes:
        try:
            if not has_changed(name):
                (old / name).unlink(missing_ok=True)
        except OSError as error:
            refusal = error
    if refusal:
        raise refusal


def _remove_remains(old: Path) -> None:
    if (old / DATABASE_FILE).exists():
        return
    for name in _DISPOSABLE:
        (old / name).unlink(missing_ok=True)
    remove_empty_folders(old)
