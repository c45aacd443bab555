"""The packs that come with the Studio: installing, upgrading and resetting the library's copies."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import NotFound, StorageFailure, StudioError
from studio.library.contents import load_pack, replace_contents
from studio.library.editing import Edit, editing, history, lock_pack, starting_afresh
from studio.library.own_edits import NEW_ORIGINAL, RESET
from studio.library.packs import bundled_place, insert_pack
from studio.library.shipped_drawings import give_drawings, without_drawings
from studio.library.shipped_ratings import rate_copies, without_ratings_of
from studio.pack.archive import read_pack
from studio.pack.readiness import require_playable
from studio.pack.schema import dump_manifest
from studio.pack.values import Pack
from studio.pack.wording import quoted
from studio.storage.database import lock
from studio.storage.images import ImageStore, digest_of
from studio.storage.rows import PackRow
from studio.storage.store import Store

# Each tile waits for the disk, and the waits overlap.
_WRITING_THREADS = 8


@dataclass(frozen=True, slots=True)
class Shipped:
    """A bundled pack as its folder holds it."""

    folder: str
    pack: Pack
    tiles: dict[str, bytes]

    @property
    def digest(self) -> str:
        return contents_digest(self.pack)

    def store_tiles(self, images: ImageStore) -> None:
        with ThreadPoolExecutor(_WRITING_THREADS) as threads:
            list(threads.map(images.put, self.tiles.values()))


def contents_digest(pack: Pack) -> str:
    """Equal for packs that differ in nothing but their own id."""
    return digest_of(dump_manifest(replace(pack, id=""), [face.image for face in pack.faces]))


def read_shipped(folder: Path) -> Shipped:
    """Our own tiles are trusted, so none is decoded. Only one that was cut short is noticed."""
    tiles: dict[str, bytes] = {}

    def keep(tile: bytes) -> str:
        if tile[8:12] != b"WEBP" or int.from_bytes(tile[4:8], "little") != len(tile) - 8:
            raise StudioError("It is not a whole WebP file.")
        tiles[digest := digest_of(tile)] = tile
        return digest

    pack = read_pack(folder, keep).pack
    require_playable(pack)
    return Shipped(folder.name, pack, tiles)


def original_of(store: Store, row: PackRow) -> Shipped:
    if not row.bundled:
        raise NotFound(f"{quoted(row.name)} did not come with the Studio, so it has no original.")
    folder = store.settings.bundled / row.bundled
    if not folder.is_dir():
        raise NotFound(f"The original of {quoted(row.name)} is not part of this version of the Studio.")
    return read_shipped(folder)


def reset_pack(session: Session, pack_id: str, shipped: Shipped) -> bool:
    """Whether that changed anything. Call `shipped.store_tiles` first: clean-up may have taken some."""
    with editing(session, pack_id, RESET) as edit:
        _become(edit, shipped)
    return bool(edit.changes)


def install_bundled(store: Store) -> list[str]:
    """Add missing bundled packs and refresh untouched ones. Gives a warning for each that was skipped."""
    with store.db.read() as session:
        known = select(PackRow.bundled, PackRow.bundled_stamp).where(PackRow.bundled.is_not(None))
        stamps = dict(session.execute(known).all())
    folders = (path for path in store.settings.bundled.glob("[!._]*") if path.is_dir())
    warnings: list[str] = []
    for folder in sorted(folders, key=lambda path: bundled_place(path.name)):
        try:
            # Stamped before it is read, so that a folder which changes meanwhile is read again next time.
            if (stamp := _stamp(folder)) != stamps.get(folder.name):
                shipped = read_shipped(folder)
                shipped.store_tiles(store.images)
                with store.db.write() as session:
                    _install(session, shipped, stamp)
        except StorageFailure as error:
            return [*warnings, f"The bundled packs were not brought up to date. {error}"]
        except (StudioError, OSError) as error:
            warnings.append(f"Skipped the bundled pack {quoted(folder.name)}. {error}")
    return warnings


def _stamp(folder: Path) -> str:
    """Some installers give every file one fixed time, so pack.json counts by its contents."""
    stamp = hashlib.sha256()
    for path in sorted(folder.glob("*.json")):
        stamp.update(path.read_bytes())
    for path in sorted(folder.glob("faces/*")):
        status = path.stat()
        stamp.update(ascii((path.name, status.st_size, status.st_mtime_ns)).encode())
    return stamp.hexdigest()


def _install(session: Session, shipped: Shipped, stamp: str) -> None:
    lock(session, "bundled packs")
    row = session.scalar(select(PackRow).where(PackRow.bundled == shipped.folder))
    if row is None:
        # The owner may have imported this pack before it was bundled. Theirs then counts as our copy.
        row = session.get(PackRow, shipped.pack.id) or insert_pack(session, shipped.pack, shipped.folder)
        if row.bundled:
            raise StudioError(f"It has the same id as {quoted(row.bundled)}.")
        row.bundled, row.bundled_digest = shipped.folder, shipped.digest
    elif row.bundled_digest != shipped.digest:
        rate_copies(session, row.id, shipped.pack)
        give_drawings(session, shipped.pack)
        _refresh_if_untouched(session, lock_pack(session, row.id), shipped)
    row.bundled_stamp = stamp


def _refresh_if_untouched(session: Session, row: PackRow, shipped: Shipped) -> None:
    copy = load_pack(session, row.id)
    if contents_digest(copy) == shipped.digest or row.bundled_digest in _digests_of(shipped.pack, shipped):
        row.bundled_digest = shipped.digest
        return
    if row.bundled_digest not in _digests_of(copy, shipped):
        return
    # A copy that was edited and then reset has work in its history, which must stay within reach of undo.
    if history(session, row.id).undo:
        step = editing(session, row.id, NEW_ORIGINAL)
    else:
        step = starting_afresh(session, row.id)
    with step as edit:
        _become(edit, shipped)


def _digests_of(pack: Pack, shipped: Shipped) -> set[str]:
    """As it is, and as it was before `give_drawings`, and before `rate_copies` too."""
    undrawn = without_drawings(pack)
    return set(map(contents_digest, (pack, undrawn, without_ratings_of(shipped.pack, undrawn))))


def _become(edit: Edit, shipped: Shipped) -> None:
    # Equal contents may sit at other positions, and renumbering them would be a step that shows nothing.
    if contents_digest(load_pack(edit.session, edit.pack.id)) != shipped.digest:
        replace_contents(edit, shipped.pack)
    edit.change(edit.pack, {"bundled_digest": shipped.digest})
