"""Packs in and out of the library, as .snappack files, folders and card lists."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from sqlalchemy.orm import Session

from studio.errors import Conflict, StorageFailure, StudioError
from studio.invocation import to_type
from studio.library.contents import load_pack, replace_contents
from studio.library.editing import editing
from studio.library.own_edits import FROM_A_FILE
from studio.library.packs import find_pack, insert_pack, readiness_of, restore_pack
from studio.library.shipped_drawings import with_known_drawings
from studio.pack.archive import read_pack
from studio.pack.readiness import Readiness
from studio.pack.values import Pack, new_id
from studio.pack.wording import listed, quoted
from studio.storage.backup_format import is_backup
from studio.storage.database import lock
from studio.storage.files import explaining_disk_errors
from studio.storage.images import ImageStore, digest_of
from studio.storage.rows import PackRow
from studio.storage.store import Store
from studio.workers import Workers

Choice = Literal["update", "keep both"]
Outcome = Literal["added", "updated", "unchanged", "kept both"]
Progress = Callable[[int, int], None]
"""Told how many pictures are done, and how many there are."""


class AlreadyHere(Conflict):
    """The library has a pack with this id, so the owner must choose."""

    def __init__(self, session: Session, row: PackRow, arriving: Pack) -> None:
        where = "in the bin" if row.binned_at else "in the library"
        super().__init__(f"{quoted(row.name)} is already {where}.")
        here, there = readiness_of(session, row.id), Readiness.of(arriving)
        self.details = {
            "here": {"name": row.name, "faces": here.faces, "cards": here.cards},
            "arriving": {"name": arriving.name, "faces": there.faces, "cards": there.cards},
            "binned": row.binned_at is not None,
        }


class IsBackup(StudioError):
    def __init__(self) -> None:
        super().__init__(
            "This is a backup of a whole library, not one pack. "
            f"Choose “Restore a backup” on the home page, or run `{to_type('restore FILE')}`."
        )
        self.details = {"backup": True}


@dataclass(frozen=True, slots=True)
class Unpacked:
    """A checked pack whose tiles wait in a scratch folder. The library has not been touched."""

    pack: Pack
    notes: tuple[str, ...]
    folder: Path

    def store_tiles(self, images: ImageStore) -> None:
        for digest in {face.image for face in self.pack.faces}:
            images.put((self.folder / digest).read_bytes())


@dataclass(frozen=True, slots=True)
class ImportReport:
    slug: str
    name: str
    outcome: Outcome
    readiness: Readiness
    notes: tuple[str, ...]
    author: str = ""
    version: str = ""
    licence: str = ""

    def to_json(self) -> dict[str, object]:
        ready = self.readiness
        return {
            **{"slug": self.slug, "name": self.name, "outcome": self.outcome},
            **{"faces": ready.faces, "cards": ready.cards, "playable": ready.playable},
            **{"missing": ready.missing, "notes": list(self.notes)},
            **{key: text for key in ("author", "version", "licence") if (text := getattr(self, key))},
        }


def stored_pack(store: Store, slug: str) -> Pack:
    with store.db.read() as session:
        return load_pack(session, find_pack(session, slug).id)


def import_file(
    store: Store, workers: Workers, path: Path, choice: Choice | None, progress: Progress | None = None
) -> ImportReport:
    """Without a choice, a pack that is already here raises `AlreadyHere`, before any picture is decoded."""

    def check_is_new(pack: Pack) -> None:
        with store.db.read() as session:
            if choice is None and (row := session.get(PackRow, pack.id)):
                raise AlreadyHere(session, row, pack)

    with unpacking(store, workers, path, progress, check_is_new) as unpacked:
        unpacked.store_tiles(store.images)
    with store.db.write() as session:
        row, outcome = import_pack(session, unpacked.pack, choice)
    credits = row.author, row.version, row.licence
    return ImportReport(row.slug, row.name, outcome, Readiness.of(unpacked.pack), unpacked.notes, *credits)


def import_pack(session: Session, pack: Pack, choice: Choice | None) -> tuple[PackRow, Outcome]:
    """Its tiles are already in the image store. An update is one undo step, and fetches it from the bin."""
    lock(session, "pack imports")
    pack = with_known_drawings(session, pack)
    row = session.get(PackRow, pack.id)
    if row is None:
        return insert_pack(session, pack), "added"
    if choice is None:
        raise AlreadyHere(session, row, pack)
    if choice == "keep both":
        return insert_pack(session, replace(pack, id=new_id())), "kept both"
    binned = row.binned_at is not None
    if binned:
        restore_pack(session, row.id)
    if load_pack(session, row.id) == pack:
        return row, "updated" if binned else "unchanged"
    with editing(session, row.id, FROM_A_FILE) as edit:
        replace_contents(edit, pack)
    return row, "updated"


@contextmanager
def unpacking(
    store: Store,
    workers: Workers,
    path: Path,
    progress: Progress | None = None,
    check: Callable[[Pack], None] | None = None,
) -> Iterator[Unpacked]:
    """Read a pack file or folder and make a tile of every picture. `check` runs before that slow part."""
    if path.is_file() and is_backup(path):
        raise IsBackup
    with store.scratch() as folder:

        def set_aside(picture: bytes) -> str:
            with explaining_disk_errors(store.folder):
                (folder / f"{(digest := digest_of(picture))}.picture").write_bytes(picture)
            return digest

        read = read_pack(path, set_aside)
        if check:
            check(read.pack)
        tiles = _make_tiles(workers, read.pack, folder, progress)
        faces = tuple(replace(face, image=tiles[face.image]) for face in read.pack.faces)
        notes = (*read.notes, *_drawing_notes(workers, read.pack))
        yield Unpacked(replace(read.pack, faces=faces), notes, folder)


def _drawing_notes(workers: Workers, pack: Pack) -> Iterator[str]:
    drawn = [face for face in pack.faces if face.drawing]
    verdicts = workers.run(_unreadable, [face.drawing for face in drawn]) if drawn else []
    if names := [face.name for face, bad in zip(drawn, verdicts, strict=True) if bad]:
        yield (
            f"The character maker cannot open {listed(names)}, perhaps drawn in a newer Studio. "
            "The pictures play as usual."
        )


def _unreadable(drawings: Sequence[object]) -> list[bool]:
    # Imported here, so that only the child process reads the kit.
    from studio.drawing.reading import why_unreadable

    return [bool(why_unreadable(each)) for each in drawings]


def _make_tiles(workers: Workers, pack: Pack, folder: Path, progress: Progress | None) -> dict[str, str]:
    """The digest of each picture's tile, by the digest of the picture."""
    names = {face.image: face.name for face in pack.faces}
    tiles = {}
    for picture, job in workers.each(lambda each: workers.run(_tile_of, folder / f"{each}.picture"), names):
        try:
            tile = job.result()
        except StorageFailure:
            raise
        except StudioError as error:
            raise StudioError(f"The picture of {quoted(names[picture])} cannot be used. {error}") from error
        tiles[picture] = digest_of(tile)
        (folder / tiles[picture]).write_bytes(tile)
        if progress:
            progress(len(tiles), len(names))
    return tiles


def _tile_of(picture: Path) -> bytes:
    # Imported here, so that only the child process loads OpenCV.
    from studio.photos.pipeline import as_tile

    return as_tile(picture.read_bytes())
