"""Drawn faces: their tiles are made in child processes, and then stored."""

from collections.abc import Sequence

from sqlalchemy import select

from studio.drawing.finished import describe, finish, invent_cast
from studio.drawing.values import Named
from studio.errors import NotFound
from studio.library import drawn_faces
from studio.library.drawn_faces import Drawn, RedrawnElsewhere
from studio.library.editing import in_pack
from studio.library.faces import check_room
from studio.pack import limits
from studio.pack.text import checked
from studio.storage.rows import FaceRow
from studio.storage.store import Store
from studio.workers import Workers


def add_one(store: Store, workers: Workers, pack_id: str, person: Named) -> str:
    """Gives the face's id. Sent twice, it counts once."""
    name = checked(person.name, "A name", limits.MAX_NAME_CHARS)
    drawn = _drawn(store, workers, person.drawing)
    with store.db.write() as session:
        added = drawn_faces.add_drawn(session, pack_id, [(name, drawn)])
        face = drawn_faces.twin_of(session, pack_id, drawn.image)
        assert face is not None
        # The first time, the name may have been given a number.
        if not added and name not in (face.name, face.name.rpartition(" ")[0]):
            raise drawn_faces.already_there(face)
        return face.id


def redraw(
    store: Store,
    workers: Workers,
    pack_id: str,
    face_id: str,
    drawing: object,
    was: str,
    name: str | None,
    same: bool | None = None,
) -> None:
    """`was` is the tile that the maker opened, and `same` whether it is still the same person."""
    with store.db.read() as session:
        row = session.get(FaceRow, (pack_id, face_id))
    if row is None:
        raise NotFound("That face is no longer in the pack.")
    if not row.drawing:
        raise RedrawnElsewhere(row)
    old, drawn = workers.run(describe, row.drawing), _drawn(store, workers, drawing)
    if row.image != was and old != drawn.described:
        raise RedrawnElsewhere(row)
    with store.db.write() as session:
        drawn_faces.redraw(session, pack_id, face_id, drawn, old, row.image, name, same)


def propose_cast(
    store: Store,
    workers: Workers,
    pack_id: str,
    number: int,
    seed: int,
    beside: Sequence[Named] = (),
    age: str = "",
) -> list[Named]:
    """People who are unlike the pack's, and unlike those `beside` them. Nothing is stored."""
    with store.db.read() as session:
        faces = select(FaceRow.name, FaceRow.drawing).where(in_pack(FaceRow, pack_id))
        rows = session.execute(faces.order_by(FaceRow.position)).all()
    check_room(len(rows), number)
    people = [*rows, *((each.name, each.drawing) for each in beside)]
    others = [drawing for _, drawing in people if drawing]
    return workers.run(invent_cast, number, seed, others, [name for name, _ in people], age)


def add_cast(store: Store, workers: Workers, pack_id: str, cast: Sequence[Named]) -> list[str]:
    """One undo step; gives the new ids. Sent twice, it counts once."""
    jobs = workers.each(lambda person: _drawn(store, workers, person.drawing), cast)
    people = [(person.name, job.result()) for person, job in jobs]
    with store.db.write() as session:
        return drawn_faces.add_drawn(session, pack_id, people)


def _drawn(store: Store, workers: Workers, drawing: object) -> Drawn:
    described, tile = workers.run(finish, drawing)
    return Drawn(store.images.put(tile), described)
