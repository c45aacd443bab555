"""The room socket. It only pushes: a whole numbered view on connecting and after every change."""

import asyncio
import json
import re
import secrets
import statistics
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Request

from studio.errors import Forbidden, NotFound, StudioError
from studio.rooms.drivers import DRIVERS
from studio.rooms.room import Visitor
from studio.rooms.room_store import admit
from studio.rooms.snapshot import Snapshot
from studio.web.access import Caller
from studio.web.asgi import Message, Receive, Send, environ_of
from studio.web.room_message import room_message_text
from studio.web.services import Services

R = TypeVar("R")

MAX_GUEST_SOCKETS_PER_ROOM = 120
_PATH = re.compile(r"/rooms/([\w-]+)/socket", re.ASCII)
# A quiet socket is sent a ping after this long, or at once if its page asks, to learn whether it has hung.
_PING_SECONDS = 20.0
_ASKS_FOR_PING = "?"
# Where speed decides, pings also measure the round trip.
_LAG_PING_SECONDS = 1.0
_NOTABLE_MS = 8.0
# When a crowd moves at once, views for all after every move would hold up the moves behind it.
# So news of who has moved waits for the end of a rest, and only a new step does not.
_CROWD_SOCKETS = 8
_CROWD_REST_SECONDS = 0.2
_CLOSE: Message = {"type": "websocket.close"}
"""A socket with no view is closed, and its page asks over HTTP why."""


@dataclass(eq=False)
class _Socket:
    visitor: Visitor
    caller: Caller
    member: str
    watch_only: bool
    measures_lag: bool = False
    latest: Message | None = None
    """Only the newest view matters, so a slow device skips some and holds nobody up."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    ping: tuple[str, float] | None = None
    ping_due: bool = False
    ping_timer: asyncio.TimerHandle | None = None

    def offer(self, message: Message) -> None:
        self.latest = message
        self.wake.set()

    def ask_for_ping(self) -> None:
        self.ping_due = True
        self.wake.set()

    def ping_after(self, seconds: float) -> None:
        if self.ping_timer:
            self.ping_timer.cancel()
        self.ping_timer = asyncio.get_running_loop().call_later(seconds, self.ask_for_ping)

    def has_signed_out(self) -> bool:
        return self.visitor.is_owner and not self.caller.is_owner()


@dataclass(eq=False)
class _Audience:
    """One room's sockets on this server."""

    sockets: set[_Socket] = field(default_factory=set)
    version: int = 0
    """Of the last views sent."""
    step: Hashable = None
    """Which step of the game they showed."""
    stale: bool = False
    reading: asyncio.Task[None] | None = None
    rest: asyncio.TimerHandle | None = None
    held: Snapshot | None = None
    """The newest, which a crowd is sent when its rest ends."""


def _step_of(snapshot: Snapshot) -> Hashable:
    match = snapshot.match
    return match and (match.id, match.driver.step(match.state))


