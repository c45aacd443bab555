"""A library's pack together with what finished matches taught about it."""

from sqlalchemy.orm import Session

from studio.errors import NotFound
from studio.library.contents import load_pack
from studio.library.rewording import rewritten_cards
from studio.library.shipped_drawings import drawings_in, without_drawings
from studio.pack.values import Pack
from studio.rooms.learning import Played, played
from studio.rooms.room_store import PlayablePack
from studio.storage.rows import PackRow
from studio.storage.store import Store


def playable_pack(session: Session, pack_id: str) -> PlayablePack:
    """What a room deals from. A pack in the bin still serves the rooms that chose it."""
    row = session.get(PackRow, pack_id)
    if row is None:
        raise NotFound("This room's pack has been deleted. Choose another.")
    pack = load_pack(session, pack_id)
    return PlayablePack(without_drawings(pack), row.slug, played(session, pack_id), drawings_in(pack))


def played_with(store: Store, pack: Pack) -> Played:
    """A pack from a file has lessons only when it equals the library's copy."""
    with store.db.read() as session:
        tallies = played(session, pack.id)
        return tallies if tallies and load_pack(session, pack.id) == pack else {}


def rewritten_in(store: Store, pack: Pack) -> set[str]:
    """The cards whose fits are in doubt. A file has them only when it equals the library's copy."""
    with store.db.read() as session:
        ids = rewritten_cards(session, pack.id)
        return ids if ids and load_pack(session, pack.id) == pack else set()
