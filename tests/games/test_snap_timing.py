"""Races between calls, and the pace of the table, on a clock that the test holds."""

from random import Random

import pytest

from scripts.bench.snap import far_player_wins
from studio.games import snap
from studio.games.base import IllegalMove
from studio.games.snap.state import Behind
from studio.games.snap.timing import HOLD_MS, MAX_CREDIT_MS, SLACK_MS, believed_reaction
from tests.support.snap_table import Game


def at_a_match(**options):
    return Game("7s 2s Ks", "7h 3s Kh", "4s 5s Kd", **options).turn(2)


def at_no_match():
    return Game("7s 2s 9s Ks", "8h 3s Ts Kh", "4s 5s Js Kd").turn(2)


def test_reacting_30_ms_sooner_on_a_150_ms_connection_beats_a_5_ms_connection():
    assert far_player_wins(150, races=500, seed=3) >= 0.95
    assert far_player_wins(150, races=50, seed=3, by_arrival=True) < 0.05


def test_the_winner_and_the_margin_are_shown():
    game = at_a_match().shout(0, reaction=430, trip=5).shout(1, reaction=400, trip=150).settle()
    assert (game.win.seat, game.win.reaction_ms, game.win.margin_ms) == (1, 400, 30)


@pytest.mark.parametrize(
    ("claimed", "observed", "trip", "believed"),
    [
        (400, 560, 150, 400),
        (1, 560, 150, 560),
        (-400, 560, 150, 560),
        (9000, 560, 150, 560),
        (20, 30, 5, 100),
        (150, 700, 5, 700 - 5 - SLACK_MS),
        (150, 700, -900, 700 - SLACK_MS),
        (150, 2000, 60_000, 2000 - MAX_CREDIT_MS),
    ],
)
def test_a_claim_is_bounded_by_what_the_server_saw(claimed, observed, trip, believed):
    assert believed_reaction(claimed, observed, trip) == believed


@pytest.mark.parametrize("claim", [0, 99, 120])
def test_an_impossible_claim_loses_to_an_honest_player(claim):
    game = at_a_match().shout(0, reaction=450, trip=5).shout(1, reaction=claim, trip=5, arrives=600).settle()
    assert game.win.seat == 0


def test_eight_simultaneous_calls_have_one_winner_whatever_order_they_arrive_in():
    stacks = ["7s Ks", "7h Kh", "As", "Ah", "2s", "2h", "3s", "3h"]
    winners = set()
    for seed in range(60):
        results = set()
        for order in (range(8), Random(seed).sample(range(8), 8)):
            game = Game(*stacks, seed=str(seed)).turn(2)
            for seat in order:
                game.shout(seat)
            results.add(game.settle().view.result)
        (result,) = results
        assert (result.penalties, len(result.win.behind), game.view.middle) == ((), 7, 0)
        assert game.counts == [3 if seat == result.win.seat else 1 for seat in range(8)]
        winners.add(result.win.seat)
    assert winners == set(range(8))


def test_calls_are_not_settled_while_a_faster_one_could_be_on_its_way():
    game = at_a_match().shout(0, reaction=500)
    with pytest.raises(IllegalMove, match="on its way"):
        game.do(None, snap.Settle(), game.view.shown_at + 500 + MAX_CREDIT_MS - 1)
    assert game.shout(1, reaction=499, trip=MAX_CREDIT_MS).settle().win.seat == 1


@pytest.mark.parametrize("shout", ["snap", "whichever"])
def test_a_right_call_after_the_settlement_costs_nothing_and_shows_its_margin(shout):
    game = at_a_match().call(0, reaction=400).shout(2, shout, reaction=1100)
    assert (game.state.heard, game.counts, game.win.behind) == ((), [4, 2, 3], (Behind(2, 700),))


def test_a_right_call_that_arrives_after_the_next_card_costs_nothing():
    game = at_a_match().call(0).turn().shout(1, turn_up=2)
    assert (game.state.heard, game.counts) == ((), [4, 2, 3])


