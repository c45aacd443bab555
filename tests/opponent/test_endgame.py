from fractions import Fraction

import numpy as np
import pytest

from studio.opponent.endgame import Race, first_player_wins
from studio.opponent.strategy import Position


@pytest.mark.parametrize(
    ("faces", "value"),
    [(4, Fraction(9, 16)), (14, Fraction(55, 98)), (16, Fraction(9, 16)), (24, Fraction(5, 9))],
)
def test_best_play_gives_the_known_values_exactly(faces, value):
    found = first_player_wins(faces)
    assert isinstance(found, Fraction)
    assert found == value


def test_one_sides_gain_is_the_others_loss():
    race = Race(Fraction(1))
    for ours, theirs, lives, their_lives in [(5, 9, 1, 1), (7, 3, 3, 2), (2, 2, 1, 3)]:
        mirrored = race.our_move(theirs, ours, their_lives, lives)
        assert race.their_move(ours, theirs, lives, their_lives) == 1 - mirrored


def test_a_spare_life_makes_a_gamble_pay():
    race = Race(Fraction(1))
    assert race.our_move(2, 2, 1, 1) == Fraction(1, 2)
    assert race.our_move(2, 2, 2, 1) == Fraction(3, 4)


def test_a_rival_who_only_guesses_when_sure_never_wins_going_second():
    assert Race(Fraction(1), patient=True).our_move(16, 16, 1, 1) == 1


def test_waiting_wins_when_the_rival_has_probably_flipped_our_secret():
    assert Race(Fraction(1, 4)).our_move(8, 1, 1, 1) == Fraction(3, 4)


def test_the_strategy_prices_a_question_by_the_race():
    """Four faces halved, against a rival on two: they go to one, and we are left with a coin toss."""
    halved = np.full((2, 1), 0.5)
    assert Position(2, 1, 1, aim=1.0).value_of_asking(halved, halved) == pytest.approx([0.5], abs=0.03)
    assert Position(1, 1, 1, aim=1.0).value_of_asking(halved, halved) == pytest.approx([0])
