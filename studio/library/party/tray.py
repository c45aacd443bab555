"""The owner's tray: seeing, accepting and rejecting what guests sent."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, undefer

from studio.drawing.values import Described
from studio.errors import StudioError
from studio.library.cards import add_cards
from studio.library.cropping import who_is_at
from studio.library.drawn_faces import Drawn, add_drawn
from studio.library.editing import lock_pack, one_step
from studio.library.faces import Picture, add_faces, faces_from, free_name
from studio.library.party.status import ACCEPTING, Kind, Status, in_tray, was_undone
from studio.library.party.taking_back import take_back
from studio.pack.text import counted
from studio.pack.values import new_id
from studio.pack.wording import quoted
from studio.photos.values import Crop
from studio.storage.rows import ContributionRow, EditRow, FaceRow
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Accepted:
    what: str
    """Such as "Dot" or "2 faces and 5 jokes"; empty if nothing was."""
    stayed: list[str]
    """For each one that is still in the tray, the reason."""


def tray_view(session: Session, pack_id: str) -> list[Json]:
    """Oldest first, so that nothing moves under the owner's finger when more arrives."""
    row = ContributionRow
    query = select(row.id, row.kind, row.text, row.image, row.note).where(in_tray(pack_id))
    return [dict(each) for each in session.execute(query.order_by(row.sent_at, row.id)).mappings()]


def accept(session: Session, pack_id: str, ids: Collection[str]) -> Accepted:
    """One undo step. A repeat, or one that the pack has no room for, stays in the tray with a note."""
    rows = _chosen(session, pack_id, ids)
    undone = session.scalars(select(ContributionRow.id).where(in_tray(pack_id), was_undone(pack_id))).all()
    with one_step(session, pack_id) as edit:
        for row in rows:
            if row.kind == Kind.FACE:
                row.note = _add_face(session, row)
        _add_jokes(session, pack_id, [row for row in rows if row.kind == Kind.JOKE])
        taken = [row for row in rows if row.note is None]
        edit.label = ACCEPTING + _named(taken)
    if taken:
        # The new step has ended any chance of a redo, and may have the number of an undone one.
        mark = update(ContributionRow).execution_options(synchronize_session=False)
        session.execute(mark.where(ContributionRow.id.in_(undone)).values(status=Status.WAITING, step=None))
        step = select(func.max(EditRow.number)).where(EditRow.pack_id == pack_id).scalar_subquery()
        these = ContributionRow.id.in_([row.id for row in taken])
        session.execute(mark.where(these).values(status=Status.ACCEPTED, step=step))
    return Accepted(_named(taken), [row.note for row in rows if row.note])


def mark_rejected(session: Session, pack_id: str, ids: Collection[str]) -> tuple[str, set[str]]:
    """Gives what was rejected, in words, and the pictures that it held."""
    rows = _chosen(session, pack_id, ids)
    pictures = take_back(session, pack_id, rows)
    for row in rows:
        row.status = Status.REJECTED
        row.image = row.photo = row.source = row.fingerprint = row.drawing = row.note = row.step = None
    return _named(rows), pictures


def _chosen(session: Session, pack_id: str, ids: Collection[str]) -> Sequence[ContributionRow]:
    """Those that a guest has not withdrawn, nor another tab settled."""
    lock_pack(session, pack_id)
    query = select(ContributionRow).where(in_tray(pack_id), ContributionRow.id.in_(ids))
    query = query.options(undefer(ContributionRow.fingerprint))
    return session.scalars(query.order_by(ContributionRow.sent_at, ContributionRow.id)).all()


def _add_face(session: Session, row: ContributionRow) -> str | None:
    """Gives why not, if it cannot be added."""
    twin = session.scalar(select(FaceRow.name).filter_by(pack_id=row.pack_id, image=row.image).limit(1))
    if not twin and row.photo and row.source:
        twin = who_is_at(Crop(**row.source["crop"]), faces_from(session, row.pack_id, row.photo))
    if twin:
        return f"The pack already has this picture, as {quoted(twin)}."
    picture = Picture(str(row.image), row.photo, row.source, row.fingerprint)
    try:
        if row.drawing:
            add_drawn(session, row.pack_id, [(row.text, Drawn(picture.image, Described(**row.drawing)))])
        else:
            add_faces(session, row.pack_id, [picture], free_name(session, row.pack_id, row.text))
    except StudioError as error:
        return str(error)
    return None


def _add_jokes(session: Session, pack_id: str, rows: Sequence[ContributionRow]) -> None:
    card_ids = [new_id() for _ in rows]
    added = add_cards(session, pack_id, [row.text for row in rows], card_ids)
    kept, reasons = set(added.ids), (reason for _, reason in added.refused)
    for row, card_id in zip(rows, card_ids, strict=True):
        row.note = None if card_id in kept else next(reasons)


def _named(rows: Sequence[ContributionRow]) -> str:
    if len(rows) == 1:
        return rows[0].text if rows[0].kind == Kind.FACE else quoted(rows[0].text)
    numbers = {kind: sum(row.kind == kind for row in rows) for kind in Kind}
    return " and ".join(counted(number, kind) for kind, number in numbers.items() if number)
