"""Finding the pictures of one person in every pack, and telling them from other people's."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.face_history import FaceHistory, FaceKey, histories_in, with_same_person
from studio.library.spots import Spots, spots_of
from studio.library.undo_records import FaceState
from studio.storage.images import digest_of
from studio.storage.rows import ContributionRow, PackRow


@dataclass
class PictureReferences:
    tiles: set[str]
    photos: set[str]
    histories: dict[FaceKey, FaceHistory]
    """Every face that has or had one of those pictures, be it this person or someone beside them."""
    others_tiles: dict[str, list[FaceKey]] = field(default_factory=dict)
    """Tiles that this face has shown, but which these other faces use as their own. Not in `tiles`."""
    others_photos: dict[str, list[FaceKey]] = field(default_factory=dict)
    spots: Spots = field(default_factory=Spots)

    @property
    def pictures(self) -> set[str]:
        return self.tiles | self.photos

    def shows_them(self, history: FaceHistory) -> bool:
        return history.last in self.tiles if history.states else not self.tiles.isdisjoint(history.tiles)


def bundled_art(folder: Path) -> set[str]:
    return {_digest(path, path.stat().st_mtime_ns) for path in folder.glob("*/faces/*") if path.is_file()}


@lru_cache(maxsize=1_000)
def _digest(path: Path, _changed_at: int) -> str:
    return digest_of(path.read_bytes())


def find_pictures(session: Session, pack_id: str, face_id: str, spared: Collection[str]) -> PictureReferences:
    """Every picture that a face and its spares have had, and the crops that its copies made of them."""
    faces = histories_in(session, session.scalars(select(PackRow.id)).all()) | _sent_by_guests(session)
    if (pack_id, face_id) not in faces:
        return PictureReferences(set(), set(), {})
    spots, keys = spots_of(session, faces.values()), with_same_person(faces, [(pack_id, face_id)])
    # This pack says who is who, even where a duplicate still has two people merged.
    beside = {key for key, face in faces.items() if key[0] == pack_id and face.row and key not in keys}
    taken = [spots[tile] for key in beside if (tile := faces[key].last)]
    while True:
        found = _pictures_of(_Person(keys, beside, faces, spots), faces, spots, spared)
        # A copy in another pack may have gained photos of its own.
        shown = {key for key, face in found.histories.items() if found.shows_them(face)}
        more = [key for key in with_same_person(faces, shown) if key not in shown and key not in keys]
        more = [key for key in more if not any(map(spots[faces[key].last or ""].same_face, taken))]
        if not more:
            return found
        keys += more


def _pictures_of(
    person: "_Person", faces: dict[FaceKey, FaceHistory], spots: Spots, spared: Collection[str]
) -> PictureReferences:
    had = {tile for face in person.own for tile in face.tiles}.difference(spared)
    ends = {tile for face in person.own for tile in (face.first, face.last)}
    own = {tile for tile in had if not person.owners_of(tile)}
    owners = {tile: person.owners_of(tile) for tile in (had | person.crops_of(own)).difference(spared)}
    found = PictureReferences({tile for tile in owners if not owners[tile]}, set(), {}, spots=spots)
    found.others_tiles = {tile: keys for tile, keys in owners.items() if keys}

    cuts = {cut for face in faces.values() for cut in face.cuts if cut[0] in owners}
    for photo in {photo for _, photo in cuts if photo and photo not in owners}.difference(spared):
        tiles = {tile for tile, behind in cuts if behind == photo} & found.tiles
        users = [other for other in person.others if photo in faces[other].pictures]
        # A shared photo surely shows them only if they began or ended in it. Else it may be a slip.
        if tiles & ends or (tiles and not users):
            found.photos.add(photo)
        else:
            found.others_photos[photo] = users
    scenes = {spots[tile].scene for tile in owners}
    pictures = {*owners, *found.photos, *found.others_photos}
    found.histories = {
        each: face
        for each, face in faces.items()
        if face.pictures & pictures or any(spots[tile].scene in scenes for tile in face.tiles)
    }
    return found


class _Person:
    """One person's faces, and every other sorted into their copies and other people."""

    def __init__(
        self, keys: list[FaceKey], beside: set[FaceKey], faces: dict[FaceKey, FaceHistory], spots: Spots
    ) -> None:
        self._faces, self._spots = faces, spots
        self.own = [faces[key] for key in keys]
        self.copies = {each for each in faces if any(each == key or self._is_copy(each, key) for key in keys)}
        self.copies -= beside
        self.others = [each for each in faces if faces[each].states and each not in self.copies]

    def owners_of(self, tile: str) -> list[FaceKey]:
        """The other people who show this picture, or began with it when this face did not."""
        ours = any(self._alike(tile, face.first) for face in self.own)
        return [
            key
            for key in self.others
            if self._alike(tile, self._faces[key].last)
            or (not ours and self._alike(tile, self._faces[key].first))
        ]

    def crops_of(self, tiles: set[str]) -> set[str]:
        """The other tiles that show the same part of the same photos."""
        spots = [self._spots[tile] for tile in tiles]
        found: set[str] = set()
        for key, face in self._faces.items():
            if key in self.copies or not face.states:
                # Where release 1.0.0 left no record of a crop, its photo has to stand for it.
                origins = {photo or tile for tile, photo in face.cuts if tile in tiles}
                found.update(
                    tile for tile, photo in face.cuts if photo in origins and tile not in self._spots
                )
            for tile in face.tiles:
                spot = self._spots[tile]
                if any(map(spot.near if key in self.copies else spot.same_face, spots)):
                    found.add(tile)
        return found

    def _is_copy(self, key: FaceKey, of: FaceKey) -> bool:
        ours, theirs = self._faces[of], self._faces[key]
        if key[0] == of[0] and theirs.row:
            return False
        return (
            self._alike(theirs.first, ours.first)
            or (key[1] == of[1] and theirs.first in ours.tiles)
            or (key[0] != of[0] and (self._borrowed(theirs, ours) or self._borrowed(ours, theirs)))
        )

    def _borrowed(self, copy: FaceHistory, lender: FaceHistory) -> bool:
        if not copy.inherited or copy.first not in lender.tiles:
            return False
        shown = (self._spots[tile] for tile in (lender.first, lender.last) if tile)
        return any(map(self._spots[str(copy.first)].near, shown))

    def _alike(self, tile: str | None, other: str | None) -> bool:
        return bool(tile and other and self._spots[tile].same_face(self._spots[other]))


def _sent_by_guests(session: Session) -> dict[FaceKey, FaceHistory]:
    """Guests' faces, by the contribution's id. Each is like a face that is not in its pack."""
    faces = {}
    for row in session.scalars(select(ContributionRow).where(ContributionRow.image.is_not(None))):
        state = {"name": row.text, "image": row.image, "photo": row.photo, "source": row.source}
        cuts = {(str(row.image), row.photo)}
        states = [cast(FaceState, state)]
        faces[row.pack_id, row.id] = FaceHistory(None, states, cuts, row.image, inherited=False, sent=True)
    return faces
