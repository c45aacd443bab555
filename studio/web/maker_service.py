"""The character maker's previews and thumbnails, drawn in child processes so that no match waits for them."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from importlib.metadata import version
from typing import Any

from flask import Response, request
from marshmallow import Schema, fields, validate

from studio.drawing import maker
from studio.drawing.catalogue import GROUPS
from studio.storage.rows.base import Json
from studio.web.guest_limits import MOST_DRAWING_AT_ONCE, Busy
from studio.workers import Workers

MOST_ACTIONS = 20
# Behind matches, and ahead of the other children.
_PREVIEW_NICENESS = 8
# About 12 MB.
_KEPT_THUMBNAILS = 4_000
_BROWSER_KEEPS_SECONDS = 7 * 86_400


def seed_field(**options: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(0, 2**32), **options)


class ActionSchema(Schema):
    do = fields.String(required=True, validate=validate.OneOf(maker.ACTIONS))
    key = fields.String(load_default="")
    value = fields.Raw(load_default="")
    seed = seed_field(load_default=0)
    locked = fields.List(fields.String(), load_default=list, validate=validate.Length(max=len(GROUPS)))


class PreviewSchema(Schema):
    drawing = fields.Raw(required=True)
    actions = fields.List(
        fields.Nested(ActionSchema), load_default=list, validate=validate.Length(max=MOST_ACTIONS)
    )
    seed = seed_field(load_default=0)


class MakerService:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # A child of their own, so that a preview never queues behind photos or thumbnails.
        self._previews = Workers(min(1, workers.size), _PREVIEW_NICENESS)
        self._thumbnails: dict[tuple[str, ...], bytes] = {}
        self._lock = threading.Lock()
        self._guest_previews = threading.BoundedSemaphore(MOST_DRAWING_AT_ONCE)
        self._guest_thumbnails = threading.BoundedSemaphore(MOST_DRAWING_AT_ONCE)

    @cached_property
    def menu(self) -> dict[str, Any]:
        return maker.menu() | {"version": version("content-studio"), "most_actions": MOST_ACTIONS}

    def preview(self, body: Json, *, guest: bool) -> Response:
        """`body` has passed `PreviewSchema`. A guest is told no tags."""
        name_seed = None if guest else body["seed"]
        with _turn(self._guest_previews, guest):
            packed = self._previews.run(maker.preview, body["drawing"], body["actions"], name_seed)
        if not request.accept_encodings["gzip"]:
            return Response(gzip.decompress(packed), mimetype="application/json")
        return Response(packed, mimetype="application/json", headers={"Content-Encoding": "gzip"})

    def thumbnail(self, key: str, *, guest: bool) -> Response:
        """The query string gives the choice's `value`, and the model's `skin` and `hair`."""
        query = request.args
        wanted = key, query.get("value", ""), query.get("skin", "tan"), query.get("hair", "brown")
        if (picture := self._thumbnails.get(wanted)) is None:
            with _turn(self._guest_thumbnails, guest):
                picture = self._workers.run(maker.thumbnail, *wanted)
            with self._lock:
                self._thumbnails[wanted] = picture
                if len(self._thumbnails) > _KEPT_THUMBNAILS:
                    del self._thumbnails[next(iter(self._thumbnails))]
        keep = {"Cache-Control": f"private, max-age={_BROWSER_KEEPS_SECONDS}"}
        return Response(picture, mimetype="image/webp", headers=keep)

    def close(self) -> None:
        self._previews.close()


def _turn(places: threading.BoundedSemaphore, guest: bool) -> AbstractContextManager[None]:
    return _place_among(places) if guest else nullcontext()


@contextmanager
def _place_among(places: threading.BoundedSemaphore) -> Iterator[None]:
    """It refuses at once, since waiting would hold a thread."""
    if not places.acquire(blocking=False):
        raise Busy("Lots of guests are drawing at once. Try again in a moment.")
    try:
        yield
    finally:
        places.release()
