"""A pack's workbook: downloading it, and bringing it back."""

from flask import Blueprint, Response, request
from marshmallow import Schema, fields

from studio.errors import StudioError
from studio.library.packs import find_pack
from studio.library.transfer import stored_pack
from studio.library.workbook_snapshot import snapshot_of
from studio.library.workbook_updates import apply_plan
from studio.pack.limits import MAX_CARD_LIST_BYTES
from studio.pack.workbooks.comparing import plan_file
from studio.pack.workbooks.plan import Answers
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body, uploaded_file
from studio.web.editor_state import editor_reply, pack_id_of, writing
from studio.web.services import services
from studio.web.workbook_preview import preview_of, take_plan

bp = allow(Access.OWNER)(Blueprint("workbook", __name__))

_NO_WORKBOOK = (
    "That is not a workbook from the Studio: it has no columns called ID and Text. "
    "To add a plain list of cards, drop it on the Cards tab."
)


class AnswersSchema(Schema):
    use_workbook = fields.List(fields.String(), load_default=list)
    same_joke = fields.List(fields.String(), load_default=list)
    delete = fields.List(fields.String(), load_default=list)


@bp.get("/packs/<slug>/cards.xlsx")
@heavy()
def download(slug: str) -> Response:
    # Imported here, since openpyxl is slow to load.
    from studio.pack.workbooks.writing import MEDIA_TYPE, write_workbook

    data = services().workers.run(write_workbook, stored_pack(services().store, slug))
    # The slug was found in the library, so it is plain ASCII.
    disposition = f'attachment; filename="{slug}-cards.xlsx"'
    return Response(data, mimetype=MEDIA_TYPE, headers={"Content-Disposition": disposition})


@bp.post("/api/packs/<slug>/workbook")
@heavy(MAX_CARD_LIST_BYTES, "A workbook")
def preview(slug: str) -> Json:
    """Changes nothing. The body is the file."""
    name, run = request.args.get("name", ""), services().workers.run
    with uploaded_file() as path:
        with services().db.read() as session:
            now = snapshot_of(session, find_pack(session, slug).id)
        plan = run(plan_file, path, name, now.pack, now.fitted, now.earlier, trust_ids=True)
    if plan is None:
        raise StudioError(_NO_WORKBOOK)
    return {"workbook": preview_of(plan, now)}


@bp.post("/api/packs/<slug>/workbook/<ticket>")
@heavy(MAX_CARD_LIST_BYTES, "A workbook")
def update(slug: str, ticket: str) -> Json:
    """Refused if the pack has changed since the preview, so that nothing is done unseen."""
    body = json_body(AnswersSchema())
    answers = Answers(set(body["use_workbook"]), set(body["same_joke"]), set(body["delete"]))
    plan, revision = take_plan(ticket, pack_id_of(slug))
    with writing(slug) as (session, pack_id):
        report = apply_plan(session, pack_id, plan, answers, revision)
    return editor_reply(slug, report=report.to_json(), lines=report.lines())
