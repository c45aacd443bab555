"""Opening, reading and changing rooms. All of a room lives in the database, so any server can serve it."""

import logging
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, TypeVar

from sqlalchemy import bindparam, func, insert, literal_column, select, update
from sqlalchemy.orm import Session

from studio.errors import Conflict, Forbidden, NotFound
from studio.pack.values import Pack
from studio.rooms.feed import Feed
from studio.rooms.matches import Match, MatchCache, Unplayable
from studio.rooms.postgres_feed import PostgresFeed
from studio.rooms.room import Mode, Room, Stage, Visitor
from studio.rooms.snapshot import Snapshot as Snapshot
from studio.storage.database import after_commit
from studio.storage.prepared import Prepared
from studio.storage.rows import ConnectionRow, RoomRow
from studio.storage.rows.base import Json
from studio.storage.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")

ONLINE_IDLE_HOURS = 24
PRIVATE_IDLE_DAYS = 30
POLL_SECONDS = 0.25
"""How often the runner looks for due work unasked, and so how soon it notices another server's."""
_CACHED_ROOMS = 1_000

_STATE = select(RoomRow.state, RoomRow.version).where(RoomRow.id == bindparam("room"))
# `Prepared` takes only named parameters, so a constant is written into the SQL.
_SPACE: Any = literal_column("' '")
_MEMBERS = select(func.aggregate_strings(ConnectionRow.member, _SPACE)).where(
    ConnectionRow.room_id == bindparam("room")
)
_ROOM, _LOCKED_ROOM, _PRESENT = Prepared(_STATE), Prepared(_STATE.with_for_update()), Prepared(_MEMBERS)
_SAVE = Prepared(update(RoomRow).where(RoomRow.id == bindparam("room")).returning(_MEMBERS.scalar_subquery()))


@dataclass(frozen=True, slots=True)
class PlayablePack:
    """A pack as it is now, and what earlier matches taught about it."""

    pack: Pack
    slug: str | None
    played: Mapping[str, Mapping[str, tuple[float, float]]] = field(default_factory=dict)
    drawings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By tile. They are kept apart from the faces, which a deal copies."""


@dataclass(slots=True)
class LockedRoom:
    """A locked room, being changed in a transaction."""

    host: "RoomStore"
    session: Session
    room: Room
    match: Match | None
    now: float
    saved: Snapshot | None = None
    """The room as this change left it, once the block has ended."""

    def current_match(self, match_id: str) -> Match:
        """The match that a page names, unless another has taken its place."""
        if self.match is None or self.match.id != match_id:
            raise Conflict("That match is over.")
        return self.match


class _RoomCache:
    """Saves the schema's work where a stored state is the very one that this process last saw."""

    def __init__(self) -> None:
        self._recent: OrderedDict[str, tuple[Json, Room]] = OrderedDict()
        self._lock = threading.Lock()

    def load(self, room_id: str, state: Json) -> Room:
        known, room = self._recent.get(room_id, (None, None))
        if room is None or known != state:
            self.keep(state, room := Room.from_json(state))
        return room.copy()

    def keep(self, state: Json, room: Room) -> None:
        with self._lock:
            self._recent[room.id] = state, room
            self._recent.move_to_end(room.id)
            if len(self._recent) > _CACHED_ROOMS:
                self._recent.popitem(last=False)


class RoomStore:
    def __init__(
        self,
        store: Store,
        load_pack: Callable[[Session, str], PlayablePack],
        feed: Feed | None = None,
        clock: Callable[[], float] = time.time,
        rng: Random | None = None,
    ) -> None:
        self.store = store
        self._load_pack = load_pack
        self.loose_packs: dict[str, PlayablePack] = {}
        """Packs played straight from a file, by id. They last as long as this process."""
        self.feed = feed or (Feed() if store.db.is_sqlite else PostgresFeed(store.db))
        self.clock = clock
        self.rng = rng or SystemRandom()
        self.something_due = threading.Event()
        self._matches = MatchCache()
        self._rooms = _RoomCache()

    def playable(self, session: Session, pack_id: str) -> PlayablePack:
        return self.loose_packs.get(pack_id) or self._load_pack(session, pack_id)

    @contextmanager
    def opening(self, game: str, mode: Mode, seats: int) -> Iterator[LockedRoom]:
        """A new room, which exists only if the block ends well."""
        room = Room(secrets.token_urlsafe(15), game, mode, [None] * seats)
        with self.store.db.write() as session:
            table = LockedRoom(self, session, room, None, self.clock())
            row = {"id": room.id, "online": room.online, "version": 0, "state": {}, "active_at": table.now}
            session.execute(insert(RoomRow), row)
            yield table
            self._save(table, 1, active=True)

    @contextmanager
    def changing(self, room_id: str, *, active: bool = True) -> Iterator[LockedRoom]:
        """One change, announced after its commit. Only an `active` one puts off the room's expiry."""
        with self.store.db.write() as session:
            state, version = _found(_LOCKED_ROOM.first(session, room=room_id))
            room = self._rooms.load(room_id, state)
            match, failure = self._match(session, room)
            table = LockedRoom(self, session, room, match, self.clock())
            yield table
            if failure:
                log.error("A match that cannot be replayed has been ended", exc_info=failure)
            self._save(table, version + 1, active)

    def snapshot(self, room_id: str) -> Snapshot:
        with self.store.db.read() as session:
            state, version = _found(_ROOM.first(session, room=room_id))
            room = self._rooms.load(room_id, state)
            match, failure = self._match(session, room)
            present = _PRESENT.scalar(session, room=room_id)
            return Snapshot(room, version, match, _members(present), failure is not None)

    def _match(self, session: Session, room: Room) -> tuple[Match | None, Unplayable | None]:
        """A room whose match cannot be replayed goes back to its lobby."""
        try:
            return self._matches.load(session, room.match_id, room.moves) if room.match_id else None, None
        except Unplayable as error:
            room.stage, room.match_id, room.moves, room.notice = Stage.LOBBY, None, 0, str(error)
            return None, error

    def _save(self, table: LockedRoom, version: int, active: bool) -> None:
        session, room, match = table.session, table.room, table.match
        room.match_id, room.moves = (match.id, match.moves) if match else (None, 0)
        due = match.due if match and room.stage is Stage.PLAYING else None
        state, due_at = room.to_json(), due.at if due else room.starts_at
        values = {"room": room.id, "state": state, "version": version, "due_at": due_at}
        if active:
            values["active_at"] = table.now
        session.flush()
        present = _SAVE.scalar(session, **values)
        table.saved = Snapshot(room, version, match, _members(present))
        self._rooms.keep(state, room)
        if match:
            after_commit(session, lambda: self._matches.keep(match))
        self.feed.announce(session, room.id, table.saved)
        if due_at is not None and due_at < table.now + POLL_SECONDS:
            after_commit(session, self.something_due.set)


def _members(listed: str | None) -> frozenset[str]:
    return frozenset((listed or "").split())


def admit(room: Room, visitor: Visitor) -> str:
    """The visitor's member id, if they may be in this room at all."""
    if not room.online and not visitor.is_owner:
        raise _gone()
    member = room.member_id(visitor)
    if member in room.removed and not visitor.is_owner:
        raise Forbidden("The host has removed you from this room.")
    return member


def _found(row: T | None) -> T:
    if row is None:
        raise _gone()
    return row


def _gone() -> NotFound:
    return NotFound(
        f"This room has closed, or its link is wrong. Rooms close after {ONLINE_IDLE_HOURS} idle hours."
    )
