"""What a guest withdrew or the host rejected stays out, and what the host deleted can be sent again."""

import pytest

from tests.support.erasing import erase, tables_mentioning, travel
from tests.support.faces import empty_pack
from tests.support.party import Host
from tests.support.pictures import portrait
from tests.support.rooms import Player
from tests.support.studio import add_pack


@pytest.fixture
def host(app, owner, store):
    return Host(app, owner, empty_pack(store).slug)


@pytest.fixture(params=["withdraw", "reject"])
def take_back(request):
    def do(host, guest, text):
        if request.param == "reject":
            host.settle("reject", text)
        else:
            assert guest.withdraw(next(s for s in guest.view["sent"] if s["text"] == text)).status_code == 200

    return do


def test_redo_does_not_bring_a_selfie_back(host, store, take_back):
    dot = host.invite()
    dot.selfie(portrait(1), "Dot")
    host.settle("accept")
    host.crop(host.faces[0]["id"], 180, 200, 250)
    travel(host, "undo")
    take_back(host, dot, "Dot")
    assert (travel(host, "redo"), host.tray, list(store.images)) == ([], [], [])
    assert host.client.get(f"{host.api}/deleted-faces").json["deleted"] == []


def test_crops_that_history_forgot_go_too(host, store, take_back):
    dot = host.invite()
    dot.selfie(portrait(1), "Dot")
    host.settle("accept")
    host.crop(host.faces[0]["id"], 180, 200, 250)
    travel(host, "undo")
    host.post("/cards", {"id": "hums", "text": "This person hums."})
    assert host.cards
    take_back(host, dot, "Dot")
    assert list(store.images) == []


def test_the_rest_of_the_same_step_can_still_be_redone(host, take_back):
    dot, eli = host.invite(), host.invite()
    dot.selfie(portrait(1), "Dot")
    dot.joke("This person hums.")
    eli.selfie(portrait(2), "Eli")
    eli.joke("This person snores.")
    host.settle("accept")
    host.post("/undo")
    take_back(host, dot, "Dot")
    take_back(host, dot, "This person hums.")
    assert host.tray == ["Eli", "This person snores."]
    assert (travel(host, "redo"), host.cards, host.tray) == ([["Eli"]], ["This person snores."], [])


def test_it_leaves_a_match_that_was_dealt_meanwhile(app, owner, store, take_back):
    host = Host(app, owner, add_pack(store, faces=15).slug)
    dot = host.invite()
    tile = dot.selfie(portrait(1), "Zebedee")["image"]
    host.settle("accept")
    room = Player(
        owner, owner.post("/rooms", data={"pack": host.slug, "mode": "local"}).location.split("/")[-1]
    )
    host.post("/undo")
    take_back(host, dot, "Zebedee")
    assert (tile in store.images, tables_mentioning(store, tile)) == (False, [])
    assert "Removed" in [face["name"] for face in room.view["faces"]]


def test_it_stops_being_an_avatar(app, owner, store, take_back):
    host = Host(app, owner, add_pack(store).slug)
    dot = host.invite()
    tile = dot.selfie(portrait(1), "Zebedee")["image"]
    host.settle("accept")
    opened = owner.post("/rooms", data={"pack": host.slug, "mode": "online", "game": "hot-seat"})
    room = Player(owner, opened.location.split("/")[-1])
    room.does("join", name="Zebedee")
    face = owner.get(f"/api/rooms/{room.room_id}/faces").json["faces"][0]["id"]
    assert room.does("avatar", face=face)["members"][0]["avatar"] == tile
    host.post("/undo")
    take_back(host, dot, "Zebedee")
    assert (tile in store.images, tables_mentioning(store, tile)) == (False, [])


def test_removing_someone_keeps_an_undone_acceptance_in_the_tray(host):
    host.invite().joke("This person hums.")
    host.settle("accept")
    host.post("/undo")
    erase(host, *host.add(portrait(1)))
    assert host.tray == ["This person hums."]


def test_a_rejected_try_loses_its_name_when_the_person_is_removed(host, store):
    dot = host.invite()
    dot.selfie(portrait(1), "Zebedee")
    host.settle("reject")
    dot.selfie(portrait(2), "Zebedee")
    host.settle("accept")
    erase(host, host.faces[0]["id"])
    assert (dot.view["sent"], tables_mentioning(store, "Zebedee")) == ([], [])


def test_a_joke_that_the_host_deleted_arrives_again(host):
    dot = host.invite()
    dot.joke("This person hums.")
    host.settle("accept")
    dot.joke("This person hums.")
    assert host.tray == []
    host.client.delete(f"{host.api}/cards", {"ids": list(host.state["cards"])})
    for _ in range(2):
        dot.joke("this person hums")
    assert (host.tray, dot.statuses) == (["this person hums"], {"this person hums": "waiting"})
