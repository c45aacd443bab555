"""A room's pages and pictures."""

from flask import Blueprint, Response, current_app, render_template, url_for

from studio.errors import NotFound
from studio.rooms import avatars
from studio.rooms.listing import was_dealt
from studio.rooms.room_store import ONLINE_IDLE_HOURS
from studio.storage.rows.base import Json
from studio.web.access import Access, allow, is_owner
from studio.web.game_menu import described, packs_for
from studio.web.pictures import send_picture, send_qr_code
from studio.web.room_access import entered, room_reply, visitor
from studio.web.room_message import room_message
from studio.web.services import services

bp = allow(Access.ROOM_LINK)(Blueprint("rooms", __name__))


@bp.get("/rooms/<room_id>")
def page(room_id: str) -> str:
    return _render(room_id, tv=False)


@bp.get("/rooms/<room_id>/tv")
def tv(room_id: str) -> str:
    return _render(room_id, tv=True)


def _render(room_id: str, *, tv: bool) -> str:
    snapshot, _ = entered(room_id)
    game = snapshot.room.game
    packs = []
    if is_owner() and not tv:
        with services().db.read() as session:
            packs = packs_for(session, game)
    setup = {"id": room_id, "tv": tv, "packs": packs, "idle_hours": ONLINE_IDLE_HOURS}
    setup["picks_address"] = is_owner() and not services().network.public_url
    setup |= described(game, online=snapshot.room.online)
    view = room_message(services(), snapshot, visitor(), watch_only=tv)
    return render_template("rooms/room.html", setup=setup, view=view)


@bp.get("/api/rooms/<room_id>")
def state(room_id: str) -> Json:
    return room_reply(room_id)


@bp.get("/rooms/<room_id>/invite.svg")
def invite_code(room_id: str) -> Response:
    entered(room_id)
    return send_qr_code(url_for(".page", room_id=room_id))


@bp.get("/rooms/<room_id>/tiles/<digest>")
def tile(room_id: str, digest: str) -> Response:
    snapshot, member = entered(room_id)
    with services().db.read() as session:
        dealt = was_dealt(session, room_id, digest)
        if not dealt and not avatars.may_see(session, snapshot.room, member, is_owner(), digest):
            raise NotFound("That picture was not dealt in this room.")
    try:
        # Briefly, so that a face removed for good soon leaves guests' phones too.
        return send_picture(digest, keep_seconds=300)
    except NotFound:
        return current_app.send_static_file("removed-face.svg")
