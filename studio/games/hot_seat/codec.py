"""Deals and moves as JSON: the stored format, and the part of it that a browser may send."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from studio.errors import StudioError
from studio.games.base import IllegalMove
from studio.games.hot_seat import moves
from studio.games.hot_seat.dealing import BOARD_FACES, HAND_CARDS, Board, Deal, Pace, Timers
from studio.pack.limits import MAX_CARD_CHARS
from studio.pack.text import checked
from studio.pack.values import Face

FORMAT = 1
_SHOWN = ("id", "name", "image")

_KINDS: dict[str, type[moves.Move]] = {
    "pick": moves.Pick,
    "writing": moves.Writing,
    "write": moves.Write,
    "judge": moves.Judge,
    "answer": moves.Answer,
    "lock": moves.LockIn,
    "wait": moves.Wait,
    "next": moves.Next,
    "wrap_up": moves.WrapUp,
    "more": moves.More,
    "timers": moves.SetTimers,
    "pause": moves.Pause,
    "resume": moves.Resume,
    "end": moves.End,
    "join": moves.Join,
    "leave": moves.Leave,
    "away": moves.Away,
    "back": moves.Back,
    "time": moves.Time,
    "secret_removed": moves.SecretRemoved,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def _number(below: int | None = None) -> fields.Integer:
    return fields.Integer(required=True, strict=True, validate=validate.Range(0, below, max_inclusive=False))


def _schema(**expected: Any) -> Schema:
    return Schema.from_dict(expected)(unknown=EXCLUDE)


_FITS = fields.List(_number(BOARD_FACES), required=True, validate=validate.Length(max=BOARD_FACES))
_FROM_PLAYERS = {
    "pick": _schema(step=_number(), card=_number(HAND_CARDS)),
    "writing": _schema(step=_number()),
    "write": _schema(step=_number(), text=fields.String(required=True)),
    "judge": _schema(step=_number(), fits=_FITS),
    "answer": _schema(step=_number(), yes=fields.Boolean(required=True)),
    "lock": _schema(round=_number(), face=_number(BOARD_FACES)),
    "wait": _schema(step=_number()),
}
_FROM_THE_HOST = {
    "next": _schema(step=_number()),
    "wrap_up": _schema(step=_number()),
    "more": _schema(step=_number()),
    "timers": _schema(timers=fields.Enum(Timers, by_value=True, required=True)),
    "pause": _schema(),
    "resume": _schema(),
    "end": _schema(),
}


def deal_to_json(deal: Deal) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "faces": [
            {key: value for key, value in face.to_json().items() if value or key in _SHOWN}
            for face in deal.faces
        ],
        "cards": [{"text": text} for text in deal.cards],
        "boards": [[list(board.faces), list(board.deck), board.secret] for board in deal.boards],
        "one_each": deal.one_each,
        "players": deal.players,
        "first": deal.first,
        "timers": deal.timers.value,
        "computers": sorted(deal.computers),
        "points": list(deal.points),
        "pace": asdict(deal.pace),
    }


def with_computers(deal: Mapping[str, Any], seats: Sequence[int]) -> dict[str, Any]:
    """Only computers need more of a face than its name and picture."""
    faces = deal["faces"] if seats else [{key: face[key] for key in _SHOWN} for face in deal["faces"]]
    return {**deal, "faces": faces, "computers": list(seats)}


def deal_from_json(data: Mapping[str, Any]) -> Deal:
    if data["format"] > FORMAT:
        raise StudioError("This match was made by a newer version.")
    return Deal(
        tuple(map(Face.from_json, data["faces"])),
        tuple(card["text"] for card in data["cards"]),
        tuple(Board(tuple(faces), tuple(deck), secret) for faces, deck, secret in data["boards"]),
        data["one_each"],
        data["players"],
        data["first"],
        Timers(data["timers"]),
        frozenset(data["computers"]),
        tuple(data["points"]),
        Pace(**data["pace"]),
    )


def move_to_json(move: moves.Move) -> dict[str, Any]:
    values = {name: getattr(move, name) for name in move.__dataclass_fields__}
    if isinstance(move, moves.Judge):
        values["fits"] = sorted(move.fits)
    return {"type": _NAMES[type(move)], **values}


def move_from_json(data: Mapping[str, Any]) -> moves.Move:
    """Read a move from the log, passing over what the room keeps beside it."""
    kind = _KINDS[data["type"]]
    values = {name: data[name] for name in kind.__dataclass_fields__}
    if kind is moves.Judge:
        values["fits"] = frozenset(values["fits"])
    elif kind is moves.SetTimers:
        values["timers"] = Timers(values["timers"])
    return kind(**values)


def move_from_player(data: Any) -> moves.Move:
    move = _read(data, _FROM_PLAYERS, "That is not a player’s move in Hot Seat.")
    if isinstance(move, moves.Write):
        return moves.Write(move.step, checked(move.text, "A question", MAX_CARD_CHARS))
    return move


def move_from_host(data: Any) -> moves.Move:
    return _read(data, _FROM_THE_HOST, "That is not one of the host’s controls in Hot Seat.")


def _read(data: Any, schemas: Mapping[str, Schema], otherwise: str) -> moves.Move:
    match data:
        case {"type": str(name)} if name in schemas:
            try:
                return move_from_json({"type": name, **schemas[name].load(data)})
            except ValidationError as error:
                raise IllegalMove(f"That move needs a valid {' and '.join(error.messages_dict)}.") from None
    raise IllegalMove(otherwise)
