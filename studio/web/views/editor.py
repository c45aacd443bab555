"""What every page of the editor shares: the pack's state, its details, undo and redo."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields

from studio.library import editing
from studio.library.packs import describe_pack
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import json_body
from studio.web.editor_state import editor_reply, writing

bp = allow(Access.OWNER)(Blueprint("editor", __name__))


class DetailsSchema(Schema):
    name = fields.String()
    description = fields.String()
    content_note = fields.String()


class DescribeSchema(Schema):
    set = fields.Nested(DetailsSchema, required=True)
    was = fields.Nested(DetailsSchema, load_default=dict)


class RevisionSchema(Schema):
    revision = fields.Integer(load_default=None)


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
def travel(slug: str, way: str) -> Json:
    revision = json_body(RevisionSchema())["revision"]
    with writing(slug) as (session, pack_id):
        label = (editing.undo if way == "undo" else editing.redo)(session, pack_id, revision)
    return editor_reply(slug, label=label)
