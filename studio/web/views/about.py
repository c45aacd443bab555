"""A pack's own page, and for a bundled pack what has changed and the way back."""

from flask import Blueprint
from marshmallow import Schema, fields, validate

from studio.library.bundled import original_of, reset_pack
from studio.library.changes import compare
from studio.library.contents import load_pack
from studio.library.packs import choose_cover, find_pack
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page, editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("about", __name__))


class CoverSchema(Schema):
    ids = fields.List(fields.String(validate=validate.Regexp(r"[^\0\ud800-\udfff]*\Z")), required=True)


@bp.get("/packs/<slug>/about")
def page(slug: str) -> str:
    return editor_page("library/about.html", slug)


@bp.put("/api/packs/<slug>/cover")
def cover(slug: str) -> Json:
    face_ids = json_body(CoverSchema())["ids"]
    with writing(slug) as (session, pack_id):
        choose_cover(session, pack_id, face_ids)
    return editor_reply(slug)


@bp.get("/packs/<slug>/changes")
@heavy()
def changes(slug: str) -> str:
    with services().db.read() as session:
        row = find_pack(session, slug)
        current = load_pack(session, row.id)
    shipped = original_of(services().store, row)
    # The page shows the original's pictures, which clean-up may have taken.
    for image in shipped.tiles.keys() - {face.image for face in current.faces}:
        services().images.put(shipped.tiles[image])
    newer = shipped.digest != row.bundled_digest
    return editor_page("library/changes.html", slug, changes=compare(shipped.pack, current), newer=newer)


@bp.post("/api/packs/<slug>/reset")
@heavy()
def reset(slug: str) -> Json:
    with services().db.read() as session:
        row = find_pack(session, slug)
    shipped = original_of(services().store, row)
    shipped.store_tiles(services().images)
    with writing(slug) as (session, pack_id):
        changed = reset_pack(session, pack_id, shipped)
    return editor_reply(slug, changed=changed)
