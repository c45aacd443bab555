"""The game that is suggested, and changing to another with nobody rejoining."""

from tests.support.hot_seat import Party
from tests.support.rooms import Player


def seated(player):
    return [seat["name"] for seat in player.room["seats"] if seat]


def test_the_suggestion_follows_those_who_have_the_room_open(evening):
    host, guest = evening.lobby()
    third, suggested = evening.guest(host), []
    third.does("join", name="Cy")
    for player in (host, guest, third):
        socket = evening.services.presence.arrive(host.room_id, player.room["me"])
        suggested.append(host.room["suggested"])
    assert suggested == ["judgments", "judgments", "hot-seat"]
    evening.services.presence.depart(host.room_id, socket)
    assert (host.room["present"], host.room["suggested"]) == (2, "judgments")


def test_watchers_get_seats_and_the_score_pack_and_limit_stay(evening):
    first, _ = evening.match(**{"setting-rating": "adult"})
    host = Player(evening.owner, first.room_id)
    evening.guest(host).does("join", name="Cy")
    assert host.tries("game", game="hot-seat").status_code == 409
    first.plays("resign")
    before, room = host.room, host.does("game", game="hot-seat")
    assert (room["stage"], room["match"], seated(host)) == ("lobby", None, ["Ada", "Bo", "Cy"])
    assert (room["standings"], room["pack"]) == (before["standings"], before["pack"])
    assert room["settings"]["rating"] == "adult" and host.does("start")["stage"] == "playing"


def test_people_keep_seats_before_computers_and_the_rest_queue(evening):
    party = Party(evening, people=1)
    party.host.does("computer")
    party.joins("Bo")
    third = party.joins("Cy")
    room = party.host.does("game", game="judgments")
    assert (seated(third), room["queue"]) == (["Ada", "Bo"], [third.room["me"]])
    assert "to be ready" in room["cannot_start"]
    assert party.host.does("game", game="snap")["queue"] == [] and seated(third) == ["Ada", "Bo", "Cy"]


def test_someone_who_shared_a_device_needs_their_own(evening):
    host = evening.opens("online", game="snap")
    host.sits("Ada", 0)
    host.does("companion", seat=1, name="Bo")
    host.does("game", game="hot-seat")
    evening.guest(host).does("join", name="Bo")
    assert seated(host) == ["Ada", "Bo"]


def test_a_change_that_cannot_be_made_names_why_and_changes_nothing(evening):
    host = evening.opens("online", game="snap", pack="")
    before = host.room
    assert "no game called 'chess'" in host.tries("game", game="chess").json["error"]
    assert evening.guest(host).tries("game", game="hot-seat").status_code in (401, 403)
    assert host.tries("game", game="hot-seat", pack="no-such").status_code == 404
    assert host.room == before
    assert host.does("game", game="hot-seat")["pack"]["slug"] == evening.pack.slug
