"""Copying or moving chosen faces and cards to another pack.

Each of the two packs gets an undo step, and `sending_undo` keeps the pair in agreement.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from studio.errors import NotFound, StudioError
from studio.library.borrowing import Loan, card_keys_in, carry_marks, carry_notes, pictures_in
from studio.library.contents import face_rows_of, rows_of
from studio.library.editing import Edit, columns_of, editing, lock_pack, one_step
from studio.library.face_history import histories_in
from studio.library.faces import PLACEHOLDER, delete_faces, free_name, next_placeholder
from studio.library.packs import create_pack
from studio.library.undo_records import Sending, changes_in, sending_of
from studio.pack import limits
from studio.pack.content_notes import note_for
from studio.pack.ratings import Limit
from studio.pack.text import counted
from studio.pack.values import new_id
from studio.pack.wording import quoted
from studio.storage.rows import CardRow, CutRow, EditRow, FaceRow, PackRow, PhotoRow


@dataclass(frozen=True, slots=True)
class Order:
    id: str
    """Chosen by the caller, so that an order which is sent twice counts once."""
    faces: Sequence[str] = ()
    cards: Sequence[str] = ()
    move: bool = False


@dataclass(slots=True)
class Sent:
    target: PackRow
    faces: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    """Those that went, by their ids in the source."""
    already_there: int = 0
    above_audience: int = 0

    @property
    def summary(self) -> str:
        kinds = ((self.faces, "face"), (self.cards, "card"))
        return " and ".join(counted(len(ids), noun) for ids, noun in kinds if ids)

    @property
    def left_behind(self) -> str:
        """Why some did not go. Empty if all did."""
        reasons = (
            (self.already_there, "there already"),
            (self.above_audience, f"rated above its {self.target.audience} audience"),
        )
        said = (f"{number:,} {'is' if number == 1 else 'are'} {why}" for number, why in reasons if number)
        return ", and ".join(said)


def send(session: Session, source_id: str, target_id: str, order: Order) -> Sent:
    """Repeats and cards above the target's audience stay behind. The rest all fit, or none goes."""
    if source_id == target_id:
        raise StudioError("Choose another pack than this one.")
    lock_both(session, source_id, target_id)
    return _sent_before(session, source_id, order) or _send(session, source_id, target_id, order, made=False)


def send_to_new_pack(session: Session, source_id: str, name: str, order: Order) -> Sent:
    lock_pack(session, source_id)
    if sent := _sent_before(session, source_id, order):
        return sent
    return _send(session, source_id, create_pack(session, name).id, order, made=True)


def lock_both(session: Session, *pack_ids: str) -> None:
    """Always in one order, so that two sendings in opposite directions cannot wait for each other."""
    for pack_id in sorted(pack_ids):
        if session.get(PackRow, pack_id):
            lock_pack(session, pack_id)


def sending_steps(session: Session, pack_id: str) -> Iterator[tuple[EditRow, Sending]]:
    """The pack's steps that copied or moved something, oldest first."""
    steps = select(EditRow).where(EditRow.pack_id == pack_id, EditRow.sending.is_not(None))
    for step in session.scalars(steps.order_by(EditRow.number)).all():
        if link := sending_of(step):
            yield step, link


def _sent_before(session: Session, source_id: str, order: Order) -> Sent | None:
    for _, link in sending_steps(session, source_id):
        if link["id"] == order.id and (target := session.get(PackRow, link["target"])):
            return Sent(target, link["faces"], link["cards"])
    return None


def _send(session: Session, source_id: str, target_id: str, order: Order, *, made: bool) -> Sent:
    source, verb = session.get_one(PackRow, source_id), "move" if order.move else "copy"
    with editing(session, target_id, "") as edit:
        sent = bring(edit, source, order, is_new=made)
        if not sent.summary and not sent.left_behind:
            raise NotFound("Those are no longer in this pack.")
        if not sent.summary:
            raise StudioError(f"Nothing to {verb} to {quoted(edit.pack.name)}: {sent.left_behind}.")
        edit.sending = link = Sending(
            id=order.id,
            source=source_id,
            target=target_id,
            faces=sent.faces,
            cards=sent.cards,
            move=order.move,
            made=made,
            done=True,
        )
        edit.label = f"{verb} {sent.summary} from {quoted(source.name)}"
    with one_step(session, source_id) as edit:
        edit.label, edit.sending = f"{verb} {sent.summary} to {quoted(sent.target.name)}", link
        if order.move:
            delete_faces(session, source_id, sent.faces)
            for card in edit.rows(CardRow, sent.cards):
                edit.remove(card)
    return sent


