"""Servers that share a PostgreSQL database."""

import json
import os
import queue
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import pytest
from sqlalchemy import make_url, select

from scripts.remote import Remote
from scripts.server_process import ServerProcess
from studio.rooms.postgres_feed import PostgresFeed
from studio.storage.rows import MatchRow, MoveRow
from tests.support.databases import run_on_server
from tests.support.studio import add_pack

pytestmark = pytest.mark.postgres

WAIT = 120
_keys = count()
OURS = f"test {os.getpid()} "


@pytest.fixture
def listening(store):
    feed, heard = PostgresFeed(store.db), queue.Queue()
    feed.listen(heard.put)
    feed.start()
    try:
        assert heard.get(timeout=WAIT) is None
        yield feed, heard
    finally:
        feed.stop()


def announce(store, feed, room_id):
    with store.db.write() as session:
        feed.announce(session, room_id)


def next_room(heard):
    """Tests that run side by side share the channel."""
    while (room_id := heard.get(timeout=WAIT)) and not room_id.startswith(OURS):
        pass
    return room_id


def test_a_change_is_heard_once_by_each_server_and_only_if_it_commits(store, listening):
    (feed, heard), another = listening, PostgresFeed(store.db)
    with pytest.raises(KeyError), store.db.write() as session:
        another.announce(session, f"{OURS}undone")
        raise KeyError
    announce(store, feed, f"{OURS}here")
    announce(store, another, f"{OURS}there")
    assert [next_room(heard), next_room(heard)] == [f"{OURS}here", f"{OURS}there"]


def test_after_a_lost_connection_every_room_is_read_again(store, listening):
    _, heard = listening
    ours = make_url(store.settings.database_url).query["application_name"]
    run_on_server("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = %s", ours)
    assert next_room(heard) is None
    announce(store, PostgresFeed(store.db), f"{OURS}after")
    assert next_room(heard) == f"{OURS}after"


class Device:
    """One browser, whose requests a load balancer may send to any server."""

    def __init__(self, held, servers, host="127.0.0.1"):
        self.remotes = [held.enter_context(Remote(server.port, host)) for server in servers]
        for remote in self.remotes:
            remote.headers |= {name: self.remotes[0].headers[name] for name in ("Cookie", "X-CSRFToken")}
        self._held = held

    def watch(self, room, server):
        self.room = room
        self._socket = self._held.enter_context(closing(self.remotes[server].socket(room)))

    def sees(self, wanted):
        """The first view that its socket is sent for which `wanted` holds."""
        deadline = time.monotonic() + WAIT
        while "ping" in (message := json.loads(self._socket.recv(WAIT))) or not wanted(message):
            assert time.monotonic() < deadline, message
        return message

    def sees_step(self, step):
        return self.sees(lambda room: room["match"] and room["match"]["view"]["step"] >= step)["match"]

    def does(self, server, action, **body):
        reply = self.remotes[server].post(f"/api{self.room}/{action}", body)
        assert reply.status == 200, reply.json
        return reply.json

    def plays(self, server, kind, **move):
        match = self.remotes[server].get(f"/api{self.room}").json["match"]
        move |= {"type": kind, "step": match["view"]["step"]}
        body = {"match": match["id"], "seat": match["view"]["seat"], "key": f"k{next(_keys)}", "move": move}
        return self.does(server, "moves", **body)["match"]["view"]


def test_a_match_is_played_across_two_servers_and_survives_one_being_killed(store):
    slug = add_pack(store).slug
    with ExitStack() as held:
        servers = [held.enter_context(ServerProcess(store.settings)) for _ in range(2)]
        ada, bo, solo = Device(held, servers), Device(held, servers, "party.test"), Device(held, servers)
        room = ada.remotes[0].open_room("online", slug)
        # Each talks to one server and listens to the other, so every view has crossed between them.
        for seat, player in enumerate((ada, bo)):
            player.watch(room, 1 - seat)
            player.does(seat, "join", name=f"Player {seat}")
            player.does(seat, "sit", seat=seat)
            player.does(seat, "ready", on=True)
        ada.does(0, "start")
        first = ada.sees_step(0)["view"]["turn"]
        asker, other = (ada, bo) if first == 0 else (bo, ada)
        step = asker.plays(first, "question", text="Glasses?")["step"]
        assert other.sees_step(step)["view"]["history"][0]["text"] == "Glasses?"
        secret = other.plays(1 - first, "answer", yes=True)["secret"]
        assert asker.sees_step(step + 1)["view"]["history"][0]["answer"] is True

        # A countdown and the computer's turn are left behind by the server that dies.
        solo.watch(solo.remotes[0].open_room("online", slug, configured="1"), 1)
        for action, body in (("join", {"name": "Cy"}), ("sit", {"seat": 0}), ("computer", {"seat": 1})):
            solo.does(0, action, **body)
        solo.does(0, "ready", on=True)
        solo.does(0, "start")
        servers[0].kill()

        bo.watch(room, 1)
        asker.plays(1, "confirm", down=[])
        mine = asker.remotes[1].get(f"/api{room}").json["match"]["view"]["secret"]
        other.plays(1, "guess", face=mine)
        ended = bo.sees(lambda view: view["stage"] == "finished")["match"]["view"]
        assert ended["reveal"]["winner"] == 1 - first
        assert secret in ended["reveal"]["secrets"]
        left_behind = solo.sees(lambda view: view["match"] and view["match"]["view"]["waiting_for"] == [0])
        assert servers[0].lingering() == []
    with store.db.read() as session:
        assert len(session.scalars(select(MatchRow.id)).all()) == 2
        assert session.scalars(select(MoveRow.seat).filter_by(match_id=left_behind["match"]["id"])).all() == [
            1
        ]


def test_a_roomful_acts_at_once_on_two_servers_and_plays_on_when_one_is_killed(store):
    slug = add_pack(store).slug
    with ExitStack() as held:
        servers = [held.enter_context(ServerProcess(store.settings)) for _ in range(2)]
        host, phones = Device(held, servers), [Device(held, servers, "party.test") for _ in range(6)]
        host.room = host.remotes[0].open_room("online", slug, game="hot-seat", **{"setting-timers": "off"})
        for seat, phone in enumerate(phones):
            phone.watch(host.room, seat % 2)
            phone.does(1 - seat % 2, "join", name=f"Player {seat}")
        match = host.does(0, "start")["match"]

        def sends(server, seat, kind, **move):
            body = {
                "match": match["id"],
                "seat": seat,
                "key": f"k{next(_keys)}",
                "move": {"type": kind, **move},
            }
            return (host if seat is None else phones[seat]).does(server, "moves", **body)["match"]["view"]

        def judge_at_once(server_of):
            view = host.remotes[1].get(f"/api{host.room}").json["match"]["view"]
            while view["phase"] != "judge":
                view = sends(1, None, "next", step=view["step"])

            def acts(seat):
                kind = "answer" if seat == view["hot_seat"] else "judge"
                sends(server_of(seat), seat, kind, step=view["step"], yes=True, fits=[7])

            with ThreadPoolExecutor(len(phones)) as threads:
                list(threads.map(acts, range(len(phones))))
            return [phone.sees_step(view["step"] + 1)["view"]["history"][-1]["votes"][7] for phone in phones]

        assert judge_at_once(lambda seat: 1 - seat % 2) == [5] * 6
        servers[0].kill()
        for phone in phones[::2]:
            phone.watch(host.room, 1)
        assert judge_at_once(lambda seat: 1) == [5] * 6
