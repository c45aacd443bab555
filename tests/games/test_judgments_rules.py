"""The rules of Snap Judgments, one promise at a time."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from studio.errors import StudioError
from studio.games.base import IllegalMove
from studio.games.judgments import (
    Answer,
    AskFace,
    AskQuestion,
    Choose,
    Confirm,
    Ending,
    Flip,
    Guess,
    Phase,
    PlayCard,
    Redraw,
    Resign,
    Settings,
    deal,
)
from studio.pack.readiness import NotReady
from studio.pack.values import Card
from tests.support.hand_played import Table, ids
from tests.support.packs import make_pack

BOTH_WAYS_TO_NAME = pytest.mark.parametrize("name", [AskFace, Guess])


def many_deals(pack, number=200, **settings):
    return [deal(pack, Settings(**settings), Random(seed)) for seed in range(number)]


class TestTheDeal:
    def test_the_default_settings(self):
        assert Settings() == Settings(
            auto_assign=True, wrong_guess_loses=True, shared_deck=False, new_questions=False
        )

    def test_sixteen_faces_and_twelve_cards_come_from_the_chosen_pack(self):
        pack = make_pack(40, 60)
        for dealt in many_deals(pack, 20):
            assert len(dealt.faces) == len(set(dealt.faces) & set(pack.faces)) == 16
            assert len(dealt.cards) == len(set(dealt.cards) & set(pack.cards)) == 12

    def test_matches_differ_and_in_time_use_the_whole_pack(self):
        pack = make_pack(40, 60)
        deals = many_deals(pack)
        assert len({frozenset(dealt.faces) for dealt in deals}) == len(deals)
        assert {face for dealt in deals for face in dealt.faces} == set(pack.faces)
        assert {card for dealt in deals for card in dealt.cards} == set(pack.cards)

    def test_a_repeated_card_is_never_dealt_twice(self):
        pack = make_pack()
        shouted = tuple(Card(f"x{card.id}", card.text.upper()) for card in pack.cards)
        for dealt in many_deals(replace(pack, cards=pack.cards + shouted), 20):
            assert len({card.text.lower() for card in dealt.cards}) == 12

    @pytest.mark.parametrize(
        ("faces", "cards", "missing"), [(15, 20, "1 more face"), (16, 19, "1 more card")]
    )
    def test_a_pack_below_the_minimums_cannot_be_played(self, faces, cards, missing):
        with pytest.raises(NotReady, match=missing):
            deal(make_pack(faces, cards), Settings(), Random(0))

    def test_both_players_see_the_same_grid(self):
        table = Table()
        assert table.view(0).faces == table.view(1).faces == table.state.deal.faces

    def test_each_player_holds_five_of_their_own_shuffle_of_the_twelve(self):
        state = Table().state
        piles = [player.hand + deck for player, deck in zip(state.players, state.decks, strict=True)]
        assert [len(player.hand) for player in state.players] == [5, 5]
        assert sorted(piles[0]) == sorted(piles[1]) == sorted(card.id for card in state.deal.cards)
        assert piles[0] != piles[1]

    def test_one_shared_deck_leaves_two_cards_that_both_draw_from(self):
        table = Table(shared_deck=True)
        assert set(table.hand(0)).isdisjoint(table.hand(1))
        assert [table.view(seat).deck_size for seat in (0, 1)] == [2, 2]
        table.turn()
        assert [table.view(seat).deck_size for seat in (0, 1)] == [1, 1]

    def test_secrets_are_random_faces_of_the_board_and_may_be_the_same(self):
        deals = many_deals(make_pack(), 400)
        for seat in (0, 1):
            assert {dealt.secrets[seat] for dealt in deals} == ids(*range(16))
        assert 10 <= sum(dealt.secrets[0] == dealt.secrets[1] for dealt in deals) <= 45
        for dealt in many_deals(make_pack(40), 20):
            assert set(dealt.secrets) <= {face.id for face in dealt.faces}

    def test_who_starts_is_random_unless_a_rematch_says(self):
        assert min(Counter(dealt.first for dealt in many_deals(make_pack()))[seat] for seat in (0, 1)) > 70
        for seat in (0, 1):
            assert {deal(make_pack(), Settings(), Random(seed), seat).first for seed in range(10)} == {seat}


class TestChoosingSecrets:
    def test_play_starts_once_both_have_picked_in_either_order(self):
        table = Table(auto_assign=False)
        table.move(1, Choose("f3"))
        assert (table.state.phase, table.state.waiting_for) == (Phase.CHOOSING, (0,))
        table.move(0, Choose("f7"))
        assert table.state.phase is Phase.ASKING
        assert [table.view(seat).secret for seat in (0, 1)] == ["f7", "f3"]

    def test_both_may_pick_the_same_face(self):
        table = Table(auto_assign=False)
        table.move(0, Choose("f3"))
        table.move(1, Choose("f3"))
        table.move(0, Guess("f3"))
        assert table.state.winner == 0

    def test_nobody_asks_before_the_secrets_are_picked(self):
        with pytest.raises(IllegalMove, match="Choose your secret"):
            Table(auto_assign=False).move(0, AskQuestion("Hat?"))

    def test_a_secret_cannot_be_changed(self):
        table = Table(auto_assign=False)
        table.move(0, Choose("f3"))
        for each in (table, Table()):
            with pytest.raises(IllegalMove, match="already have"):
                each.move(0, Choose("f4"))

    def test_a_secret_must_be_on_the_board(self):
        with pytest.raises(IllegalMove, match="not on this board"):
            Table(auto_assign=False).move(0, Choose("stranger"))


class TestAsking:
    def test_a_played_card_is_discarded_and_replaced_from_the_top(self):
        table = Table(in_order=True)
        table.move(0, PlayCard("c2"))
        assert table.hand(0) == ("c0", "c1", "c3", "c4", "c5")
        assert "c2" not in table.state.decks[0]
        assert table.view(1).history[-1].text == table.pack.cards[2].text

    def test_the_hand_shrinks_once_the_deck_has_run_out(self):
        table, sizes = Table(), []
        for _ in range(12):
            table.turn()
            table.turn()
            sizes.append(len(table.hand(0)))
        assert sizes == [5] * 7 + [4, 3, 2, 1, 0]
        table.move(0, AskQuestion("Can I still ask?"))
        assert table.state.phase is Phase.ANSWERING

    def test_only_a_card_in_hand_can_be_played(self):
        with pytest.raises(IllegalMove, match="not in your hand"):
            Table(in_order=True).move(0, PlayCard("c5"))

    def test_a_typed_question_of_two_hundred_characters_costs_no_card(self):
        table = Table()
        hand = table.hand(0)
        table.move(0, AskQuestion("é" * 200))
        assert (table.view(1).history[-1].text, table.hand(0)) == ("é" * 200, hand)

    @pytest.mark.parametrize(("text", "why"), [("x" * 201, "200 characters at most"), (" \n", "empty")])
    def test_a_longer_or_empty_question_is_refused(self, text, why):
        with pytest.raises(StudioError, match=why):
            Table().move(0, AskQuestion(text))

    @pytest.mark.parametrize(
        "move", [PlayCard("c0"), AskQuestion("Hat?"), AskFace("f1"), Guess("f1"), Redraw()]
    )
    def test_a_player_asks_only_on_their_turn_and_only_once(self, move):
        table = Table(in_order=True)
        with pytest.raises(IllegalMove, match="not your turn"):
            table.move(1, move)
        table.move(0, AskQuestion("Beard?"))
        for seat in (0, 1):
            with pytest.raises(IllegalMove):
                table.move(seat, move)
        table.move(1, Answer(True))
        with pytest.raises(IllegalMove, match="Confirm your board"):
            table.move(0, move)

    @pytest.mark.parametrize("seat", [-1, 2])
    def test_only_the_two_players_move(self, seat):
        with pytest.raises(IllegalMove, match="two players"):
            Table().move(seat, Resign())


class TestRedrawing:
    def test_the_hand_goes_under_the_deck_and_five_fresh_cards_come_from_the_top(self):
        table = Table(in_order=True)
        table.move(0, Redraw())
        assert table.hand(0) == ("c5", "c6", "c7", "c8", "c9")
        assert table.state.decks[0] == ("c10", "c11", "c0", "c1", "c2", "c3", "c4")
        assert table.hand(1) == ("c0", "c1", "c2", "c3", "c4")

    def test_it_does_not_use_up_the_question(self):
        table = Table()
        table.move(0, Redraw())
        assert (table.state.phase, table.state.turn, table.state.history) == (Phase.ASKING, 0, ())

    def test_it_is_allowed_once_before_each_question(self):
        table = Table()
        for seat in (0, 1, 0):
            assert table.view(seat).can_redraw
            table.move(seat, Redraw())
            assert not table.view(seat).can_redraw
            with pytest.raises(IllegalMove, match="only once"):
                table.move(seat, Redraw())
            table.turn()

    def test_a_short_deck_gives_some_of_the_old_hand_back(self):
        table = Table(in_order=True, shared_deck=True)
        table.move(0, Redraw())
        assert (table.hand(0), table.state.decks) == (("c10", "c11", "c0", "c1", "c2"), (("c3", "c4"),))

    def test_an_empty_deck_has_nothing_to_redraw(self):
        table = Table(shared_deck=True)
        table.turn()
        table.turn()
        assert not table.view(0).can_redraw
        with pytest.raises(IllegalMove, match="deck is empty"):
            table.move(0, Redraw())


class TestAnsweringAndFlipping:
    @pytest.mark.parametrize("yes", [True, False])
    def test_the_opponent_may_give_either_answer_to_a_card(self, yes):
        table = Table(in_order=True)
        table.move(0, PlayCard("c0"))
        with pytest.raises(IllegalMove, match="not your turn"):
            table.move(0, Answer(yes))
        table.move(1, Answer(yes))
        assert table.view(0).history[-1].answer is yes

    def test_flipping_waits_for_the_answer(self):
        table = Table()
        with pytest.raises(IllegalMove, match="Ask a question first"):
            table.move(0, Confirm(ids(1)))
        table.move(0, AskQuestion("Hat?"))
        with pytest.raises(IllegalMove):
            table.move(0, Flip(ids(1)))

    def test_the_turn_passes_when_the_asker_confirms(self):
        table = self.answered()
        table.move(0, Flip(ids(1, 2)))
        assert (table.state.turn, table.view(0).down, table.view(1).standing) == (0, ids(1, 2), (16, 16))
        table.move(0, Confirm(ids(1, 2, 3)))
        assert (table.state.phase, table.state.waiting_for) == (Phase.ASKING, (1,))

    @pytest.mark.parametrize("move", [Flip, Confirm])
    def test_only_the_asker_flips_and_only_faces_of_the_board(self, move):
        table = self.answered()
        with pytest.raises(IllegalMove, match="not your turn"):
            table.move(1, move(ids(1)))
        with pytest.raises(IllegalMove, match="not on this board"):
            table.move(0, move(ids(99)))

    def test_the_opponent_sees_how_many_faces_stand_but_not_which(self):
        table = Table()
        table.turn(down=ids(1, 2, 3))
        seen = table.view(1)
        assert (seen.standing, seen.down, seen.history[0].down_after) == ((13, 16), frozenset(), None)
        assert table.view(0).history[0].down_after == ids(1, 2, 3)

    def test_faces_may_be_stood_up_again(self):
        table = Table()
        table.turn(down=ids(1, 2, 3))
        table.turn()
        table.turn(down=ids(3, 4))
        assert table.view(0).down == ids(3, 4)

    @staticmethod
    def answered():
        table = Table()
        table.move(0, AskQuestion("Hat?"))
        table.move(1, Answer(True))
        return table


class TestWinningAndLosing:
    @BOTH_WAYS_TO_NAME
    @pytest.mark.parametrize("wrong_guess_loses", [True, False])
    def test_naming_the_secret_wins_and_the_game_gives_the_answer(self, name, wrong_guess_loses):
        table = Table(wrong_guess_loses=wrong_guess_loses)
        table.move(0, name("f15"))
        assert (table.state.winner, table.state.ending) == (0, Ending.NAMED)
        assert table.state.history[-1].answer is True

    @BOTH_WAYS_TO_NAME
    def test_by_default_any_wrong_guess_loses(self, name):
        table = Table()
        table.move(0, name("f0"))
        assert (table.state.winner, table.state.ending) == (1, Ending.WRONG_GUESS)

    @BOTH_WAYS_TO_NAME
    def test_with_three_strikes_face_questions_and_guesses_both_count(self, name):
        table = Table(wrong_guess_loses=False)
        for wrong in (AskFace("f1"), Guess("f2")):
            table.turn(wrong)
            table.turn()
        assert (table.view(1).strikes, table.view(0).down, table.state.winner) == ((2, 0), ids(1, 2), None)
        table.move(0, name("f3"))
        assert (table.state.winner, table.state.ending) == (1, Ending.WRONG_GUESS)

    def test_strikes_are_each_players_own_and_two_still_allow_a_win(self):
        table = Table(wrong_guess_loses=False)
        for face in ("f1", "f1", "f2", "f2"):
            table.turn(Guess(face))
        table.move(0, Guess("f15"))
        assert (table.state.winner, table.view(0).strikes) == (0, (2, 2))

    def test_a_face_that_was_flipped_down_can_still_be_named(self):
        table = Table()
        table.turn(down=ids(*range(16)))
        table.turn()
        table.move(0, Guess("f15"))
        assert table.state.winner == 0

    @BOTH_WAYS_TO_NAME
    def test_a_face_off_the_board_cannot_be_named(self, name):
        with pytest.raises(IllegalMove, match="not on this board"):
            Table().move(0, name("stranger"))

    @pytest.mark.parametrize("seat", [0, 1])
    @pytest.mark.parametrize("auto_assign", [True, False])
    def test_either_player_may_resign_at_any_time(self, seat, auto_assign):
        table = Table(auto_assign=auto_assign)
        table.move(seat, Resign())
        assert (table.state.winner, table.state.ending) == (1 - seat, Ending.RESIGNED)

    def test_the_end_shows_everyone_both_secrets_and_boards_and_allows_no_more_moves(self):
        table = Table()
        table.turn(down=ids(4))
        assert table.view(1).reveal is None
        table.move(1, Guess("f0"))
        for seat in (0, 1, None):
            seen = table.view(seat)
            assert (seen.reveal.secrets, seen.reveal.boards) == (("f0", "f15"), (ids(4), frozenset()))
            assert (seen.history[0].down_after, seen.waiting_for) == (ids(4), ())
        with pytest.raises(IllegalMove, match="over"):
            table.move(0, Resign())
