"""Teaching the computer a board before it is dealt."""

from functools import partial

from flask import Blueprint
from marshmallow import Schema, fields

from studio.errors import Forbidden
from studio.library.cards import add_marks
from studio.rooms import play, teaching
from studio.storage.rows.base import Json
from studio.web.access import Access, allow, is_owner
from studio.web.bodies import json_body
from studio.web.room_access import changing, entered, room_reply
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("teaching", __name__, url_prefix="/api/rooms/<room_id>/boards"))


class DrawSchema(Schema):
    match = fields.String(required=True)


class MarksSchema(Schema):
    card = fields.String(required=True)
    fits = fields.List(fields.String(), required=True)
    stamp = fields.String(load_default=None)


class DealSchema(Schema):
    decline = fields.Boolean(load_default=False)


@bp.post("")
def draw(room_id: str) -> Json:
    """A board to teach, in place of a match that `studio play` or a program dealt at once."""
    match_id = json_body(DrawSchema())["match"]
    with changing(room_id) as (table, _):
        play.start_again_asking(table, match_id)
    return room_reply(room_id)


@bp.get("/<board_id>")
def board(room_id: str, board_id: str) -> Json:
    host, room = services().rooms, entered(room_id)[0].room
    with services().db.read() as session:
        playable, drawn = teaching.offered(partial(host.playable, session), room, board_id)
    known = teaching.known_of(host, room, playable, drawn)
    return {
        "faces": [{"id": face.id, "name": face.name, "image": face.image} for face in drawn.faces],
        "cards": [
            {
                "id": card.id,
                "text": card.text,
                "stamp": teaching.stamp_of(drawn, card),
                "fits": known.fitting[card.id],
                "known": card.id not in known.unknown,
            }
            for card in drawn.cards
        ],
        "strangers": known.strangers,
    }


@bp.post("/<board_id>/marks")
def mark(room_id: str, board_id: str) -> Json:
    """One card's picks. They are the pack's marks from now on, and an undo step."""
    body = json_body(MarksSchema())
    with changing(room_id) as (table, _):
        playable, drawn = teaching.offered(partial(table.host.playable, table.session), table.room, board_id)
        marks = teaching.marks_for(drawn, body["card"], set(body["fits"]), body["stamp"])
        if playable.slug is None:
            teaching.mark_loose_pack(table.host, playable, body["card"], marks)
        else:
            add_marks(table.session, playable.pack.id, body["card"], marks)
    return room_reply(room_id)


@bp.post("/<board_id>/deal")
@allow(Access.ROOM_LINK)
def deal(room_id: str, board_id: str) -> Json:
    """A guest who plays the computer need not wait for a host who has walked away."""
    decline = json_body(DealSchema())["decline"]
    with changing(room_id) as (table, member):
        if not is_owner() and not table.room.seats_of(member):
            raise Forbidden("Only the host or the player can deal.")
        teaching.require_offer(table.room, board_id)
        if decline:
            table.room.declined = table.room.pack_id
        play.deal(table)
    return room_reply(room_id)
