"""Setting up, starting, playing and ending a room's matches."""

from dataclasses import asdict, replace

from sqlalchemy import bindparam, delete, insert, select, update

from studio.errors import Forbidden, StudioError
from studio.pack.values import new_id
from studio.rooms import avatars, seating, teaching
from studio.rooms.connections import connected_members, round_trip_ms
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import Sender
from studio.rooms.learning import learn_from
from studio.rooms.matches import Match, just_dealt
from studio.rooms.room import Stage
from studio.rooms.room_store import LockedRoom, PlayablePack
from studio.storage.prepared import Prepared
from studio.storage.rows import MatchImageRow, MatchRow, MoveRow
from studio.storage.rows.base import Json

COUNTDOWN_SECONDS = 3.0
KEPT_DRAFTS = 32
"""Of a run of drafts, the last alone decides the state. The others are kept for their keys."""
MOST_MOVES = 100_000
"""Over a day of play at a move a second."""

_HAS_KEY = Prepared(
    select(MoveRow.number).where(MoveRow.match_id == bindparam("match"), MoveRow.key == bindparam("key"))
)
_LOG = Prepared(insert(MoveRow))


def configure(table: LockedRoom, pack_id: str | None, settings: Json) -> None:
    """Choose the pack and settings. A change clears Ready."""
    room = table.room
    seating.require_between_matches(room)
    before = room.settings, room.pack_id
    _choose_pack(table, pack_id, settings)
    room.notice = room.board = None
    if pack_id != before[1]:
        avatars.clear(room)
    if (room.settings, pack_id) != before:
        seating.unready(room)


def start(table: LockedRoom) -> None:
    """Online, begin the countdown, unless the game is a drop-in one; otherwise deal at once.

    A board that the computer does not know is offered for teaching instead.
    """
    room = table.room
    seating.require_between_matches(room)
    if reason := seating.why_not_start(room, DRIVERS[room.game].fewest_seats):
        raise StudioError(reason)
    if room.starts_at is None and _waits_for_teaching(table):
        return
    if not room.online or DRIVERS[room.game].drop_in:
        deal(table)
    elif room.starts_at is None:
        room.starts_at, room.notice = table.now + COUNTDOWN_SECONDS, None


def _waits_for_teaching(table: LockedRoom) -> bool:
    room = table.room
    if teaching.offer_in(room):
        return True
    room.board = None
    playable = _choose_pack(table, room.pack_id, room.settings) if teaching.may_offer(room) else None
    return playable is not None and teaching.draw(table, playable)


def start_again_asking(table: LockedRoom, match_id: str) -> None:
    """Drop a match that was dealt without the offer to teach, and make that offer from now on."""
    table.current_match(match_id)
    stop(table)
    table.room.asks_first, table.room.declined = True, None
    start(table)


def set_ready(table: LockedRoom, member: str, ready: bool) -> None:
    """After a match, Ready means "rematch", and the last player to say so starts it."""
    room = table.room
    seating.set_ready(room, member, ready)
    if DRIVERS[room.game].drop_in and room.online:
        return  # The host starts these.
    if room.stage is Stage.FINISHED and not seating.why_not_start(room, DRIVERS[room.game].fewest_seats):
        start(table)


def back_to_lobby(table: LockedRoom) -> None:
    seating.require_between_matches(table.room)
    table.room.stage, table.match, table.room.starts_at = Stage.LOBBY, None, None
    table.room.board = None


def stop(table: LockedRoom) -> None:
    """Stop the countdown, or the match with no result."""
    table.room.starts_at = None
    if table.room.stage is Stage.PLAYING:
        if table.match and table.match.driver.teaches_unfinished:
            learn_from(table.session, table.match)
        table.room.stage, table.match = Stage.LOBBY, None
    seating.rotate(table.room)


def deal(table: LockedRoom) -> None:
    room, driver = table.room, DRIVERS[table.room.game]
    playable = _choose_pack(table, room.pack_id, room.settings)
    players = room.players
    away = _away(table) if driver.drop_in else []
    first = _first_who_is_here(table, away) if away else room.next_first
    dealt = driver.deal(
        playable.pack if playable else None, room.settings, len(players), first, table.host.rng
    )
    if playable and room.board:
        dealt = driver.with_board(dealt, teaching.board_in(playable, room.board))
    computers = [index for index, seat in enumerate(players) if seat.level]
    evidence = None
    if playable and computers:
        evidence = driver.evidence(table.session, playable, dealt, table.host.store.settings)
    row = MatchRow(
        id=new_id(),
        room_id=room.id,
        game=room.game,
        pack_id=playable.pack.id if playable else None,
        setup={
            "players": [asdict(seat) for seat in players],
            "deal": driver.with_computers(dealt.deal, computers),
        },
        evidence=evidence,
        started_at=table.now,
        learned=False,
    )
    table.session.add(row)
    table.session.flush()
    table.session.add_all(MatchImageRow(match_id=row.id, image=image) for image in dealt.images)
    table.match = just_dealt(table.session, row)
    room.stage, room.losers, room.notice, room.board = Stage.PLAYING, [], None, None
    room.next_first = (dealt.first + 1) % len(players)
    seating.unready(room)
    for member in away:
        note_attendance(table, member, connected=False)


