from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from random import Random

import numpy as np
import pytest

from studio.games.base import IllegalMove
from studio.games.judgments import (
    Answer,
    AskFace,
    AskQuestion,
    Guess,
    Phase,
    PlayCard,
    Redraw,
    Settings,
)
from studio.opponent.beliefs import Beliefs
from studio.opponent.evidence import Evidence
from studio.opponent.fallback import unthinking_move
from studio.opponent.judge import Judge
from studio.opponent.lookahead import value_of_last_question
from studio.opponent.player import MOST_QUESTIONS, Level, choose_move
from studio.opponent.rival import read_rival
from studio.pack.text import repeat_key
from studio.playtest.even_player import careful_move, even_move
from studio.playtest.selfplay import deals, play_out
from tests.support.hand_played import Table, halving_pack, ids
from tests.support.packs import make_pack

EVERYONE = ids(*range(16))


def judge_at(table):
    return Judge(table.state.deal.faces, Evidence(table.pack.cards))


def next_move(table, level=Level.HARD):
    return choose_move(table.view(table.state.waiting_for[0]), judge_at(table), level, Random(0))


def ask(table, card, yes, rival_keeps=16):
    """The computer plays this card and flips. The rival asks nothing useful and keeps so many faces."""
    table.move(0, PlayCard(card))
    table.move(1, Answer(yes))
    table.move(0, next_move(table))
    table.turn(AskQuestion("Zzz?"), down=ids(*range(rival_keeps, 16)))


def with_marks(pack, fitting):
    """Card n fits exactly the faces `fitting(n)`."""
    cards = tuple(
        replace(card, marks={face.id: face.id in fitting(number) for face in pack.faces})
        for number, card in enumerate(pack.cards)
    )
    return replace(pack, cards=cards)


def self_play(pack, settings, level, matches):
    rng = Random(0)
    for dealt in islice(deals(pack, settings, rng), matches):
        judge = Judge(dealt.faces, Evidence(pack.cards))
        yield play_out(dealt, [partial(choose_move, judge=judge, level=level, rng=rng)] * 2)


@pytest.mark.parametrize("tagged", [True, False])
def test_every_match_ends_under_all_settings(tagged):
    for switches, level in zip(product((True, False), repeat=4), cycle(Level)):
        (state,) = self_play(make_pack(20, 24, tagged), Settings(*switches), level, 1)
        assert state.phase is Phase.OVER


def test_it_guesses_in_the_end_against_a_rival_who_always_says_no_and_never_flips():
    table = Table(make_pack(tagged=False))
    while table.state.phase is not Phase.OVER:
        if table.state.turn == 1:
            table.turn(AskQuestion("Zzz?"))
        elif table.state.phase is Phase.ANSWERING:
            table.move(1, Answer(False))
        else:
            table.move(0, next_move(table))
    assert len(table.state.history) <= 2 * MOST_QUESTIONS + 1


@pytest.mark.parametrize("seat", [1, None])
def test_it_does_not_move_out_of_turn(seat):
    table = Table()
    with pytest.raises(IllegalMove):
        choose_move(table.view(seat), judge_at(table), Level.HARD, Random(0))


def test_a_restart_changes_nothing():
    table = Table()
    lasting_judge = judge_at(table)
    while table.state.waiting_for:
        (seat,) = table.state.waiting_for
        move = choose_move(table.view(seat), lasting_judge, Level.HARD, Random(0))
        assert move == next_move(table)
        table.move(seat, move)


class TestAnswering:
    @pytest.mark.parametrize(("secret", "yes"), [("f1", True), ("f2", False)])
    def test_it_answers_for_its_secret(self, secret, yes):
        table = Table(halving_pack(), secrets=("f0", secret), in_order=True)
        table.move(0, PlayCard("c0"))
        assert next_move(table) == Answer(yes, hunch=False, reading=None)

    def test_it_says_how_it_read_a_typed_question(self):
        table = Table()
        table.move(0, AskQuestion("Do they wear glasses?"))
        answer = next_move(table)
        assert "glasses" in answer.reading
        assert (answer.yes, answer.hunch) == ("glasses" in table.pack.faces[15].tags, False)

    def test_an_answer_without_evidence_is_marked_as_a_hunch(self):
        table = Table(make_pack(tagged=False), in_order=True)
        table.move(0, PlayCard("c0"))
        assert next_move(table).hunch

    @pytest.mark.parametrize("marked", [3, 15])
    def test_the_hunch_mark_does_not_give_the_secret_away(self, marked):
        pack = make_pack(tagged=False)
        card = replace(pack.cards[0], marks=dict.fromkeys(ids(*range(marked)), True))
        marks = set()
        for secret in ("f0", "f15"):
            table = Table(replace(pack, cards=(card, *pack.cards[1:])), ("f0", secret), in_order=True)
            table.move(0, PlayCard("c0"))
            marks.add(next_move(table).hunch)
        assert len(marks) == 1


