"""“Remove for good”: what it would affect, and doing it."""

from dataclasses import asdict

from flask import Blueprint

from studio.library.erasing import deleted_faces, erase_face, plan_erasure
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy
from studio.web.editor_state import editor_reply, pack_id_of
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("erasing", __name__, url_prefix="/api/packs/<slug>"))


@bp.get("/deleted-faces")
@heavy()
def deleted(slug: str) -> Json:
    return {"deleted": deleted_faces(services().store, pack_id_of(slug))}


@bp.get("/faces/<path:face_id>/erasure")
@heavy()
def plan(slug: str, face_id: str) -> Json:
    return asdict(plan_erasure(services().store, pack_id_of(slug), face_id))


@bp.post("/faces/<path:face_id>/erasure")
@heavy()
def erase(slug: str, face_id: str) -> Json:
    return editor_reply(slug, **asdict(erase_face(services().store, pack_id_of(slug), face_id)))
