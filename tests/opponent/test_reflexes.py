"""What a Snap table does by itself, and how its computers play."""

from dataclasses import replace
from random import Random
from statistics import median

import pytest

from scripts.bench.snap import play
from studio.games import snap
from studio.games.base import IllegalMove
from studio.games.snap import Why
from studio.games.snap.timing import HOLD_MS
from studio.opponent.reflexes import AWAY_MS, IDLE_MS, LEVELS, LOADING_TIMEOUT_MS, Due, next_due, react
from tests.support.snap_table import Game, cards

NEVER_MATCHING = ("As 2s 3s 4s", "5s 6s 7s")


def test_the_game_begins_when_every_person_has_loaded_the_images():
    game = Game("As", "2s", "3s", begin=False).do(0, snap.Ready(), 300)
    assert next_due(game.state, {2: "easy"}) == Due(LOADING_TIMEOUT_MS, None, snap.Begin())
    with pytest.raises(IllegalMove, match="not started"):
        game.turn()
    assert game.do(1, snap.Ready(), 700).wait({2: "easy"}) == Due(700, None, snap.Begin())
    assert game.view.can_turn_at == 700 + HOLD_MS


def test_a_card_asked_for_early_turns_as_soon_as_it_may():
    game = Game(*NEVER_MATCHING).do(0, snap.Turn(0), 10)
    assert game.wait() == Due(HOLD_MS, None, snap.AutoTurn(0, Why.ASKED))


def test_an_idle_players_card_turns_by_itself_sooner_once_they_are_away_until_they_return():
    game = Game(*NEVER_MATCHING)

    def patience():
        may_turn = game.view.can_turn_at
        waited = game.wait().at - may_turn
        game.turn()
        return waited

    assert [patience() for _ in range(3)] == [IDLE_MS, IDLE_MS, AWAY_MS]
    assert [place.away for place in game.view.places] == [True, False]
    game.do(0, snap.Ready())
    assert patience() == IDLE_MS


def test_a_table_pauses_after_52_turn_ups_with_no_human_input_and_can_resume():
    computers = {1: "hard", 2: "hard"}
    game = Game("As", "2s")
    game.state = snap.start(snap.deal(3, snap.Settings(), Random(1)), 0)
    while next_due(game.state, computers):
        game.wait(computers)
    assert (game.view.phase, game.view.turn_up, game.view.paused_by) == ("paused", 52, None)
    assert game.view.result is not None
    game.do(0, snap.Resume())
    while game.view.turn_up == 52:
        assert game.wait(computers).move != snap.Pause()


def test_once_every_person_is_out_the_computers_finish_briskly():
    deal, computers = snap.deal(4, snap.Settings(), Random(4)), {1: "easy", 2: "easy", 3: "easy"}
    stacks = ((), deal.stacks[0] + deal.stacks[1], *deal.stacks[2:])
    state = play(replace(deal, stacks=stacks), computers)
    assert state.outcome is not None
    assert state.current.number > 52
    assert state.now / state.current.number < HOLD_MS / 3


def test_a_quick_game_goes_to_most_cards_once_the_150th_has_had_its_time():
    game = Game(*NEVER_MATCHING, quick=True).turn(149)
    assert game.view.turn_ups_left == 1
    assert game.turn().view.outcome is None
    with pytest.raises(IllegalMove, match="last card"):
        game.do(0, snap.Turn(150))
    assert game.wait() == Due(game.view.shown_at + HOLD_MS, None, snap.Finish())
    assert game.view.outcome == snap.Outcome((0,), snap.Ending.QUICK)
    assert next_due(game.state, {}) is None


def test_an_ordinary_game_goes_past_150():
    assert Game(*NEVER_MATCHING).turn(151).view.turn is not None


def test_gathered_calls_are_settled():
    game = Game("7s Ks", "7h Kh").turn(2).shout(0)
    assert (game.wait().move, game.win.seat) == (snap.Settle(), 0)


@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_turns_at_the_same_pace_over_a_match_that_it_overlooked(level):
    times = set()
    for seed in range(200):
        for card in ("7h", "8h"):
            due = next_due(Game("7s Ks", f"{card} Kh", seed=str(seed)).turn(2).state, {0: level})
            if isinstance(due.move, snap.AutoTurn):
                times.add((card, due.at))
    at = 3 * HOLD_MS + LEVELS[level].turn_delay_ms
    assert times == {("7h", at), ("8h", at)}


def test_a_computer_decides_from_what_it_sees_and_keeps_to_it_while_others_move():
    due = next_due(Game("7s Ks", "7h Kh").turn(2).state, {1: "hard"})
    assert isinstance(due.move, snap.ComputerCall)
    other_cards = Game("7s 2d", "7h 9c").turn(2)
    assert next_due(other_cards.state, {1: "hard"}) == due
    assert next_due(other_cards.shout(0, reaction=due.move.reaction_ms - 1).state, {1: "hard"}) == due


def test_a_slow_server_does_not_slow_a_computers_call():
    game = Game("7s Ks", "7h Kh").turn(2)
    due = next_due(game.state, {1: "hard"})
    game.shout(0, reaction=due.move.reaction_ms + 50).do(1, due.move, due.at + 300).settle()
    assert (game.win.seat, game.win.margin_ms) == (1, 50)


def test_a_computer_shouts_snap_pot_at_the_middle():
    game = Game("7s Ks", "2h Kh", middle="7h").turn()
    assert game.wait({1: "hard"}).move.shout == "snap pot"
    assert game.settle().stack(1) == cards("2h Kh 7s 7h")


def test_harder_computers_are_faster_miss_less_and_call_wrongly_less_but_stay_human():
    match, no_match = (Game("7s", card).turn(2).view for card in ("7h", "8h"))
    rng, measured = Random(1), []
    for level in ("hard", "normal", "easy"):
        times = [call[1] for _ in range(2000) if (call := react(match, LEVELS[level], rng))]
        wrong = sum(react(no_match, LEVELS[level], rng) is not None for _ in range(10_000))
        assert 250 <= min(times) < max(times) < 4000
        measured.append((median(times), 2000 - len(times), wrong))
    for hard, normal, easy in zip(*measured, strict=True):
        assert 0 < hard < normal < easy


def test_hard_usually_beats_easy():
    deals = (snap.deal(2, snap.Settings(), Random(seed)) for seed in range(20))
    assert sum(play(deal, {0: "easy", 1: "hard"}).outcome.winners == (1,) for deal in deals) >= 16
