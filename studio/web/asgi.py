"""Flask and the room socket as one ASGI app, arranged so that no upload can hold up a match."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from contextvars import Context
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from studio.web.bodies import ORDINARY, allowance_of

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Asgi = Callable[[Message, Receive, Send], Awaitable[None]]

STALL_SECONDS = 30.0
_QUICK_THREADS = 8
_HEAVY_THREADS = 16


class _ChunkedBody(io.RawIOBase):
    """a2wsgi's body looks complete when the sender has gone; this one fails instead."""

    def __init__(self, body: Any, scope: Message) -> None:
        self._body, self._scope = body, scope

    def readinto(self, buffer: Any) -> int:
        data = self._body.read(len(buffer))
        if self._scope.get("cut_short"):
            raise OSError("the upload was cut short")
        buffer[: len(data)] = data
        return len(data)


class Gateway:
    def __init__(self, app: Flask, sockets: Asgi) -> None:
        self._app = app
        self._routes = app.url_map.bind("")
        self._sockets = sockets
        self._quick = WSGIMiddleware(self._wsgi, _QUICK_THREADS)
        self._heavy = WSGIMiddleware(self._wsgi, _HEAVY_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._sockets(scope, receive, send)
            return

        async def receive_in_time() -> Message:
            try:
                async with asyncio.timeout(STALL_SECONDS):
                    message = await receive()
            except TimeoutError:
                message = {"type": "http.disconnect"}
            scope["cut_short"] = message["type"] == "http.disconnect"
            return message

        if self._is_heavy(scope):
            await cast(Asgi, self._heavy)(scope, receive_in_time, send)
        else:
            await cast(Asgi, self._quick)(scope, await _received_ahead(receive_in_time), send)

    def close(self) -> None:
        for pool in (self._quick, self._heavy):
            pool.executor.shutdown(wait=False, cancel_futures=True)

    def _is_heavy(self, scope: Message) -> bool:
        try:
            endpoint, _ = self._routes.match(scope["path"], scope["method"])
        except HTTPException:
            return False
        return allowance_of(self._app, endpoint) is not ORDINARY

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        if "CONTENT_LENGTH" not in environ:
            environ["wsgi.input"] = _ChunkedBody(environ["wsgi.input"], environ["asgi.scope"])
            environ["wsgi.input_terminated"] = True
        # The event loop can inherit a request's context from a call made inside it, and Flask would then
        # share that request's `g`, CSRF token included, with later ones.
        return Context().run(self._app, environ, start_response)


async def _received_ahead(receive: Receive) -> Receive:
    """Wait for a small body here, where waiting holds no thread."""
    body, more = bytearray(), True
    while more and len(body) <= ORDINARY.most_bytes:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)

    async def replay() -> Message:
        return {"type": "http.request", "body": bytes(body)}

    return replay
