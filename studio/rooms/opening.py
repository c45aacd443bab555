"""The ways to open a room. All that varies is the seating."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from studio.errors import StudioError
from studio.games.base import Level
from studio.rooms import play, seating
from studio.rooms.drivers import DRIVERS
from studio.rooms.room import OWNER, SOLO_NAME, Mode
from studio.rooms.room_store import RoomStore
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    mode: Mode
    pack_id: str | None
    settings: Json = field(default_factory=dict)
    people: Sequence[str] = (SOLO_NAME,)
    """Who plays at the owner's device. An online room starts empty."""
    computers: Sequence[Level] = ()
    asks_first: bool = False
    """Whether someone will be at the room's page to hear that the computer does not know the pack."""


def open_room(host: RoomStore, plan: Plan) -> str:
    """Give the new room's id. Unless it is online or has to ask first, its first match has begun."""
    driver = DRIVERS[plan.game]
    players = len(plan.people) + len(plan.computers)
    if plan.mode is not Mode.ONLINE and not (
        plan.people and driver.fewest_seats <= players <= driver.most_seats
    ):
        span = " to ".join(dict.fromkeys(map(str, (driver.fewest_seats, driver.most_seats))))
        raise StudioError(f"This game is for {span} players, at least one of them a person.")
    with host.opening(plan.game, plan.mode, driver.most_seats) as table:
        table.room.asks_first = plan.asks_first
        play.configure(table, plan.pack_id, plan.settings)
        if plan.mode is not Mode.ONLINE:
            seating.join(table.room, OWNER, plan.people[0])
            seating.sit(table.room, OWNER, 0)
            for index, name in enumerate(plan.people[1:], start=1):
                seating.seat_companion(table.room, OWNER, index, name)
            for index, level in enumerate(plan.computers, start=len(plan.people)):
                seating.seat_computer(table.room, index, level)
            play.start(table)
    return table.room.id