class TestFlipping:
    @pytest.mark.parametrize("tagged", [True, False])
    @pytest.mark.parametrize("yes", [True, False])
    def test_it_flips_the_faces_for_which_it_would_have_answered_otherwise(self, tagged, yes):
        table = Table(make_pack(tagged=tagged), in_order=True)
        verdicts = judge_at(table).card(table.pack.cards[0]).verdicts
        ask(table, "c0", yes)
        assert table.view(0).down == {face for face, verdict in verdicts.items() if verdict.yes != yes}

    def test_a_flipped_face_keeps_a_chance_and_stands_again_when_the_evidence_turns(self):
        table = Table(halving_pack(), in_order=True)
        ask(table, "c0", yes=False)
        assert "f15" in table.view(0).down
        assert Beliefs.of(table.view(0), judge_at(table)).by_id["f15"] > 0
        ask(table, "c4", yes=True)
        assert table.view(0).down == frozenset()

    def test_a_wrongly_named_face_is_out_for_good(self):
        table = Table(halving_pack(), in_order=True, wrong_guess_loses=False)
        table.move(0, AskFace("f3"))
        assert next_move(table).down == ids(3)
        assert Beliefs.of(table.view(0), judge_at(table)).by_id["f3"] == 0


class TestAsking:
    def test_it_plays_the_card_that_tells_it_most(self):
        pack = with_marks(make_pack(), lambda card: ids(*range(8 if card == 3 else 2)))
        assert next_move(Table(pack, in_order=True)) == PlayCard("c3")

    @pytest.mark.parametrize("level", Level)
    @pytest.mark.parametrize("typed", [False, True])
    def test_it_leaves_its_best_card_when_the_rival_has_just_asked_it(self, level, typed):
        pack = with_marks(make_pack(), lambda card: ids(*range(8 if card == 3 else 5)))
        table = Table(pack, in_order=True)
        table.turn(AskQuestion("Zzz?"))
        table.turn(AskQuestion(pack.cards[3].text.upper()) if typed else PlayCard("c3"))
        seen = replace(table.view(0), can_redraw=False)
        moves = {choose_move(seen, judge_at(table), level, Random(seed)) for seed in range(20)}
        moves |= {unthinking_move(seen, Random(seed)) for seed in range(20)}
        assert {type(move) for move in moves} == {PlayCard} and PlayCard("c3") not in moves
        last_card = replace(seen, hand=pack.cards[3:4], deck_size=0)
        assert isinstance(choose_move(last_card, judge_at(table), level, Random(0)), AskQuestion)
        table.turn(AskQuestion("Zzz?"))
        table.turn(AskQuestion("Zzz?"))
        assert next_move(table) == PlayCard("c3")

    def test_on_placeholder_names_it_plays_its_cards_and_the_match_ends(self):
        pack = make_pack(tagged=False)
        pack = replace(pack, faces=tuple(replace(face, name=f"Face {face.id[1:]}") for face in pack.faces))
        for state in self_play(pack, Settings(), Level.NORMAL, 2):
            assert state.phase is Phase.OVER
            assert [asked.kind for asked in state.history[:12]] == ["card"] * 12

    def test_it_does_not_ask_what_it_already_knows(self):
        table = Table(halving_pack(), in_order=True)
        for card in ("c0", "c1", "c2"):
            ask(table, card, yes=True)
        assert next_move(table) in (PlayCard("c3"), PlayCard("c7"))

    @pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
    def test_it_redraws_a_poor_hand(self, level):
        pack = with_marks(make_pack(), lambda card: ids(0) if card < 5 else ids(*range(8)))
        table = Table(pack, in_order=True)
        assert next_move(table, level) == Redraw()
        table.move(0, Redraw())
        assert isinstance(next_move(table, level), PlayCard)

    @pytest.mark.parametrize("level", Level)
    def test_it_writes_a_question_when_no_card_helps(self, level):
        table = Table(with_marks(make_pack(), lambda card: EVERYONE))
        table.move(0, Redraw())
        assert isinstance(next_move(table, level), AskQuestion)

    def test_it_writes_a_question_when_its_cards_have_run_out(self):
        table = Table()
        empty_handed = replace(table.view(0), hand=(), deck_size=0, can_redraw=False)
        assert isinstance(choose_move(empty_handed, judge_at(table), Level.HARD, Random(0)), AskQuestion)

    @pytest.mark.parametrize("level", Level)
    def test_it_mostly_plays_cards_while_they_help(self, level):
        kinds = [
            asked.kind for state in self_play(make_pack(), Settings(), level, 5) for asked in state.history
        ]
        assert kinds.count("card") > 4 * kinds.count("typed")

    def test_it_opens_with_cards_even_on_names_alone(self):
        for state in self_play(make_pack(tagged=False), Settings(wrong_guess_loses=False), Level.HARD, 3):
            assert [asked.kind for asked in state.history[:4]] == ["card"] * 4

    @pytest.mark.parametrize("tagged", [True, False])
    def test_new_questions_are_never_cards_or_repeats(self, tagged):
        pack = make_pack(tagged=tagged)
        for state in self_play(pack, Settings(new_questions=True), Level.HARD, 4):
            questions = [asked for asked in state.history if asked.face is None]
            assert {asked.kind for asked in questions} == {"typed"}
            keys = [repeat_key(each.text) for each in (*questions, *pack.cards)]
            assert len(set(keys)) == len(keys)


