"""Downloading a pack as a .snappack, and uploading one."""

import re
import secrets
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from flask import Blueprint, Response, send_file
from marshmallow import Schema, fields, validate

from studio.errors import NotFound
from studio.library.transfer import AlreadyHere, Choice, import_file, stored_pack
from studio.pack.archive import write_archive
from studio.pack.limits import MAX_PACK_BYTES
from studio.storage.rows.base import Json
from studio.web.access import Access, allow
from studio.web.bodies import heavy, json_body, uploaded_file
from studio.web.services import services

bp = allow(Access.OWNER)(Blueprint("transfer", __name__))

HOLD_SECONDS = 3600
_TICKET = re.compile("[0-9a-f]{32}")


class ChoiceSchema(Schema):
    choice = fields.String(required=True, validate=validate.OneOf(["update", "keep both"]))


@bp.get("/packs/<slug>/export")
@heavy()
def export(slug: str) -> Response:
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
    _drop_abandoned()
    with uploaded_file() as path:
        try:
            return _import(path, None), 200
        except AlreadyHere as twin:
            ticket = secrets.token_hex(16)
            path.rename(_held(ticket))
            return {**twin.details, "ticket": ticket}, 202


@bp.post("/api/imports/<ticket>")
@heavy()
def decide(ticket: str) -> Json:
    choice = json_body(ChoiceSchema())["choice"]
    with services().store.scratch() as folder:
        try:
            # Claimed by moving it, so that an answer sent twice imports once.
            path = _held(ticket).rename(folder / "upload")
        except FileNotFoundError:
            raise NotFound("That upload is no longer here. Choose the file again.") from None
        return _import(path, choice)


@bp.delete("/api/imports/<ticket>")
def cancel(ticket: str) -> Json:
    _held(ticket).unlink(missing_ok=True)
    return {}


def _import(path: Path, choice: Choice | None) -> Json:
    return import_file(services().store, services().workers, path, choice).to_json()


def _holding_folder() -> Path:
    return services().store.folder / "scratch"


def _held(ticket: str) -> Path:
    if not _TICKET.fullmatch(ticket):
        raise NotFound("There is no such upload.")
    return _holding_folder() / f"{ticket}.held"


def _drop_abandoned() -> None:
    for path in _holding_folder().glob("*.held"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - HOLD_SECONDS:
                path.unlink()
