"""A match is its setup and a log of moves. Its state is the replay of that log."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Text, and_, bindparam, cast, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from studio.errors import StudioError
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import Driver, Due
from studio.rooms.room import Seat
from studio.storage.prepared import Prepared
from studio.storage.rows import MatchRow, MoveRow
from studio.storage.rows.base import Json

NEWCOMER = "newcomer"
"""In a drop-in game's arrival, the key of the `Seat` that joins the players."""
_CACHED_MATCHES = 1_000
_MARKS = Prepared(
    select(cast(MatchRow.setup, Text), MoveRow.key, MoveRow.at)
    .outerjoin(MoveRow, and_(MoveRow.match_id == MatchRow.id, MoveRow.number == bindparam("number")))
    .where(MatchRow.id == bindparam("match"))
)


class Unplayable(StudioError):
    def __init__(self) -> None:
        super().__init__("The last match could not be read. Start a new one.")


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    game: str
    players: tuple[Seat, ...]
    state: Any
    moves: int
    last_move_at: float
    last_key: str | None = field(default=None, compare=False)
    setup_hash: int = field(default=0, compare=False)
    """Of the stored setup that it began from, by which the cache checks it."""
    last_kind: tuple[int | None, object] | None = field(default=None, compare=False)
    """The seat and type of the last move."""
    in_a_row: int = field(default=0, compare=False)
    """How many moves of that kind end the log."""
    redactions: int = 0
    """How often someone removed for good has been blanked out of it. Pages redraw when this changes."""

    @classmethod
    def dealt(cls, row: MatchRow) -> "Match":
        players = tuple(Seat(**seat) for seat in row.setup["players"])
        state = DRIVERS[row.game].start(row.setup["deal"], row.started_at)
        return cls(
            row.id, row.game, players, state, 0, row.started_at, redactions=row.setup.get("redactions", 0)
        )

    @property
    def driver(self) -> Driver[Any]:
        return DRIVERS[self.game]

    @property
    def computers(self) -> dict[int, str]:
        return {index: seat.level for index, seat in enumerate(self.players) if seat.level}

    @property
    def due(self) -> Due | None:
        return self.driver.due(self.state, self.computers, self.last_move_at)

    @property
    def deadline(self) -> Due | None:
        """What is due if no computer moves."""
        return self.driver.due(self.state, {}, self.last_move_at)

    def seats_of(self, member: str | None) -> list[int]:
        return [index for index, seat in enumerate(self.players) if member and seat.member == member]

    def after(self, seat: int | None, move: Json, at: float, key: str | None = None) -> "Match":
        kind, players = (seat, move.get("type")), self.players
        if NEWCOMER in move and seat is not None and self.driver.drop_in:
            players = (*players[:seat], Seat(**move[NEWCOMER]), *players[seat + 1 :])
        return replace(
            self,
            players=players,
            state=self.driver.apply(self.state, seat, move, at),
            moves=self.moves + 1,
            last_move_at=at,
            last_key=key,
            last_kind=kind,
            in_a_row=self.in_a_row + 1 if kind == self.last_kind else 1,
        )


def just_dealt(session: Session, row: MatchRow) -> Match:
    """Marked with its stored setup, so that the cache can vouch for it at the first move."""
    setup = _MARKS.scalar(session, match=row.id, number=0)
    return replace(Match.dealt(row), setup_hash=hash(setup))


def replay(session: Session, match_id: str, since: Match | None = None) -> Match:
    """A move keeps its number when drafts before it have been dropped from the log."""
    columns = MoveRow.number, MoveRow.seat, MoveRow.move, MoveRow.at, MoveRow.key
    log = select(*columns).where(MoveRow.match_id == match_id).order_by(MoveRow.number)
    try:
        match = since or Match.dealt(session.get_one(MatchRow, match_id))
        for number, seat, move, at, key in session.execute(log.where(MoveRow.number > match.moves)).all():
            match = match.after(seat, move, at, key)
            if match.moves != number:
                match = replace(match, moves=number)
    except (DBAPIError, MemoryError):
        raise  # No fault of the match.
    except Exception as error:
        raise Unplayable from error
    return match


class MatchCache:
    """Saves replaying. It holds committed states only, and checks each against the rows before using it.

    So it notices a setup that was rewritten, or a log that was restored, by any server.
    """

    def __init__(self) -> None:
        # The state before the latest is kept too, for a reader whose snapshot began just before a move.
        self._recent: OrderedDict[str, tuple[Match, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def load(self, session: Session, match_id: str, moves: int) -> Match:
        with self._lock:
            usable = [each for each in self._recent.get(match_id, ()) if each.moves <= moves]
        known = max(usable, key=lambda each: each.moves, default=None)
        marks = _MARKS.first(session, match=match_id, number=known.moves if known else 0)
        setup, key, at = marks or (None, None, None)
        if known and (known.setup_hash, known.last_key) != (hash(setup), key):
            known = None
        if known and known.moves and known.last_move_at != at:
            known = None
        if known and known.moves == moves:
            return known
        match = replace(replay(session, match_id, known), setup_hash=hash(setup))
        self.keep(match)
        return match

    def keep(self, match: Match) -> None:
        with self._lock:
            others = [each for each in self._recent.pop(match.id, ()) if each.moves != match.moves]
            self._recent[match.id] = (match, *others[:1])
            if len(self._recent) > _CACHED_MATCHES:
                self._recent.popitem(last=False)
