"""A fresh library and app for each test, and clients that speak to it."""

import re
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from studio.library.packs import insert_pack
from studio.photos.pipeline import as_tile
from studio.settings import Settings
from studio.storage.store import Store
from studio.web.app import create_app
from studio.web.server import StudioServer
from studio.web.services import Services
from tests.support.luck import SEED
from tests.support.packs import make_pack
from tests.support.pictures import picture

PATIENCE = 120
"""Seconds to wait for what must happen. Only a failing test waits so long."""


@pytest.fixture
def settings(tmp_path, database_url):
    """An empty library with no bundled packs and no models. Override it to change that."""
    (tmp_path / "bundled").mkdir(exist_ok=True)
    return Settings(
        tmp_path / "data", tmp_path / "models", database_url, bundled=tmp_path / "bundled", offline=True
    )


@pytest.fixture
def store(settings):
    with Store(settings) as store:
        yield store


@pytest.fixture
def services(store):
    with Services(store, inline=True) as services:
        yield services


@pytest.fixture
def app(services):
    app = create_app(services)
    app.testing = True
    return app


class Client:
    """A browser without a screen: it keeps its cookie and sends the CSRF token."""

    def __init__(self, app, address="127.0.0.1", base_url="http://localhost"):
        self.http = app.test_client()
        self.http.environ_base["REMOTE_ADDR"] = address
        self.base_url = base_url
        page = self.http.get("/no-such-page", base_url=base_url).text
        self.token = re.search(r'name="csrf-token" content="([^"]+)"', page)[1]

    def open(self, method, path, json=None, headers=None, **options):
        headers = {"X-CSRFToken": self.token, **(headers or {})}
        body = {} if json is None else {"json": json}
        options.setdefault("base_url", self.base_url)
        return self.http.open(path, method=method, headers=headers, buffered=True, **body, **options)

    def get(self, path, **options):
        return self.open("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.open("POST", path, json, **options)

    def patch(self, path, json=None, **options):
        return self.open("PATCH", path, json, **options)

    def delete(self, path, json=None, **options):
        return self.open("DELETE", path, json, **options)

    def upload(self, path, data, name="", **query):
        query = {"name": name, **query}
        return self.open("POST", path, data=data, query_string=query, content_type="application/octet-stream")


def guest_of(app, number=1):
    """Someone on another device. The test client opens no socket, so the address is only a label."""
    return Client(app, f"192.0.2.{number}", "http://party.test")


@pytest.fixture
def owner(app):
    return Client(app)


@pytest.fixture
def guest(app):
    return guest_of(app)


@cache
def tile(seed):
    return as_tile(picture(seed, size=(96, 96)))


def add_pack(store, name="Test Pack", **options):
    """Store `make_pack(**options)` with real tiles, and give its row."""
    pack = make_pack(**options)
    faces = tuple(replace(face, image=store.images.put(tile(n))) for n, face in enumerate(pack.faces))
    with store.db.write() as session:
        return insert_pack(session, replace(pack, name=name, faces=faces))


def eventually(attempt, what="it", pause=0.01):
    """The first true result, which another thread or program brings about."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(pause)
    return result


@contextmanager
def serving(services, port=0):
    ready = threading.Event()
    server = StudioServer(services, port, ready.set)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        assert ready.wait(PATIENCE), "the server did not start"
        yield server
    finally:
        server.should_exit = True
        thread.join()


class LiveStudio:
    """A real server on loopback. `guest_url` is a plain-HTTP name that the test browser sends there."""

    def __init__(self, services):
        self.services = services
        self._running = ExitStack()
        self.start()

    def start(self, port=0):
        self.server = self._running.enter_context(serving(self.services, port))
        self.services.rooms.rng = Random(SEED)
        self.services.network.find_address = lambda: "party.test"
        self.services.network.list_addresses = list
        self.port = self.services.network.port
        self.url, self.guest_url = f"http://127.0.0.1:{self.port}", f"http://party.test:{self.port}"

    def stop(self):
        self._running.close()

    def restart(self):
        """Come back on the same port with nothing but what is on disk."""
        self.stop()
        store = self._running.enter_context(Store(self.services.settings))
        shared = self.services.network.shared
        self.services = self._running.enter_context(Services(store, inline=True, shared=shared))
        self.start(self.port)


@pytest.fixture
def live(services):
    studio = LiveStudio(services)
    yield studio
    studio.stop()
