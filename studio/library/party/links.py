"""Opening, closing and renewing a pack's link for guests."""

import secrets
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from studio.errors import Forbidden, NotFound
from studio.library.editing import lock_pack
from studio.storage.rows import PackRow, PartyLinkRow


@dataclass(frozen=True, slots=True)
class Party:
    """All that a link tells of its pack."""

    pack_id: str
    name: str
    open: bool

    def require_open(self) -> None:
        if not self.open:
            raise Forbidden("The host has closed this link, so nothing more can be added.")


def open_link(session: Session, pack_id: str, *, renew: bool = False) -> None:
    """A closed link opens again as it was. Renewing makes another, and the old one stops working."""
    lock_pack(session, pack_id)
    old = session.get(PartyLinkRow, pack_id)
    token = old.token if old and not renew else secrets.token_urlsafe(15)
    session.merge(PartyLinkRow(pack_id=pack_id, token=token, open=True))


def close_link(session: Session, pack_id: str) -> None:
    """Guests can still see and withdraw what they sent."""
    lock_pack(session, pack_id)
    if link := session.get(PartyLinkRow, pack_id):
        link.open = False


def find_party(session: Session, token: str) -> Party:
    query = select(PackRow.id, PackRow.name, PartyLinkRow.open).join(PartyLinkRow)
    found = session.execute(query.where(PartyLinkRow.token == token, PackRow.binned_at.is_(None))).first()
    if found is None:
        raise NotFound("This link no longer works. Ask the host for the new one.")
    return Party(*found)


def lock_party(session: Session, token: str) -> Party:
    """The party as it is once the pack's other writers have finished."""
    lock_pack(session, find_party(session, token).pack_id)
    return find_party(session, token)
