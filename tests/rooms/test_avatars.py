"""A face of the pack as an avatar: who may see which, and that erasing reaches it."""

import re

import pytest

from tests.support.erasing import erase, files_mentioning, tables_mentioning
from tests.support.faces import Author
from tests.support.hot_seat import Party, plays
from tests.support.studio import add_pack

NAME = "Zebedee Pike"


@pytest.fixture
def author(evening, store):
    """A pack of sixteen, so that every round deals f0."""
    evening.pack = add_pack(store, "Friends", seed=1, faces=16, cards=24)
    author = Author(evening.owner, evening.pack.slug)
    author.change("f0", name=NAME)
    return author


@pytest.fixture
def party(evening, author):
    return Party(evening)


def offered(player):
    return player.client.get(f"/api/rooms/{player.room_id}/faces").json["faces"]


def can_see(player, tile):
    return player.client.get(f"/rooms/{player.room_id}/tiles/{tile}").status_code == 200


def test_a_guest_sees_only_their_namesake_until_it_is_worn_or_faces_are_dealt(party, author):
    guest, other, stranger = party.joins("zebedee"), party.guests[1], party.evening.guest(party.host)
    tile, another = author.face("f0")["image"], author.face("f5")["image"]
    assert [(face["name"], face["yours"]) for face in offered(guest)] == [(NAME, True)]
    assert offered(other) == offered(stranger) == [] and len(offered(party.host)) == 16
    assert can_see(guest, tile) and not (can_see(guest, another) or can_see(other, tile))
    assert guest.tries("avatar", face="f5").status_code == 404
    assert guest.does("avatar", face="f0")["seats"][3]["avatar"] == tile
    assert can_see(stranger, tile) and not can_see(stranger, another)
    assert party.starts().host.room["match"]["players"][3]["avatar"] == tile
    assert len(offered(other)) == 16 and other.tries("avatar", face="f0").status_code == 409
    guest.does("avatar", face=None)
    other.does("avatar", face="f0")


def test_the_host_can_show_every_face_to_those_who_joined_or_pick_for_them(party, author):
    first, second, _ = party.guests
    tile = author.face("f5")["image"]
    assert first.tries("avatar", face=None, member=second.room["me"]).status_code == 403
    party.host.does("avatar", face="f6", member=second.room["me"])
    party.host.does("settings", settings={"show_faces": True})
    assert [face["id"] for face in offered(first) if face["taken"]] == ["f6"]
    assert can_see(first, tile) and not can_see(party.evening.guest(first), tile)
    party.host.does("game", game="judgments")
    assert offered(first) == [] and not can_see(first, tile)


def wearing(party):
    guest = party.guests[0]
    party.host.does("avatar", face="f0", member=guest.room["me"])
    return guest


def test_another_pack_takes_the_avatars_away(party, store):
    guest = wearing(party)
    party.host.does("settings", pack=add_pack(store, "Other", seed=3).slug)
    assert not any(member["avatar"] for member in guest.room["members"])


def test_remove_for_good_reaches_an_avatar_in_a_lobby(party, author, store):
    guest, tile = wearing(party), author.face("f0")["image"]
    version = guest.room["version"]
    erase(author, "f0")
    assert guest.room["version"] > version and guest.room["members"][0]["avatar"] is None
    assert tables_mentioning(store, tile) == files_mentioning(store, tile) == []


def test_remove_for_good_reaches_a_game_in_play_which_goes_on(party, author, store):
    guest, tile = wearing(party), author.face("f0")["image"]
    view = party.starts().plays_until("pick")
    plays(party.guests[view["picker"]], "write", text="Taller than zebedee pike?")
    party.plays_until("answer")
    erase(author, "f0")
    assert not re.search(f"{NAME}|{tile}", str(guest.room), re.I)
    party.plays_until("over")
    assert tables_mentioning(store, NAME, tile) == files_mentioning(store, NAME, tile) == []
    lessons = party.evening.owner.get(f"{author.api}/report").json["lessons"]
    assert lessons and not any("f0" in each["faces"] for each in lessons)


def test_deleting_the_pack_for_ever_reaches_an_avatar(party, author, store):
    guest, tile = wearing(party), author.face("f0")["image"]
    for slug in (author.slug, "test-pack"):
        party.evening.owner.post(f"/packs/{slug}/delete")
    party.evening.owner.post("/bin/empty")
    assert guest.room["members"][0]["avatar"] is None and files_mentioning(store, tile) == []
