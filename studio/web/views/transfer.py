"""Downloading a pack as a .snappack, and uploading one."""

import tempfile
from base64 import b64encode
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from flask import Blueprint, Response, request, send_file, url_for
from marshmallow import Schema, fields, validate

from studio.library.labels import pack_labels
from studio.library.mending import mend_pictures
from studio.library.packs import covers_of, find_pack
from studio.library.transfer import AlreadyHere, Choice, import_file, stored_pack, unpacking
from studio.library.twins import twin_of
from studio.pack.archive import write_archive
from studio.pack.limits import MAX_PACK_BYTES
from studio.pack.values import Pack
from studio.pack.wording import credit
from studio.storage.rows.base import Json
from studio.web import held_uploads
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body, uploaded_file
from studio.web.editor_state import pack_id_of
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("transfer", __name__))

HOLD_SECONDS = held_uploads.HOLD_SECONDS
_SHOWN_EFFECTS = 200
_SHOWN_TILES = 3


class ChoiceSchema(Schema):
    choice = fields.String(required=True, validate=validate.OneOf(["update", "keep both"]))


@bp.get("/packs/<slug>/export")
@heavy()
def export(slug: str) -> Response:
    mend_pictures(services().store, services().workers, pack_id_of(slug)).require_tiles()
    pack = stored_pack(services().store, slug)
    with ExitStack() as until_sent:
        file = until_sent.enter_context(tempfile.TemporaryFile())
        write_archive(pack, services().images.read, file)
        size = file.tell()
        file.seek(0)
        # The slug was found in the library, so it is plain ASCII; the pack's name could be anything.
        response = send_file(file, "application/octet-stream", True, f"{slug}.snappack", conditional=False)
        response.content_length = size
        until_sent.pop_all()
    return response


@bp.post("/api/imports")
@heavy(MAX_PACK_BYTES, "A pack")
def upload() -> tuple[Json, int]:
    """A pack that is already here is held under a ticket, so that the answer needs no second upload."""
    held_uploads.drop_abandoned()
    with uploaded_file() as path:
        try:
            return _import(path, None), 200
        except AlreadyHere as twin:
            return {**twin.details, **_compared(path), "ticket": held_uploads.hold(path)}, 202


@bp.post("/api/imports/<ticket>")
@heavy()
def decide(ticket: str) -> Json:
    choice = json_body(ChoiceSchema())["choice"]
    with held_uploads.taking(ticket) as path:
        return _import(path, choice)


@bp.delete("/api/imports/<ticket>")
def cancel(ticket: str) -> Json:
    held_uploads.drop(ticket)
    return {}


def _import(path: Path, choice: Choice | None) -> Json:
    """With `?cover`, the reply also has what a page needs to show the pack."""
    report = import_file(services().store, services().workers, path, choice)
    if "cover" not in request.args:
        return report.to_json()
    with services().db.read() as session:
        row = find_pack(session, report.slug)
        tiles, label = covers_of(session, [row])[row.id], pack_labels(session)[row.slug]
    shown = {"credit": credit(row.author, row.version), "tiles": list(map(_address, tiles))}
    return report.to_json() | shown | {"distinction": label.distinction}


def _compared(path: Path) -> Json:
    """The file's tiles are not in the library, so those of its cover travel in the reply."""
    with unpacking(services().store, services().workers, path) as unpacked:

        def inline(image: str) -> str:
            return f"data:image/webp;base64,{b64encode((unpacked.folder / image).read_bytes()).decode()}"

        arriving = _box(unpacked.pack, inline)
    with services().db.read() as session:
        twin = twin_of(session, unpacked.pack)
    return {
        "here": _box(twin.here, _address),
        "arriving": arriving,
        "same": twin.same,
        "summary": twin.summary,
        "warning": twin.warning,
        "effects": list(map(asdict, twin.effects[:_SHOWN_EFFECTS])),
        "more": len(twin.effects[_SHOWN_EFFECTS:]),
    }


def _box(pack: Pack, address: Callable[[str], str]) -> Json:
    return {
        "name": pack.name,
        "faces": len(pack.faces),
        "cards": len(pack.cards),
        "credit": credit(pack.author, pack.version),
        "licence": pack.licence,
        "tiles": [address(face.image) for face in pack.cover_first()[:_SHOWN_TILES]],
    }


def _address(image: str) -> str:
    return url_for("assets.image", digest=image)
