"""Does what is due: countdowns, deadlines and computer turns.

Every server runs one. Each step re-checks under the room's lock, so it happens once however many try.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import inf

from sqlalchemy import bindparam, select

from studio.errors import NotFound, StorageFailure, StudioError
from studio.games.base import Level
from studio.rooms import play, seating
from studio.rooms.computer_pool import ComputerPool
from studio.rooms.drivers.base import Computer, Due
from studio.rooms.matches import Match
from studio.rooms.room import Stage, UnreadableRoom
from studio.rooms.room_store import POLL_SECONDS, RoomStore
from studio.rooms.snapshot import Snapshot
from studio.storage.prepared import Prepared
from studio.storage.rows import RoomRow

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3.0
_UNREADABLE_RETRY_SECONDS = 600.0
# They only wait for the computer's children. A room holds one, so slow rooms leave plenty for the rest.
_COMPUTER_THREADS = 64
_DUE = Prepared(
    select(RoomRow.id, RoomRow.version, RoomRow.due_at)
    .where(RoomRow.due_at <= bindparam("by"))
    .order_by(RoomRow.due_at)
)


class _Overtaken(Exception):
    """The room has changed, or another server has already done this step."""


@dataclass(slots=True)
class _Thought:
    """A computer's turn that is under way, or has just failed. A room has one at a time."""

    version: int
    """Of the room, when `deadline` was read."""
    deadline: float
    """When the room moves on without it."""
    retry_at: float = inf

    def is_all_that_is_due(self, version: int, now: float) -> bool:
        return version == self.version and now < self.deadline


class Runner:
    def __init__(self, host: RoomStore, pool: ComputerPool) -> None:
        self._host = host
        self._pool = pool
        self._not_before: dict[str, float] = {}
        self._thoughts: dict[str, _Thought] = {}
        self._stopping = False
        self._thread = threading.Thread(target=self._loop, name="runner", daemon=True)
        self._computer_threads = ThreadPoolExecutor(_COMPUTER_THREADS, "computer")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._host.something_due.set()
        if self._thread.is_alive():
            self._thread.join()
        self._computer_threads.shutdown(cancel_futures=True)

    def step(self, room_id: str) -> bool:
        """Do this room's next thing on the caller's thread, if it is due by the host's clock."""
        work = self._work_for(self._host.snapshot(room_id))
        if work:
            work[0]()
        return work is not None

    def _loop(self) -> None:
        while not self._stopping:
            self._host.something_due.clear()
            try:
                pause = self._do_what_is_due()
            except Exception:
                log.exception("The runner could not read the rooms")
                pause = _RETRY_SECONDS
            self._host.something_due.wait(pause)

    def _do_what_is_due(self) -> float:
        self._forget_past_failures()
        horizon = self._host.clock() + POLL_SECONDS
        with self._host.store.db.read() as session:
            rooms = _DUE.rows(session, by=horizon)
        for room_id, version, due_at in rooms:
            now, thought = self._host.clock(), self._thoughts.get(room_id)
            if (due_at or 0) > now:
                return (due_at or 0) - now
            if room_id in self._not_before or (thought and thought.is_all_that_is_due(version, now)):
                continue
            if retry_at := self._attempt(partial(self._dispatch, room_id)):
                self._not_before[room_id] = retry_at
        return POLL_SECONDS

    def _forget_past_failures(self) -> None:
        """A failed step holds up its whole room, and a failed thought only the next thought."""
        now = self._host.clock()
        self._not_before = {room_id: at for room_id, at in self._not_before.items() if at > now}
        # A copy, since the computer's threads remove the thoughts that end well.
        for room_id, thought in self._thoughts.copy().items():
            if thought.retry_at <= now:
                del self._thoughts[room_id]

    def _dispatch(self, room_id: str) -> None:
        # In this order, so that a thought which has just ended is not had again from an older snapshot.
        thought, snapshot = self._thoughts.get(room_id), self._host.snapshot(room_id)
        match self._work_for(snapshot):
            case (work, False):
                work()
            case (work, True):
                deadline = snapshot.match and snapshot.match.deadline
                deadline_at = deadline.at if deadline else inf
                if thought:
                    thought.version, thought.deadline = snapshot.version, deadline_at
                else:
                    self._thoughts[room_id] = _Thought(snapshot.version, deadline_at)
                    self._computer_threads.submit(self._think_aside, room_id, work)

    def _think_aside(self, room_id: str, work: Callable[[], None]) -> None:
        if retry_at := self._attempt(work):
            self._thoughts[room_id].retry_at = retry_at
        else:
            del self._thoughts[room_id]
            self._host.something_due.set()

    def _attempt(self, work: Callable[[], None]) -> float | None:
        """If it fails, gives the time to try again."""
        try:
            work()
        except (_Overtaken, NotFound):
            pass
        except UnreadableRoom as error:
            log.warning("%s", error)
            return self._host.clock() + _UNREADABLE_RETRY_SECONDS
        except Exception:
            # The id is an invitation, so it stays out of the log.
            log.exception("A room's next step failed and will be tried again")
            return self._host.clock() + _RETRY_SECONDS
        return None

    def _work_for(self, snapshot: Snapshot) -> tuple[Callable[[], None], bool] | None:
        """The next step, and whether it needs thought."""
        room, match, now = snapshot.room, snapshot.match, self._host.clock()
        room_id = room.id
        if snapshot.match_lost:
            return lambda: self._end_lost_match(room_id), False
        if room.starts_at is not None:
            return (lambda: self._end_countdown(room_id), False) if room.starts_at <= now else None
        due = _due(match, now) if match and room.stage is Stage.PLAYING else None
        if match is None or due is None or due.at > now:
            return None
        if due.move is None and (seat := due.seat) is not None:
            return lambda: self._think(room_id, match, seat), True
        return lambda: self._log_deadline(room_id), False

    def _end_lost_match(self, room_id: str) -> None:
        with self._host.changing(room_id, active=False):
            pass  # Saving the room is what ends it.

    def _end_countdown(self, room_id: str) -> None:
        with self._host.changing(room_id, active=False) as table:
            if table.room.starts_at is None or table.room.starts_at > table.now:
                raise _Overtaken
            try:
                play.deal(table)
            except StorageFailure:
                raise
            except StudioError as error:
                table.room.notice = str(error)
                seating.unready(table.room)

    def _log_deadline(self, room_id: str) -> None:
        with self._host.changing(room_id, active=False) as table:
            due = _due(table.match, table.now) if table.match else None
            if table.match is None or due is None or due.move is None or due.at > table.now:
                raise _Overtaken
            play.log_move(table, table.match, due.seat, due.move)

    def _think(self, room_id: str, match: Match, seat: int) -> None:
        driver, level = match.driver, Level(match.computers[seat])
        move = driver.think(
            match.state, Computer(match.id, seat, level, self._host.rng.getrandbits(64), self._pool)
        )
        with self._host.changing(room_id, active=False) as table:
            latest = table.match
            if not latest or latest.id != match.id or table.room.stage is not Stage.PLAYING:
                raise _Overtaken
            if driver.awaited(latest.state, seat) != driver.awaited(match.state, seat):
                raise _Overtaken
            play.log_move(table, latest, seat, move)


def _due(match: Match, now: float) -> Due | None:
    """A deadline that has passed goes before a computer's thought, however long that has been due."""
    due = match.due
    if due and due.move is None and (deadline := match.deadline) and deadline.at <= now:
        return deadline
    return due
