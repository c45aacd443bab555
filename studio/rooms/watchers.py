"""The guesses of those who watch a match. Each sees only their own until it ends."""

from studio.errors import Forbidden
from studio.rooms.matches import Match
from studio.rooms.room import Member, Room
from studio.rooms.room_store import LockedRoom
from studio.storage.rows.base import Json


def guess(table: LockedRoom, member: str, match_id: str, sent: Json) -> None:
    match, watcher = table.current_match(match_id), table.room.members.get(member)
    if watcher is None:
        raise Forbidden("Give your name first.")
    if match.seats_of(member):
        raise Forbidden("You are playing in this match.")
    guesses = match.driver.watcher_guess(match.state, guesses_of(watcher, match), sent)
    watcher.guessed_in, watcher.guesses = match.id, guesses


def guesses_of(watcher: Member | None, match: Match | None) -> list[Json]:
    return list(watcher.guesses) if watcher and match and watcher.guessed_in == match.id else []


def results(room: Room, match: Match) -> list[Json]:
    """Best first. There are none before the end."""
    if match.driver.winners(match.state) is None:
        return []
    lines: list[Json] = [
        {
            "id": key,
            "name": each.name,
            "guesses": made,
            "points": match.driver.watcher_points(match.state, made),
        }
        for key, each in room.members.items()
        if (made := guesses_of(each, match))
    ]
    return sorted(lines, key=lambda line: -line["points"])
