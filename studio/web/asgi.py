"""Flask and the room socket as one ASGI app, arranged so that no upload can hold up a match."""

import asyncio
import io
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from contextlib import closing
from contextvars import Context
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.exceptions import HTTPException

from studio.web.bodies import ORDINARY, Allowance, allowance_of

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Asgi = Callable[[Message, Receive, Send], Awaitable[None]]

STALL_SECONDS = 30.0
_QUICK_THREADS = 8
_HEAVY_THREADS = 16
_GUEST_GAP_SECONDS = 0.06


def environ_of(scope: Message, body: bytes = b"") -> dict[str, Any]:
    """The WSGI form of a request whose body is at hand, or of a socket's handshake."""
    return dict(build_environ(cast(Any, {"method": "GET", **scope}), cast(Any, io.BytesIO(body))))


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
        self._next_guest_at = 0.0
        self.heavy_requests = 0
        """How many uploads, downloads and other slow requests are under way."""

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

        if (allowance := self._allowance(scope)) is not ORDINARY:
            self.heavy_requests += 1
            try:
                if allowance.staggered:
                    await self._wait_for_turn()
                await cast(Asgi, self._heavy)(scope, receive_in_time, send)
            finally:
                self.heavy_requests -= 1
            return
        body = await _small_body(receive_in_time)

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        if scope["path"].startswith("/api/"):
            loop = asyncio.get_running_loop()
            for message in await loop.run_in_executor(self._quick.executor, self._answer_whole, scope, body):
                await send(message)
        else:
            await cast(Asgi, self._quick)(scope, replay, send)

    def close(self) -> None:
        for pool in (self._quick, self._heavy):
            pool.executor.shutdown(wait=False, cancel_futures=True)

    def has_drained(self, seconds: float) -> bool:
        """After `close`: wait for the requests that it cut off, whose threads may still be writing."""
        pools = (self._quick, self._heavy)
        waiters = [threading.Thread(target=pool.executor.shutdown, daemon=True) for pool in pools]
        for waiter in waiters:
            waiter.start()
            waiter.join(seconds)
        return not any(waiter.is_alive() for waiter in waiters)

    async def _wait_for_turn(self) -> None:
        now = time.monotonic()
        starts_at = max(now, self._next_guest_at)
        self._next_guest_at = starts_at + _GUEST_GAP_SECONDS
        await asyncio.sleep(starts_at - now)

    def _allowance(self, scope: Message) -> Allowance:
        try:
            endpoint, _ = self._routes.match(scope["path"], scope["method"])
        except HTTPException:
            return ORDINARY
        return allowance_of(self._app, endpoint)

    def _answer_whole(self, scope: Message, body: bytes) -> list[Message]:
        """For small replies. Streaming one crosses between its thread and the loop four more times."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]

        with closing(cast(Any, self._wsgi(environ_of(scope, body), start_response))) as chunks:
            return [start, {"type": "http.response.body", "body": b"".join(chunks)}]

    def _wsgi(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        if "CONTENT_LENGTH" not in environ:
            environ["wsgi.input"] = _ChunkedBody(environ["wsgi.input"], environ["asgi.scope"])
            environ["wsgi.input_terminated"] = True
        # The event loop can inherit a request's context from a call made inside it, and Flask would then
        # share that request's `g`, CSRF token included, with later ones.
        return Context().run(self._app, environ, start_response)


async def _small_body(receive: Receive) -> bytes:
    """Wait for a small body here, where waiting holds no thread."""
    body, more = bytearray(), True
    while more and len(body) <= ORDINARY.most_bytes:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
    return bytes(body)
