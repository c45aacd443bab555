"""Windows's way of accepting connections, simulated: asyncio's own accept loop over a proactor that fails."""

import asyncio
import gc
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing
from http.client import HTTPConnection

import pytest

from studio.web.server import StudioServer
from tests.support.studio import PATIENCE, serving


class Proactor:
    def __init__(self, loop):
        self.loop, self.failures = loop, 0

    def accept(self, listener):
        async def finish():
            connection, address = await self.loop.sock_accept(listener)
            if self.failures:
                self.failures -= 1
                connection.close()
                raise OSError(22, "The specified network name is no longer available")
            return connection, address

        async def accept_coro(future):
            await future

        future = self.loop.create_task(finish())
        self.loop.create_task(accept_coro(future))
        return future

    def _stop_serving(self, listener):
        self.loop.remove_reader(listener)


class WindowsLoop(asyncio.SelectorEventLoop):
    _start_serving = BaseProactorEventLoop._start_serving
    _stop_serving = BaseProactorEventLoop._stop_serving

    def __init__(self):
        super().__init__()
        self._proactor, self._accept_futures = Proactor(self), {}


@pytest.fixture
def proactor(monkeypatch):
    loop = WindowsLoop()

    def run(server, sockets):
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(server.serve(sockets))

    monkeypatch.setattr(StudioServer, "run", run)
    return loop._proactor


def answers(services):
    try:
        with closing(HTTPConnection("127.0.0.1", services.network.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
    except ConnectionError:
        return False


def test_the_studio_still_listens_after_failed_accepts(proactor, services, caplog):
    # What earlier tests left may log as it is collected.
    gc.collect()
    caplog.clear()
    with serving(services):
        proactor.failures = 2
        assert [answers(services) for _ in range(4)] == [False, False, True, True]
    gc.collect()
    assert not answers(services) and not caplog.records
