"""Which game suits a room, and changing to another with everyone still in it."""

from collections.abc import Collection

from studio.errors import StudioError
from studio.rooms import play, seating
from studio.rooms.drivers import DEFAULT_GAME, DRIVERS
from studio.rooms.room import Room, Seat
from studio.rooms.room_store import LockedRoom


def number_here(room: Room, connected: Collection[str]) -> int:
    """Members with the room open, those who share their devices, and computers."""
    here = {key for key in room.members if key in connected or not room.online}
    return len(here) + sum(
        bool(seat.level or (seat.member in here and seat.key not in here)) for seat in room.players
    )


def suggested_game(people: int) -> str:
    suitable = [name for name, driver in DRIVERS.items() if driver.suits and driver.suits <= people]
    return max(suitable, key=lambda name: DRIVERS[name].suits or 0, default=DEFAULT_GAME)


def change_game(table: LockedRoom, game: str, pack_id: str | None) -> None:
    """People keep their seats before computers do, and those for whom there is none go to the queue."""
    room = table.room
    if game not in DRIVERS:
        raise StudioError(f"There is no game called {game!a}.")
    play.back_to_lobby(table)
    driver = DRIVERS[game]
    if game != room.game:
        room.game, room.next_first, room.losers = game, None, []
        _reseat(room)
    shared = {each.name: room.settings[each.name] for each in driver.settings if each.name in room.settings}
    play.configure(table, pack_id, shared)


def _reseat(room: Room) -> None:
    driver = DRIVERS[room.game]
    people = [seat for seat in room.players if seat.member]
    if not driver.sharing.allowed(online=room.online):
        people = [seat for seat in people if seat.key == seat.member]
    waiting = room.queue + [key for key in room.members if driver.drop_in and key not in room.queue]
    seated = {seat.key for seat in people}
    people += [Seat(key, room.members[key].name, key) for key in waiting if key not in seated]
    everyone = people + [seat for seat in room.players if seat.level]
    room.seats = [*everyone, *[None] * driver.most_seats][: driver.most_seats]
    unseated = (seat.member for seat in people[driver.most_seats :] if seat.member)
    room.queue = [key for key in dict.fromkeys(unseated) if not room.seats_of(key)]
    seating.unready(room)
