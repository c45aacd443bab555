"""Adding, naming, tagging and deleting a pack's faces."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from studio.errors import Conflict, TryLater
from studio.library.contents import face_columns
from studio.library.deleting import Seen, delete_rows
from studio.library.editing import Edit, editing, in_pack
from studio.library.spots import spot_json
from studio.pack import limits
from studio.pack.placeholders import PLACEHOLDER as PLACEHOLDER
from studio.pack.text import checked, checked_words, counted
from studio.pack.values import Face, new_id
from studio.pack.vocabulary import broader, with_categories
from studio.photos.names import is_doubtful, name_from_file
from studio.storage.rows import CutRow, FaceRow, PhotoRow
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Picture:
    """A tile in the image store, and what it was cut from. `intake` makes these."""

    image: str
    photo: str | None = None
    source: Json | None = None
    """The keys of `tile_sources`, with `width`, `height`, `file`, `face_found`, `to_review` for someone in a
    group shot or a camera roll, `chosen` once the owner has settled on it, and `doubtful_name` until
    the owner has looked at a name that the file gave. `shown_by` is the face that had it when merged."""
    fingerprint: str | None = None
    drawing: Json | None = None
    """The character maker's choices. They go wherever the picture goes."""


def add_faces(
    session: Session, pack_id: str, pictures: Sequence[Picture], name: str | None = None, bio: str = ""
) -> list[str]:
    """One undo step; gives the new ids. Without a name, each face gets a placeholder."""
    details = _checked_details({"name": name, "bio": bio} if name else {"bio": bio})
    with editing(session, pack_id, "") as edit:
        numbers = count(1 if name else _last_placeholder(edit, edit.count(FaceRow)) + 1)
        names = (details.get("name") or f"Face {number}" for number in numbers)
        faces = [(Face(new_id(), next(names), "", details["bio"]), picture) for picture in pictures]
        rows = insert_faces(edit, faces)
        edit.label = f"add {_named(rows)}"
    return [row.id for row in rows]


def insert_faces(edit: Edit, faces: Sequence[tuple[Face, Picture]]) -> list[FaceRow]:
    """Their ids are new, and their details have been checked."""
    check_room(edit.count(FaceRow), len(faces))
    _check_room_for_photos(edit, len(faces))
    rows = []
    for face, picture in faces:
        position = edit.next_position(FaceRow)
        columns = face_columns(face) | picture_columns(edit, face.id, picture, is_new=True)
        rows.append(FaceRow(id=face.id, position=position, **columns))
        edit.add(rows[-1])
    return rows


def check_room(present: int, more: int) -> None:
    if present + more > limits.MAX_FACES:
        state = "is full" if present >= limits.MAX_FACES else f"has no room for {more} more"
        raise TryLater(f"A pack can have {limits.MAX_FACES:,} faces at most, and this one {state}.")


def _check_room_for_photos(edit: Edit, more: int) -> None:
    kept = edit.session.scalar(select(func.count()).where(FaceRow.pack_id == edit.pack.id)) or 0
    if kept + more > limits.MAX_FACE_PHOTOS:
        raise TryLater(f"A pack can hold {limits.MAX_FACE_PHOTOS:,} pictures at most, counting spare photos.")


def next_placeholder(edit: Edit) -> str:
    return f"Face {_last_placeholder(edit, edit.count(FaceRow) - 1) + 1}"


def free_name(session: Session, pack_id: str, name: str) -> str:
    """The name, or "Dot 2" where the pack has a Dot already."""
    alike = select(FaceRow.name).where(in_pack(FaceRow, pack_id), FaceRow.name.startswith(_stem(name)))
    return name_unlike(set(session.scalars(alike)), name)


def name_unlike(taken: Collection[str], name: str) -> str:
    return next(each for n in count(1) if (each := f"{_stem(name)} {n}" if n > 1 else name) not in taken)


def _stem(name: str) -> str:
    """As much of a name as leaves room for a number."""
    return name[: limits.MAX_NAME_CHARS - len(f" {limits.MAX_FACES}")].rstrip()


def doubt_name(source: Json, name: str) -> Json:
    """The source of a face that is named after its file, marked if the name may be no name at all."""
    # A pet or a car can be called anything.
    doubtful = source.get("face_found") and is_doubtful(name, source.get("file", ""))
    return source | {"doubtful_name": name} if doubtful else source


def change_face(
    session: Session,
    pack_id: str,
    face_id: str,
    details: Mapping[str, Any],
    was: Mapping[str, Any] | None = None,
) -> None:
    """Change any of name, bio, tags, traits, fully_tagged and always_dealt."""
    values = _checked_details(details)
    with editing(session, pack_id, "") as edit:
        row = edit.get(FaceRow, face_id)
        verb = "rename" if "name" in values else "describe" if "bio" in values else "tag"
        if values.keys() == {"always_dealt"}:
            verb = "always deal" if values["always_dealt"] else "stop always dealing"
        if values.get("name") == row.name and row.source and row.source.get("doubtful_name"):
            verb, values["source"] = "confirm the name of", row.source | {"doubtful_name": None}
        edit.label = f"{verb} {row.name}"
        old_name = row.name
        edit.change(row, values, was)
        if row.name != old_name:
            rename_alter_egos(edit, row, old_name)


def replace_picture(session: Session, pack_id: str, face_id: str, picture: Picture) -> None:
    """Nobody has looked at the new photo, so its missing tags are unknown again."""
    with editing(session, pack_id, "") as edit:
        row = edit.get(FaceRow, face_id)
        edit.label = f"replace the photo of {row.name}"
        edit.change(
            row, picture_columns(edit, face_id, _chosen(picture)) | {"fully_tagged": False, "reviewed": []}
        )


