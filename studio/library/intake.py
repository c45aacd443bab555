"""From photos to faces in a pack. These do heavy work, so each opens its own short transaction."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import StorageFailure, StudioError, TryLater
from studio.library.editing import lock_pack
from studio.library.faces import Picture, add_faces, check_room, doubt_name, faces_from, free_name
from studio.library.mending import mend_from_photo
from studio.library.packs import readiness_of
from studio.library.people.adding import OneEach, add_people
from studio.library.people.choosing import in_background
from studio.library.photo_files import Incoming
from studio.library.tile_sources import tile_source
from studio.pack.text import tidy
from studio.photos.fingerprint import same_photo
from studio.photos.names import name_from_file
from studio.photos.pipeline import process_people, process_photo
from studio.photos.values import Photo, Tile
from studio.storage.images import ImageStore, digest_of
from studio.storage.rows import FaceRow, PhotoRow
from studio.storage.store import Store
from studio.workers import Workers

_FILE_NAME_CHARS = 120


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Literal["added", "centred", "repeat", "failed"]
    faces: tuple[str, ...] = ()
    """The new faces; for a repeat, those that the photo gave before."""
    error: str | None = None
    mended: tuple[str, ...] = ()
    """The faces whose missing or damaged pictures this photo has brought back."""
    retry: bool = False
    """Whether a file that failed could work if it were sent again."""


def keep_tile(images: ImageStore, photo: Photo, tile: Tile, filename: str = "") -> Picture:
    """Store one chosen tile with its photo. Call it before the transaction, then `add_faces` in it."""
    return _keep(images, photo, [tile], filename)[0]


def keep_photo(images: ImageStore, photo: Photo, filename: str = "") -> list[Picture]:
    """As `keep_tile`, for everyone in the photo."""
    return _keep(images, photo, photo.tiles, filename)


def add_photo(
    store: Store,
    pack_id: str,
    photo: Photo,
    filename: str,
    *,
    anyway: bool = False,
    person: str | None = None,
    one_each: OneEach | None = None,
) -> Outcome:
    """Add everyone in a processed photo as one undo step, unless the pack has that photo already.

    `person` is whom a sidecar says it shows. With `one_each`, someone known gains a spare photo.
    """
    if (mended := mend_from_photo(store, pack_id, photo)) and not anyway:
        return Outcome("repeat", mended, mended=mended)
    with store.db.read() as session:
        compared = _photos_in(session, pack_id)
        if not anyway and (repeat := _repeat(session, pack_id, photo, compared)):
            return repeat
        check_room(readiness_of(session, pack_id).faces, len(photo.tiles))
    pictures = keep_photo(store.images, photo, filename)
    person = person if photo.tiles[0].face_found else None
    # Someone far in the background is not whom the file is named after.
    far = in_background(photo) if one_each else [False] * len(pictures)
    name = (person or name_from_file(filename)) if far.count(False) == 1 else None
    with store.db.write() as session:
        lock_pack(session, pack_id)
        # Its twin may have been on another core just now.
        newer = _photos_in(session, pack_id) - compared
        if not anyway and (repeat := _repeat(session, pack_id, photo, newer)):
            return repeat
        name = name and free_name(session, pack_id, name)
        if name and not person:
            pictures = [replace(each, source=doubt_name(each.source or {}, name)) for each in pictures]
        if one_each:
            ids = add_people(session, pack_id, photo, pictures, name, one_each)
        else:
            ids = add_faces(session, pack_id, pictures, name)
    return Outcome("added" if photo.tiles[0].face_found else "centred", tuple(ids))


def read_photo(store: Store, workers: Workers, file: Path | bytes, one_each: OneEach | None) -> Photo:
    """Decode it and find its faces, with their vectors where people are to be grouped."""
    return workers.run(process_people if one_each else process_photo, file, store.settings.models)


def add_files(
    store: Store,
    workers: Workers,
    pack_id: str,
    files: Iterable[Incoming],
    *,
    anyway: bool = False,
    one_each: OneEach | None = None,
) -> Iterator[tuple[Incoming, Outcome]]:
    """Add photos in order, on all cores, holding only a few at a time. One that fails stops no other."""

    def process(file: Incoming) -> Photo:
        return read_photo(store, workers, file.read(), one_each)

    for file, processed in workers.each(process, files):
        try:
            photo = processed.result()
            yield (
                file,
                add_photo(
                    store, pack_id, photo, file.name, anyway=anyway, person=file.person, one_each=one_each
                ),
            )
        except StudioError as error:
            yield (
                file,
                Outcome("failed", error=str(error), retry=isinstance(error, TryLater | StorageFailure)),
            )


def _keep(images: ImageStore, photo: Photo, tiles: Collection[Tile], filename: str) -> list[Picture]:
    digest = images.put(photo.working_copy)
    about = {
        "width": photo.width,
        "height": photo.height,
        "file": tidy(filename[-_FILE_NAME_CHARS:]),
        "to_review": len(tiles) > 1,
    }
    return [
        Picture(
            images.put(tile.data),
            digest,
            about | tile_source(tile) | {"face_found": tile.face_found},
            photo.fingerprint,
        )
        for tile in tiles
    ]


def _photos_in(session: Session, pack_id: str) -> set[str]:
    return set(filter(None, session.scalars(select(FaceRow.photo).where(FaceRow.pack_id == pack_id))))


def _repeat(session: Session, pack_id: str, photo: Photo, digests: Collection[str]) -> Outcome | None:
    twin: str | None = digest_of(photo.working_copy)
    if twin not in digests:
        known = session.execute(
            select(PhotoRow.digest, PhotoRow.fingerprint).where(PhotoRow.digest.in_(digests))
        )
        twin = next((digest for digest, other in known.all() if same_photo(photo.fingerprint, other)), None)
    return Outcome("repeat", tuple(row.id for row in faces_from(session, pack_id, twin))) if twin else None
