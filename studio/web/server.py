"""Running the Studio under uvicorn."""

import asyncio
import errno
import gc
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from studio.errors import StudioError
from studio.web.accepting import keep_accepting
from studio.web.app import create_app
from studio.web.asgi import Gateway
from studio.web.background import Background
from studio.web.entrance import Entrance
from studio.web.services import Services
from studio.web.sockets import RoomSockets

DEFAULT_PORT = 5757
_PORTS_TO_TRY = 20
_QUIET_SECONDS = 0.3
_BUSY_SECONDS = 300
_DRAIN_SECONDS = 10
_OPEN_FILES = 10_000
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def _bind(port: int, shared: bool, *, listen: bool = True) -> socket.socket:
    # asyncio switches off Nagle's delay only on sockets that name TCP.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("0.0.0.0" if shared else "127.0.0.1", port))
        if listen:
            listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def claim_port(port: int | None, shared: bool) -> socket.socket:
    """The port asked for, or else the first free one from the default up."""
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0] if port is None else [port]:
        try:
            # macOS and Windows let one program hold a port on loopback and another on every address.
            _bind(candidate, not shared, listen=False).close()
            return _bind(candidate, shared)
        except OSError as error:
            cause = "is in use by another program" if error.errno == errno.EADDRINUSE else "cannot be used"
    raise StudioError(f"Port {candidate} {cause}. Choose another with --port, or leave --port out.")


def _allow_many_connections() -> None:
    """macOS starts a program with 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= now < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def collect_garbage_less() -> None:
    """For a process that only serves. A full collection would walk all loaded code, and hold up moves."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """Stopping cuts off slow requests on purpose. uvicorn says how many, and adds a traceback for each."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


class StudioServer(uvicorn.Server):
    """Serves until interrupted, or until `should_exit` is set."""

    def __init__(
        self, services: Services, port: int | None, on_ready: Callable[[], None] = lambda: None
    ) -> None:
        self.app = create_app(services)
        self._services = services
        self._on_ready = on_ready
        self._listener = claim_port(port, services.network.shared)
        services.network.port = self._listener.getsockname()[1]
        self._sockets = RoomSockets(self.app, services)
        self._gateway = Gateway(self.app, self._sockets)
        self._entrance = Entrance(self._gateway, self._sockets, services.network)
        config = uvicorn.Config(
            self._entrance,
            interface="asgi3",
            lifespan="off",
            http="httptools",
            ws="websockets-sansio",
            ws_max_size=1024,
            # Compression costs about 300 KB of memory for each socket.
            ws_per_message_deflate=False,
            # A device that has gone is noticed within 25 s, as its page notices a server that has.
            ws_ping_interval=15,
            ws_ping_timeout=10,
            # Access rules look at the real peer and the forwarding headers themselves.
            proxy_headers=False,
            access_log=False,
            server_header=False,
            log_config=None,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        _allow_many_connections()
        try:
            with Background(self._services), self._entrance.awake:
                self.run(sockets=[self._listener])
        finally:
            self._listener.close()
            self._sockets.close()
            self._gateway.close()

    def stop_when_quiet(self, while_busy: Callable[[], None]) -> None:
        """From another thread: stop serving, but not in the middle of an upload or a download."""
        started = busy_at = time.monotonic()
        # However long this thread was held up, it looks again before it calls that quiet.
        while self._gateway.heavy_requests or time.monotonic() - busy_at < _QUIET_SECONDS:
            if self._gateway.heavy_requests:
                while_busy()
                if (busy_at := time.monotonic()) - started > _BUSY_SECONDS:
                    raise StudioError("Uploads or downloads are still under way. Try again after them.")
            time.sleep(0.02)
        self.should_exit = True

    def has_drained(self) -> bool:
        """Once it has stopped: whether every request's work has ended too."""
        return self._gateway.has_drained(_DRAIN_SECONDS)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        loop = asyncio.get_running_loop()
        keep_accepting(loop)
        await super().startup(sockets)
        self._services.network.listen = lambda shared: asyncio.run_coroutine_threadsafe(
            self._listen_again(shared), loop
        ).result()
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._sockets.stopping = True
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        await self._entrance.polls.close()
        await super().shutdown(sockets)

    async def _listen_again(self, shared: bool) -> None:
        """Swap the listening socket. Open connections carry on, but for those that sharing had let in."""
        port = self._services.network.port
        for server in self.servers:
            server.close()
        if not shared:
            self._entrance.polls.end(lambda peer: not ip_address(peer).is_loopback)
            for connection in list(self.server_state.connections):
                client = getattr(connection, "client", None)
                if client and not ip_address(client[0]).is_loopback:
                    connection.shutdown()
        try:
            self._listener = _bind(port, shared)
        except OSError as error:
            self._listener = _bind(port, not shared)
            raise StudioError(f"Port {port} cannot be opened to the network: {error.strerror}.") from error
        finally:
            await super().startup([self._listener])
