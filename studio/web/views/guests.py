"""A guest's page. It tells them the pack's name, and nothing else that they did not send themselves."""

from dataclasses import asdict

from flask import Blueprint, Response, abort, render_template, request
from marshmallow import Schema, fields

from studio.library.party import guests
from studio.library.party.guests import MOST_PHOTO_BYTES, Guest
from studio.library.party.links import find_party
from studio.library.party.status import Kind
from studio.pack.ideas import prompts
from studio.photos.pipeline import process_photo
from studio.photos.values import Crop
from studio.storage.rows.base import Json
from studio.web.access import Access, allow, device_id
from studio.web.bodies import heavy, json_body, uploaded_file
from studio.web.guest_limits import CROP_RATE, JOKE_RATE, PHOTO_RATE, STATED
from studio.web.maker_service import PreviewSchema
from studio.web.pictures import send_picture
from studio.web.services import services
from studio.web.views.drawing import NamedSchema
from studio.web.views.photos import CropSchema
from studio.workflows import party

bp = allow(Access.PARTY_LINK)(Blueprint("guests", __name__))


class JokeSchema(Schema):
    text = fields.String(required=True)


class FaceSchema(Schema):
    name = fields.String(required=True)
    crop = fields.Nested(CropSchema, required=True)


@bp.url_value_preprocessor
def _refuse_forms(*_: object) -> None:
    # This runs before the CSRF check, which would read a whole form ahead of every limit below.
    if request.mimetype in ("multipart/form-data", "application/x-www-form-urlencoded"):
        abort(415)


def _guest(token: str) -> Guest:
    return Guest(token, device_id())


@bp.get("/party/<token>")
def page(token: str) -> str:
    return render_template(
        "party/guest.html", view=state(token), stated=STATED, prompts=list(map(asdict, prompts()))
    )


@bp.get("/party/<token>/pictures/<digest>")
def picture(token: str, digest: str) -> Response:
    with services().db.read() as session:
        guests.require_own_picture(session, _guest(token), digest)
    # Not kept, so that a withdrawn photo leaves the phone's cache too.
    return send_picture(digest, keep_seconds=0)


@bp.get("/api/party/<token>")
def state(token: str) -> Json:
    with services().db.read() as session:
        return guests.guest_view(session, _guest(token))


@bp.post("/api/party/<token>/jokes")
def send_joke(token: str) -> Json:
    guest, text = _guest(token), json_body(JokeSchema())["text"]
    services().limiter.spend(JOKE_RATE, guest.key)
    with services().db.write() as session:
        guests.send_joke(session, guest, text)
    return state(token)


@bp.post("/api/party/<token>/photos")
@heavy(MOST_PHOTO_BYTES, "A guest’s photo", staggered=True)
def start_face(token: str) -> Json:
    guest, lane = _guest(token), services().guest_lane
    with services().db.read() as session:
        guests.require_room(session, find_party(session, token), guest, Kind.FACE)
    with lane.entered(guest.key):
        services().limiter.spend(PHOTO_RATE, guest.key)
        with uploaded_file() as path, lane.decoding:
            photo = services().workers.run(process_photo, path, services().settings.models)
        party.start_face(services().store, guest, photo)
    return state(token)


@bp.post("/api/party/<token>/photos/<draft_id>")
@heavy(staggered=True)
def send_face(token: str, draft_id: str) -> Json:
    guest, lane = _guest(token), services().guest_lane
    with services().db.read() as session:
        find_party(session, token)
    with lane.entered(guest.key):
        services().limiter.spend(CROP_RATE, guest.key)
        body = json_body(FaceSchema())
        with lane.decoding:
            crop = Crop(**body["crop"])
            party.send_face(services().store, services().workers, guest, draft_id, body["name"], crop)
    return state(token)


@bp.get("/party/<token>/draw")
def maker_page(token: str) -> str:
    with services().db.read() as session:
        guests.require_room(session, find_party(session, token), _guest(token), Kind.FACE)
    return render_template("drawing/guest.html", token=token, menu=services().maker.menu)


def _require_open(token: str) -> None:
    with services().db.read() as session:
        find_party(session, token).require_open()


@bp.post("/api/party/<token>/drawing/preview")
@heavy()
def preview_drawing(token: str) -> Response:
    _require_open(token)
    return services().maker.preview(json_body(PreviewSchema()), guest=True)


# Not under /api/party, where each heavy request waits for its turn.
@bp.get("/api/guests/<token>/drawing/thumbnails/<key>")
@heavy()
def thumbnail(token: str, key: str) -> Response:
    _require_open(token)
    return services().maker.thumbnail(key, guest=True)


@bp.post("/api/party/<token>/drawings")
@heavy()
def send_drawing(token: str) -> Json:
    guest, lane = _guest(token), services().guest_lane
    _require_open(token)
    with lane.entered(guest.key):
        services().limiter.spend(PHOTO_RATE, guest.key)
        person = json_body(NamedSchema())
        with lane.decoding:
            party.send_drawing(services().store, services().workers, guest, person)
    return state(token)


@bp.delete("/api/party/<token>/sent/<contribution_id>")
@heavy(staggered=True)
def withdraw(token: str, contribution_id: str) -> Json:
    party.withdraw(services().store, _guest(token), contribution_id, services().rooms.feed)
    return state(token)
