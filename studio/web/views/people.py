"""Who is who on the faces page: grouping, the owner's corrections, and alter egos."""

from dataclasses import asdict

from flask import Blueprint, request
from marshmallow import Schema, fields, validate

from studio.library.packs import find_pack
from studio.library.people import correcting
from studio.library.people.alter_egos import add_alter_egos, choose_alter_egos
from studio.library.people.grouping import doubts_about, group_faces, likest_first
from studio.library.people.vectors import unread_tiles
from studio.library.picture_references import bundled_art
from studio.photos.models import missing_for
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_reply, pack_id_of, writing
from studio.web.services import services
from studio.workflows.face_reading import read_faces

bp = allow(Access.OWNER)(Blueprint("people", __name__, url_prefix="/api/packs/<slug>/people"))

# Few enough that the page can show progress, and that uploads get their turn.
_READ_AT_ONCE = 24
_MOST_QUESTIONS = 50


def _id() -> fields.String:
    return fields.String(required=True, validate=validate.Predicate("isprintable"))


class IdsSchema(Schema):
    ids = fields.List(_id(), required=True, validate=validate.Length(min=1))


class PairSchema(Schema):
    ids = fields.List(_id(), required=True, validate=validate.Length(equal=2))


class PhotoSchema(Schema):
    id = _id()
    image = _id()


class PhotosSchema(Schema):
    id = _id()
    images = fields.List(_id(), required=True, validate=validate.Length(min=1))


class PartSchema(PhotosSchema):
    forget = fields.Boolean(load_default=False)


class PlaySchema(Schema):
    id = _id()
    in_play = fields.Boolean(required=True)


@bp.get("")
@heavy()
def status(slug: str) -> Json:
    settings = services().settings
    ready = not missing_for("sface", settings.models)
    with services().db.read() as session:
        pack_id = find_pack(session, slug).id
        unread = unread_tiles(session, pack_id, bundled_art(settings.bundled)) if ready else []
        doubts = doubts_about(session, pack_id)
    return asdict(doubts) | {
        "model": ready,
        "unread": len(unread),
        "questions": doubts.questions[:_MOST_QUESTIONS],
        "alter_egos": choose_alter_egos(services().store, pack_id),
    }


@bp.get("/likest")
@heavy()
def likest(slug: str) -> Json:
    with services().db.read() as session:
        return {"ids": likest_first(session, find_pack(session, slug).id, request.args.getlist("id"))}


@bp.post("/read")
@heavy()
def read(slug: str) -> Json:
    return {"unread": read_faces(services().store, services().workers, pack_id_of(slug), _READ_AT_ONCE)}


@bp.post("/group")
@heavy()
def group(slug: str) -> Json:
    with writing(slug) as (session, pack_id):
        grouped = group_faces(session, pack_id)
    return editor_reply(slug, grouped=grouped)


@bp.post("/merge")
def merge(slug: str) -> Json:
    ids = json_body(IdsSchema())["ids"]
    with writing(slug) as (session, pack_id):
        face_id = correcting.merge_people(session, pack_id, ids)
    return editor_reply(slug, face=face_id)


@bp.post("/apart")
def keep_apart(slug: str) -> Json:
    ids = json_body(PairSchema())["ids"]
    with writing(slug) as (session, pack_id):
        correcting.keep_apart(session, pack_id, *ids)
    return editor_reply(slug)


@bp.post("/part")
def part(slug: str) -> Json:
    body = json_body(PartSchema())
    with writing(slug) as (session, pack_id):
        face_id = correcting.part_photos(
            session, pack_id, body["id"], set(body["images"]), forget=body["forget"]
        )
    return editor_reply(slug, face=face_id)


@bp.post("/photo")
def show_photo(slug: str) -> Json:
    body = json_body(PhotoSchema())
    with writing(slug) as (session, pack_id):
        correcting.show_photo(session, pack_id, body["id"], body["image"])
    return editor_reply(slug)


@bp.post("/in-play")
def set_in_play(slug: str) -> Json:
    body = json_body(PlaySchema())
    with writing(slug) as (session, pack_id):
        correcting.set_in_play(session, pack_id, body["id"], body["in_play"])
    return editor_reply(slug)


@bp.post("/seen")
def mark_seen(slug: str) -> Json:
    ids = json_body(IdsSchema())["ids"]
    with writing(slug) as (session, pack_id):
        correcting.mark_seen(session, pack_id, ids)
    return editor_reply(slug)


@bp.post("/alter-egos")
def alter_egos(slug: str) -> Json:
    """`ids` are the spares that `status` offered."""
    ids = json_body(IdsSchema())["ids"]
    with writing(slug) as (session, pack_id):
        added = add_alter_egos(session, pack_id, ids)
    return editor_reply(slug, faces=added)
