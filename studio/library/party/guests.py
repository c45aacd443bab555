"""What a guest can do: send faces and jokes, and see and withdraw their own."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from studio.drawing.values import Described
from studio.errors import Conflict, NotFound, StudioError
from studio.library.party.links import Party, find_party, lock_party
from studio.library.party.pictures import pictures_of
from studio.library.party.status import Kind, Status, in_tray
from studio.library.party.taking_back import take_back
from studio.library.pending_erasures import erase_later
from studio.pack import limits
from studio.pack.text import checked, repeat_key
from studio.pack.values import new_id
from studio.pack.wording import quoted
from studio.photos.values import Crop, Photo, Retouching
from studio.storage.rows import CardRow, ContributionRow
from studio.storage.rows.base import Json

MOST_PHOTO_BYTES = 30 * limits.MB
MOST_EACH = {Kind.FACE: 10, Kind.JOKE: 50}
# Anyone with the link can pose as many guests, so the tray has a limit of its own.
MOST_WAITING = {Kind.FACE: 200, Kind.JOKE: 1_000}

RETOUCHING = Retouching(framing=False, softening=False)
"""A guest frames their own tile, and may want a friend in it."""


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
    """Sent twice, it counts once, for as long as it is in the tray or the pack."""
    party = lock_party(session, guest.token)
    text = checked(text, "A joke", limits.MAX_CARD_CHARS)
    key = repeat_key(text)
    card = select(CardRow.id).filter_by(pack_id=party.pack_id, repeat_key=key).limit(1)
    live = _own(party, guest).filter_by(kind=Kind.JOKE).where(ContributionRow.status != Status.REJECTED)
    for row, waiting in session.execute(live.add_columns(in_tray(party.pack_id))).all():
        if repeat_key(row.text) == key:
            if waiting or session.scalar(card):
                return
            session.delete(row)
    require_room(session, party, guest, Kind.JOKE)
    session.add(_new(party, guest, kind=Kind.JOKE, status=Status.WAITING, text=text))


def keep_draft(session: Session, guest: Guest, photo: Photo, digest: str) -> None:
    """Make a stored photo the guest's one draft. Nobody in it gets a tile until they are chosen."""
    party = lock_party(session, guest.token)
    require_room(session, party, guest, Kind.FACE)
    replaced = session.scalars(_own(party, guest).filter_by(status=Status.DRAFT)).all()
    for row in replaced:
        session.delete(row)
    erase_later(session, pictures_of(replaced))
    draft = _new(party, guest, kind=Kind.FACE, status=Status.DRAFT, text="")
    draft.photo, draft.fingerprint = digest, photo.fingerprint
    draft.source = {
        "width": photo.width,
        "height": photo.height,
        "face_found": photo.tiles[0].face_found,
        "crops": [asdict(tile.crop) for tile in photo.tiles],
    }
    session.add(draft)


def photo_to_send(session: Session, guest: Guest, draft_id: str) -> str | None:
    """The draft's photo, or `None` once it has been sent."""
    party = find_party(session, guest.token)
    row = _find(session, party, guest, draft_id)
    if row.status != Status.DRAFT:
        return None
    require_room(session, party, guest, Kind.FACE)
    return row.photo


def send_draft(session: Session, guest: Guest, draft_id: str, name: str, tile: str, crop: Crop) -> None:
    """Put it in the tray with a stored tile. Sent twice, it counts once."""
    party = lock_party(session, guest.token)
    party.require_open()
    row = _find(session, party, guest, draft_id)
    if row.status == Status.DRAFT and row.source:
        about = {key: value for key, value in row.source.items() if key != "crops"}
        row.source = about | {
            "crop": asdict(crop),
            "retouching": asdict(RETOUCHING),
            "file": "",
            "to_review": False,
        }
        row.status, row.text, row.image, row.sent_at = Status.WAITING, name, tile, time.time()
    else:
        erase_later(session, {tile})


def send_drawing(session: Session, guest: Guest, name: str, tile: str, described: Described) -> None:
    """Put it in the tray with a stored tile. Sent twice, it counts once."""
    party = lock_party(session, guest.token)
    party.require_open()
    if earlier := session.scalar(_own(party, guest).filter_by(image=tile).limit(1)):
        if earlier.text != name:
            raise Conflict(f"You have sent this drawing already, as {quoted(earlier.text)}.")
        return
    require_room(session, party, guest, Kind.FACE)
    row = _new(party, guest, kind=Kind.FACE, status=Status.WAITING, text=name)
    row.image, row.drawing = tile, asdict(described)
    session.add(row)


def drop_contribution(session: Session, guest: Guest, contribution_id: str) -> set[str]:
    """It works on a closed link too. Gives the pictures that it held."""
    party = lock_party(session, guest.token)
    row = _find(session, party, guest, contribution_id)
    waits = session.scalar(select(in_tray(party.pack_id)).where(ContributionRow.id == row.id))
    if row.status == Status.ACCEPTED and not waits:
        raise Conflict("That is in the pack now. Ask the host to remove it.")
    session.delete(row)
    return take_back(session, party.pack_id, [row])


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
