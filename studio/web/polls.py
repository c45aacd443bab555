"""Long polls, for a page whose socket is blocked or hangs. One page's run of them is served as a socket.

So a polling device is admitted, shown views, timed and missed by the same code as any other.
"""

import asyncio
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Literal

from studio.web.asgi import Asgi, Message, Receive, Send

PATH = re.compile(r"(/rooms/[\w-]+)/polls/\w{1,32}", re.ASCII)
HOLD_SECONDS = 10.0
"""A poll with no news is answered after this long, so that a phone which has gone stops asking."""
RETURN_SECONDS = 10.0
"""A page that takes longer to ask again has gone."""
_MOST_ECHO_BYTES = 64
_HEADERS = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]


class _Poller:
    """One page. Its socket is served until a poll is dropped, or the next fails to come."""

    def __init__(self, peer: str, serve: Asgi, scope: Message) -> None:
        self.peer = peer
        self.ended = False
        self._incoming: asyncio.Queue[Message] = asyncio.Queue()
        self._incoming.put_nowait({"type": "websocket.connect"})
        self._unsent: dict[Literal["view", "ping"], str] = {}
        """Only the newest of each."""
        self._last_view: str | None = None
        self._news = asyncio.Event()
        self._lapse: asyncio.TimerHandle | None = None
        self.task = asyncio.ensure_future(serve(scope, self._incoming.get, self._send))
        self.task.add_done_callback(lambda _: self.end())

    async def _send(self, message: Message) -> None:
        if message["type"] == "websocket.close":
            self.end()
        elif text := message.get("text"):
            if text.startswith('{"ping"'):
                self._unsent["ping"] = text
            else:
                self._unsent["view"] = self._last_view = text
            self._news.set()

    def end(self) -> None:
        self.ended = True
        self._incoming.put_nowait({"type": "websocket.disconnect"})
        self._news.set()

    async def collect(self, echo: str) -> list[str] | None:
        """Wait for messages. None means that the socket has closed."""
        if self._lapse:
            self._lapse.cancel()
        if echo:
            self._incoming.put_nowait({"type": "websocket.receive", "text": echo})
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD_SECONDS):
                await self._news.wait()
        if self.ended:
            return None
        self._news.clear()
        self._lapse = asyncio.get_running_loop().call_later(RETURN_SECONDS, self.end)
        messages, self._unsent = list(self._unsent.values()), {}
        # A browser may repeat a poll whose answer was lost, and never say so.
        return messages or ([self._last_view] if self._last_view else [])


async def _read_echo(receive: Receive) -> str | None:
    """A poll's body. None if it is no ping, or does not come."""
    body = bytearray()
    with suppress(TimeoutError):
        async with asyncio.timeout(RETURN_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > _MOST_ECHO_BYTES:
                    break
                if not message.get("more_body"):
                    return body.decode("latin-1")
    return None


class Polls:
    """POST asks for messages, with the last ping as its body. DELETE says that the page has stopped."""

    def __init__(self, sockets: Asgi) -> None:
        self._sockets = sockets
        self._pollers: dict[Hashable, _Poller] = {}
        self._closed = False

    async def answer(self, peer: str, scope: Message, receive: Receive, send: Send) -> None:
        headers, echo = dict(scope["headers"]), await _read_echo(receive)
        # All that admitted the first poll, so that nobody else can carry on from it.
        key = (scope["path"], scope["query_string"], peer, headers.get(b"cookie"), headers.get(b"origin"))
        messages = None
        if scope["method"] == "POST" and echo is not None and not self._closed:
            poller = self._pollers.get(key) or self._start(key, peer, scope)
            hung_up = asyncio.ensure_future(receive())
            hung_up.add_done_callback(lambda task: None if task.cancelled() else poller.end())
            try:
                messages = await poller.collect(echo)
            finally:
                hung_up.cancel()
        elif key in self._pollers:
            self._pollers[key].end()
        status = 410 if messages is None and scope["method"] == "POST" else 200
        await send({"type": "http.response.start", "status": status, "headers": _HEADERS})
        await send({"type": "http.response.body", "body": f"[{','.join(messages or [])}]".encode()})

    def _start(self, key: Hashable, peer: str, scope: Message) -> _Poller:
        as_socket = {**scope, "method": "GET", "path": PATH.sub(r"\1/socket", scope["path"])}
        poller = self._pollers[key] = _Poller(peer, self._sockets, as_socket)
        poller.task.add_done_callback(lambda _: self._pollers.pop(key))
        return poller

    def end(self, is_unwanted: Callable[[str], bool] = lambda _: True) -> None:
        """End the polls of every peer, or of some."""
        for poller in self._pollers.values():
            if is_unwanted(poller.peer):
                poller.end()

    async def close(self) -> None:
        self._closed = True
        self.end()
        await asyncio.gather(*(poller.task for poller in self._pollers.values()), return_exceptions=True)