def bring(edit: Edit, source: PackRow, order: Order, *, is_new: bool = False) -> Sent:
    """The target's half: add copies of the source's rows to the edited pack."""
    session, sent = edit.session, Sent(edit.pack)
    pictures, keys = pictures_in(session, edit.pack.id), card_keys_in(session, edit.pack.id)
    limit, face_ids, card_ids = Limit.of_audience(edit.pack.audience), set(order.faces), set(order.cards)
    everyone = face_rows_of(session, source.id) if face_ids else []
    loan = Loan()
    for face in (row for row in everyone if row.in_play and row.id in face_ids):
        if face.image in pictures:
            sent.already_there += 1
        else:
            loan.faces.append(face)
    for card in (row for row in rows_of(session, CardRow, source.id) if row.id in card_ids):
        if card.repeat_key in keys:
            sent.already_there += 1
        elif not limit.allows(card.rating):
            sent.above_audience += 1
        else:
            keys.add(card.repeat_key)
            loan.cards.append(card)
    spares = [row for row in _spares_of(loan.faces, everyone) if row.image not in pictures]
    _check_room(edit, loan, len(spares))

    _add_faces(edit, source, loan.faces, spares)
    for card in loan.cards:
        columns = columns_of(card) | {"position": edit.next_position(CardRow), "marks": {}}
        edit.add(CardRow(id=new_id(), **columns))
    carry_marks(edit, source.id, loan, _moved_earlier(session, source.id, edit.pack.id))
    if not is_new:
        carry_notes(edit, loan)
    elif loan.cards:
        note = note_for(source.content_note, (card.rating for card in loan.cards))
        edit.change(edit.pack, {"content_note": note})
    sent.faces, sent.cards = [row.id for row in loan.faces], [row.id for row in loan.cards]
    return sent


def _spares_of(faces: Collection[FaceRow], everyone: Sequence[FaceRow]) -> list[FaceRow]:
    """They go with a main face, or with the last of the faces that show their person."""
    ids = {row.id for row in faces}
    staying = {
        row.person or row.id for row in everyone if row.id not in ids and (row.in_play or not row.person)
    }
    people = {row.person or row.id for row in faces if row.person not in staying}
    return [row for row in everyone if row.person in people and not row.in_play]


def _check_room(edit: Edit, loan: Loan, spares: int) -> None:
    photos = edit.session.scalar(select(func.count()).where(FaceRow.pack_id == edit.pack.id)) or 0
    for noun, have, more, most in (
        ("face", edit.count(FaceRow), len(loan.faces), limits.MAX_FACES),
        ("picture", photos, len(loan.faces) + spares, limits.MAX_FACE_PHOTOS),
        ("card", edit.count(CardRow), len(loan.cards), limits.MAX_CARDS),
    ):
        if more and have + more > most:
            room = f"has room for {most - have:,} more, not {more:,}" if most > have else "is full"
            raise StudioError(
                f"A pack can have {most:,} {noun}s at most, and {quoted(edit.pack.name)} {room}."
            )


def _add_faces(edit: Edit, source: PackRow, faces: Sequence[FaceRow], spares: Sequence[FaceRow]) -> None:
    # New ids, since the source's may mean someone else here.
    ids = {row.id: new_id() for row in (*faces, *spares)}
    mains: dict[str, str] = {}
    for row in sorted(faces, key=lambda row: bool(row.person)):
        # An alter ego that comes without its main face is the main face here.
        mains.setdefault(row.person or row.id, ids[row.id])
    for row in (*faces, *spares):
        main = mains[row.person or row.id]
        columns: dict[str, Any] = columns_of(row) | {
            "position": edit.next_position(FaceRow),
            "person": None if main == ids[row.id] else main,
            "source": row.source and row.source | {"to_review": False},
            # Another party's guest of honour is an extra here.
            "always_dealt": False,
        }
        if row.in_play:
            unnamed = PLACEHOLDER.match(row.name)
            columns["name"] = (
                next_placeholder(edit) if unnamed else free_name(edit.session, edit.pack.id, row.name)
            )
        edit.add(FaceRow(id=ids[row.id], **columns))
    if faces:
        _carry_photo_records(edit, source, [*faces, *spares], ids)


def _carry_photo_records(edit: Edit, source: PackRow, faces: Sequence[FaceRow], ids: dict[str, str]) -> None:
    """Remove for good, asked of the copy, must find the pictures that the face had before it came."""
    session, histories = edit.session, histories_in(edit.session, {source.id})
    for face in faces:
        # A record of its present tile would say that the tile was cut here, and hide where it came from.
        earlier = {tile: photo for tile, photo in histories[source.id, face.id].cuts if tile != face.image}
        for tile, photo in earlier.items():
            cut = session.get(CutRow, (source.id, face.id, tile))
            record = {"image": tile, "photo": photo, "spot": cut.spot if cut else None}
            session.add(CutRow(pack_id=edit.pack.id, face_id=ids[face.id], **record))
    photos = {face.photo for face in faces}
    for known in session.scalars(select(PhotoRow).filter_by(pack_id=source.id)).all():
        if known.digest in photos:
            session.merge(PhotoRow(pack_id=edit.pack.id, digest=known.digest, fingerprint=known.fingerprint))


def _moved_earlier(session: Session, source_id: str, target_id: str) -> Loan:
    """The rows that have left the source for this target, as they were. They still know who fits what."""
    gone = Loan()
    for step, link in sending_steps(session, source_id):
        for change in changes_in(step) if link["target"] == target_id and not step.undone else ():
            if change["kind"] == "face" and change["before"] and not change["after"]:
                gone.faces.append(FaceRow(id=change["id"], **change["before"]))
            if change["kind"] == "card" and change["before"] and not change["after"]:
                gone.cards.append(CardRow(id=change["id"], **change["before"]))
    return gone
