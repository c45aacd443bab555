"""What every page of the editor shares: the pack's state, its details, undo and redo."""

from typing import Literal

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields, validate

from studio.library import sending_undo
from studio.library.packs import describe_pack, find_pack
from studio.library.restoring_faces import restorable_faces, restore_face
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("editor", __name__))


class DetailsSchema(Schema):
    name = fields.String()
    description = fields.String()
    content_note = fields.String()
    audience = fields.String()
    author = fields.String()
    version = fields.String()
    licence = fields.String()


class DescribeSchema(Schema):
    set = fields.Nested(DetailsSchema, required=True)
    was = fields.Nested(DetailsSchema, load_default=dict)


class RevisionSchema(Schema):
    revision = fields.Integer(load_default=None)


class IdSchema(Schema):
    id = fields.String(required=True, validate=validate.Predicate("isprintable"))


@bp.get("/packs/<slug>")
def home(slug: str) -> ResponseReturnValue:
    return redirect(f"{url_for('.home', slug=slug)}/faces")


@bp.get("/api/packs/<slug>")
def state(slug: str) -> Json:
    return editor_reply(slug)


@bp.patch("/api/packs/<slug>")
def describe(slug: str) -> Json:
    body = json_body(DescribeSchema())
    with writing(slug) as (session, pack_id):
        describe_pack(session, pack_id, body["set"], body["was"])
    return editor_reply(slug)


@bp.post("/api/packs/<slug>/<any(undo, redo):way>")
def travel(slug: str, way: Literal["undo", "redo"]) -> Json:
    revision = json_body(RevisionSchema())["revision"]
    with writing(slug) as (session, pack_id):
        outcome = sending_undo.travel(session, pack_id, way, revision)
    return editor_reply(slug, label=outcome.label, note=outcome.note)


@bp.post("/api/packs/<slug>/reverse")
def reverse(slug: str) -> Json:
    """A toast's Undo. `id` is the `step` in the reply to its edit."""
    key = json_body(IdSchema())["id"]
    with writing(slug) as (session, pack_id):
        outcome = sending_undo.reverse(session, pack_id, key)
    return editor_reply(slug, label=outcome.label, note=outcome.note)


@bp.get("/api/packs/<slug>/deleted-faces/restore")
@heavy()
def restorable(slug: str) -> Json:
    with services().db.read() as session:
        faces = restorable_faces(session, find_pack(session, slug).id)
    listed = [
        {"id": key, "name": face.last["name"], "image": face.last["image"]} for key, face in faces.items()
    ]
    return {"restorable": listed}


@bp.post("/api/packs/<slug>/deleted-faces/restore")
@heavy()
def restore(slug: str) -> Json:
    face_id = json_body(IdSchema())["id"]
    with writing(slug) as (session, pack_id):
        name = restore_face(session, pack_id, face_id)
    return editor_reply(slug, name=name)
