"""The character maker's page, and drawing one face or a whole cast into a pack."""

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema, fields, post_load, validate

from studio.drawing.maker import small_picture
from studio.drawing.reading import why_unreadable
from studio.drawing.values import Named
from studio.errors import NotFound, StudioError
from studio.library.packs import find_pack
from studio.pack.wording import quoted
from studio.storage.rows import FaceRow
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_reply, pack_id_of
from studio.web.maker_service import PreviewSchema, seed_field
from studio.web.services import services
from studio.workflows import drawing

bp = allow(Access.OWNER)(Blueprint("drawing", __name__))

MOST_IN_A_CAST = 48


class NamedSchema(Schema):
    name = fields.String(required=True)
    drawing = fields.Dict(required=True)

    @post_load
    def _named(self, values: Json, **_: object) -> Named:
        return Named(**values)


class RedrawSchema(Schema):
    id = fields.String(required=True, validate=validate.Predicate("isprintable"))
    drawing = fields.Dict(required=True)
    was = fields.String(required=True)
    name = fields.String(load_default=None)
    same = fields.Boolean(load_default=None)


class CastSchema(Schema):
    cast = fields.List(
        fields.Nested(NamedSchema), load_default=list, validate=validate.Length(max=MOST_IN_A_CAST)
    )


class ProposalSchema(CastSchema):
    """`cast` are those proposed so far."""

    count = fields.Integer(required=True, validate=validate.Range(1, MOST_IN_A_CAST))
    seed = seed_field(required=True)
    age = fields.String(load_default="")


@bp.get("/packs/<slug>/faces/draw")
@heavy()
def page(slug: str) -> str:
    """With `?face=ID`, it opens that face's drawing."""
    face_id = request.args.get("face", "")
    with services().db.read() as session:
        pack = find_pack(session, slug)
        row = session.get(FaceRow, (pack.id, face_id)) if face_id and face_id.isprintable() else None
    if face_id and row is None:
        raise NotFound("That face is no longer in the pack.")
    if row and not row.drawing:
        raise StudioError(f"The picture of {quoted(row.name)} was not drawn in the character maker.")
    face = row and {"id": row.id, "name": row.name, "image": row.image, "drawing": row.drawing}
    why_not = row and services().workers.run(why_unreadable, row.drawing)
    template = "drawing/unreadable.html" if why_not else "drawing/owner.html"
    return render_template(template, pack=pack, face=face, why_not=why_not, menu=services().maker.menu)


@bp.post("/api/drawing/preview")
@heavy()
def preview() -> Response:
    return services().maker.preview(json_body(PreviewSchema()), guest=False)


@bp.get("/api/drawing/thumbnails/<key>")
@heavy()
def thumbnail(key: str) -> Response:
    return services().maker.thumbnail(key, guest=False)


@bp.post("/api/packs/<slug>/drawings")
@heavy()
def add(slug: str) -> Json:
    person = json_body(NamedSchema())
    return editor_reply(
        slug, face=drawing.add_one(services().store, services().workers, pack_id_of(slug), person)
    )


@bp.put("/api/packs/<slug>/drawings")
@heavy()
def redraw(slug: str) -> Json:
    """A 409 with `asks` wants `same`: whether the drawing is still of the same person."""
    body = json_body(RedrawSchema())
    face_id = body.pop("id")
    drawing.redraw(services().store, services().workers, pack_id_of(slug), face_id, **body)
    return editor_reply(slug, face=face_id)


@bp.post("/api/packs/<slug>/cast/proposal")
@heavy()
def propose_cast(slug: str) -> Json:
    body, store, workers = json_body(ProposalSchema()), services().store, services().workers
    cast = drawing.propose_cast(
        store, workers, pack_id_of(slug), body["count"], body["seed"], body["cast"], body["age"]
    )
    jobs = workers.each(lambda person: workers.run(small_picture, person.drawing), cast)
    return {
        "cast": [{"name": one.name, "drawing": one.drawing, "picture": job.result()} for one, job in jobs]
    }


@bp.post("/api/packs/<slug>/cast")
@heavy()
def add_cast(slug: str) -> Json:
    cast = json_body(CastSchema())["cast"]
    return editor_reply(
        slug, faces=drawing.add_cast(services().store, services().workers, pack_id_of(slug), cast)
    )
