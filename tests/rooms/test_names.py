"""Everyone in a room has a name of their own."""

import pytest


def names(player):
    return [seat["name"] for seat in player.room["seats"] if seat]


@pytest.mark.parametrize("name", ["Ada", " ada ", "ADA!", "Computer", "Cy"])
def test_a_name_in_use_is_refused_on_joining_renaming_and_sharing_a_device(evening, name):
    host, guest = evening.lobby(game="snap")
    host.does("computer", seat=2)
    host.does("companion", seat=3, name="Cy")
    for reply in (
        evening.guest(host).tries("join", name=name),
        guest.tries("join", name=name),
        guest.tries("companion", seat=4, name=name),
    ):
        assert "already called" in reply.json["error"]
    assert names(host) == ["Ada", "Bo", "Computer", "Cy"]


def test_only_a_newcomer_is_told_how_to_carry_on_from_another_browser(evening):
    host, guest = evening.lobby()
    assert "ask the host to remove Bo" in evening.guest(host).tries("join", name="bo").json["error"]
    assert "browser" not in guest.tries("join", name="Ada").json["error"]


def test_a_player_may_respell_their_own_name(evening):
    host, _ = evening.lobby()
    host.does("join", name="ADA")
    assert names(host) == ["ADA", "Bo"]


def test_a_computer_does_not_take_a_watchers_name(evening):
    host = evening.opens("online")
    host.does("join", name="computer")
    host.does("computer", seat=0)
    assert names(host) == ["Chip"]


@pytest.mark.parametrize("people", [["Ada", "ada"], ["Ada", "you"]])
def test_pass_and_play_refuses_a_shared_name_and_you(evening, people):
    reply = evening.owner.post("/rooms", data={"mode": "local", "people": people})
    assert reply.status_code in (400, 409) and "nickname" in reply.text


def test_someone_who_gave_no_name_gets_one_that_is_free(evening):
    assert names(evening.opens("local", people=["Player 2", ""])) == ["Player 2", "Player 3"]
    assert names(evening.opens("local", people=["You", "Player 1"])) == ["Player 2", "Player 1"]


def test_nobody_online_is_called_you(evening):
    assert "nickname" in evening.opens("online").tries("join", name="YOU").json["error"]


def test_the_solo_player_stops_being_you_when_someone_joins_them(evening):
    device = evening.opens("computer", game="snap")
    assert names(device)[0] == "You"
    device.does("stop")
    device.does("companion", seat=3, name="Bo")
    assert names(device) == ["Player 1", "Computer", "Chip", "Bo"]


def test_someone_who_comes_back_under_their_name_keeps_one_line_in_the_standings(evening):
    host, guest = evening.lobby()
    host.does("start")
    evening.waits(host)
    guest.does("leave")
    other_phone = evening.guest(host)
    other_phone.sits("Bo", 1)
    host.does("ready", on=True)
    evening.waits(host)
    lines = host.plays("resign")["standings"]
    assert [(line["name"], line["wins"], line["played"]) for line in lines] == [("Ada", 1, 2), ("Bo", 1, 2)]
