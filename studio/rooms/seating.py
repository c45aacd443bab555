"""The lobby's rules: joining, seats, Ready, the queue, and the winner staying on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from studio.errors import Conflict, Forbidden, StudioError
from studio.games.base import Level
from studio.pack.text import checked, counted, repeat_key
from studio.pack.values import new_id
from studio.rooms.drivers import DRIVERS
from studio.rooms.room import SOLO_NAME, Member, Room, Seat, Stage, Standing

MAX_MEMBERS = 40
MAX_PLAYER_NAME_CHARS = 24
_COMPUTER_NAMES = ("Computer", "Chip", "Widget", "Sprocket", "Pixel", "Gizmo", "Dongle", "Toggle")


def player_name(name: str) -> str:
    return checked(name, "A name", MAX_PLAYER_NAME_CHARS)


def numbered_name(taken: Collection[str], first: int = 1) -> str:
    """A name for someone who gave none."""
    return _first_free((f"Player {number}" for number in count(first)), taken)


def join(room: Room, member: str, name: str) -> None:
    """Enter the room as someone who watches, or change one's name."""
    name = player_name(name)
    alone = not room.online and all(seat.level or seat.key == member for seat in room.players)
    if not (alone and name == SOLO_NAME):
        _claim_name(room, member, name, joining=room.online and member not in room.members)
    if member not in room.members and len(room.members) >= MAX_MEMBERS:
        raise StudioError(f"This room is full: it holds {MAX_MEMBERS} people.")
    room.members.setdefault(member, Member(name)).name = name
    room.seats = [replace(seat, name=name) if seat and seat.key == member else seat for seat in room.seats]
    if member in room.standings:
        room.standings[member].name = name


def sit(room: Room, member: str, index: int) -> None:
    """Take a free seat, leaving one's last."""
    name = _member(room, member).name
    current = next((at for at, seat in enumerate(room.seats) if seat and seat.key == member), None)
    if current != index:
        _occupy(room, index, Seat(member, name, member))
        if current is not None:
            room.seats[current] = None
        room.queue = [waiting for waiting in room.queue if waiting != member]


def seat_companion(room: Room, member: str, index: int, name: str) -> None:
    """Seat someone who shares this member's device."""
    if not DRIVERS[room.game].sharing.allowed(online=room.online):
        raise StudioError("Each player needs their own device in this room.")
    seat = Seat(new_id(), player_name(name), member)
    _claim_name(room, seat.key, seat.name)
    if _member(room, member).name == SOLO_NAME:
        join(room, member, numbered_name([seat.name, *_names(room).values()]))
    _occupy(room, index, seat)


def seat_computer(room: Room, index: int | None, level: Level) -> None:
    """With no `index`, in the first free seat."""
    if index is None and None not in room.seats:
        raise Conflict("Every seat is taken.")
    index = room.seats.index(None) if index is None else index
    numbered = (f"Computer {number}" for number in count(2))
    name = _first_free(chain(_COMPUTER_NAMES, numbered), _names(room).values())
    _occupy(room, index, Seat(f"computer {name}", name, level=level))


def vacate(room: Room, index: int, member: str, is_host: bool) -> None:
    """Free one's own seat, or as the host anyone's."""
    require_between_matches(room)
    seat = room.seats[_index(room, index)]
    if seat is None:
        return
    if seat.member != member and not is_host:
        raise Forbidden("That is not your seat.")
    room.seats[index] = None
    unready(room, [seat.member] if seat.member else [])
    rotate(room)


def set_ready(room: Room, member: str, ready: bool) -> None:
    require_between_matches(room)
    if not room.seats_of(member):
        raise StudioError("Pick a seat first.")
    room.members[member].ready = ready
    if not ready:
        room.starts_at = None


def unready(room: Room, members: Collection[str] | None = None) -> None:
    """Stop the countdown and clear Ready: everyone's, unless some are named."""
    room.starts_at = None
    for key, member in room.members.items():
        if members is None or key in members:
            member.ready = False


def set_queued(room: Room, member: str, queued: bool) -> None:
    _member(room, member)
    if queued and room.seats_of(member):
        raise StudioError("You already have a seat.")
    if not queued:
        room.queue = [waiting for waiting in room.queue if waiting != member]
    elif member not in room.queue:
        room.queue.append(member)
        rotate(room)


