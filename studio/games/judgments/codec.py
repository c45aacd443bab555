"""Deals and moves as JSON: the stored format, and the part of it that a browser may send."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from studio.errors import StudioError
from studio.games.base import IllegalMove
from studio.games.judgments import moves
from studio.games.judgments.state import BOARD_FACES, Deal, Settings
from studio.pack.values import Card, Face

FORMAT = 1

_FACE = Schema.from_dict({"face": fields.String(required=True)})
_BOARD = Schema.from_dict(
    {"down": fields.List(fields.String(), required=True, validate=validate.Length(max=BOARD_FACES))}
)
_MOVES: dict[str, tuple[type[moves.Move], type[Schema]]] = {
    "choose": (moves.Choose, _FACE),
    "card": (moves.PlayCard, Schema.from_dict({"card": fields.String(required=True)})),
    "question": (moves.AskQuestion, Schema.from_dict({"text": fields.String(required=True)})),
    "face": (moves.AskFace, _FACE),
    "guess": (moves.Guess, _FACE),
    "redraw": (moves.Redraw, Schema),
    "answer": (moves.Answer, Schema.from_dict({"yes": fields.Boolean(required=True)})),
    "flip": (moves.Flip, _BOARD),
    "confirm": (moves.Confirm, _BOARD),
    "resign": (moves.Resign, Schema),
}
_NAMES = {kind: name for name, (kind, _) in _MOVES.items()}


def deal_to_json(deal: Deal) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "settings": asdict(deal.settings),
        "faces": [face.to_json() for face in deal.faces],
        "cards": [card.to_json() for card in deal.cards],
        "shuffles": [list(shuffle) for shuffle in deal.shuffles],
        "secrets": list(deal.secrets),
        "first": deal.first,
        **({"computers": list(deal.computers)} if deal.computers else {}),
    }


def deal_from_json(data: Mapping[str, Any]) -> Deal:
    if data["format"] > FORMAT:
        raise StudioError("This match was made by a newer version.")
    return Deal(
        Settings(**data["settings"]),
        tuple(map(Face.from_json, data["faces"])),
        tuple(map(Card.from_json, data["cards"])),
        tuple(map(tuple, data["shuffles"])),
        tuple(data["secrets"]),
        data["first"],
        tuple(data.get("computers", ())),
    )


def move_to_json(move: moves.Move) -> dict[str, Any]:
    values = {name: sorted(value) if name == "down" else value for name, value in asdict(move).items()}
    return {"type": _NAMES[type(move)], **values}


def move_from_json(data: Mapping[str, Any]) -> moves.Move:
    """Read a move from the log. What a browser sends goes through `move_from_player` instead."""
    values: dict[str, Any] = {
        name: frozenset(each) if name == "down" else each for name, each in data.items()
    }
    return _MOVES[values.pop("type")][0](**values)


_SCHEMAS = {name: schema(unknown=EXCLUDE) for name, (_, schema) in _MOVES.items()}


def move_from_player(data: Any) -> moves.Move:
    """Read what a browser sent. It cannot mark an answer as the computer's hunch."""
    match data:
        case {"type": str(name)} if name in _MOVES:
            try:
                return move_from_json({"type": name, **_SCHEMAS[name].load(data)})
            except ValidationError as error:
                raise IllegalMove(f"That move needs a valid {' and '.join(error.messages_dict)}.") from None
    raise IllegalMove("That is not a move in Snap Judgments.")
