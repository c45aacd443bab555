import json
from random import Random

import pytest

from studio.errors import StudioError
from studio.games.judgments import Answer, Guess, PlayCard, Redraw
from studio.opponent.judge import Judge
from studio.pack.readiness import NotReady
from studio.playtest.even_player import even_move
from studio.playtest.selfplay import NoisyJudge
from studio.playtest.simulate import simulate
from tests.support.hand_played import Table, halving_pack, ids
from tests.support.packs import make_pack


@pytest.mark.parametrize("tagged", [True, False])
def test_every_match_finishes_and_the_figures_add_up(tagged):
    found = json.loads(json.dumps(simulate(make_pack(tagged=tagged), 4, seed=1).to_json()))
    bars = found["histogram"]
    turns = sum(bar["turns"] * bar["matches"] for bar in bars)
    assert found["matches"] == found["finished"] == sum(bar["matches"] for bar in bars) == 4
    assert found["mean_turns"] == pytest.approx(turns / 4, abs=0.01)
    assert turns == found["cards_played"] + found["questions_written"] + 4
    assert (found["hunches"] == 0) == tagged


def test_a_seed_repeats_its_result():
    pack = make_pack(30, 40)
    assert simulate(pack, 10, seed=1) == simulate(pack, 10, seed=1)
    assert simulate(pack, 10, seed=1).turns != simulate(pack, 10, seed=2).turns


def test_progress_is_told_after_each_match():
    calls = []
    simulate(make_pack(), 3, 0, progress=lambda *told: calls.append(told))
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("matches", [0, -1, 10**9])
def test_an_impossible_number_of_matches_is_refused(matches):
    with pytest.raises(StudioError, match="number of matches"):
        simulate(make_pack(), matches, 0)


def test_a_draft_is_refused():
    with pytest.raises(NotReady, match="1 more card"):
        simulate(make_pack(cards=19), 1, 0)


def test_noise_reverses_its_share_of_verdicts_and_stands_by_them():
    pack = make_pack(cards=200)
    plain = Judge(pack.faces)
    noisy = NoisyJudge(plain, 0.1, Random(0))
    reversed_verdicts = [
        noisy.card(card).verdicts[face.id].yes != plain.card(card).verdicts[face.id].yes
        for card in pack.cards
        for face in pack.faces
    ]
    assert sum(reversed_verdicts) / len(reversed_verdicts) == pytest.approx(0.1, abs=0.02)
    assert noisy.card(pack.cards[0]) == noisy.card(pack.cards[0])


class TestTheEvenCardPlayer:
    @staticmethod
    def move_with(standing, then=None):
        table = Table(halving_pack(), in_order=True)
        table.turn(down=ids(*range(16)) - standing)
        table.turn()
        for seat, move in enumerate(then or ()):
            table.move(seat, move)
        return even_move(table.view(0), Judge(table.pack.faces), Random(0))

    def test_takes_the_most_even_card(self):
        assert self.move_with(ids(0, 1, 8, 10)) == PlayCard("c3")

    def test_redraws_when_no_card_is_even_enough(self):
        assert self.move_with(ids(0, 1, 2, 4, 8)) == Redraw()

    def test_guesses_at_one_face(self):
        assert self.move_with(ids(6)) == Guess("f6")

    def test_flips_for_good_but_never_its_whole_board(self):
        everyone = ids(*range(16))
        assert self.move_with(ids(0, 2), [PlayCard("c1"), Answer(True)]).down == everyone - ids(2)
        assert self.move_with(ids(0, 1), [PlayCard("c1"), Answer(True)]).down == everyone - ids(0, 1)