def leave(room: Room, member: str) -> None:
    if room.seats_of(member):
        room.starts_at = None
    room.seats = [None if seat and seat.member == member else seat for seat in room.seats]
    room.queue = [waiting for waiting in room.queue if waiting != member]
    room.members.pop(member, None)
    rotate(room)


def why_not_start(room: Room, fewest: int) -> str | None:
    drop_in = DRIVERS[room.game].drop_in
    if drop_in and len(room.players) < fewest:
        return f"Waiting for {counted(fewest - len(room.players), 'more player')}."
    if len(room.players) < fewest:
        return f"Waiting for {fewest} players to take a seat."
    people = [seat.member for seat in room.players if seat.member]
    if not people:
        return "At least one person has to join." if drop_in else "At least one person needs a seat."
    if drop_in:
        return None
    waiting = [room.members[key].name for key in dict.fromkeys(people) if not room.members[key].ready]
    return f"Waiting for {' and '.join(waiting)} to be ready." if waiting and room.online else None


def record_result(room: Room, players: Sequence[Seat], winners: Collection[int]) -> None:
    room.stage = Stage.FINISHED
    for index, seat in enumerate(players):
        line = room.standings.setdefault(seat.key, Standing(room.members.get(seat.key, seat).name))
        line.played += 1
        line.wins += index in winners
    room.losers = [seat.key for index, seat in enumerate(players) if index not in winners]
    unready(room)
    rotate(room)


def rotate(room: Room) -> None:
    """The queue takes free seats, then those of the last match's losers, who go to its back."""
    if room.stage is Stage.PLAYING or room.starts_at is not None:
        return
    free = [index for index, seat in enumerate(room.seats) if seat is None]
    lost = [index for index, seat in enumerate(room.seats) if seat and seat.key in room.losers]
    # Those who have just given way wait for the next match; they do not unseat each other.
    arriving = [member for member in room.queue if member not in room.losers]
    for index, member in zip(free + lost, arriving, strict=False):
        loser, room.seats[index] = room.seats[index], None
        sit(room, member, index)
        if loser and loser.member and not room.seats_of(loser.member):
            unready(room, [loser.member])
            room.queue.append(loser.member)
    free = [index for index, seat in enumerate(room.seats) if seat is None]
    for index, member in zip(free, list(room.queue), strict=False):
        sit(room, member, index)


def require_between_matches(room: Room) -> None:
    if room.stage is Stage.PLAYING:
        raise Conflict("A match is being played. Wait until it ends.")


def _member(room: Room, member: str) -> Member:
    if member not in room.members:
        raise StudioError("Type your name first.")
    return room.members[member]


def _names(room: Room) -> dict[str, str]:
    """Of everyone here, by key."""
    return {seat.key: seat.name for seat in room.players} | {key: m.name for key, m in room.members.items()}


def _first_free(names: Iterable[str], taken: Collection[str]) -> str:
    keys = set(map(repeat_key, taken))
    return next(name for name in names if repeat_key(name) not in keys)


def _claim_name(room: Room, key: str, name: str, *, joining: bool = False) -> None:
    """Refuse a name that would confuse. Someone who is back under theirs carries on their score."""
    wanted, names = repeat_key(name), _names(room)
    if wanted == repeat_key(SOLO_NAME):
        raise StudioError(f"The game says “{SOLO_NAME}” to every player. Use a name or a nickname.")
    for other, taken in names.items():
        if other != key and repeat_key(taken) == wanted:
            advice = "Add an initial, or use a nickname."
            if joining and other in room.members:
                advice += (
                    f" If that is you in another browser, go back to it, or ask the host to remove {taken}"
                    " and then join again. You keep your score."
                )
            raise StudioError(f"Someone here is already called {taken}. {advice}")
    for gone in room.standings.keys() - names.keys():
        if key not in room.standings and repeat_key(room.standings[gone].name) == wanted:
            room.standings[key] = room.standings.pop(gone)


def _index(room: Room, index: int) -> int:
    if not 0 <= index < len(room.seats):
        raise StudioError("There is no such seat.")
    return index


def _occupy(room: Room, index: int, seat: Seat) -> None:
    require_between_matches(room)
    if taken := room.seats[_index(room, index)]:
        raise Conflict(f"{taken.name} has just taken that seat.")
    room.seats[index] = seat
    unready(room, [seat.member] if seat.member else [])