def crop_face(session: Session, pack_id: str, face_id: str, picture: Picture) -> None:
    with editing(session, pack_id, "") as edit:
        row = edit.get(FaceRow, face_id)
        if picture.photo != (row.photo or row.image):
            raise Conflict("This face’s photo was changed somewhere else. Open it again to crop it.")
        edit.label = f"crop {row.name}"
        edit.change(row, picture_columns(edit, face_id, replace(_chosen(picture), drawing=row.drawing)))


def delete_faces(session: Session, pack_id: str, face_ids: Iterable[str], was: Seen | None = None) -> int:
    """Their spare photos go with them. Gives how many of the faces were still there."""
    with editing(session, pack_id, "") as edit:
        rows = edit.rows(FaceRow, face_ids)
        edit.label = f"delete {_named(rows)}"
        delete_rows(edit, rows, was)
        left = session.scalars(select(FaceRow).filter_by(pack_id=pack_id)).all()
        shown = {row.person or row.id for row in left if row.in_play or not row.person}
        # An alter ego's spares are its main face's, unless it was the last to show that person.
        going = {row.person or row.id for row in rows if row.person not in shown}
        for spare in left:
            if spare.person in going and not spare.in_play:
                edit.remove(spare)
    return len(rows)


def review_photo(session: Session, pack_id: str, photo: str, strangers: Collection[str]) -> None:
    """Settle who in a group shot belongs in the pack. One who is left alone takes the file's name."""
    with editing(session, pack_id, "check a group photo") as edit:
        rows = faces_from(session, pack_id, photo)
        alone = sum(row.id not in strangers for row in rows) == 1
        for row in rows:
            if row.id in strangers:
                edit.remove(row)
            elif row.source:
                values: Json = {"source": row.source | {"to_review": False}}
                name = name_from_file(row.source.get("file", ""))
                if alone and name and PLACEHOLDER.match(row.name):
                    values["name"] = free_name(session, pack_id, name)
                    values["source"] = doubt_name(values["source"], values["name"])
                edit.change(row, values)


def faces_from(session: Session, pack_id: str, photo: str) -> list[FaceRow]:
    return list(session.scalars(select(FaceRow).where(FaceRow.photo == photo, FaceRow.pack_id == pack_id)))


def review_word(
    session: Session,
    pack_id: str,
    word: str,
    kind: Literal["tags", "traits"],
    verdicts: Mapping[str, bool | None],
) -> None:
    """Record who has a tag or trait and who has not. Someone with no hat loses their cap too.

    `None` takes a verdict back: nobody has said, and narrower words such as the cap stay.
    """
    word = checked(word.lower(), "A tag", limits.MAX_TAG_CHARS)
    with editing(session, pack_id, f"tag “{word}”") as edit:
        for row in edit.rows(FaceRow, verdicts):
            words = {"tags": row.tags, "traits": row.traits}
            if verdicts[row.id] is None:
                words["reviewed"] = row.reviewed
                edit.change(row, {key: [each for each in had if each != word] for key, had in words.items()})
                continue
            if not verdicts[row.id]:
                words = {
                    key: [each for each in had if word not in broader(each)] for key, had in words.items()
                }
            elif word not in with_categories(row.tags + row.traits):
                words[kind] = [*words[kind], word]
            if not row.fully_tagged:
                words["reviewed"] = [*row.reviewed, word]
            edit.change(row, _checked_details(words))


def rename_alter_egos(edit: Edit, main: FaceRow, old_name: str) -> None:
    """“Holiday Dan” follows Dan, unless the owner has called him something else."""
    for row in edit.session.scalars(
        select(FaceRow).where(in_pack(FaceRow, edit.pack.id), FaceRow.person == main.id)
    ).all():
        name = row.name.removesuffix(old_name) + main.name
        if row.name.endswith(f" {old_name}") and len(name) <= limits.MAX_NAME_CHARS:
            edit.change(row, {"name": name})


def _chosen(picture: Picture) -> Picture:
    """No better photo of the person takes its place."""
    return replace(picture, source=picture.source and picture.source | {"chosen": True})


def _checked_details(details: Mapping[str, Any]) -> Json:
    values = dict(details)
    if "name" in values:
        values["name"] = checked(values["name"], "A name", limits.MAX_NAME_CHARS)
    if "bio" in values:
        values["bio"] = checked(values["bio"], "A bio", limits.MAX_BIO_CHARS, required=False)
    for key in values.keys() & {"tags", "traits", "reviewed"}:
        values[key] = list(checked_words(values[key]))
    return values


def picture_columns(edit: Edit, face_id: str, picture: Picture, *, is_new: bool = False) -> Json:
    """A face that `is_new` has no earlier cut to look for."""
    pack_id, record = edit.pack.id, edit.session.add if is_new else edit.session.merge
    cut = {"image": picture.image, "photo": picture.photo, "spot": spot_json(picture.photo, picture.source)}
    record(CutRow(pack_id=pack_id, face_id=face_id, **cut))
    if picture.photo and picture.fingerprint:
        edit.session.merge(PhotoRow(pack_id=pack_id, digest=picture.photo, fingerprint=picture.fingerprint))
    return {
        "image": picture.image,
        "photo": picture.photo,
        "source": picture.source,
        "drawing": picture.drawing,
    }


def _last_placeholder(edit: Edit, present: int) -> int:
    unnamed = select(FaceRow.name).where(FaceRow.pack_id == edit.pack.id, FaceRow.name.startswith("Face "))
    matches = filter(None, map(PLACEHOLDER.match, edit.session.scalars(unnamed)))
    return max([present, *(int(match[1]) for match in matches)])


def _named(rows: Sequence[FaceRow]) -> str:
    return rows[0].name if len(rows) == 1 else counted(len(rows), "face")
