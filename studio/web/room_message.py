"""What a room's page is sent, over the socket and over HTTP alike."""

from studio.rooms.room import Visitor
from studio.rooms.snapshot import Snapshot
from studio.rooms.views import Viewpoint, frame_of, game_view, own_part, room_view, viewpoint_of
from studio.storage.json_text import json_text
from studio.storage.rows.base import Json
from studio.web.services import Services


def room_message(services: Services, snapshot: Snapshot, visitor: Visitor, watch_only: bool = False) -> Json:
    view = room_view(snapshot, visitor, watch_only=watch_only)
    return {**view, "invite": _invite(services, snapshot), "now": services.rooms.clock()}


def room_message_text(services: Services, snapshot: Snapshot, visitor: Visitor, watch_only: bool) -> str:
    """The same as JSON. Most is built once for all, and all but the visitor's own part once a viewpoint."""
    me, viewpoint = viewpoint_of(snapshot, visitor, watch_only)
    if viewpoint not in snapshot.view_texts:
        snapshot.view_texts[viewpoint] = _open_text(services, snapshot, viewpoint)
    own = json_text(own_part(snapshot, me) | {"now": services.rooms.clock()})
    return f"{snapshot.view_texts[viewpoint]},{own.removeprefix('{')}"


def _open_text(services: Services, snapshot: Snapshot, viewpoint: Viewpoint) -> str:
    """With no closing brace. A player's differs from a watcher's only in `mine` and the game's own view."""
    key = viewpoint.is_host, viewpoint.watch_only
    if key not in snapshot.view_texts:
        common = {"invite": _invite(services, snapshot), **frame_of(snapshot, *key)}
        snapshot.view_texts[key] = json_text(common).removesuffix("}")
    text = snapshot.view_texts[key]
    if player := viewpoint.player:
        # Nobody's name can hold this, since JSON escapes its quotes.
        marked = f'"member":{json_text(player)},"mine":'
        text = text.replace(f"{marked}false", f"{marked}true")
    if snapshot.match is None:
        return text
    return f'{text.removesuffix("}")},"view":{json_text(game_view(snapshot.match, viewpoint))}}}'


def _invite(services: Services, snapshot: Snapshot) -> str | None:
    base = services.network.invite_url if snapshot.room.online else None
    return base and f"{base}/rooms/{snapshot.room.id}"
