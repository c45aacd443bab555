"""Guests' photos: kept on the disk while a contribution needs them, and erased as soon as none does."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from studio.drawing.finished import finish
from studio.drawing.values import Named
from studio.library.party import guests, tray
from studio.library.party.guests import Guest
from studio.library.party.pictures import drop_stale_drafts
from studio.library.pending_erasures import erase_later, held_by_history, unheld
from studio.pack import limits
from studio.pack.text import checked
from studio.photos.pipeline import cut_tile
from studio.photos.values import Crop, Photo
from studio.rooms import avatars
from studio.rooms.feed import Feed
from studio.rooms.redaction import Redaction, matches_showing, redact_matches
from studio.storage.store import Store
from studio.workers import Workers
from studio.workflows.erased_files import erasing, holding


def start_face(store: Store, guest: Guest, photo: Photo) -> None:
    with holding(store, photo.working_copy) as (session, digest):
        guests.keep_draft(session, guest, photo, digest)


def send_face(store: Store, workers: Workers, guest: Guest, draft_id: str, name: str, crop: Crop) -> None:
    """Sent twice, it counts once."""
    with store.db.read() as session:
        photo = guests.photo_to_send(session, guest, draft_id)
    if photo is None:
        return
    name = checked(name, "A name", limits.MAX_NAME_CHARS)
    tile = workers.run(cut_tile, store.images.read(photo), crop, guests.RETOUCHING)
    with holding(store, tile.data) as (session, digest):
        guests.send_draft(session, guest, draft_id, name, digest, tile.crop)


def send_drawing(store: Store, workers: Workers, guest: Guest, person: Named) -> None:
    name = checked(person.name, "A name", limits.MAX_NAME_CHARS)
    described, tile = workers.run(finish, person.drawing)
    with holding(store, tile) as (session, digest):
        guests.send_drawing(session, guest, name, digest, described)


def withdraw(store: Store, guest: Guest, contribution_id: str, feed: Feed | None = None) -> None:
    with erasing(store) as session:
        _let_go(session, feed, guests.drop_contribution(session, guest, contribution_id))


def reject(store: Store, pack_id: str, ids: Collection[str], feed: Feed | None = None) -> str:
    """It cannot be undone, since the photos are erased. Gives what was rejected, in words."""
    with erasing(store) as session:
        what, pictures = tray.mark_rejected(session, pack_id, ids)
        _let_go(session, feed, pictures)
    return what


def erase_stale_drafts(store: Store) -> None:
    with erasing(store) as session:
        drop_stale_drafts(session)


def _let_go(session: Session, feed: Feed | None, pictures: set[str]) -> None:
    """A match that was dealt while the face was in the pack loses it too."""
    erase_later(session, pictures)
    loose = unheld(session, pictures, matches=False)
    if matches_showing(session, loose) or loose & avatars.worn(session):
        redact_matches(session, feed or Feed(), Redaction(loose - held_by_history(session)))
