"""What people do in a room between matches. Each answers with the room as the caller now sees it."""

from dataclasses import asdict

from flask import Blueprint
from marshmallow import Schema, fields

from studio.errors import Forbidden
from studio.games.base import Level
from studio.library.packs import find_pack
from studio.rooms import avatars, drop_in, play, seating
from studio.rooms.changing_game import change_game
from studio.rooms.drivers import DRIVERS
from studio.rooms.listing import close_room
from studio.storage.rows.base import Json
from studio.web.access import Access, allow, is_owner
from studio.web.bodies import json_body
from studio.web.game_menu import default_pack, packs_for
from studio.web.room_access import changing, entered, room_reply
from studio.web.services import services

bp = allow(Access.ROOM_LINK)(Blueprint("lobby", __name__, url_prefix="/api/rooms/<room_id>"))


class NameSchema(Schema):
    name = fields.String(required=True)


class SeatSchema(Schema):
    seat = fields.Integer(required=True, strict=True)


class CompanionSchema(NameSchema, SeatSchema):
    pass


class ComputerSchema(SeatSchema):
    seat = fields.Integer(strict=True, load_default=None)
    level = fields.Enum(Level, by_value=True, load_default=Level.NORMAL)


class SwitchSchema(Schema):
    on = fields.Boolean(required=True)


class MemberSchema(Schema):
    member = fields.String(required=True)


class AvatarSchema(Schema):
    face = fields.String(required=True, allow_none=True)
    member = fields.String()


class GameSchema(Schema):
    game = fields.String(required=True)
    pack = fields.String(allow_none=True)


class SettingsSchema(Schema):
    pack = fields.String(allow_none=True)
    settings = fields.Dict(fields.String(), load_default=dict)


@bp.post("/join")
def join(room_id: str) -> Json:
    name = json_body(NameSchema())["name"]
    with changing(room_id) as (table, member):
        drop_in.join(table, member, name)
    return room_reply(room_id)


@bp.get("/faces")
def faces(room_id: str) -> Json:
    snapshot, member = entered(room_id)
    with services().db.read() as session:
        offers = avatars.offered(session, snapshot.room, member, is_owner())
    return {"faces": list(map(asdict, offers)), "all": avatars.shows_all(snapshot.room, is_owner())}


@bp.post("/avatar")
def avatar(room_id: str) -> Json:
    body = json_body(AvatarSchema())
    with changing(room_id) as (table, member):
        if (wearer := body.get("member", member)) != member and not is_owner():
            raise Forbidden("Only the host can pick a face for someone else.")
        avatars.choose(table.session, table.room, wearer, is_owner(), body["face"])
    return room_reply(room_id)


@bp.post("/sit")
def sit(room_id: str) -> Json:
    seat = json_body(SeatSchema())["seat"]
    with changing(room_id) as (table, member):
        seating.sit(table.room, member, seat)
    return room_reply(room_id)


@bp.post("/companion")
def seat_companion(room_id: str) -> Json:
    body = json_body(CompanionSchema())
    with changing(room_id) as (table, member):
        seating.seat_companion(table.room, member, body["seat"], body["name"])
    return room_reply(room_id)


@bp.post("/vacate")
def vacate(room_id: str) -> Json:
    seat = json_body(SeatSchema())["seat"]
    with changing(room_id) as (table, member):
        seating.vacate(table.room, seat, member, is_owner())
    return room_reply(room_id)


@bp.post("/ready")
def ready(room_id: str) -> Json:
    on = json_body(SwitchSchema())["on"]
    with changing(room_id) as (table, member):
        play.set_ready(table, member, on)
    return room_reply(room_id)


@bp.post("/queue")
def queue(room_id: str) -> Json:
    on = json_body(SwitchSchema())["on"]
    with changing(room_id) as (table, member):
        seating.set_queued(table.room, member, on)
        drop_in.seat_newcomers(table)
    return room_reply(room_id)


@bp.post("/leave")
def leave(room_id: str) -> Json:
    with changing(room_id) as (table, member):
        drop_in.leave(table, member)
    return room_reply(room_id)


@bp.post("/settings")
@allow(Access.OWNER)
def configure(room_id: str) -> Json:
    body = json_body(SettingsSchema())
    with changing(room_id) as (table, _):
        pack_id = table.room.pack_id
        if "pack" in body:
            pack_id = find_pack(table.session, body["pack"]).id if body["pack"] else None
        play.configure(table, pack_id, table.room.settings | body["settings"])
    return room_reply(room_id)


@bp.post("/game")
@allow(Access.OWNER)
def game(room_id: str) -> Json:
    """The room keeps its pack. One that has none is given the usual one, if the new game needs it."""
    body = json_body(GameSchema())
    with changing(room_id) as (table, _):
        name, slug = body["game"], body.get("pack")
        pack_id = None if "pack" in body else table.room.pack_id
        if not (slug or pack_id) and name in DRIVERS:
            slug = default_pack(name, packs_for(table.session, name))
        change_game(table, name, find_pack(table.session, slug).id if slug else pack_id)
    return room_reply(room_id)


@bp.post("/computer")
@allow(Access.OWNER)
def seat_computer(room_id: str) -> Json:
    body = json_body(ComputerSchema())
    with changing(room_id) as (table, _):
        seating.seat_computer(table.room, body["seat"], body["level"])
    return room_reply(room_id)


@bp.post("/remove")
@allow(Access.OWNER)
def remove(room_id: str) -> Json:
    unwanted = json_body(MemberSchema())["member"]
    with changing(room_id) as (table, _):
        drop_in.leave(table, unwanted, removed=True)
    return room_reply(room_id)


@bp.post("/<any(start, stop, lobby):step>")
@allow(Access.OWNER)
def direct(room_id: str, step: str) -> Json:
    with changing(room_id) as (table, _):
        {"start": play.start, "stop": play.stop, "lobby": play.back_to_lobby}[step](table)
    return room_reply(room_id)


@bp.delete("")
@allow(Access.OWNER)
def close(room_id: str) -> Json:
    entered(room_id)
    close_room(services().rooms, room_id)
    return {"closed": True}