class RoomSockets:
    def __init__(self, app: Flask, services: Services) -> None:
        self._app = app
        self._services = services
        self._rooms: dict[str, _Audience] = {}
        self.stopping = False
        """A server that is stopping drops all of its connections' rows at once."""
        self._loop: asyncio.AbstractEventLoop | None = None
        # Arrivals wait for the write lock, and must not delay views.
        self._readers, self._writers = ThreadPoolExecutor(2, "views"), ThreadPoolExecutor(2, "presence")
        services.rooms.feed.follow(self._on_change)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        self._loop = asyncio.get_running_loop()
        await receive()
        path = _PATH.fullmatch(scope["path"])
        room_id, presence = path[1] if path else "", self._services.presence
        try:
            socket = await self._aside(self._writers, self._admit, scope, room_id)
            connection = None
            if not socket.watch_only:
                connection = await self._aside(self._writers, presence.arrive, room_id, socket.member)
        except StudioError:
            await send(_CLOSE)
            return
        audience = self._rooms.setdefault(room_id, _Audience())
        audience.sockets.add(socket)
        pushing = None
        try:
            await send({"type": "websocket.accept"})
            self._refresh(room_id)
            pushing = asyncio.create_task(self._push(socket, send))
            await self._listen(socket, connection, receive)
        finally:
            if pushing:
                pushing.cancel()
            audience.sockets.discard(socket)
            if not audience.sockets:
                del self._rooms[room_id]
            if connection and not self.stopping:
                with suppress(StudioError):
                    await self._aside(self._writers, presence.depart, room_id, connection)

    def close(self) -> None:
        self._loop = None
        self._readers.shutdown(cancel_futures=True)
        self._writers.shutdown(cancel_futures=True)

    def _admit(self, scope: Message, room_id: str) -> _Socket:
        request = self._app.request_class(environ_of(scope))
        cookie: Mapping[str, Any] = self._app.session_interface.open_session(self._app, request) or {}
        caller = Caller(self._services, request, cookie)
        if not (owner := caller.is_owner()):
            caller.limit_guest()
        if not self._from_our_page(request) or "device" not in cookie:
            raise Forbidden("Open the room's page first.")
        visitor, audience = Visitor(cookie["device"], owner), self._rooms.get(room_id)
        if not owner and audience and len(audience.sockets) >= MAX_GUEST_SOCKETS_PER_ROOM:
            raise Forbidden("This room is full.")
        room = self._services.rooms.snapshot(room_id).room
        watch_only = scope["query_string"] == b"watch"
        return _Socket(visitor, caller, admit(room, visitor), watch_only)

    def _from_our_page(self, request: Request) -> bool:
        origin = request.headers.get("Origin", "")
        with suppress(ValueError):
            same_host = urlsplit(origin).netloc == request.headers.get("Host")
            return same_host or origin == self._services.network.public_url
        return False

    async def _push(self, socket: _Socket, send: Send) -> None:
        with suppress(OSError, RuntimeError):
            while await socket.wake.wait():
                socket.wake.clear()
                message, socket.latest = _CLOSE if socket.has_signed_out() else socket.latest, None
                if message:
                    await send(message)
                if message is _CLOSE:
                    return
                if socket.ping_due:
                    socket.ping, socket.ping_due = (secrets.token_hex(4), time.monotonic()), False
                    await send({"type": "websocket.send", "text": json.dumps({"ping": socket.ping[0]})})
                    socket.ping_after(_LAG_PING_SECONDS if socket.measures_lag else _PING_SECONDS)
                elif not socket.measures_lag:
                    socket.ping_after(_PING_SECONDS)

    async def _listen(self, socket: _Socket, connection: str | None, receive: Receive) -> None:
        trips: deque[float] = deque(maxlen=5)
        noted = -_NOTABLE_MS
        while (message := await receive())["type"] == "websocket.receive":
            if (text := message.get("text")) == _ASKS_FOR_PING:
                socket.ask_for_ping()
            elif connection and socket.measures_lag and socket.ping and text == socket.ping[0]:
                trips.append(1000 * (time.monotonic() - socket.ping[1]))
                socket.ping = None
                if abs((typical := statistics.median(trips)) - noted) >= _NOTABLE_MS:
                    noted = typical
                    with suppress(StudioError):
                        await self._aside(
                            self._writers, self._services.presence.note_round_trip, connection, noted
                        )

    def _on_change(self, room_id: str | None, saved: Snapshot | None) -> None:
        if (loop := self._loop) and (room_id is None or room_id in self._rooms):
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._refresh, room_id, saved)

    def _refresh(self, room_id: str | None, saved: Snapshot | None = None) -> None:
        """The room is read, unless the change comes with it and is plainly the newest."""
        for each in list(self._rooms) if room_id is None else self._rooms.keys() & {room_id}:
            audience = self._rooms[each]
            if saved and saved.version > (audience.held or audience).version and not audience.reading:
                self._show_or_hold(audience, saved)
            else:
                audience.stale = True
                audience.reading = audience.reading or asyncio.create_task(self._read(each, audience))

    def _show_or_hold(self, audience: _Audience, snapshot: Snapshot) -> None:
        crowd = len(audience.sockets) >= _CROWD_SOCKETS and DRIVERS[snapshot.room.game].drop_in
        if crowd and _step_of(snapshot) == audience.step:
            audience.held, loop = snapshot, asyncio.get_running_loop()
            audience.rest = audience.rest or loop.call_later(_CROWD_REST_SECONDS, self._end_rest, audience)
        else:
            self._show(audience, snapshot)

    def _end_rest(self, audience: _Audience) -> None:
        audience.rest = None
        if audience.held:
            self._show(audience, audience.held)

    async def _read(self, room_id: str, audience: _Audience) -> None:
        try:
            while audience.stale:
                audience.stale = False
                try:
                    snapshot = await self._aside(self._readers, self._services.rooms.snapshot, room_id)
                    self._show_or_hold(audience, snapshot)
                except StudioError:
                    audience.held = None
                    for socket in audience.sockets:
                        socket.offer(_CLOSE)
        finally:
            audience.reading = None

    def _show(self, audience: _Audience, snapshot: Snapshot) -> None:
        if audience.rest:
            audience.rest.cancel()
        audience.version, audience.step = snapshot.version, _step_of(snapshot)
        audience.rest = audience.held = None
        measures_lag = DRIVERS[snapshot.room.game].measures_lag
        for socket in audience.sockets:
            if measures_lag and not socket.measures_lag:
                socket.ping_after(_LAG_PING_SECONDS / 10)
            socket.measures_lag = measures_lag
            try:
                text = room_message_text(self._services, snapshot, socket.visitor, socket.watch_only)
                socket.offer({"type": "websocket.send", "text": text})
            except (Forbidden, NotFound):
                socket.offer(_CLOSE)

    async def _aside(self, threads: ThreadPoolExecutor, work: Callable[..., R], *args: Any) -> R:
        return await asyncio.get_running_loop().run_in_executor(threads, work, *args)
