"""Rooms as a whole: which are open, which pictures one may show, and closing idle ones."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import and_, delete, or_, select
from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.rooms.card_sets import drop_unused_card_sets
from studio.rooms.drivers import DRIVERS
from studio.rooms.learning import learn, learn_before_deleting
from studio.rooms.room import Room, Stage
from studio.rooms.room_store import ONLINE_IDLE_HOURS, PRIVATE_IDLE_DAYS, RoomStore
from studio.storage.rows import MatchImageRow, MatchRow, RoomRow


@dataclass(frozen=True, slots=True)
class OpenRoom:
    """A room to go back to, with what tells it from the others."""

    room: Room
    title: str
    progress: str
    active_at: float


@dataclass(frozen=True, slots=True)
class Unfinished:
    latest: list[OpenRoom]
    total: int


def unfinished(host: RoomStore, most: int | None = None) -> Unfinished:
    """The online rooms and unfinished matches, last played first."""
    with host.store.db.read() as session:
        found = _resumable(session)
    latest = [
        OpenRoom(room, DRIVERS[room.game].title, _progress(host, room), at) for room, at in found[:most]
    ]
    return Unfinished(latest, len(found))


def rooms_to_resume(session: Session, most: int = 4) -> list[Room]:
    """The latest online rooms and unfinished matches."""
    return [room for room, _ in _resumable(session)[:most]]


def _resumable(session: Session) -> list[tuple[Room, float]]:
    found = []
    for state, at in session.execute(
        select(RoomRow.state, RoomRow.active_at).order_by(RoomRow.active_at.desc())
    ):
        # A room that cannot be read harms only itself.
        with suppress(StudioError):
            found.append((Room.from_json(state), at))
    return [(room, at) for room, at in found if room.online or room.stage is Stage.PLAYING]


def _progress(host: RoomStore, room: Room) -> str:
    with suppress(StudioError):
        if room.stage is Stage.PLAYING and (match := host.snapshot(room.id).match):
            return match.driver.progress(match.state)
    return "In the lobby" if room.stage is Stage.LOBBY else "Between matches"


def was_dealt(session: Session, room_id: str, image: str) -> bool:
    dealt = select(MatchImageRow.image).join(MatchRow).where(MatchRow.room_id == room_id)
    return session.scalar(dealt.where(MatchImageRow.image == image).limit(1)) is not None


def close_room(host: RoomStore, room_id: str) -> None:
    with host.store.db.write() as session:
        learn_before_deleting(session, MatchRow.room_id == room_id)
        session.execute(delete(RoomRow).where(RoomRow.id == room_id))
        host.feed.announce(session, room_id)
        drop_unused_card_sets(session)


def close_idle_rooms(host: RoomStore) -> None:
    """Lessons come first, since a room's matches go with it."""
    now = host.clock()
    idle = or_(
        and_(RoomRow.online, RoomRow.active_at < now - ONLINE_IDLE_HOURS * 3600),
        RoomRow.active_at < now - PRIVATE_IDLE_DAYS * 86400,
    )
    with host.store.db.write() as session:
        learn(session)
        learn_before_deleting(session, MatchRow.room_id.in_(select(RoomRow.id).where(idle)))
        for room_id in session.scalars(delete(RoomRow).where(idle).returning(RoomRow.id)):
            host.feed.announce(session, room_id)
        drop_unused_card_sets(session)
