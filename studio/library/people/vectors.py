"""The face vectors of a pack's tiles. They stay in that pack, outside its faces and its undo history."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.photos.values import Reading
from studio.storage.rows import FaceRow, FaceVectorRow


def keep_reading(session: Session, pack_id: str, image: str, reading: Reading | None) -> None:
    """`None` records that the tile shows no face, so that it is not read again."""
    vector, facing = (reading.vector, reading.facing) if reading else (None, 0.0)
    session.merge(FaceVectorRow(pack_id=pack_id, image=image, vector=vector, facing=facing))


def readings_in(session: Session, pack_id: str) -> dict[str, Reading]:
    """By tile."""
    row = FaceVectorRow
    found = session.execute(select(row.image, row.vector, row.facing).where(row.pack_id == pack_id))
    return {image: Reading(vector, facing) for image, vector, facing in found if vector}


def unread_tiles(session: Session, pack_id: str, drawings: Collection[str]) -> list[str]:
    """Drawings and pictures in which no face was found are never read: they are alike by accident."""
    read = select(FaceVectorRow.image).where(FaceVectorRow.pack_id == pack_id)
    rows = select(FaceRow.image, FaceRow.photo, FaceRow.source).filter_by(pack_id=pack_id)
    rows = rows.where(FaceRow.drawing.is_(None))
    tiles = (
        image
        for image, photo, source in session.execute(rows.where(FaceRow.image.not_in(read)))
        if (photo or image) not in drawings and (source or {}).get("face_found", True)
    )
    return list(dict.fromkeys(tiles))
