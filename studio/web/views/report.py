"""The pack report, and what finished matches taught the computer."""

from dataclasses import asdict

from flask import Blueprint
from marshmallow import Schema, fields

from studio.errors import StudioError
from studio.library.contents import load_pack
from studio.library.packs import find_pack
from studio.library.rewording import rewritten_cards
from studio.playtest.overview import page_report
from studio.rooms import learning
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page, editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("report", __name__))


class ForgetSchema(Schema):
    question = fields.String(load_default=None)
    all = fields.Boolean(load_default=False)


@bp.get("/packs/<slug>/report")
def page(slug: str) -> str:
    return editor_page("report/page.html", slug)


@bp.get("/api/packs/<slug>/report")
@heavy()
def report(slug: str) -> Json:
    with services().db.read() as session:
        row = find_pack(session, slug)
        revision, pack = row.revision, load_pack(session, row.id)
        played, taught = learning.played(session, row.id), learning.taught(session, row.id)
        rewritten = rewritten_cards(session, row.id)
    found = services().workers.run(page_report, pack, played, services().images, rewritten)
    return editor_reply(slug, report=found, revision=revision, lessons=[asdict(each) for each in taught])


@bp.delete("/api/packs/<slug>/lessons")
def forget(slug: str) -> Json:
    body = json_body(ForgetSchema())
    if body["all"] == (body["question"] is not None):
        raise StudioError("Say which question to clear, or that all should go.")
    with writing(slug) as (session, pack_id):
        # Only a known key reaches the database, which cannot even look up some texts.
        learning.learn(session)
        if body["all"] or body["question"] in learning.played(session, pack_id):
            learning.forget(session, pack_id, body["question"])
    return editor_reply(slug)