def _away(table: LockedRoom) -> list[str]:
    """Where no player has a socket, the room is played over plain requests, and nobody counts as away."""
    people = [seat.member for seat in table.room.players if seat.member]
    connected = connected_members(table.session, table.room.id)
    return [member for member in people if member not in connected] if connected.intersection(people) else []


def _first_who_is_here(table: LockedRoom, away: list[str]) -> int:
    players, first = table.room.players, table.room.next_first
    first = table.host.rng.randrange(len(players)) if first is None else first
    here = (index for index, seat in enumerate(players) if seat.member not in away)
    return min(here, key=lambda index: (index - first) % len(players))


def note_attendance(table: LockedRoom, member: str, *, connected: bool) -> None:
    """Tell the match in play that this member's device has a socket, or has lost its last."""
    for seat in table.match.seats_of(member) if table.match else ():
        match = table.match
        if match is None or table.room.stage is not Stage.PLAYING:
            return
        if move := match.driver.attendance(match.state, seat, connected):
            log_move(table, match, seat, move)


def direct(table: LockedRoom, match_id: str, key: str, sent: Json) -> None:
    """One of the host's controls, which needs no seat. Sent again with the same key, it counts once."""
    match, key = table.current_match(match_id), f"host:{key}"
    if _HAS_KEY.first(table.session, match=match.id, key=key):
        return
    move = match.driver.direct(match.state, sent)
    if not match.driver.is_late(match.state, move):
        log_move(table, match, None, move, key)


def submit(table: LockedRoom, member: str, match_id: str, seat: int, key: str, sent: Json, at: float) -> None:
    """A person's move, which reached the server at `at`. Sent again with the same key, it counts once."""
    match = table.current_match(match_id)
    if member not in table.room.members or seat not in match.seats_of(member):
        raise Forbidden("That is not your seat.")
    # The seat is part of the key, so that nobody can use up another player's.
    key = f"{seat}:{key}"
    if _HAS_KEY.first(table.session, match=match.id, key=key):
        return
    delay = round_trip_ms(table.session, table.room.id, member) if match.driver.measures_lag else 0.0
    move = match.driver.accept(match.state, sent, Sender(table.room.online, delay))
    if not match.driver.is_late(match.state, move):
        log_move(table, match, seat, move, key, at)


def log_move(
    table: LockedRoom,
    match: Match,
    seat: int | None,
    move: Json,
    key: str | None = None,
    at: float | None = None,
) -> None:
    at = max(table.now if at is None else at, match.last_move_at)
    key = key or f"table:{match.moves + 1}"
    table.match = match = match.after(seat, move, at, key)
    _LOG.rows(table.session, match_id=match.id, number=match.moves, key=key, seat=seat, move=move, at=at)
    if match.in_a_row > KEPT_DRAFTS and move.get("type") in match.driver.drafts:
        table.session.execute(delete(MoveRow).filter_by(match_id=match.id, number=match.moves - KEPT_DRAFTS))
    winners = match.driver.winners(match.state)
    if winners is not None and table.room.stage is Stage.PLAYING:
        table.session.execute(update(MatchRow).where(MatchRow.id == match.id).values(finished_at=at))
        seating.record_result(table.room, match.players, winners)
        learn_from(table.session, match)
    elif match.moves >= MOST_MOVES:
        stop(table)
        table.room.notice = f"That match was stopped after {MOST_MOVES:,} moves."


def leave(table: LockedRoom, member: str) -> None:
    """Everyone at this member's device gives up the match. If one of them would still win it, nobody does."""
    seating.leave(table.room, member)
    seats = table.match.seats_of(member) if table.match else []
    for seat in seats:
        match = table.match
        if match is None or table.room.stage is not Stage.PLAYING or not (forfeit := match.driver.forfeit):
            return
        winners = match.driver.winners(match.after(seat, forfeit, table.now).state)
        if set(winners or ()) & set(seats):
            stop(table)
        else:
            log_move(table, match, seat, forfeit)


def remove(table: LockedRoom, member: str) -> None:
    if member in table.room.members:
        leave(table, member)
        table.room.removed.append(member)


def _choose_pack(table: LockedRoom, pack_id: str | None, settings: Json) -> PlayablePack | None:
    playable = table.host.playable(table.session, pack_id) if pack_id else None
    table.room.settings = DRIVERS[table.room.game].check(playable.pack if playable else None, settings)
    table.room.pack = None
    if playable:
        playable = replace(
            playable, pack=DRIVERS[table.room.game].in_play(playable.pack, table.room.settings)
        )
        pack = playable.pack
        table.room.pack = {
            "id": pack.id,
            "slug": playable.slug,
            "name": pack.name,
            "content_note": pack.content_note,
        }
    return playable
