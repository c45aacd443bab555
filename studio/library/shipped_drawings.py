"""Giving the bundled people's drawings to the copies that were made before there were any."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.library.contents import face_rows_of
from studio.library.editing import lock_pack
from studio.library.history_rewriting import rewrite_history
from studio.library.undo_records import Change, FaceState
from studio.pack.values import Pack
from studio.storage.rows import FaceRow, PackRow
from studio.storage.rows.base import Json

Drawings = Mapping[str, Json]
"""By the digest of the tile."""


def drawings_in(pack: Pack) -> Drawings:
    return {face.image: dict(face.drawing) for face in pack.faces if face.drawing}


def give_drawings(session: Session, shipped: Pack) -> None:
    """To every face that shows a shipped tile, or a crop of one.

    It is no edit: undo history gets them too, so every step stays and none takes a drawing away.
    """
    if not (drawings := drawings_in(shipped)):
        return

    def side(state: FaceState | None) -> Any:
        found = state and not state["drawing"] and drawings.get(state["photo"] or state["image"])
        return {**state, "drawing": found} if state and found else state

    def given(change: Change) -> Change:
        if change["kind"] != "face":
            return change
        return cast(Change, {**change, "before": side(change["before"]), "after": side(change["after"])})

    for pack_id in session.scalars(select(PackRow.id).order_by(PackRow.id)).all():
        pack = lock_pack(session, pack_id)
        last_edited = pack.updated_at
        rewrite_history(session, pack_id, given)
        pack.updated_at = last_edited
        for row in face_rows_of(session, pack_id):
            row.drawing = row.drawing or drawings.get(row.photo or row.image)
    session.flush()


def without_drawings(pack: Pack) -> Pack:
    return replace(pack, faces=tuple(replace(face, drawing=None) for face in pack.faces))


def with_known_drawings(session: Session, pack: Pack) -> Pack:
    """A file from an older Studio has no drawings, but this library may know how its tiles were drawn."""
    bare = [face.image for face in pack.faces if not face.drawing]
    rows = select(FaceRow.image, FaceRow.drawing).where(FaceRow.image.in_(bare), FaceRow.drawing.is_not(None))
    known = dict(session.execute(rows).all())
    faces = (replace(face, drawing=face.drawing or known.get(face.image)) for face in pack.faces)
    return replace(pack, faces=tuple(faces))
