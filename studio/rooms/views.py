"""A room as one visitor may see it. Nothing else about a room is ever sent to a browser."""

from typing import NamedTuple

from studio.rooms import teaching, watchers
from studio.rooms.changing_game import number_here, suggested_game
from studio.rooms.drivers import DRIVERS
from studio.rooms.drivers.base import GameView
from studio.rooms.matches import Match
from studio.rooms.room import SOLO_NAME, Seat, Stage, Standing, Visitor, as_json
from studio.rooms.room_store import Snapshot, admit
from studio.rooms.seating import why_not_start
from studio.storage.rows.base import Json


class Viewpoint(NamedTuple):
    """All that a view depends on, besides the room and `own_part`. Everyone who only watches has the same."""

    player: str | None
    """A member with a seat, in the lobby or in the match."""
    is_host: bool
    watch_only: bool


def room_view(snapshot: Snapshot, visitor: Visitor, *, watch_only: bool = False) -> Json:
    """With `watch_only`, as for a TV, it holds no secret even on a player's own device."""
    me, viewpoint = viewpoint_of(snapshot, visitor, watch_only)
    return view_from(snapshot, viewpoint) | own_part(snapshot, me)


def own_part(snapshot: Snapshot, me: str | None) -> Json:
    """The little that differs between those who share a viewpoint."""
    return {"me": me, "my_guesses": watchers.guesses_of(snapshot.room.members.get(me or ""), snapshot.match)}


def viewpoint_of(snapshot: Snapshot, visitor: Visitor, watch_only: bool) -> tuple[str | None, Viewpoint]:
    """The visitor's id, if they are a member, and their viewpoint."""
    room, match = snapshot.room, snapshot.match
    admitted = admit(room, visitor)
    me = admitted if admitted in room.members and not watch_only else None
    seated = me is not None and (room.seats_of(me) or (match and match.seats_of(me)))
    return me, Viewpoint(me if seated else None, visitor.is_owner and not watch_only, watch_only)


def view_from(snapshot: Snapshot, viewpoint: Viewpoint) -> Json:
    view = frame_of(snapshot, viewpoint.is_host, viewpoint.watch_only)
    if snapshot.match:
        view["match"]["view"] = game_view(snapshot.match, viewpoint)
    for seat in filter(None, view["seats"] + (view["match"]["players"] if snapshot.match else [])):
        seat["mine"] = viewpoint.player is not None and seat["member"] == viewpoint.player
    return view


def game_view(match: Match, viewpoint: Viewpoint) -> GameView:
    return match.driver.show(match.state, match.seats_of(viewpoint.player))


def frame_of(snapshot: Snapshot, is_host: bool, watch_only: bool) -> Json:
    """All of a view but the game's own part, with no seat marked `mine`.

    `room_message_text` fills both in as text, so `mine` has to follow `member`, and `match` to come last.
    """
    room, match = snapshot.room, snapshot.match
    driver, here = DRIVERS[room.game], number_here(room, snapshot.present)
    # Every move sends this to every screen, and such a match lists its players itself.
    brief = driver.drop_in and room.stage is Stage.PLAYING

    def is_away(member: str | None) -> bool:
        return room.online and member is not None and member not in snapshot.present

    def shown(name: str) -> str:
        return "Player" if watch_only and name == SOLO_NAME else name

    def named(line: Standing) -> Json:
        return as_json(line) | {"name": shown(line.name)}

    def seat_view(seat: Seat) -> Json:
        member = room.members.get(seat.member or "")
        line = room.standings.get(seat.key)
        name = member.name if member and driver.drop_in and room.online else seat.name
        return {
            "key": seat.key,
            "name": shown(name),
            "level": seat.level,
            "member": seat.member,
            "mine": False,
            "avatar": member.avatar if member and seat.key == seat.member else None,
            "away": is_away(seat.member),
            "ready": member.ready if member else seat.level is not None,
            "wins": line.wins if line else 0,
        }

    pack_keys = ("name", "content_note", "slug") if is_host else ("name", "content_note")
    return {
        "version": snapshot.version,
        "game": room.game,
        "mode": room.mode,
        "stage": room.stage,
        "settings": room.settings,
        "pack": room.pack and {key: room.pack[key] for key in pack_keys},
        "is_host": is_host,
        "members": [
            {
                "id": key,
                "name": member.name,
                "ready": member.ready,
                "away": is_away(key),
                "avatar": member.avatar,
            }
            for key, member in room.members.items()
        ],
        "present": here,
        "suggested": suggested_game(here),
        "seats": [] if brief else [seat and seat_view(seat) for seat in room.seats],
        "queue": room.queue,
        "standings": sorted(
            map(named, () if brief else room.standings.values()),
            key=lambda line: (-line["wins"], line["played"]),
        ),
        "cannot_start": why_not_start(room, driver.fewest_seats),
        "starts_at": room.starts_at,
        "notice": room.notice,
        "offer": teaching.offer_in(room),
        "asks_first": room.asks_first,
        "match": match
        and {
            "id": match.id,
            "redactions": match.redactions,
            "players": [seat_view(seat) for seat in match.players],
            "watchers": watchers.results(room, match),
        },
    }
