"""Cutting a face again, cutting out someone who was missed, and swapping a face's photo."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from studio.errors import NotFound, StudioError
from studio.library.faces import Picture, add_faces, crop_face, faces_from, replace_picture
from studio.library.intake import keep_tile
from studio.library.people.replacing import crop_to_another, replace_person
from studio.library.tile_sources import faces_in, retouching_of, tile_source
from studio.pack.limits import TILE_PIXELS
from studio.photos.pipeline import cut_tile, process_photo, tile_at
from studio.photos.values import Crop, Retouching, Tile
from studio.storage.rows import FaceRow
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.workers import Workers

# Two crops whose middles are closer than this share of a side show one person.
_SAME_PERSON = 0.15


def recrop(
    store: Store,
    workers: Workers,
    pack_id: str,
    face_id: str,
    crop: Crop,
    retouching: Retouching | None = None,
    *,
    someone_else: bool = False,
) -> None:
    """Cut a face again. Without `retouching`, its switches stay as they are.

    With `someone_else`, the crop shows another person in the photo, who starts afresh.
    """
    photo, source = _origin(store, pack_id, face_id)
    picture = _kept(store, photo, source, _cut(store, workers, photo, source, crop, retouching))
    with store.db.write() as session:
        (crop_to_another if someone_else else crop_face)(session, pack_id, face_id, picture)


def preview_crop(
    store: Store, workers: Workers, pack_id: str, face_id: str, crop: Crop, retouching: Retouching
) -> bytes:
    """The tile that `recrop` would make. Nothing is stored."""
    return _cut(store, workers, *_origin(store, pack_id, face_id), crop, retouching).data


def add_missed(store: Store, workers: Workers, pack_id: str, photo: str, x: float, y: float) -> str:
    """Add whoever is at a point of one of the pack's photos, and give the new face's id."""
    with store.db.read() as session:
        others = faces_from(session, pack_id, photo)
    source = next((row.source for row in reversed(others) if row.source), None)
    if source is None:
        raise NotFound("That photo is no longer in the pack.")
    known = list({face: None for row in others for face in faces_in(row.source or {})})
    tile = workers.run(tile_at, store.images.read(photo), x, y, store.settings.models, known)
    if name := who_is_at(tile.crop, others):
        raise StudioError(f"That is {name}, who is in the pack already.")
    picture = _kept(store, photo, source, tile)
    with store.db.write() as session:
        return add_faces(session, pack_id, [picture])[0]


def who_is_at(crop: Crop, faces: Iterable[FaceRow]) -> str | None:
    """Of the faces cut from one photo, the name of the one that this crop of it shows."""
    for name, source in ((row.name, row.source) for row in faces if row.source):
        for known in (Crop(**each) for each in (source["crop"], *(source.get("framings") or {}).values())):
            if math.dist((crop.x, crop.y), (known.x, known.y)) < _SAME_PERSON * min(crop.size, known.size):
                return name
    return None


def replace_photo(
    store: Store,
    workers: Workers,
    pack_id: str,
    face_id: str,
    file: Path,
    name: str,
    newcomer: Mapping[str, str] | None = None,
) -> int:
    """Use the largest face in a new photo. Gives how many people the photo shows.

    `newcomer` says that it shows someone else, and holds any name and bio for them.
    """
    photo = workers.run(process_photo, file, store.settings.models)
    picture = keep_tile(store.images, photo, max(photo.tiles, key=lambda tile: tile.crop.size), name)
    with store.db.write() as session:
        if newcomer is None:
            replace_picture(session, pack_id, face_id, picture)
        else:
            replace_person(session, pack_id, face_id, picture, newcomer)
    return sum(tile.face_found for tile in photo.tiles)


def _origin(store: Store, pack_id: str, face_id: str) -> tuple[str, Json]:
    """A face with no photo is cut from its tile, which then serves as its photo so no detail is lost."""
    with store.db.read() as session:
        row = session.get(FaceRow, (pack_id, face_id))
    if row is None:
        raise NotFound("That face is no longer in the pack.")
    return row.photo or row.image, row.source or {"width": TILE_PIXELS, "height": TILE_PIXELS}


def _cut(
    store: Store, workers: Workers, photo: str, source: Json, crop: Crop, retouching: Retouching | None
) -> Tile:
    switches = retouching or retouching_of(source)
    return workers.run(cut_tile, store.images.read(photo), crop, switches, faces_in(source))


def _kept(store: Store, photo: str, source: Json, tile: Tile) -> Picture:
    return Picture(store.images.put(tile.data), photo, source | tile_source(tile))
