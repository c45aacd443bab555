"""Who has a socket open or is polling, on this server or any other."""

from contextlib import suppress
from dataclasses import asdict, dataclass

from sqlalchemy import delete, select, update

from studio.errors import NotFound
from studio.pack.values import new_id
from studio.rooms import play, seating
from studio.rooms.connections import connected_members
from studio.rooms.connections import round_trip_ms as round_trip_ms
from studio.rooms.drivers import DRIVERS
from studio.rooms.room import UnreadableRoom
from studio.rooms.room_store import LockedRoom, RoomStore
from studio.storage.rows import ConnectionRow, RoomRow

RENEW_SECONDS = 5.0
STALE_SECONDS = 15.0


@dataclass(slots=True)
class _Open:
    room_id: str
    member: str
    round_trip_ms: float | None = None


class Presence:
    def __init__(self, host: RoomStore) -> None:
        self._host = host
        self._server = new_id()
        self._open: dict[str, _Open] = {}
        self._renewed_at: float | None = None

    def arrive(self, room_id: str, member: str) -> str:
        """Give the id of the new connection."""
        connection, socket = new_id(), _Open(room_id, member)
        with self._host.changing(room_id) as table:
            self._record(table, connection, socket)
        self._open[connection] = socket
        return connection

    def _record(self, table: LockedRoom, connection: str, socket: _Open) -> None:
        table.session.merge(
            ConnectionRow(id=connection, server=self._server, seen_at=table.now, **asdict(socket))
        )
        play.note_attendance(table, socket.member, connected=True)

    def depart(self, room_id: str, connection: str) -> None:
        """When a seated player's last socket closes, the countdown stops and waits, and the match is told."""
        self._open.pop(connection, None)
        with suppress(NotFound, UnreadableRoom), self._host.changing(room_id, active=False) as table:
            gone = delete(ConnectionRow).where(ConnectionRow.id == connection)
            member = table.session.scalar(gone.returning(ConnectionRow.member))
            if member and member not in connected_members(table.session, room_id):
                if table.room.starts_at is not None and table.room.seats_of(member):
                    seating.unready(table.room, [member])
                play.note_attendance(table, member, connected=False)

    def note_round_trip(self, connection: str, milliseconds: float) -> None:
        if socket := self._open.get(connection):
            socket.round_trip_ms = milliseconds
        with self._host.store.db.write() as session:
            mine = update(ConnectionRow).where(ConnectionRow.id == connection)
            session.execute(mine.values(round_trip_ms=milliseconds))

    def renew(self) -> None:
        """Vouch for this server's sockets, and drop those of a server that has died."""
        now = self._host.clock()
        # Whatever stalled this server may have stalled the others, so they get a round to speak up.
        stalled = self._renewed_at is not None and now - self._renewed_at > STALE_SECONDS
        self._vouch(now)
        self._renewed_at = now
        if stalled:
            return
        with self._host.store.db.read() as session:
            silent = ConnectionRow.server != self._server, ConnectionRow.seen_at < now - STALE_SECONDS
            stale = session.execute(select(ConnectionRow.room_id, ConnectionRow.id).where(*silent)).all()
        for room_id, connection in stale:
            self.depart(room_id, connection)

    def _vouch(self, now: float) -> None:
        """Rows that have gone, because this server was taken for dead or a backup was restored, come back."""
        if not (opened := self._open.copy()):
            return
        with self._host.store.db.write() as session:
            mine = update(ConnectionRow).where(ConnectionRow.server == self._server)
            stored = set(session.scalars(mine.values(seen_at=now).returning(ConnectionRow.id)))
        for connection in opened.keys() - stored:
            socket = opened[connection]
            with (
                suppress(NotFound, UnreadableRoom),
                self._host.changing(socket.room_id, active=False) as table,
            ):
                if connection in self._open:
                    self._record(table, connection, socket)

    def close(self) -> None:
        """A drop-in match is told who has gone, so that its clock waits for the next server."""
        self._open.clear()
        mine = ConnectionRow.server == self._server
        drop_in = RoomRow.state["game"].as_string().in_([name for name in DRIVERS if DRIVERS[name].drop_in])
        with self._host.store.db.read() as session:
            playing = select(ConnectionRow.room_id, ConnectionRow.id).join(RoomRow).where(mine, drop_in)
            told = session.execute(playing).all()
        for room_id, connection in told:
            self.depart(room_id, connection)
        with self._host.store.db.write() as session:
            session.execute(delete(ConnectionRow).where(mine))
