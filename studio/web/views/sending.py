"""Copying or moving selected faces and cards to another pack."""

from flask import Blueprint
from marshmallow import Schema, fields, validate

from studio.errors import StudioError
from studio.library.labels import pack_labels
from studio.library.packs import find_pack, list_packs
from studio.library.sending import Order, send, send_to_new_pack
from studio.pack import limits
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("sending", __name__))


class OrderSchema(Schema):
    id = fields.String(required=True, validate=validate.Regexp(r"[0-9A-Za-z-]{1,64}\Z"))
    faces = fields.List(fields.String(), load_default=list)
    cards = fields.List(fields.String(), load_default=list)
    move = fields.Boolean(load_default=False)
    to = fields.String(load_default=None)
    new = fields.String(load_default=None)


@bp.get("/api/packs/<slug>/send")
def targets(slug: str) -> Json:
    with services().db.read() as session:
        own_id = find_pack(session, slug).id
        others = [pack for pack in list_packs(session) if pack.row.id != own_id]
        labels = pack_labels(session)
    listed = [
        {
            "slug": pack.row.slug,
            "name": str(labels[pack.row.slug]),
            "faces": pack.readiness.faces,
            "cards": pack.readiness.cards,
        }
        for pack in others
    ]
    return {"packs": listed}


@bp.post("/api/packs/<slug>/send")
@heavy(limits.MAX_CARD_LIST_BYTES, "A selection")
def send_selection(slug: str) -> Json:
    """`to` is a pack's slug, or `new` is the name of a pack to make."""
    body = json_body(OrderSchema())
    to, new = body.pop("to"), body.pop("new")
    if (to is None) == (new is None):
        raise StudioError("Say which pack they go to, or name a new one.")
    with writing(slug) as (session, pack_id):
        if to is None:
            sent = send_to_new_pack(session, pack_id, new, Order(**body))
        else:
            sent = send(session, pack_id, find_pack(session, to).id, Order(**body))
    return editor_reply(
        slug,
        to={"slug": sent.target.slug, "name": sent.target.name},
        sent=sent.faces + sent.cards,
        summary=sent.summary,
        left_behind=sent.left_behind,
    )
