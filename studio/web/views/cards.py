"""The cards page, its "who fits?" mode, card lists in and out, and the edits that they make."""

from dataclasses import asdict

from flask import Blueprint, Response, jsonify, request
from marshmallow import Schema, fields, validate

from studio.library import cards
from studio.library.faces import PLACEHOLDER
from studio.library.packs import find_pack
from studio.library.rewording import settle_cards
from studio.library.workbook_snapshot import snapshot_of
from studio.pack import ideas, limits, vocabulary
from studio.pack.cardlists import write_csv
from studio.pack.cardlists.files import most_bytes
from studio.pack.text import counted, slugify
from studio.pack.wording import listed
from studio.pack.workbooks.dropped import plan_or_list
from studio.pack.workbooks.plan import Plan
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import Allowance, heavy, json_body, uploaded_file
from studio.web.editor_state import editor_page, editor_reply, writing
from studio.web.services import services
from studio.web.workbook_preview import preview_of

bp = allow(Access.OWNER)(Blueprint("cards", __name__))

_WORDS = {
    "traits": vocabulary.TRAITS,
    "broader": vocabulary.BROADER,
    "placeholder": PLACEHOLDER.pattern,
}
_SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_ID = [validate.Length(1, limits.MAX_ID_CHARS), validate.Regexp(r"[^\0\ud800-\udfff]*\Z")]


class NewCardSchema(Schema):
    id = fields.String(required=True, validate=_ID)
    text = fields.String(required=True)


class NewCardsSchema(Schema):
    fitting = fields.Dict(fields.String(), fields.String(), load_default=dict)
    cards = fields.List(
        fields.Nested(NewCardSchema), required=True, validate=validate.Length(max=limits.MAX_CARDS)
    )


class DetailsSchema(Schema):
    text = fields.String()
    suits = fields.List(fields.String())
    unless = fields.List(fields.String())
    marks = fields.Dict(fields.String(), fields.Boolean())
    rating = fields.String()


class DetailedCardSchema(DetailsSchema):
    id = fields.String(required=True, validate=_ID)
    text = fields.String(required=True)


class RatingSchema(Schema):
    ids = fields.List(fields.String(validate=_ID), required=True)
    rating = fields.String(required=True)


class ChangeSchema(Schema):
    set = fields.Nested(DetailsSchema, required=True)
    was = fields.Nested(DetailsSchema, load_default=dict)


class CardIdsSchema(Schema):
    ids = fields.List(fields.String(validate=_ID), required=True)
    was = fields.Dict(fields.String(), fields.Nested(DetailsSchema), load_default=dict)


class AnswerSchema(Schema):
    ids = fields.List(fields.String(validate=_ID), required=True)
    same = fields.Boolean(required=True)


@bp.get("/packs/<slug>/cards")
def page(slug: str) -> str:
    piles = {"ideas": list(map(asdict, ideas.ideas())), "prompts": list(map(asdict, ideas.prompts()))}
    return editor_page("cards/page.html", slug, words=_WORDS, piles=piles, idea_decks=ideas.DECKS)


@bp.get("/packs/<slug>/cards/fits")
def who_fits(slug: str) -> str:
    return editor_page("cards/fits.html", slug, words=_WORDS)


@bp.get("/packs/<slug>/cards.csv")
def download(slug: str) -> Response:
    name, texts = _name_and_texts(slug)
    disposition = f'attachment; filename="{slugify(name, "pack")}-cards.csv"'
    return Response(write_csv(texts), mimetype="text/csv", headers={"Content-Disposition": disposition})


@bp.post("/api/packs/<slug>/cards")
def add(slug: str) -> Json:
    card = json_body(DetailedCardSchema())
    with writing(slug) as (session, pack_id):
        cards.add_card(session, pack_id, card.pop("id"), card.pop("text"), card)
    return editor_reply(slug)


@bp.post("/api/packs/<slug>/cards/many")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def add_many(slug: str) -> Json:
    body = json_body(NewCardsSchema())
    texts, ids = ([card[key] for card in body["cards"]] for key in ("text", "id"))
    with writing(slug) as (session, pack_id):
        added = cards.add_cards(session, pack_id, texts, ids, body["fitting"])
    left_out = [text for text, _ in added.refused]
    warning = f"Left out {counted(len(left_out), 'card')}: {listed(left_out)}." if left_out else None
    return editor_reply(slug, ids=added.ids, refused=added.refused, warning=warning)


@bp.post("/api/packs/<slug>/cards/preview")
@heavy(limits.MAX_CHAT_ZIP_BYTES, "A chat export")
def preview(slug: str) -> Response:
    """Stores nothing. The body is a file, or with `pasted`, text in UTF-8.

    The pack's own workbook is answered with `workbook`, the preview of an update.
    """
    name = None if "pasted" in request.args else request.args.get("name", "")
    is_spreadsheet = (name or "").lower().endswith(_SPREADSHEETS)
    with services().db.read() as session:
        now = snapshot_of(session, find_pack(session, slug).id, with_earlier=is_spreadsheet)
    column, run = request.args.get("column", type=int), services().workers.run
    with uploaded_file() as path:
        with path.open("rb") as file:
            most = limits.MAX_CARD_LIST_BYTES if name is None else most_bytes(file.read(limits.MB))
        if path.stat().st_size > most:
            raise Allowance(most, "A card list of this kind").refusal()
        reply = run(plan_or_list, path, name, column, now.pack, now.fitted, now.earlier)
    if isinstance(reply, Plan):
        return jsonify(workbook=preview_of(reply, now))
    return Response(reply, mimetype="application/json")


@bp.patch("/api/packs/<slug>/cards")
def change(slug: str) -> Json:
    """The card is named by `?id=`, since an id from a hand-written pack may hold slashes and dots."""
    body = json_body(ChangeSchema())
    card_id = request.args.get("id", "").replace("\0", "")
    with writing(slug) as (session, pack_id):
        cards.change_card(session, pack_id, card_id, body["set"], body["was"])
    return editor_reply(slug)


@bp.put("/api/packs/<slug>/cards/rating")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def rate(slug: str) -> Json:
    body = json_body(RatingSchema())
    with writing(slug) as (session, pack_id):
        rated = cards.rate_cards(session, pack_id, body["ids"], body["rating"])
    return editor_reply(slug, rated=rated)


@bp.post("/api/packs/<slug>/same-joke")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def same_joke(slug: str) -> Json:
    """The answer for rewritten cards: keep who fits them, or clear it."""
    body = json_body(AnswerSchema())
    with writing(slug) as (session, pack_id):
        settled = settle_cards(session, pack_id, body["ids"], same_joke=body["same"])
    return editor_reply(slug, settled=settled)


@bp.delete("/api/packs/<slug>/cards")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def delete(slug: str) -> Json:
    body = json_body(CardIdsSchema())
    with writing(slug) as (session, pack_id):
        deleted = cards.delete_cards(session, pack_id, body["ids"], body["was"])
    return editor_reply(slug, deleted=deleted)


def _name_and_texts(slug: str) -> tuple[str, list[str]]:
    with services().db.read() as session:
        pack = find_pack(session, slug)
        return pack.name, cards.card_texts(session, pack.id)
