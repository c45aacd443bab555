"""Long polls on the real server: a device that polls is served, timed and missed like one with a socket."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scripts.remote import Remote
from studio.rooms.connections import round_trip_ms
from studio.web import polls, sockets
from tests.support.studio import PATIENCE, add_pack, eventually


class Polling(Remote):
    def __init__(self, port, room, query=""):
        super().__init__(port, "party.test", timeout=PATIENCE)
        self.headers["Origin"] = f"http://party.test:{port}"
        self.path = f"{room}/polls/page1{query}"

    def poll(self, echo=""):
        return self.send("POST", self.path, echo, "text/plain")

    def view_where(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for message in self.poll().json:
                if "ping" not in message and wanted(message):
                    return message
        raise AssertionError("no such view came")


@pytest.fixture(autouse=True)
def _nothing_comes_of_waiting(monkeypatch):
    monkeypatch.setattr(polls, "HOLD_SECONDS", 600)
    monkeypatch.setattr(polls, "RETURN_SECONDS", 600)
    monkeypatch.setattr(sockets, "_PING_SECONDS", 600)


@pytest.fixture
def host(live):
    with Remote(live.port) as host:
        yield host


@pytest.fixture
def room(host, store):
    return host.open_room("online", add_pack(store).slug)


@pytest.fixture
def bo(live, room):
    with Polling(live.port, room) as bo:
        bo.id = bo.post(f"/api{room}/join", {"name": "Bo"}).json["me"]
        yield bo


@pytest.fixture
def is_here(live, room):
    return lambda device: device.id in live.services.rooms.snapshot(room.rpartition("/")[2]).present


def test_the_first_poll_is_answered_at_once_and_the_next_on_a_change(host, room, bo):
    assert [(view["me"], view["members"][0]["away"]) for view in bo.poll().json] == [(bo.id, False)]
    with ThreadPoolExecutor(1) as thread:
        held = thread.submit(bo.poll)
        host.post(f"/api{room}/join", {"name": "Ada"})
        assert {each["name"] for each in held.result().json[0]["members"]} == {"Ada", "Bo"}


def test_a_slow_device_skips_to_the_latest_and_a_quiet_room_repeats_it(host, room, bo, monkeypatch):
    monkeypatch.setattr(polls, "HOLD_SECONDS", 0.05)
    bo.view_where(bool)
    for name in ("A", "Ad", "Ada"):
        latest = host.post(f"/api{room}/join", {"name": name}).json["version"]
    view = bo.view_where(lambda view: view["version"] == latest)
    assert bo.poll().json == [view]


def test_a_phone_that_stops_asking_is_away_until_it_asks_again(bo, is_here, monkeypatch):
    monkeypatch.setattr(polls, "RETURN_SECONDS", 0.2)
    assert not bo.poll().json[0]["members"][0]["away"]
    eventually(lambda: not is_here(bo))
    monkeypatch.setattr(polls, "RETURN_SECONDS", 600)
    eventually(lambda: bo.poll().status == 200)
    assert is_here(bo)


@pytest.mark.parametrize("way", ["says so", "hangs up"])
def test_a_page_that_closes_is_away_at_once(bo, is_here, way):
    bo.poll()
    assert is_here(bo)
    if way == "says so":
        bo.send("DELETE", bo.path)
    else:
        bo.connection.request("POST", bo.path, "", bo.headers)
        bo.connection.close()
    eventually(lambda: not is_here(bo))


def test_a_tv_that_polls_is_nobody(bo, is_here):
    bo.path += "?watch"
    assert bo.poll().json[0]["me"] is None
    assert not is_here(bo)


def test_another_device_cannot_carry_on_a_page_or_end_it(live, room, bo, is_here):
    bo.poll()
    with Polling(live.port, room) as other:
        assert other.poll().json[0]["me"] is None
        other.send("DELETE", other.path)
        other.get(f"/api{room}")
    assert is_here(bo)


def test_polls_are_refused_where_a_socket_would_be(live, host, room, bo):
    for changed in ({"Origin": "http://elsewhere.test"}, {"Cookie": ""}):
        with Polling(live.port, room) as stranger:
            stranger.headers |= changed
            assert stranger.poll().status == 410
    for closed in ("/rooms/nowhere", host.open_room("local", "test-pack")):
        with Polling(live.port, closed) as stranger:
            assert stranger.poll().status == 410
    with Polling(live.port, room) as stranger:
        assert stranger.poll("x" * 1000).status == 410
    bo.poll()
    host.post(f"/api{room}/remove", {"member": bo.id})
    eventually(lambda: bo.poll().status == 410)


def test_snap_measures_the_round_trip_of_polls(live, host, store, monkeypatch):
    monkeypatch.setattr(sockets, "_LAG_PING_SECONDS", 0.2)
    room = host.open_room("online", "", game="snap")

    def measured():
        pings = [each["ping"] for each in bo.poll(measured.echo).json if "ping" in each]
        measured.echo = "".join(pings)
        time.sleep(0.04)
        with store.db.read() as session:
            return round_trip_ms(session, room.rpartition("/")[2], member) >= 40

    with Polling(live.port, room) as bo:
        member, measured.echo = bo.post(f"/api{room}/join", {"name": "Bo"}).json["me"], ""
        eventually(measured)


def test_stopping_the_server_answers_a_held_poll(live, bo):
    bo.poll()
    bo.connection.request("POST", bo.path, "", bo.headers)
    with Remote(live.port):
        live.stop()
    assert bo.connection.getresponse().status == 410
