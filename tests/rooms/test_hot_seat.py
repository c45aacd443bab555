"""Hot Seat in a room: playing it, coming and going, the host, and computers."""

import pytest

from tests.support.hot_seat import Party, plays, sends


@pytest.fixture
def party(evening):
    return Party(evening)


def test_a_name_is_a_seat_and_the_host_starts_with_no_countdown(evening):
    party = Party(evening, people=2)
    assert party.host.room["cannot_start"] == "Waiting for 1 more player."
    party.joins("Cy")
    party.starts()
    assert party.view["phase"] == "intro" and party.view["me"] is None
    view = party.plays_until("over")
    assert view["rounds"] == 3 and view["final"]["winners"] == [0, 1, 2]
    assert [line["wins"] for line in party.host.room["standings"]] == [1, 1, 1]
    party.guests[0].does("ready", on=True)
    assert party.host.room["stage"] == "finished"
    assert party.starts().view["round"] == 1


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_one_person_plays_a_whole_game_with_computers(evening, level):
    me, done = evening.opens("computer", game="hot-seat", level=level), set()
    while (view := me.view)["phase"] != "over":
        if todo := view["me"]["todo"]:
            plays(me, todo, card=0, fits=[0, 1], yes=True, face=0)
        evening.waits(me, 2)
        assert not view["missed"]
    for played in evening.state(me).rounds:
        assert not played.void and len(played.locks) == 3
        assert all(len(question.fits) == 3 for question in played.asked)
        done.add(played.hot_seat)
    assert done == {0, 1, 2, 3}


def test_only_the_host_has_the_controls_and_only_the_room_says_who_came(party):
    guest = party.starts().guests[0]
    assert sends(guest, "pause", as_host=True).status_code == 403
    for kind in ("pause", "join", "away", "time"):
        assert "not a player’s move" in sends(guest, kind).json["error"]
    assert "host’s controls" in sends(party.host, "judge", as_host=True).json["error"]
    assert party.directs("pause")["paused"] == "host"
