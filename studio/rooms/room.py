"""A room: who is in it, where they sit and what they will play. It is stored as one JSON value."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, Self

from marshmallow import Schema, ValidationError, fields, post_load

from studio.errors import StudioError
from studio.storage.rows.base import Json

FORMAT = 1
"""Of the stored state. Release 1.0.0 wrote this format without saying so."""

OWNER = "owner"
"""The only member of a room that is not online."""

SOLO_NAME = "You"
"""Someone who plays computers is never asked for a name."""


class UnreadableRoom(StudioError):
    """Its stored state is damaged, or newer than this version."""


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
    face: str | None = None
    """The id of the pack's face that stands for them."""
    avatar: str | None = None
    """Its tile, as it was when they chose it."""
    guessed_in: str | None = None
    """The last match in which they guessed as a watcher."""
    guesses: Sequence[Json] = field(default_factory=list)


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
    """The number of that match's last move."""
    notice: str | None = None
    """Why the last countdown led to no match, or the last match to no result."""
    asks_first: bool = True
    """Whether the deal waits for a person's word when the computer does not know the board."""
    declined: str | None = None
    """The id of a pack that was played anyway, and so is not asked about again."""
    board: Json | None = None
    """The next match's faces and cards, where they have been drawn ahead of the deal. See `teaching`."""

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

    def copy(self) -> Self:
        """One that can be changed without changing this."""
        return replace(
            self,
            seats=list(self.seats),
            settings=dict(self.settings),
            pack=self.pack and dict(self.pack),
            members={key: Member(**as_json(member)) for key, member in self.members.items()},
            removed=list(self.removed),
            queue=list(self.queue),
            losers=list(self.losers),
            standings={key: Standing(**as_json(line)) for key, line in self.standings.items()},
        )

    def to_json(self) -> Json:
        """Shallow, since `asdict` would cost a tenth of every move."""
        nested = {
            "seats": [seat and as_json(seat) for seat in self.seats],
            "members": {key: as_json(member) for key, member in self.members.items()},
            "standings": {key: as_json(line) for key, line in self.standings.items()},
        }
        return as_json(self) | nested | {"format": FORMAT}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        stated = data.get("format", 1) if isinstance(data, dict) else None
        if isinstance(stated, int) and stated > FORMAT:
            raise UnreadableRoom("This room was saved by a newer version of the Studio. Update to open it.")
        try:
            values = _SCHEMA.load(data)
        except ValidationError as error:
            where = ", ".join(map(ascii, error.messages_dict))
            raise UnreadableRoom(f"This room's saved state is damaged ({where}). Open a new room.") from None
        values.pop("format", None)
        return cls(**values)


def as_json(value: Seat | Member | Standing | Room) -> Json:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


class _RecordSchema(Schema):
    """A field that is absent takes the default of the record's class."""

    record: ClassVar[type[Seat | Member | Standing]]

    @post_load
    def _make(self, values: Json, **_: object) -> Seat | Member | Standing:
        return self.record(**values)


class _SeatSchema(_RecordSchema):
    record = Seat
    key = fields.String(required=True)
    name = fields.String(required=True)
    member = fields.String(allow_none=True)
    level = fields.String(allow_none=True)


class _MemberSchema(_RecordSchema):
    record = Member
    name = fields.String(required=True)
    ready = fields.Boolean()
    face = fields.String(allow_none=True)
    avatar = fields.String(allow_none=True)
    guessed_in = fields.String(allow_none=True)
    guesses = fields.List(fields.Dict(fields.String()))


class _StandingSchema(_RecordSchema):
    record = Standing
    name = fields.String(required=True)
    wins = fields.Integer(strict=True)
    played = fields.Integer(strict=True)


class _PackSchema(Schema):
    id = fields.String(required=True)
    slug = fields.String(required=True, allow_none=True)
    name = fields.String(required=True)
    content_note = fields.String(required=True)


class _BoardSchema(Schema):
    id = fields.String(required=True)
    faces = fields.List(fields.String(), required=True)
    cards = fields.List(fields.String(), required=True)
    offered = fields.Boolean(required=True)


class _RoomSchema(Schema):
    format = fields.Integer(strict=True)
    id = fields.String(required=True)
    game = fields.String(required=True)
    mode = fields.Enum(Mode, by_value=True, required=True)
    seats = fields.List(fields.Nested(_SeatSchema, allow_none=True), required=True)
    settings = fields.Dict(fields.String())
    pack = fields.Nested(_PackSchema, allow_none=True)
    stage = fields.Enum(Stage, by_value=True)
    members = fields.Dict(fields.String(), fields.Nested(_MemberSchema))
    removed = fields.List(fields.String())
    queue = fields.List(fields.String())
    losers = fields.List(fields.String())
    standings = fields.Dict(fields.String(), fields.Nested(_StandingSchema))
    starts_at = fields.Float(allow_none=True)
    next_first = fields.Integer(strict=True, allow_none=True)
    match_id = fields.String(allow_none=True)
    moves = fields.Integer(strict=True)
    notice = fields.String(allow_none=True)
    asks_first = fields.Boolean()
    declined = fields.String(allow_none=True)
    board = fields.Nested(_BoardSchema, allow_none=True)


_SCHEMA = _RoomSchema()
