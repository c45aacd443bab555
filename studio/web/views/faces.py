"""The faces page, its naming and tagging modes, and the edits that they make."""

from flask import Blueprint
from marshmallow import Schema, fields, validate

from studio.library import faces
from studio.library.face_fits import fit_face
from studio.pack import limits, vocabulary
from studio.photos.models import is_installed
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body
from studio.web.editor_state import editor_page, editor_reply, writing
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("faces", __name__))


def _known_words() -> Json:
    people, vehicles = (
        [word for group in groups.values() for word in group]
        for groups in (vocabulary.PEOPLE_TAGS, vocabulary.VEHICLE_TAGS)
    )
    tags = list(dict.fromkeys([*people, *vocabulary.CATEGORIES, *vehicles]))
    return {
        "tags": tags,
        "traits": vocabulary.TRAITS,
        "broader": vocabulary.BROADER,
        "placeholder": faces.PLACEHOLDER.pattern,
    }


_WORDS = _known_words()


class DetailsSchema(Schema):
    name = fields.String()
    bio = fields.String()
    tags = fields.List(fields.String())
    traits = fields.List(fields.String())
    fully_tagged = fields.Boolean()
    always_dealt = fields.Boolean()


class ChangeSchema(Schema):
    set = fields.Nested(DetailsSchema, required=True)
    was = fields.Nested(DetailsSchema, load_default=dict)


class IdsSchema(Schema):
    ids = fields.List(fields.String(validate=validate.Predicate("isprintable")), required=True)


class SeenSchema(DetailsSchema):
    image = fields.String()


class DeletionSchema(IdsSchema):
    was = fields.Dict(fields.String(), fields.Nested(SeenSchema), load_default=dict)


class VerdictsSchema(Schema):
    word = fields.String(required=True)
    kind = fields.String(load_default="tags", validate=validate.OneOf(["tags", "traits"]))
    verdicts = fields.Dict(
        fields.String(validate=validate.Predicate("isprintable")),
        fields.Boolean(allow_none=True),
        required=True,
    )


class FitsSchema(Schema):
    words = fields.Dict(
        fields.String(), fields.Boolean(), load_default=dict, validate=validate.Length(max=limits.MAX_TAGS)
    )
    cards = fields.Dict(
        fields.String(validate=validate.Regexp(r"[^\0\ud800-\udfff]*\Z")), fields.Boolean(), load_default=dict
    )


@bp.get("/packs/<slug>/faces")
def page(slug: str) -> str:
    finder = "yunet" if is_installed("yunet", services().settings.models) else "haar"
    return editor_page("faces/page.html", slug, words=_WORDS, finder=finder)


@bp.get("/packs/<slug>/faces/<any(name, tag):mode>")
def mode(slug: str, mode: str) -> str:
    return editor_page(f"faces/{mode}.html", slug, words=_WORDS)


@bp.get("/packs/<slug>/faces/fits")
def which_cards(slug: str) -> str:
    return editor_page("faces/fits.html", slug, words=_WORDS)


@bp.put("/api/packs/<slug>/faces/<path:face_id>/fits")
@heavy(limits.MAX_CARD_LIST_BYTES, "A card list")
def fit(slug: str, face_id: str) -> Json:
    """Whether the face has each of `words`, and whether each of `cards` fits it."""
    body = json_body(FitsSchema())
    with writing(slug) as (session, pack_id):
        fit_face(session, pack_id, face_id, body["words"], body["cards"])
    return editor_reply(slug)


@bp.patch("/api/packs/<slug>/faces/<path:face_id>")
def change(slug: str, face_id: str) -> Json:
    body = json_body(ChangeSchema())
    with writing(slug) as (session, pack_id):
        faces.change_face(session, pack_id, face_id, body["set"], body["was"])
    return editor_reply(slug)


@bp.delete("/api/packs/<slug>/faces")
def delete(slug: str) -> Json:
    body = json_body(DeletionSchema())
    with writing(slug) as (session, pack_id):
        deleted = faces.delete_faces(session, pack_id, body["ids"], body["was"])
    return editor_reply(slug, deleted=deleted)


@bp.post("/api/packs/<slug>/faces/verdicts")
def review_word(slug: str) -> Json:
    body = json_body(VerdictsSchema())
    with writing(slug) as (session, pack_id):
        faces.review_word(session, pack_id, body["word"], body["kind"], body["verdicts"])
    return editor_reply(slug)


@bp.post("/api/packs/<slug>/photos/<photo>/review")
def review_photo(slug: str, photo: str) -> Json:
    """`ids` are the strangers."""
    strangers = set(json_body(IdsSchema())["ids"])
    with writing(slug) as (session, pack_id):
        faces.review_photo(session, pack_id, photo, strangers)
    return editor_reply(slug)
