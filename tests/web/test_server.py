"""The real server on loopback: ports, sharing, bodies and the socket."""

import http.client
import json
import socket
import threading
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from scripts.remote import Remote
from studio.errors import StudioError
from studio.pack.limits import MB
from studio.web import asgi, background, server
from studio.web.access import Access, allow
from tests.support.studio import PATIENCE, add_pack, serving


def views_from(connection):
    for message in map(json.loads, iter(lambda: connection.recv(PATIENCE), None)):
        if "ping" not in message:
            yield message


def test_a_taken_port_is_named_and_the_default_moves_to_the_next(monkeypatch):
    with server.claim_port(0, shared=False) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(StudioError, match=f"Port {port} is in use"):
            server.claim_port(port, shared=False)
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        with server.claim_port(None, shared=False) as following:
            assert following.getsockname()[1] != port


def test_sharing_opens_and_closes_the_server_with_no_restart(live):
    def listening_on():
        return live.server.servers[0].sockets[0].getsockname()

    with Remote(live.port) as owner:
        assert listening_on() == ("127.0.0.1", live.port)
        assert owner.post("/api/sharing", {"shared": True}).json["invite_url"] == live.guest_url
        assert listening_on() == ("0.0.0.0", live.port)
        owner.post("/api/sharing", {"shared": False})
        assert listening_on() == ("127.0.0.1", live.port)
    with Remote(live.port) as again:
        assert again.get("/phone").status == 200


def test_guests_who_arrive_after_sharing_each_get_their_own_token(live, store):
    with Remote(live.port) as owner:
        room = owner.open_room("online", add_pack(store).slug)
        owner.post("/api/sharing", {"shared": True})
    for name in ("Bo", "Cleo", "Dev"):
        with Remote(live.port, "party.test") as guest:
            assert guest.post(f"/api{room}/join", {"name": name}).status == 200


def test_an_open_lobby_follows_the_computer_to_another_network(services, store, monkeypatch):
    monkeypatch.setattr(background, "RENEW_SECONDS", 0.05)
    services.network.shared, services.network.find_address = True, lambda: "party.test"
    with serving(services), Remote(services.network.port) as owner:
        room = owner.open_room("online", add_pack(store).slug)
        with owner.socket(room) as connection:
            views = views_from(connection)
            assert "//party.test:" in next(views)["invite"]
            services.network.find_address = lambda: "hotspot.test"
            assert any("//hotspot.test:" in view["invite"] for view in islice(views, 3))


def test_sharing_with_no_network_says_so(services, owner):
    services.network.find_address = lambda: None
    assert "not on a network" in owner.post("/api/sharing", {"shared": True}).json["error"]
    assert not services.network.shared


def test_a_chunked_body_works_and_an_oversized_one_is_refused(live, store):
    slug = add_pack(store).slug
    with Remote(live.port) as owner:
        chunks = iter([b'{"set": {"name"', b': "Chunky"}}'])
        assert owner.send("PATCH", f"/api/packs/{slug}", chunks).json["pack"]["details"]["name"] == "Chunky"
        reply = owner.send("PATCH", f"/api/packs/{slug}", b" " * (MB + 1))
        assert (reply.status, reply.json["error"]) == (413, "A request can be 1 MB at most.")


def test_stalled_uploads_hold_up_no_match_and_are_dropped(live, store, monkeypatch):
    slug = add_pack(store).slug
    monkeypatch.setattr(asgi, "STALL_SECONDS", 600)
    with Remote(live.port) as owner, ExitStack() as stack:
        stalled = []
        for path in [f"/api/packs/{slug}/photos", "/api/sharing"] * 10:
            connection = stack.enter_context(
                closing(http.client.HTTPConnection("127.0.0.1", live.port, timeout=PATIENCE))
            )
            connection.request("POST", path, b"start", {**owner.headers, "Content-Length": "1000"})
            stalled.append(connection)
        assert owner.open_room("local", slug).startswith("/rooms/")
        # The limit is read as each wait begins, so one more byte brings in the short one.
        monkeypatch.setattr(asgi, "STALL_SECONDS", 0.05)
        for connection in stalled:
            connection.send(b".")
        assert {connection.getresponse().status for connection in stalled} == {400}


def test_stopping_during_a_slow_request_logs_no_traceback(services, caplog):
    arrived, finish = threading.Event(), threading.Event()

    def slow():
        arrived.set()
        return {"finished": finish.wait(PATIENCE)}

    with ExitStack() as afterwards, serving(services) as running:
        afterwards.callback(finish.set)
        running.app.add_url_rule("/api/slow", view_func=allow(Access.PUBLIC)(slow))
        running.config.timeout_graceful_shutdown = 0
        asking = afterwards.enter_context(socket.create_connection(("127.0.0.1", services.network.port)))
        asking.sendall(b"GET /api/slow HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert arrived.wait(PATIENCE)
    assert "Cancel 1 running task" in caplog.text
    assert "Traceback" not in caplog.text


def test_the_socket_pushes_numbered_views_and_closes_on_removal(live, store):
    slug = add_pack(store).slug
    with Remote(live.port) as owner, Remote(live.port, "party.test") as guest:
        room = owner.open_room("online", slug)
        me = guest.post(f"/api{room}/join", {"name": "Bo"}).json["me"]
        with guest.socket(room) as connection:
            views = views_from(connection)
            first = next(views)
            assert first["members"] == [
                {"id": me, "name": "Bo", "ready": False, "away": False, "avatar": None}
            ]
            owner.post(f"/api{room}/join", {"name": "Ada"})
            second = next(view for view in views if len(view["members"]) == 2)
            assert second["version"] > first["version"]
            owner.post(f"/api{room}/remove", {"member": me})
            with pytest.raises(ConnectionClosed):
                list(views)
        with pytest.raises(InvalidStatus):
            guest.socket(room)


def test_the_socket_checks_origin_cookie_and_room(live, store):
    slug = add_pack(store).slug
    with Remote(live.port) as owner, Remote(live.port, "party.test") as guest:
        online, private = owner.open_room("online", slug), owner.open_room("local", slug)
        for attempt in (
            lambda: owner.socket(private, origin="http://elsewhere.test"),
            lambda: guest.socket(private),
            lambda: guest.socket("/rooms/none"),
            lambda: connect(f"ws://127.0.0.1:{live.port}{online}/socket", origin=live.url, proxy=None),
        ):
            with pytest.raises(InvalidStatus), attempt():
                pass
        with owner.socket(private, query="?watch") as tv, owner.socket(private) as player:
            assert next(views_from(tv))["match"]["view"]["secret"] is None
            assert next(views_from(player))["match"]["view"]["secret"]


def test_nonsense_on_the_port_does_not_stop_the_server(live):
    with socket.create_connection(("127.0.0.1", live.port)) as raw:
        raw.sendall(b"\x16\x03\x01 not http\r\n\r\n")
        assert b"400" in raw.recv(100)
    with Remote(live.port) as owner:
        assert owner.get("/phone").status == 200
