"""Giving a face to someone else."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from studio.library.contents import face_columns
from studio.library.editing import Edit, one_step
from studio.library.faces import (
    PLACEHOLDER,
    Picture,
    change_face,
    crop_face,
    doubt_name,
    free_name,
    next_placeholder,
    picture_columns,
    replace_picture,
)
from studio.library.forgetting import forget_faces
from studio.library.people.person import person_of, source_of
from studio.pack.values import Face, new_id
from studio.photos.names import name_from_file
from studio.storage.rows import FaceRow


def replace_person(
    session: Session, pack_id: str, face_id: str, picture: Picture, details: Mapping[str, str]
) -> None:
    """A photo of someone else, and nothing left of who it was, as one undo step.

    `details` may give the newcomer's name and bio. Otherwise the file names them, as for a new face.
    """
    with one_step(session, pack_id) as edit:
        row = vacate(edit, face_id)
        replace_picture(session, pack_id, face_id, picture)
        source = source_of(row)
        if "name" not in details and (name := name_from_file(source.get("file", ""))):
            name = free_name(session, pack_id, name)
            edit.change(row, {"name": name, "source": doubt_name(source, name)})
        change_face(session, pack_id, face_id, details)


def crop_to_another(session: Session, pack_id: str, face_id: str, picture: Picture) -> None:
    """The same for someone else in the face's own photo, whose file name was not about them."""
    with one_step(session, pack_id) as edit:
        vacate(edit, face_id)
        crop_face(session, pack_id, face_id, picture)


def vacate(edit: Edit, face_id: str) -> FaceRow:
    """Take everything but the picture from a face."""
    row = edit.get(FaceRow, face_id)
    edit.label = f"replace {row.name} with someone else"
    _leave_person(edit, row)
    forget_faces(edit, [row])
    edit.change(row, {"bio": "", "always_dealt": False})
    if not PLACEHOLDER.match(row.name):
        edit.change(row, {"name": next_placeholder(edit)})
    return row


def _leave_person(edit: Edit, row: FaceRow) -> None:
    """Someone with other photos keeps them all. Unless one is in play, they are now left out."""
    others = [each for each in person_of(edit.session, row).rows if each is not row]
    if others:
        others.append(_spare_of(edit, row))
    if others and not row.person:
        heir = others[0]
        for each in others:
            edit.change(each, {"person": None if each is heir else heir.id})
        edit.change(heir, {"apart": list(dict.fromkeys(heir.apart + row.apart))})
        if not heir.in_play:
            left_out = heir.source and heir.source | {"left_out": True, "to_review": False}
            edit.change(heir, {"name": row.name, "bio": row.bio, "traits": row.traits, "source": left_out})
    edit.change(row, {"person": None, "apart": []})


def _spare_of(edit: Edit, row: FaceRow) -> FaceRow:
    """The photo on show goes with the rest, so that removing the person for good finds it."""
    face = Face(new_id(), row.name, "")
    columns = face_columns(face) | picture_columns(
        edit, face.id, Picture(row.image, row.photo, row.source, drawing=row.drawing)
    )
    place = {"position": edit.next_position(FaceRow), "person": row.person or row.id, "in_play": False}
    edit.add(spare := FaceRow(id=face.id, **place, **columns))
    return spare
