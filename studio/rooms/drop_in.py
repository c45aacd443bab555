"""Games that people drop in to: a name is enough for a seat, and a match goes on as they come and go."""

from dataclasses import asdict

from studio.pack.text import repeat_key
from studio.rooms import play, seating
from studio.rooms.drivers import DRIVERS
from studio.rooms.matches import NEWCOMER, Match
from studio.rooms.room import Room, Seat, Stage
from studio.rooms.room_store import LockedRoom

MOST_MATCH_SEATS = 96
"""A match keeps a seat for everyone who has left it, and every view lists them."""


def join(table: LockedRoom, member: str, name: str) -> None:
    """Enter any room, or change one's name. In a drop-in game that also takes a seat, or queues for one."""
    room = table.room
    seating.join(room, member, name)
    if DRIVERS[room.game].drop_in and not room.seats_of(member):
        seating.set_queued(room, member, True)
        seat_newcomers(table)


def leave(table: LockedRoom, member: str, *, removed: bool = False) -> None:
    """Leave any room. A drop-in match gives the seat to the queue, and stops if only computers remain."""
    (play.remove if removed else play.leave)(table, member)
    room = table.room
    seat_newcomers(table)
    if DRIVERS[room.game].drop_in and not any(seat.member for seat in room.players):
        play.stop(table)


def seat_newcomers(table: LockedRoom) -> None:
    """During a match, the queue takes the free seats at once."""
    room = table.room
    for member in list(room.queue):
        match = table.match
        if room.stage is not Stage.PLAYING or None not in room.seats or not match:
            return
        if (arrival := match.driver.arrival) is None:
            return
        seat = Seat(member, room.members[member].name, member)
        if (index := _place_for(room, match, seat)) < MOST_MATCH_SEATS:
            room.seats[room.seats.index(None)] = seat
            room.queue.remove(member)
            play.log_move(table, match, index, arrival | {NEWCOMER: asdict(seat)})


def _place_for(room: Room, match: Match, newcomer: Seat) -> int:
    """Someone who is back, on the same phone or under the same name, carries on in their old seat."""
    namesakes = [
        index
        for index, seat in enumerate(match.players)
        if seat.member
        and seat.member not in room.members
        and repeat_key(seat.name) == repeat_key(newcomer.name)
    ]
    return next(iter(match.seats_of(newcomer.member) + namesakes), len(match.players))
