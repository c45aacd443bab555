"""A guest draws themselves, under the limits of a selfie."""

import pytest

from studio.library.party import guests
from studio.library.party.status import Kind
from studio.storage.images import digest_of
from studio.web.guest_limits import MOST_DRAWING_AT_ONCE, PHOTO_RATE
from studio.web.rate_limit import RateLimiter
from tests.support import erasing
from tests.support.drawing import IDA, IN_A_HAT
from tests.support.faces import empty_pack
from tests.support.party import Host
from tests.support.pictures import portrait
from tests.support.rooms import Clock


@pytest.fixture
def host(app, owner, store, services):
    services.network.shared = True
    return Host(app, owner, empty_pack(store).slug)


def send(guest, name="Ida", drawing=IDA):
    return guest.client.post(f"{guest.api}/drawings", {"name": name, "drawing": drawing})


def preview(guest):
    return guest.client.post(f"{guest.api}/drawing/preview", {"drawing": IDA})


def thumbnail(guest, value="beret"):
    return guest.client.get(
        f"{guest.api.replace('/party/', '/guests/')}/drawing/thumbnails/hat?value={value}"
    )


def test_it_waits_in_the_tray_once_and_joins_the_pack_tagged(host):
    guest = host.invite()
    send(guest)
    (sent,) = send(guest).json["sent"]
    assert digest_of(guest.picture(sent["image"]).data) == sent["image"]
    assert host.invite().picture(sent["image"]).status_code == 404
    assert "already, as “Ida”" in send(guest, "Eve").json["error"]
    guest.joke("This person hums.")
    host.settle("accept")
    (face,) = host.faces
    assert (face["name"], face["drawing"], face["fully_tagged"]) == ("Ida", IDA, True)
    assert "glasses" in face["tags"] and guest.statuses["Ida"] == "accepted"
    assert host.post("/undo").json["label"] == "accept 1 face and 1 joke"
    assert "Ida" in host.tray


def test_a_guest_is_told_no_tags_and_cannot_use_the_owners_maker(host):
    guest = host.invite()
    assert preview(guest).json.keys() == {"drawings", "svg", "paintable", "removed"}
    assert thumbnail(guest).status_code == guest.client.get(f"{guest.path}/draw").status_code == 200
    assert guest.client.post("/api/drawing/preview", {"drawing": IDA}).status_code == 403


@pytest.mark.parametrize("way", ["withdraw", "reject", "accept, undo, withdraw", "remove for good"])
def test_taking_it_back_leaves_neither_tile_nor_drawing(host, store, way):
    guest = host.invite()
    (sent,) = send(guest).json["sent"]
    assert erasing.tables_mentioning(store, "cat-eye")
    if way == "reject":
        host.settle("reject")
    elif way == "remove for good":
        host.settle("accept")
        erasing.erase(host, host.faces[0]["id"])
    else:
        if way != "withdraw":
            host.settle("accept")
            host.post("/undo")
        guest.withdraw(sent)
    assert not erasing.tables_mentioning(store, "cat-eye") and sent["image"] not in store.images


def test_drawings_and_selfies_share_one_count(host, store, monkeypatch):
    monkeypatch.setitem(guests.MOST_EACH, Kind.FACE, 2)
    guest = host.invite()
    guest.selfie(portrait(1), "Ada")
    send(guest)
    assert "2 faces at most" in send(guest, "Eve", IN_A_HAT).json["error"]
    assert "2 faces at most" in guest.client.get(f"{guest.path}/draw").text
    monkeypatch.setitem(guests.MOST_WAITING, Kind.FACE, 2)
    assert "tray is full" in send(host.invite(), "Eve", IN_A_HAT).json["error"]


def test_they_share_one_rate(host, services):
    services.limiter = RateLimiter(Clock())
    guest = host.invite()
    assert {send(guest, drawing={"hat": "x"}).status_code for _ in range(PHOTO_RATE.burst)} == {400}
    assert send(guest).status_code == guest.upload(portrait(1)).status_code == 429


def test_a_closed_link_draws_nothing(host):
    guest = host.invite()
    host.link("close")
    assert all("closed" in ask(guest).json["error"] for ask in (send, preview, thumbnail))


def test_a_crowd_is_asked_to_wait_and_the_owner_is_not(host, services):
    guest = host.invite()
    thumbnail(guest)
    for _ in range(MOST_DRAWING_AT_ONCE):
        services.maker._guest_previews.acquire()
        services.maker._guest_thumbnails.acquire()
    assert preview(guest).json["busy"] and thumbnail(guest, "").json["busy"]
    assert thumbnail(guest).status_code == 200
    assert host.client.post("/api/drawing/preview", {"drawing": IDA}).status_code == 200
