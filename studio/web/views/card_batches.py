"""Working on many cards: what the list sorts them by, tagging, and replacing text."""

from flask import Blueprint
from marshmallow import Schema, fields, validate

from studio.library.bundled import original_of
from studio.library.card_origins import changed_from, changed_in_history
from studio.library.card_tagging import tag_cards
from studio.library.contents import load_pack
from studio.library.packs import find_pack
from studio.library.replacing_text import Replacement, replace_texts
from studio.library.rewording import rewritten_cards
from studio.pack import limits
from studio.playtest.findings_by_card import findings_by_card
from studio.rooms import learning
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("card_batches", __name__))

_STORABLE = validate.Regexp(r"[^\0\ud800-\udfff]*\Z")


class WordSchema(Schema):
    ids = fields.List(fields.String(validate=_STORABLE), required=True)
    field = fields.String(required=True, validate=validate.OneOf(["suits", "unless"]))
    word = fields.String(required=True)
    wanted = fields.Boolean(required=True)


class TextSchema(Schema):
    id = fields.String(required=True, validate=_STORABLE)
    was = fields.String(required=True)
    text = fields.String(required=True)


class FaceTextSchema(TextSchema):
    field = fields.String(required=True, validate=validate.OneOf(["name", "bio"]))


class TextsSchema(Schema):
    faces = fields.List(fields.Nested(FaceTextSchema), load_default=list)
    cards = fields.List(
        fields.Nested(TextSchema), required=True, validate=validate.Length(max=limits.MAX_CARDS)
    )
    same = fields.Boolean(load_default=None)


@bp.get("/api/packs/<slug>/cards/changes")
@heavy()
def changes(slug: str) -> Json:
    store = services().store
    with store.db.read() as session:
        row = find_pack(session, slug)
        if row.bundled and (store.settings.bundled / row.bundled).is_dir():
            cards = changed_from(session, row.id, original_of(store, row).pack)
        else:
            cards = changed_in_history(session, row.id)
    return {"cards": cards, "revision": row.revision}


@bp.get("/api/packs/<slug>/cards/findings")
@heavy()
def findings(slug: str) -> Json:
    with services().db.read() as session:
        row = find_pack(session, slug)
        pack, played = load_pack(session, row.id), learning.played(session, row.id)
        rewritten = rewritten_cards(session, row.id)
    return {
        "cards": services().workers.run(findings_by_card, pack, played, rewritten),
        "revision": row.revision,
    }


@bp.put("/api/packs/<slug>/cards/words")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def tag(slug: str) -> Json:
    body = json_body(WordSchema())
    with writing(slug) as (session, pack_id):
        tagged = tag_cards(session, pack_id, body["ids"], body["field"], body["word"], wanted=body["wanted"])
    return editor_reply(slug, tagged=tagged)


@bp.put("/api/packs/<slug>/cards/texts")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def replace(slug: str) -> Json:
    """A 409 with `rewritten` asks for `same`: whether those cards are still the same jokes."""
    body = json_body(TextsSchema())
    cards, faces = ([Replacement(**each) for each in body[kind]] for kind in ("cards", "faces"))
    with writing(slug) as (session, pack_id):
        replaced = replace_texts(session, pack_id, cards, faces, body["same"])
    return editor_reply(slug, replaced=replaced)
