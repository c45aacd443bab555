"""Borrowing faces and cards from other packs."""

from flask import Blueprint, request
from marshmallow import Schema, fields

from studio.library import borrowing
from studio.library.contents import rows_of
from studio.library.labels import pack_labels
from studio.library.packs import find_pack, readiness_of
from studio.pack.content_notes import family_note
from studio.storage.rows import CardRow, FaceRow, PackRow
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import json_body
from studio.web.editor_state import editor_page, editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("borrowing", __name__))

_SPARES = 200


class PickSchema(Schema):
    pack = fields.String(required=True)
    faces = fields.List(fields.String(), load_default=list)
    cards = fields.List(fields.String(), load_default=list)


class PicksSchema(Schema):
    picks = fields.List(fields.Nested(PickSchema), required=True)
    notes = fields.Boolean(load_default=True)


def _face(row: FaceRow) -> Json:
    return {"id": row.id, "name": row.name, "image": row.image, "lender": row.pack_id}


def _card(row: CardRow) -> Json:
    return {"id": row.id, "text": row.text, "rating": row.rating, "lender": row.pack_id}


def _lender(row: PackRow) -> Json:
    note = row.content_note
    return {"slug": row.slug, "name": row.name, "note": note, "family_note": family_note(note)}


@bp.get("/packs/<slug>/borrow")
def page(slug: str) -> str:
    with services().db.read() as session:
        lenders = borrowing.lenders(session, find_pack(session, slug).id)
        labels = pack_labels(session)
    return editor_page("library/borrow.html", slug, lenders=lenders, labels=labels)


@bp.get("/api/packs/<slug>/borrow/top-up")
def preview(slug: str) -> Json:
    """With `?cautious`, a pack without an audience is offered no card that is rated above family."""
    with services().db.read() as session:
        pack_id = find_pack(session, slug).id
        loan = borrowing.plan_top_up(session, pack_id, cautious="cautious" in request.args, spares=_SPARES)
        lenders, ready = borrowing.lenders(session, pack_id), readiness_of(session, pack_id)
    return {
        "faces": list(map(_face, loan.faces)),
        "cards": list(map(_card, loan.cards)),
        "spares": list(map(_card, loan.spares)),
        "lenders": {row.id: _lender(row) for row in lenders},
        "missing": ready.missing,
        "summary": loan.summary,
    }


@bp.post("/api/packs/<slug>/borrow/top-up")
def top_up(slug: str) -> Json:
    with writing(slug) as (session, pack_id):
        loan = borrowing.top_up(session, pack_id)
    return editor_reply(slug, borrowed=loan.summary)


@bp.get("/api/packs/<slug>/borrow/from/<lender_slug>")
def offer(slug: str, lender_slug: str) -> Json:
    """All that a lender has; `here` marks what the borrower has too."""
    with services().db.read() as session:
        pack, lender = find_pack(session, slug), find_pack(session, lender_slug)
        pictures, keys = borrowing.pictures_in(session, pack.id), borrowing.card_keys_in(session, pack.id)
        faces, cards = rows_of(session, FaceRow, lender.id), rows_of(session, CardRow, lender.id)
    return {
        "faces": [_face(row) | {"here": row.image in pictures} for row in faces],
        "cards": [_card(row) | {"here": row.repeat_key in keys} for row in cards],
        "content_note": lender.content_note,
        "family_note": family_note(lender.content_note),
    }


@bp.post("/api/packs/<slug>/borrow")
def borrow(slug: str) -> Json:
    body = json_body(PicksSchema())
    picks = [(pick["pack"], pick["faces"], pick["cards"]) for pick in body["picks"]]
    with writing(slug) as (session, pack_id):
        loan = borrowing.borrow(session, pack_id, picks, notes=body["notes"])
    return editor_reply(slug, borrowed=loan.summary)