def test_a_press_just_as_a_match_is_buried_costs_nothing_but_a_later_one_does():
    game = Game("7s 2s Ks", "7h 3s Kh").turn(3)
    assert game.shout(0, reaction=120).state.heard == ()
    assert game.call(1, reaction=600).view.result.penalties[0].seat == 1


def test_a_false_call_is_judged_by_the_turn_up_that_it_names():
    game = Game("7s 2s Ks", "7h 3s Kh").turn(2).call(1, turn_up=1)
    assert (game.win, game.counts) == (None, [3, 2])


@pytest.mark.parametrize(("turn_up", "reason"), [(1, "too late"), (4, "not been turned")])
def test_a_call_must_name_a_recent_turn_up(turn_up, reason):
    with pytest.raises(IllegalMove, match=reason):
        at_no_match().turn().shout(0, turn_up=turn_up)


def test_false_calls_cost_one_card_for_each_turn_up():
    game = at_no_match().shout(2)
    with pytest.raises(IllegalMove, match="already called"):
        game.shout(2)
    with pytest.raises(IllegalMove, match="already cost you"):
        game.settle().shout(2)
    assert game.turn().call(2).counts == [4, 4, 2]


def test_a_faster_false_call_pays_and_does_not_stop_a_right_one():
    game = at_a_match().shout(2, "snap pot", reaction=300).shout(1, reaction=600).settle()
    assert (game.win.seat, game.win.behind, game.counts) == (1, (), [2, 4, 2])


def test_the_pace_is_the_same_with_a_match_and_without():
    for game in (at_a_match(), at_no_match()):
        assert game.view.can_turn_at == game.view.shown_at + HOLD_MS


def test_no_card_turns_before_everyone_had_time_to_call():
    game = at_a_match()
    too_soon = game.view.can_turn_at - 1
    with pytest.raises(IllegalMove, match="time to call"):
        game.do(None, snap.AutoTurn(2, snap.Why.COMPUTER), too_soon)
    assert (game.do(2, snap.Turn(2), too_soon).view.turn_up, game.view.turn_asked) == (2, True)


def test_no_card_turns_while_calls_are_gathered_or_just_after_they_are_settled():
    game = at_a_match().shout(0, reaction=HOLD_MS + 100).do(2, snap.Turn(2))
    assert (game.view.turn_up, game.view.can_turn_at, game.view.places[0].calling) == (2, None, True)
    assert game.settle().view.can_turn_at == game.state.now + HOLD_MS


def test_a_repeated_turn_does_not_turn_a_second_card():
    with pytest.raises(IllegalMove, match="moved on"):
        Game("As 2s 3s", "4s").turn(3).do(0, snap.Turn(2), 99_000)


def test_a_paused_game_takes_no_moves_and_resumes_with_time_to_call():
    game = at_a_match().do(0, snap.Pause())
    assert (game.view.phase, game.view.paused_by, game.view.can_turn_at) == ("paused", 0, None)
    with pytest.raises(IllegalMove, match="paused"):
        game.shout(1)
    with pytest.raises(IllegalMove, match="paused"):
        game.turn()
    game.do(1, snap.Resume(), 600_000)
    assert game.view.can_turn_at == 600_000 + HOLD_MS
    assert game.call(1, reaction=450).win.reaction_ms == 450


def test_pausing_does_not_lose_a_call():
    assert at_a_match().shout(1).do(0, snap.Pause()).win.seat == 1


def test_a_server_whose_clock_is_behind_cannot_turn_time_back():
    game = at_a_match()
    now = game.state.now
    assert game.do(0, snap.Ready(), now - 40).state.now == now


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (3, snap.Ready(), "Only the players"),
        (-1, snap.Ready(), "Only the players"),
        (None, snap.Turn(2), "Only the players"),
        (0, snap.Settle(), "Only the table"),
        (None, snap.Settle(), "Nobody has called"),
        (None, snap.Begin(), "already started"),
        (None, snap.Finish(), "still cards to turn"),
        (0, snap.Resume(), "not paused"),
    ],
)
def test_a_move_out_of_place_says_why(seat, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        at_a_match().do(seat, move)
