"""Finding the faces whose pictures are missing or damaged, and making those pictures again."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from studio.errors import StudioError
from studio.library.bundled import read_shipped
from studio.library.editing import lock_pack, note_revision
from studio.library.tile_sources import faces_in, retouching_of
from studio.pack.wording import quoted
from studio.photos.values import Crop, Photo
from studio.storage.images import digest_of
from studio.storage.references import rename_picture
from studio.storage.rows import CutRow, FaceRow, PackRow
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.workers import Workers

ADVICE = "Add the same photo again, choose another, or restore a backup."


@dataclass(frozen=True, slots=True)
class FacePictures:
    slug: str
    pack: str
    id: str
    name: str
    image: str
    photo: str | None
    crop: Crop | None
    source: Json | None = None
    in_play: bool = True
    drawing: Json | None = None


@dataclass(frozen=True, slots=True)
class Damage:
    mended: Sequence[FacePictures] = ()
    no_tile: Sequence[FacePictures] = ()
    no_photo: Sequence[FacePictures] = ()
    """These can be played and exported, but not cropped again. Lost spare photos are among them."""
    pictures: Collection[str] = ()
    """The digests that are still missing or damaged."""

    def complaint(self, *, with_packs: bool = False) -> str | None:
        if not self.no_tile:
            return None
        subject = "The picture of {} is" if len(self.no_tile) == 1 else "The pictures of {} are"
        return f"{subject.format(_named(self.no_tile, with_packs))} missing or damaged. {ADVICE}"

    def remarks(self, *, with_packs: bool = False) -> list[str]:
        """What stops nothing, but is worth knowing."""
        lines = {
            "Mended the picture of {}.": self.mended,
            "The uncropped photo of {} is missing or damaged. Add the same photo again.": self.no_photo,
        }
        return [line.format(_named(faces, with_packs)) for line, faces in lines.items() if faces]

    def names(self) -> str:
        return _named([*self.no_tile, *self.no_photo], with_packs=True)

    def require_tiles(self) -> None:
        if complaint := self.complaint():
            raise StudioError(complaint)


def mend_pictures(store: Store, workers: Workers, pack_id: str | None = None) -> Damage:
    """Check one pack's pictures, or every pack's, and mend them from bundled packs, photos and drawings."""
    faces = _faces(store, pack_id)
    bad = _unsound(store, faces)
    hurt = [face for face in faces if face.image in bad or face.photo in bad]
    if not hurt:
        return Damage()
    _take_from_bundled(store, bad)
    for face in {face.image: face for face in hurt}.values():
        if face.photo and face.crop and not store.images.is_sound(face.image):
            # Its photo may be damaged as well, or the library may be read-only.
            with suppress(StudioError):
                tile = workers.run(_cut, store.images.read(face.photo), face.crop, face.source or {})
                _take_tile(store, face.image, tile)
        elif face.drawing and not store.images.is_sound(face.image):
            with suppress(StudioError):
                _take_tile(store, face.image, workers.run(_draw, face.drawing))
    keys = {(face.slug, face.id) for face in hurt}
    hurt = [face for face in _faces(store, pack_id) if (face.slug, face.id) in keys]
    bad = _unsound(store, hurt)
    return Damage(
        mended=[face for face in hurt if face.image not in bad and face.photo not in bad],
        no_tile=(no_tile := [face for face in hurt if face.image in bad and face.in_play]),
        no_photo=[face for face in hurt if face not in no_tile and {face.image, face.photo} & bad],
        pictures=bad,
    )


def mend_from_photo(store: Store, pack_id: str, photo: Photo) -> tuple[str, ...]:
    """Mend the faces that came from this very photo, and give their ids."""
    offered = {digest_of(data): data for data in (photo.working_copy, *(tile.data for tile in photo.tiles))}
    faces = _faces(store, pack_id, offered)
    bad = _unsound(store, faces)
    for digest in bad & offered.keys():
        store.images.put(offered[digest])
    mended = []
    for face in faces:
        if face.crop and face.photo in offered and not store.images.is_sound(face.image):
            _take_tile(store, face.image, _cut(photo.working_copy, face.crop, face.source or {}))
        if not bad.isdisjoint((face.image, face.photo)):
            mended.append(face.id)
    return tuple(mended)


def _faces(store: Store, pack_id: str | None, using: Iterable[str] | None = None) -> list[FacePictures]:
    main = aliased(FaceRow)
    query = (
        select(FaceRow, PackRow.slug, PackRow.name, main.name)
        .join(PackRow, PackRow.id == FaceRow.pack_id)
        .outerjoin(main, (main.pack_id == FaceRow.pack_id) & (main.id == FaceRow.person) & ~FaceRow.in_play)
        .order_by(PackRow.slug, FaceRow.position)
    )
    if pack_id is not None:
        query = query.where(PackRow.id == pack_id)
    if using is not None:
        query = query.where(FaceRow.image.in_(digests := list(using)) | FaceRow.photo.in_(digests))
    with store.db.read() as session:
        return [
            FacePictures(
                *(slug, pack, row.id, f"{main_name} (a spare)" if main_name else row.name),
                *(row.image, row.photo, Crop(**row.source["crop"]) if row.source else None),
                *(row.source, row.in_play, row.drawing),
            )
            for row, slug, pack, main_name in session.execute(query)
        ]


def _unsound(store: Store, faces: Iterable[FacePictures]) -> set[str]:
    digests = {digest for face in faces for digest in (face.image, face.photo) if digest}
    return {digest for digest in digests if not store.images.is_sound(digest)}


def _take_from_bundled(store: Store, wanted: set[str]) -> None:
    """From any of them, since their faces are borrowed and copied."""
    for manifest in store.settings.bundled.glob("*/pack.json"):
        with suppress(StudioError, OSError):
            tiles = read_shipped(manifest.parent).tiles
            for digest in wanted & tiles.keys():
                store.images.put(tiles[digest])


def _cut(working_copy: bytes, crop: Crop, source: Json) -> bytes:
    # Imported here, so that a check which finds nothing wrong never loads OpenCV.
    from studio.photos.pipeline import cut_tile

    return cut_tile(working_copy, crop, retouching_of(source), faces_in(source)).data


def _draw(drawing: Json) -> bytes:
    from studio.drawing.finished import finish

    return finish(drawing)[1]


def _take_tile(store: Store, old: str, tile: bytes) -> None:
    """A tile that is cut again may differ by a few bytes. It takes the old one's place in history too."""
    with store.db.write() as session:
        packs = sorted(set(session.scalars(select(FaceRow.pack_id).where(FaceRow.image == old))))
        rows = [lock_pack(session, pack_id) for pack_id in packs]
        # The face may have been removed for good while its tile was being cut.
        if not _is_wanted(session, old) or (new := store.images.put(tile)) == old:
            return
        rename_picture(session.connection(), old, new)
        for cut in session.scalars(select(CutRow).where(CutRow.image == old)).all():
            session.merge(CutRow(pack_id=cut.pack_id, face_id=cut.face_id, image=new, photo=cut.photo))
        for row in rows:
            note_revision(row)
    store.erase_picture(old)


def _is_wanted(session: Session, tile: str) -> bool:
    return session.scalar(select(FaceRow.id).where(FaceRow.image == tile).limit(1)) is not None


def _named(faces: Sequence[FacePictures], with_packs: bool) -> str:
    if not with_packs:
        return ", ".join(quoted(face.name) for face in faces)
    packs = {face.slug: face.pack for face in faces}
    return "; ".join(
        f"{_named([face for face in faces if face.slug == slug], False)} in {quoted(name)}"
        for slug, name in packs.items()
    )
