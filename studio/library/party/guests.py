"""What a guest can do: send faces and jokes, and see and withdraw their own."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from studio.errors import Conflict, NotFound, StudioError
from studio.library.party.links import Party, find_party, lock_party
from studio.library.party.pictures import holding, pictures_of, release
from studio.library.party.status import Kind, Status, in_tray
from studio.pack import limits
from studio.pack.text import checked, repeat_key
from studio.pack.values import new_id
from studio.photos.pipeline import cut_tile
from studio.photos.values import Crop, Photo
from studio.storage.rows import ContributionRow
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.workers import Workers

MOST_PHOTO_BYTES = 30 * limits.MB
MOST_EACH = {Kind.FACE: 10, Kind.JOKE: 50}
# Anyone with the link can pose as many guests, so the tray has a limit of its own.
MOST_WAITING = {Kind.FACE: 200, Kind.JOKE: 1_000}


@dataclass(frozen=True, slots=True)
class Guest:
    token: str
    key: str
    """Names their browser. It is never shown."""


def guest_view(session: Session, guest: Guest) -> Json:
    party = find_party(session, guest.token)
    query = _own(party, guest).add_columns(in_tray(party.pack_id)).order_by(ContributionRow.sent_at.desc())
    draft, sent = None, []
    for row, waiting in session.execute(query):
        if row.status == Status.DRAFT:
            draft = {"id": row.id, "photo": row.photo, **row.source}
        else:
            status = Status.WAITING if waiting else row.status
            sent.append(
                {"id": row.id, "kind": row.kind, "text": row.text, "image": row.image, "status": status}
            )
    return {"name": party.name, "open": party.open, "draft": draft, "sent": sent}


def require_own_picture(session: Session, guest: Guest, digest: str) -> None:
    if digest not in pictures_of(session.scalars(_own(find_party(session, guest.token), guest))):
        raise NotFound("There is no such picture.")


def require_room(session: Session, party: Party, guest: Guest, kind: Kind) -> None:
    """Cheap enough to call before a photo is even read."""
    party.require_open()
    row = ContributionRow
    count = select(func.count()).where(row.pack_id == party.pack_id, row.kind == kind)
    own = count.where(row.guest == guest.key, row.status.in_((Status.WAITING, Status.ACCEPTED)))
    if (session.scalar(own) or 0) >= MOST_EACH[kind]:
        raise StudioError(f"Each guest can add {MOST_EACH[kind]} {kind}s at most, and you have.")
    others_drafts = (row.status == Status.DRAFT) & (row.guest != guest.key)
    if (session.scalar(count.where(in_tray(party.pack_id) | others_drafts)) or 0) >= MOST_WAITING[kind]:
        raise StudioError(f"The host’s tray is full, with {MOST_WAITING[kind]:,} {kind}s. Try again later.")


def send_joke(session: Session, guest: Guest, text: str) -> None:
    """Sent twice, it counts once."""
    party = lock_party(session, guest.token)
    text = checked(text, "A joke", limits.MAX_CARD_CHARS)
    live = _own(party, guest).filter_by(kind=Kind.JOKE).where(ContributionRow.status != Status.REJECTED)
    if repeat_key(text) not in {repeat_key(row.text) for row in session.scalars(live)}:
        require_room(session, party, guest, Kind.JOKE)
        session.add(_new(party, guest, kind=Kind.JOKE, status=Status.WAITING, text=text))


def start_face(store: Store, guest: Guest, photo: Photo) -> None:
    """Keep a photo as the guest's one draft. Nobody in it gets a tile until they are chosen."""
    source = {
        "width": photo.width,
        "height": photo.height,
        "face_found": photo.tiles[0].face_found,
        "crops": [asdict(tile.crop) for tile in photo.tiles],
    }
    with holding(store, photo.working_copy) as (session, digest):
        party = lock_party(session, guest.token)
        require_room(session, party, guest, Kind.FACE)
        replaced = session.scalars(_own(party, guest).filter_by(status=Status.DRAFT)).all()
        for row in replaced:
            session.delete(row)
        draft = _new(party, guest, kind=Kind.FACE, status=Status.DRAFT, text="")
        draft.photo, draft.source, draft.fingerprint = digest, source, photo.fingerprint
        session.add(draft)
    release(store, pictures_of(replaced))


def send_face(store: Store, workers: Workers, guest: Guest, draft_id: str, name: str, crop: Crop) -> None:
    """Sent twice, it counts once."""
    with store.db.read() as session:
        party = find_party(session, guest.token)
        row = _find(session, party, guest, draft_id)
        if row.status != Status.DRAFT or row.photo is None:
            return
        require_room(session, party, guest, Kind.FACE)
    name = checked(name, "A name", limits.MAX_NAME_CHARS)
    tile = workers.run(cut_tile, store.images.read(row.photo), crop)
    with holding(store, tile.data) as (session, digest):
        party = lock_party(session, guest.token)
        party.require_open()
        row = _find(session, party, guest, draft_id)
        if row.status == Status.DRAFT and row.source:
            about = {key: value for key, value in row.source.items() if key != "crops"}
            row.source = about | {"crop": asdict(tile.crop), "file": "", "to_review": False}
            row.status, row.text, row.image, row.sent_at = Status.WAITING, name, digest, time.time()
    release(store, {digest} - {row.image or ""})


def withdraw(store: Store, guest: Guest, contribution_id: str) -> None:
    """It works on a closed link too."""
    with store.db.write() as session:
        party = lock_party(session, guest.token)
        row = _find(session, party, guest, contribution_id)
        waits = session.scalar(select(in_tray(party.pack_id)).where(ContributionRow.id == row.id))
        if row.status == Status.ACCEPTED and not waits:
            raise Conflict("That is in the pack now. Ask the host to remove it.")
        session.delete(row)
    release(store, pictures_of([row]))


def _own(party: Party, guest: Guest) -> Select[ContributionRow]:
    return select(ContributionRow).filter_by(pack_id=party.pack_id, guest=guest.key)


def _find(session: Session, party: Party, guest: Guest, contribution_id: str) -> ContributionRow:
    row = session.scalar(_own(party, guest).filter_by(id=contribution_id))
    if row is None:
        raise NotFound("That is no longer here.")
    return row


def _new(party: Party, guest: Guest, *, kind: Kind, status: Status, text: str) -> ContributionRow:
    columns = {"kind": kind, "status": status, "text": text, "sent_at": time.time()}
    return ContributionRow(id=new_id(), pack_id=party.pack_id, guest=guest.key, **columns)