class TestGuessing:
    @staticmethod
    def down_to_two(rival_keeps, **settings):
        table = Table(halving_pack(), in_order=True, **settings)
        for card in ("c0", "c1"):
            ask(table, card, yes=True)
        ask(table, "c2", yes=True, rival_keeps=rival_keeps)
        return table

    def test_with_time_in_hand_it_asks_on(self):
        assert isinstance(next_move(self.down_to_two(rival_keeps=8), Level.NORMAL), PlayCard)

    def test_with_the_rival_on_one_face_hard_gambles_on_a_coin_toss(self):
        table = Table(halving_pack(), secrets=("f15", "f7"), in_order=True)
        for asked, card in enumerate(("c0", "c1", "c2", "c3"), start=1):
            table.turn(PlayCard(card) if asked < 4 else PlayCard("c4"))
            table.turn(PlayCard(card), down=ids(*(face for face in range(16) if (face + 1) % 2**asked)))
        assert next_move(table) in (Guess("f7"), Guess("f15"))

    @pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
    def test_the_lower_levels_do_not_end_a_match_on_a_coin_toss(self, level):
        assert isinstance(next_move(self.down_to_two(rival_keeps=1), level), PlayCard)

    def test_normal_checks_its_last_face_unless_the_rival_is_about_to_win(self):
        moves = []
        for rival_keeps in (8, 1):
            table = self.down_to_two(rival_keeps=8)
            ask(table, "c3", yes=True, rival_keeps=rival_keeps)
            moves.append(next_move(table, Level.NORMAL))
        assert not isinstance(moves[0], Guess)
        assert moves[1] == Guess("f15")

    def test_easy_names_its_last_face_unchecked(self):
        table = self.down_to_two(rival_keeps=8)
        ask(table, "c3", yes=True, rival_keeps=8)
        assert next_move(table, Level.EASY) == Guess("f15")

    def test_with_strikes_to_spare_it_gambles_sooner(self):
        assert isinstance(next_move(self.down_to_two(rival_keeps=2)), PlayCard)
        table = self.down_to_two(rival_keeps=2, wrong_guess_loses=False)
        assert next_move(table) in (AskFace("f7"), AskFace("f15"))

    def test_it_trusts_the_rivals_board_less_when_their_count_shows_that_they_judge_differently(self):
        aims = []
        for last_card in ("c3", "c4"):
            table = Table(halving_pack(), secrets=("f15", "f0"), in_order=True)
            for card in ("c0", "c1", "c2", last_card):
                table.turn(AskQuestion("Zzz?"))
                table.turn(PlayCard(card))
            seen, judge = table.view(0), judge_at(table)
            beliefs, by_rapport = read_rival(Beliefs.of(seen, judge), seen, judge, standing=1)
            aims.append(beliefs.joint.sum(axis=1) @ by_rapport)
        assert aims[0] > 0.8 > 0.7 > aims[1]


def test_a_lopsided_last_question_is_better_when_the_rival_will_probably_miss():
    joint = np.full((1, 4), 0.25)
    even_and_lopsided = np.array([[[1, 1, 0, 0]], [[1, 0, 0, 0]]])
    assert value_of_last_question(joint, even_and_lopsided, np.array([1])).tolist() == [0.5, 0.5]
    assert value_of_last_question(joint, even_and_lopsided, np.array([0.5])).tolist() == [0.5, 0.625]


def test_the_careful_player_leaves_some_ruled_out_faces_standing():
    table = Table(halving_pack(), in_order=True)
    table.move(0, PlayCard("c0"))
    table.move(1, Answer(True))
    careful, even = (move(table.view(0), judge_at(table), Random(0)) for move in (careful_move, even_move))
    assert frozenset() < careful.down < even.down


def test_hard_beats_the_even_card_player_who_judges_as_it_does():
    pack, rng, wins = make_pack(30, 40), Random(0), 0
    for dealt in islice(deals(pack, Settings(), rng), 150):
        judge = Judge(dealt.faces, Evidence(pack.cards))
        hard = partial(choose_move, judge=judge, level=Level.HARD, rng=rng, cards_only=True)
        state = play_out(dealt, [hard, partial(even_move, judge=judge, rng=rng)])
        assert all(asked.kind != "typed" for asked in state.history)
        wins += state.winner == 0
    assert wins >= 90
