"""What a room's sockets are sent, and for how long."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from scripts.remote import Remote
from studio.rooms.room import Visitor
from studio.web import room_message, sockets
from studio.web.access import owner_key
from tests.support.rooms import Clock
from tests.support.studio import PATIENCE, add_pack, eventually
from tests.web.test_server import views_from


def test_shared_views_are_those_that_each_visitor_would_be_built(evening, monkeypatch):
    asker, other = evening.match()
    watchers = [evening.guest(asker) for _ in range(4)]
    for number, watcher in enumerate(watchers[1:]):
        watcher.does("join", name=f"Watcher {number}")
    asker.does("join", name='"mine":false}')
    visitors = [Visitor("the owner's other device", True)]
    for player in (asker, other, *watchers):
        with player.client.http.session_transaction(base_url=player.client.base_url) as cookie:
            visitors.append(Visitor(cookie["device"], player.client is evening.owner))
    built, frame_of = [], room_message.frame_of
    monkeypatch.setattr(room_message, "frame_of", lambda *args: built.append(args) or frame_of(*args))
    snapshot = evening.services.rooms.snapshot(asker.room_id)
    for visitor in visitors:
        for tv in (False, True):
            args = evening.services, snapshot, visitor, tv
            alone = json.dumps(room_message.room_message(*args))
            assert json.loads(room_message.room_message_text(*args)) == json.loads(alone)
    assert len(built) == len(["host", "guests", "TVs"])


def test_changes_that_arrive_out_of_order_end_on_the_latest(live, store):
    slug, rooms = add_pack(store).slug, live.services.rooms
    with Remote(live.port) as owner, owner.socket(room := owner.open_room("online", slug)) as socket:
        room_id, views = room.rpartition("/")[2], views_from(socket)
        old = rooms.snapshot(room_id)
        latest = owner.post(f"/api{room}/join", {"name": "Ada"}).json["version"]
        next(view for view in views if view["version"] == latest)
        rooms.feed.wake(room_id, old)
        assert next(views)["version"] == latest


def test_a_page_that_asks_is_sent_a_ping(live, store, monkeypatch):
    monkeypatch.setattr(sockets, "_PING_SECONDS", 3600)
    with Remote(live.port) as owner:
        room = owner.open_room("online", add_pack(store).slug)
        with owner.socket(room, query="?watch") as tv:
            tv.send("?")
            eventually(lambda: "ping" in json.loads(tv.recv(PATIENCE)))


@pytest.mark.parametrize("then", ["a change", "a ping"])
def test_the_owners_socket_closes_once_they_are_signed_out(live, store, monkeypatch, then):
    monkeypatch.setattr(sockets, "_PING_SECONDS", 0.1 if then == "a ping" else 3600)
    with ExitStack() as held:
        owner, phone = (held.enter_context(Remote(live.port, host)) for host in ("127.0.0.1", "party.test"))
        room = owner.open_room("local", add_pack(store).slug)
        form = f"key={owner_key(store.secret_key())}", "application/x-www-form-urlencoded"
        phone.headers["Cookie"] = (
            phone.send("POST", "/sign-in", *form).headers["Set-Cookie"].partition(";")[0]
        )
        socket = held.enter_context(phone.socket(room))
        assert next(views_from(socket))["is_host"]
        live.services.sign_outs.end_all()
        if then == "a change":
            owner.post(f"/api{room}/stop")
        with pytest.raises(ConnectionClosed):
            next(view for view in views_from(socket) if view["stage"] == "lobby")
        with pytest.raises(InvalidStatus):
            phone.socket(room)


def test_only_a_quiet_socket_is_pinged(live, store, monkeypatch):
    timers, ping_after = [], sockets._Socket.ping_after

    def noted(socket, seconds):
        ping_after(socket, seconds)
        timers.append(socket.ping_timer)

    monkeypatch.setattr(sockets._Socket, "ping_after", noted)
    monkeypatch.setattr(sockets, "_PING_SECONDS", 3600)
    slug = add_pack(store).slug
    with Remote(live.port) as owner, owner.socket(room := owner.open_room("online", slug)) as socket:
        for name in ("Ada", "Bo", "Cy"):
            monkeypatch.setattr(sockets, "_PING_SECONDS", 0.01 if name == "Cy" else 3600)
            version = owner.post(f"/api{room}/join", {"name": name}).json["version"]
            next(view for view in views_from(socket) if view["version"] == version)
        # A change that comes while the room is being read is sent twice.
        eventually(lambda: "ping" in json.loads(socket.recv(PATIENCE)))
        assert timers[0].cancelled()


def test_a_crowd_is_sent_fewer_views_than_changes_and_ends_on_the_latest(live, store, monkeypatch):
    monkeypatch.setattr(sockets, "_CROWD_SOCKETS", 1)
    monkeypatch.setattr(sockets, "_CROWD_REST_SECONDS", 0.5)
    slug, rooms = add_pack(store).slug, live.services.rooms
    with Remote(live.port) as owner:
        room = owner.open_room("online", slug, game="hot-seat")
        with owner.socket(room) as socket:
            room_id, views = room.rpartition("/")[2], views_from(socket)
            next(views)
            for from_another_server in (False, True):
                old, seen = rooms.snapshot(room_id), []
                for number in range(10):
                    with rooms.changing(room_id) as table:
                        table.room.notice = f"{from_another_server} {number}"
                if from_another_server:
                    rooms.feed.wake(room_id, old)
                while table.room.notice not in seen:
                    seen.append(next(views)["notice"])
                assert len(seen) < 10 and seen == sorted(seen)


@pytest.mark.parametrize("from_another_server", [False, True])
def test_a_resting_crowd_is_sent_a_new_step_at_once(live, store, monkeypatch, from_another_server):
    monkeypatch.setattr(sockets, "_CROWD_SOCKETS", 1)
    monkeypatch.setattr(sockets, "_CROWD_REST_SECONDS", 600)
    slug, feed = add_pack(store).slug, live.services.rooms.feed
    live.services.rooms.clock = Clock()  # Or the first step might end by itself.
    if from_another_server:
        wake = feed.wake
        monkeypatch.setattr(feed, "wake", lambda room_id, saved=None: wake(room_id))
    with Remote(live.port) as owner:
        room = owner.open_room("computer", slug, game="hot-seat")
        with owner.socket(room) as socket:
            views = views_from(socket)
            match = next(views)["match"]
            for move in ({"type": "pause"}, {"type": "next", "step": match["view"]["step"]}):
                sent = {"match": match["id"], "seat": None, "key": move["type"], "move": move}
                owner.post(f"/api{room}/moves", sent)
            assert any(view["match"]["view"]["phase"] == "pick" for view in views)
