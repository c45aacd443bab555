"""What a room's page is sent, over the socket and over HTTP alike."""

from studio.rooms.room import Visitor
from studio.rooms.snapshot import Snapshot
from studio.rooms.views import own_part, room_view, view_from, viewpoint_of
from studio.storage.json_text import json_text
from studio.storage.rows.base import Json
from studio.web.services import Services


def room_message(services: Services, snapshot: Snapshot, visitor: Visitor, watch_only: bool = False) -> Json:
    view = room_view(snapshot, visitor, watch_only=watch_only)
    return {**view, "invite": _invite(services, snapshot), "now": services.rooms.clock()}


def room_message_text(services: Services, snapshot: Snapshot, visitor: Visitor, watch_only: bool) -> str:
    """The same as JSON. All but the visitor's own part is built once for each viewpoint."""
    me, viewpoint = viewpoint_of(snapshot, visitor, watch_only)
    if viewpoint not in snapshot.view_texts:
        shared = {**view_from(snapshot, viewpoint), "invite": _invite(services, snapshot)}
        snapshot.view_texts[viewpoint] = json_text(shared).removesuffix("}")
    own = json_text(own_part(snapshot, me) | {"now": services.rooms.clock()})
    return f"{snapshot.view_texts[viewpoint]},{own.removeprefix('{')}"


def _invite(services: Services, snapshot: Snapshot) -> str | None:
    base = services.network.invite_url if snapshot.room.online else None
    return base and f"{base}/rooms/{snapshot.room.id}"
