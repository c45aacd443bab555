"""What `studio serve` and `studio play` ask of a Studio that is already running."""

from dataclasses import replace

from flask import Blueprint
from flask_wtf.csrf import generate_csrf
from marshmallow import Schema, fields

from studio.games.base import Level
from studio.library.shipped_drawings import drawings_in, without_drawings
from studio.pack.schema import MAX_JSON_BYTES, load_manifest
from studio.pack.values import new_id
from studio.rooms.drivers import DEFAULT_GAME, DRIVERS
from studio.rooms.opening import Plan, open_room
from studio.rooms.room import Mode
from studio.rooms.room_store import PlayablePack, RoomStore
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("second_start", __name__, url_prefix="/api/second-start"))


class MatchSchema(Schema):
    pack_id = fields.String(required=True)
    manifest = fields.String(load_default=None)


@bp.get("")
def about() -> Json:
    network = services().network
    address = network.public_url or network.local_url
    return {"address": address, "public": bool(network.public_url), "csrf_token": generate_csrf()}


@bp.post("/match")
@heavy(2 * MAX_JSON_BYTES, "A pack")
def match() -> Json:
    return {"path": open_trial(services().rooms, **json_body(MatchSchema()))}


def open_trial(rooms: RoomStore, pack_id: str, manifest: str | None = None) -> str:
    """A match against the computer; gives its page. A pack file comes as its pack.json."""
    if manifest is not None:
        pack = replace(load_manifest(manifest.encode(errors="replace")).pack, id=(pack_id := new_id()))
        rooms.loose_packs[pack_id] = PlayablePack(
            without_drawings(pack), slug=None, drawings=drawings_in(pack)
        )
    computers = [Level.NORMAL] * DRIVERS[DEFAULT_GAME].usual_computers
    plan = Plan(DEFAULT_GAME, Mode.COMPUTER, pack_id, computers=computers)
    return f"/rooms/{open_room(rooms, plan)}"
