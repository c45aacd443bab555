"""Removing the pictures that nothing needs, and what a crash left behind."""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

from studio.errors import StudioError
from studio.storage.files import PARTIAL_SUFFIX, SCRATCH_FOLDER, replacing
from studio.storage.images import DIGEST
from studio.storage.locks import Held
from studio.storage.migrate import revision_of, revisions, tables_at
from studio.storage.references import pictures_needed
from studio.storage.store import OWNER_FILE, Store

GRACE_SECONDS = 3600
"""Far longer than any request takes between reading or storing a picture and committing its row."""
LEFTOVER_SECONDS = 86400


def clean_up(store: Store, now: float | None = None) -> list[str]:
    """Gives the pictures that it removed. Any number of servers may run it at once."""
    now = time.time() if now is None else now
    _remove_leftovers(store, now - LEFTOVER_SECONDS)
    unused = _unused(store)
    # One look is not enough: a writer may be copying a digest from a row that has just been deleted.
    notes = store.folder / "unused.json"
    earlier = _read_notes(notes)
    since = {digest: earlier.get(digest, now) for digest in unused}
    overdue = [digest for digest, first in since.items() if first <= now - GRACE_SECONDS]
    removed = []
    with suppress(Held):  # A backup is running. The next round will do.
        removed = store.images.erase_older(overdue, now - GRACE_SECONDS)
    _remove_stray_vectors(store)
    for digest in removed:
        del since[digest]
    if since != earlier:
        with replacing(notes) as file:
            file.write(json.dumps(since).encode())
    return removed


def _unused(store: Store) -> set[str]:
    present = set(store.images)
    with store.db.read() as session:
        connection = session.connection()
        # A newer Studio may have added tables that this one has never heard of.
        if (revision := revision_of(connection)) != revisions()[0]:
            raise StudioError("This library has been upgraded. Update and restart this Studio.")
        unused = present - pictures_needed(connection, tables_at(str(revision)))
    if unused and not store.owns_images():
        raise StudioError(
            f"The pictures in {store.folder} belong to another database, so none is cleaned up. "
            f"Check STUDIO_DATABASE_URL, or delete {OWNER_FILE} there if this is the right one."
        )
    return unused


def _read_notes(path: Path) -> dict[str, float]:
    try:
        return {digest: float(first) for digest, first in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _remove_stray_vectors(store: Store) -> None:
    for path in store.vectors.glob("*.npy"):
        if DIGEST.fullmatch(path.stem) and path.stem not in store.images:
            with suppress(OSError):
                path.unlink()


def _remove_leftovers(store: Store, before: float) -> None:
    partial = f".*{PARTIAL_SUFFIX}"
    folders = store.images.folder, store.vectors, store.folder / "backups"
    leftovers = [path for folder in folders for path in folder.rglob(partial)]
    for path in (*leftovers, *store.folder.glob(partial), *store.folder.glob(f"{SCRATCH_FOLDER}/*")):
        with suppress(OSError):
            if max(each.lstat().st_mtime for each in (path, *path.rglob("*"))) >= before:
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
