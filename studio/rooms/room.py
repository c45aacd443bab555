"""A room: who is in it, where they sit and what they will play. It is stored as one JSON value."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from studio.storage.rows.base import Json

OWNER = "owner"
"""The only member of a room that is not online."""

SOLO_NAME = "You"
"""Someone who plays computers is never asked for a name."""


class Mode(StrEnum):
    COMPUTER = "computer"
    LOCAL = "local"
    ONLINE = "online"


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Visitor:
    device: str
    is_owner: bool


@dataclass(frozen=True, slots=True)
class Seat:
    """Held by a member, who may hold several at one device, or by a computer of some level."""

    key: str
    """Names this player in the standings."""
    name: str
    member: str | None = None
    level: str | None = None


@dataclass(slots=True)
class Member:
    name: str
    ready: bool = False


@dataclass(slots=True)
class Standing:
    name: str
    wins: int = 0
    played: int = 0


@dataclass(slots=True)
class Room:
    id: str
    game: str
    mode: Mode
    seats: list[Seat | None]
    settings: Json = field(default_factory=dict)
    pack: Json | None = None
    """Its id, slug, name and content_note, as they were when it was chosen or last dealt."""
    stage: Stage = Stage.LOBBY
    members: dict[str, Member] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)
    losers: list[str] = field(default_factory=list)
    """Keys of those who lost the last match, and so give way to the queue."""
    standings: dict[str, Standing] = field(default_factory=dict)
    starts_at: float | None = None
    """The end of the countdown."""
    next_first: int | None = None
    match_id: str | None = None
    moves: int = 0
    """The length of that match's log."""
    notice: str | None = None
    """Why the last countdown led to no match."""

    @property
    def online(self) -> bool:
        return self.mode is Mode.ONLINE

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat]

    @property
    def pack_id(self) -> str | None:
        return self.pack["id"] if self.pack else None

    def member_id(self, visitor: Visitor) -> str:
        """Safe to show to others: it cannot be turned back into a device id."""
        if not self.online:
            return OWNER
        return hashlib.sha256(f"{self.id}:{visitor.device}".encode()).hexdigest()[:16]

    def seats_of(self, member: str) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat and seat.member == member]

    def to_json(self) -> Json:
        """Shallow, since `asdict` would cost a tenth of every move."""
        nested = {
            "seats": [seat and as_json(seat) for seat in self.seats],
            "members": {key: as_json(member) for key, member in self.members.items()},
            "standings": {key: as_json(line) for key, line in self.standings.items()},
        }
        return as_json(self) | nested

    @classmethod
    def from_json(cls, data: Json) -> Self:
        typed: Json = {
            "mode": Mode(data["mode"]),
            "stage": Stage(data["stage"]),
            "seats": [seat and Seat(**seat) for seat in data["seats"]],
            "members": {key: Member(**member) for key, member in data["members"].items()},
            "standings": {key: Standing(**line) for key, line in data["standings"].items()},
            # Copies, or the row's value would change too and look unchanged when it is saved.
            **{name: list(data[name]) for name in ("removed", "queue", "losers")},
        }
        return cls(**(data | typed))


def as_json(value: Seat | Member | Standing | Room) -> Json:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}
