"""Uploading photos and cutting faces from them."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict

from flask import Blueprint, Response, request
from marshmallow import EXCLUDE, Schema, ValidationError, fields

from studio.errors import NotFound, StudioError
from studio.library import cropping
from studio.library.intake import add_files, add_photo, read_photo
from studio.library.people.adding import OneEach
from studio.library.photo_files import zipped_files
from studio.pack.limits import MAX_PHOTO_BYTES, MAX_PHOTO_ZIP_BYTES
from studio.pack.sidecars import only_person
from studio.pack.text import tidy
from studio.photos.values import Crop, Retouching
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body, uploaded_file
from studio.web.editor_state import editor_reply, pack_id_of
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("photos", __name__, url_prefix="/api/packs/<slug>"))


class PointSchema(Schema):
    x = fields.Float(required=True)
    y = fields.Float(required=True)


class CropSchema(PointSchema):
    size = fields.Float(required=True)
    angle = fields.Float(load_default=0.0)


class RetouchingSchema(Schema):
    exposure = fields.Boolean(required=True)
    framing = fields.Boolean(required=True)
    softening = fields.Boolean(required=True)


class RecropSchema(CropSchema):
    retouching = fields.Nested(RetouchingSchema, load_default=None)
    someone_else = fields.Boolean(load_default=False)


@bp.post("/photos")
@heavy(MAX_PHOTO_BYTES, "A photo")
def add(slug: str) -> Json:
    pack_id = pack_id_of(slug)
    with uploaded_file() as path:
        photo = read_photo(services().store, services().workers, path, _one_each())
    name, person = request.args.get("name", ""), only_person([tidy(request.args.get("person", ""))])
    outcome = add_photo(
        services().store, pack_id, photo, name, anyway=_anyway(), person=person, one_each=_one_each()
    )
    return editor_reply(slug, finder=photo.finder, **asdict(outcome))


@bp.post("/photos/zip")
@heavy(MAX_PHOTO_ZIP_BYTES, "A zip of photos")
def add_zip(slug: str) -> Response:
    """Answers in JSON lines: the files' names, then each one's outcome. `only` picks one by its place."""
    store, workers, pack_id, anyway = services().store, services().workers, pack_id_of(slug), _anyway()
    one_each = _one_each()
    with ExitStack() as held:
        files = zipped_files(held.enter_context(uploaded_file()))
        if (only := request.args.get("only", type=int)) is not None:
            if not 0 <= only < len(files):
                raise NotFound("That file is not in the zip.")
            files = [files[only]]
        upload = held.pop_all()

    def lines() -> Iterator[str]:
        yield json.dumps({"names": [file.name for file in files]}) + "\n"
        for _, outcome in add_files(store, workers, pack_id, files, anyway=anyway, one_each=one_each):
            yield json.dumps(asdict(outcome)) + "\n"

    response = Response(lines(), mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
    # Windows cannot delete the zip until its readers have let go of it.
    response.call_on_close(files.clear)
    response.call_on_close(upload.close)
    return response


@bp.post("/photos/<photo>/faces")
@heavy()
def add_missed(slug: str, photo: str) -> Json:
    point = json_body(PointSchema())
    face_id = cropping.add_missed(services().store, services().workers, pack_id_of(slug), photo, **point)
    return editor_reply(slug, face=face_id)


@bp.post("/faces/<path:face_id>/crop")
@heavy()
def crop(slug: str, face_id: str) -> Json:
    body = json_body(RecropSchema())
    switches, another = body.pop("retouching"), body.pop("someone_else")
    retouching = Retouching(**switches) if switches else None
    store, workers = services().store, services().workers
    cropping.recrop(store, workers, pack_id_of(slug), face_id, Crop(**body), retouching, someone_else=another)
    return editor_reply(slug)


@bp.get("/faces/<path:face_id>/crop/preview")
@heavy()
def preview(slug: str, face_id: str) -> Response:
    """The tile for the crop and the switches in the query."""
    try:
        square = Crop(**CropSchema().load(request.args, unknown=EXCLUDE))
        retouching = Retouching(**RetouchingSchema().load(request.args, unknown=EXCLUDE))
    except ValidationError as error:
        raise StudioError(f"The preview needs a valid {next(iter(error.messages))}.") from None
    store, workers = services().store, services().workers
    tile = cropping.preview_crop(store, workers, pack_id_of(slug), face_id, square, retouching)
    return Response(tile, mimetype="image/webp")


@bp.post("/faces/<path:face_id>/photo")
@heavy(MAX_PHOTO_BYTES, "A photo")
def replace(slug: str, face_id: str) -> Json:
    """With `someone_else=1`, what was known of the face goes. `new_name` and `new_bio` are then theirs."""
    pack_id, name = pack_id_of(slug), request.args.get("name", "")
    newcomer = None
    if request.args.get("someone_else") == "1":
        newcomer = {
            key: request.args[f"new_{key}"] for key in ("name", "bio") if f"new_{key}" in request.args
        }
    with uploaded_file() as path:
        people = cropping.replace_photo(
            services().store, services().workers, pack_id, face_id, path, name, newcomer
        )
    return editor_reply(slug, people=people)


def _one_each() -> OneEach | None:
    return OneEach.WITHOUT_STRANGERS if request.args.get("one_each") == "1" else None


def _anyway() -> bool:
    return request.args.get("anyway") == "1"
