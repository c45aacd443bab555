"""The editor's Guests tab: the link and the tray."""

from dataclasses import asdict

from flask import Blueprint, Response, url_for
from marshmallow import Schema, fields, validate

from studio.errors import NotFound
from studio.library.packs import find_pack
from studio.library.party import links, tray
from studio.library.party.guests import MOST_WAITING
from studio.storage.rows import PartyLinkRow
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page, editor_reply, pack_id_of, writing
from studio.web.guest_limits import STATED
from studio.web.pictures import send_qr_code
from studio.web.services import services
from studio.workflows import party

bp = allow(Access.OWNER)(Blueprint("party", __name__))


class IdsSchema(Schema):
    # Undo can put more back in the tray than guests may fill it with.
    ids = fields.List(
        fields.String(validate=validate.Regexp(r"[0-9a-f]+\Z")),
        required=True,
        validate=validate.Length(max=10 * sum(MOST_WAITING.values())),
    )


def _party(slug: str) -> Json:
    with services().db.read() as session:
        pack_id = find_pack(session, slug).id
        link, waiting = session.get(PartyLinkRow, pack_id), tray.tray_view(session, pack_id)
    path = url_for("guests.page", token=link.token) if link and link.open else None
    network = services().network
    where = {"base": network.invite_url, "nearby": not network.public_url}
    return {"path": path, "closed": bool(link and not link.open), **where, "tray": waiting}


@bp.get("/packs/<slug>/party")
def page(slug: str) -> str:
    return editor_page("party/tray.html", slug, party=_party(slug), stated=STATED)


@bp.get("/packs/<slug>/party/invite.svg")
def invite_code(slug: str) -> Response:
    if path := _party(slug)["path"]:
        return send_qr_code(path)
    raise NotFound("This pack has no open link for guests.")


@bp.get("/api/packs/<slug>/party")
def state(slug: str) -> Json:
    return {"party": _party(slug)}


@bp.post("/api/packs/<slug>/party/<any(open, renew, close):step>")
def change_link(slug: str, step: str) -> Json:
    with writing(slug) as (session, pack_id):
        if step == "close":
            links.close_link(session, pack_id)
        else:
            links.open_link(session, pack_id, renew=step == "renew")
    return state(slug)


@bp.post("/api/packs/<slug>/party/accept")
@heavy()
def accept(slug: str) -> Json:
    ids = json_body(IdsSchema())["ids"]
    with writing(slug) as (session, pack_id):
        accepted = tray.accept(session, pack_id, ids)
    return editor_reply(slug, party=_party(slug), **asdict(accepted))


@bp.post("/api/packs/<slug>/party/reject")
@heavy()
def reject(slug: str) -> Json:
    ids = json_body(IdsSchema())["ids"]
    what = party.reject(services().store, pack_id_of(slug), ids, services().rooms.feed)
    return {"party": _party(slug), "what": what}
