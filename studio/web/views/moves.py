"""Moves, in any game."""

from flask import Blueprint, Response
from marshmallow import Schema, fields, validate

from studio.errors import Forbidden
from studio.rooms import play, watchers
from studio.web.access import Access, allow, is_owner
from studio.web.bodies import json_body
from studio.web.room_access import changing, saved_reply
from studio.web.services import services

bp = allow(Access.ROOM_LINK)(Blueprint("moves", __name__, url_prefix="/api/rooms/<room_id>"))


class MoveSchema(Schema):
    match = fields.String(required=True)
    seat = fields.Integer(required=True, strict=True, allow_none=True)
    """None for one of the host's controls."""
    key = fields.String(required=True, validate=validate.Regexp(r"[!-~]{1,64}\Z"))
    move = fields.Dict(required=True)


class GuessSchema(Schema):
    match = fields.String(required=True)
    guess = fields.Dict(required=True)


_MOVE = MoveSchema()


@bp.post("/moves")
def move(room_id: str) -> Response:
    # Before any wait for the room's lock, which would count against a call of "snap".
    arrived = services().rooms.clock()
    body = json_body(_MOVE)
    with changing(room_id) as (table, member):
        if body["seat"] is not None:
            play.submit(table, member, body["match"], body["seat"], body["key"], body["move"], arrived)
        elif is_owner():
            play.direct(table, body["match"], body["key"], body["move"])
        else:
            raise Forbidden("Only the host can do that.")
    return saved_reply(table)


@bp.post("/watcher-guess")
def watcher_guess(room_id: str) -> Response:
    body = json_body(GuessSchema())
    with changing(room_id) as (table, member):
        watchers.guess(table, member, body["match"], body["guess"])
    return saved_reply(table)
