"""Those who watch a match of Snap Judgments have one guess at each secret."""

import json

import pytest

from studio.rooms.room_store import RoomStore


def watcher_of(evening, player, name="Cy"):
    watcher = evening.guest(player)
    watcher.does("join", name=name)
    return watcher


def guesses(watcher, seat, face, match=None):
    match = match or watcher.room["match"]["id"]
    return watcher.tries("watcher-guess", match=match, guess={"seat": seat, "face": face})


def wrong_for(state, seat):
    return next(face.id for face in state.deal.faces if face.id != state.players[seat].secret)


def test_an_early_right_guess_scores_most_and_a_wrong_one_nothing(evening):
    asker, other = evening.match()
    early, late, wrong, _idle = (watcher_of(evening, asker, name) for name in ("Cy", "Di", "Ed", "Flo"))
    state, asked = evening.state(asker), other.view["seat"]
    secrets = [player.secret for player in state.players]
    guesses(early, asked, secrets[asked])
    asker.plays("question", text="Hat?")
    other.plays("answer", yes=True)
    for seat in (0, 1):
        guesses(late, seat, secrets[seat])
        guesses(wrong, seat, wrong_for(state, seat))
    asker.plays("resign")
    lines = other.room["match"]["watchers"]
    assert [(line["name"], line["points"]) for line in lines] == [("Di", 7 + 8), ("Cy", 8), ("Ed", 0)]
    assert "over" in guesses(early, 1 - asked, secrets[1 - asked]).json["error"]


def test_a_guess_shows_only_to_its_maker_and_tells_nobody_whether_it_is_right(evening):
    asker, other = evening.match()
    cy, di = watcher_of(evening, asker), watcher_of(evening, asker, "Di")
    secret = evening.state(asker).players[0].secret

    def seen():
        return [each.room | {"version": 0} for each in (asker, other, di)]

    before = seen()
    reply = guesses(cy, 0, secret).json
    assert reply["my_guesses"] == [{"seat": 0, "face": secret, "worth": 8}]
    assert reply["match"]["watchers"] == []
    assert seen() == before


def test_there_is_one_guess_at_each_secret_which_outlasts_a_restart_but_not_the_match(evening):
    asker, other = evening.match()
    cy, state = watcher_of(evening, asker), evening.state(asker)
    first, old_match = wrong_for(state, 1), cy.room["match"]["id"]
    assert [guesses(cy, 1, first).status_code for _ in range(2)] == [200, 200]
    assert "one guess" in guesses(cy, 1, state.players[1].secret).json["error"]
    fresh = RoomStore(evening.services.store, evening.services.rooms.playable)
    assert first in json.dumps(fresh.snapshot(cy.room_id).room.members[cy.room["me"]].guesses)
    asker.plays("resign")
    for player in (asker, other):
        player.does("ready", on=True)
    evening.waits(asker)
    assert (cy.room["stage"], cy.room["my_guesses"]) == ("playing", [])
    assert guesses(cy, 0, first, old_match).status_code == 409


@pytest.mark.parametrize(("seat", "face"), [(2, None), (True, None), ("0", None), (0, "nobody"), (0, ["x"])])
def test_a_guess_names_a_player_and_a_face_on_the_board(evening, seat, face):
    asker, _ = evening.match()
    cy = watcher_of(evening, asker)
    assert guesses(cy, seat, face or cy.view["faces"][0]["id"]).status_code == 400
    assert cy.room["my_guesses"] == []


def test_players_and_the_nameless_cannot_guess_nor_anyone_before_the_secrets_are_chosen(evening):
    player, _ = evening.match(configured="1")
    face = player.view["faces"][0]["id"]
    assert "playing" in guesses(player, 0, face).json["error"]
    assert "name" in guesses(evening.guest(player), 0, face).json["error"]
    assert "choosing" in guesses(watcher_of(evening, player), 0, face).json["error"]
