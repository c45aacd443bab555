"""Hot Seat's rules, one at a time. Seat 0 has the first hot seat."""

import json
from dataclasses import replace
from random import Random

import pytest

from studio.errors import StudioError
from studio.games import hot_seat
from studio.games.base import IllegalMove
from studio.games.hot_seat import Pace, Timers, codec, moves, timing
from studio.games.hot_seat.dealing import MOST_CARDS, MOST_FACES, POINTS
from studio.games.hot_seat.lessons import lessons
from tests.support.packs import make_pack

PACK = make_pack(24, 40)
PACE = Pace()


class Game:
    def __init__(self, players=4, **options):
        self.now = 0.0
        self.state = hot_seat.start(hot_seat.deal(PACK, players, Random(1), first=0, **options), self.now)

    def __getitem__(self, key):
        return hot_seat.view(self.state, None)[key]

    def me(self, seat):
        return hot_seat.view(self.state, seat)["me"]

    @property
    def secret(self):
        return self.state.round.board.secret

    @property
    def wrong(self):
        return (self.secret + 1) % 16

    def does(self, seat, kind, **move):
        move = {"type": kind, "step": self["step"], "round": self["round"], **move}
        self.state = hot_seat.apply(self.state, seat, codec.move_from_json(move), self.now)
        return self

    def passes(self, seconds):
        end = self.now + seconds
        while (due := timing.wakes_at(self.state)) is not None and due <= end:
            self.now = due
            self.does(None, "time")
        self.now = end
        return self

    def on_to(self, phase):
        while self["phase"] != phase:
            self.does(None, "next")
        return self

    def question(self, yes=True, fits=None):
        """Up to its answer. Unless `fits` says by seat, every guesser taps only the secret."""
        self.on_to("judge")
        for seat in self["waiting_for"]:
            if seat == self["hot_seat"]:
                yes is None or self.does(seat, "answer", yes=yes)
            elif fits is None or seat in fits:
                self.does(seat, "judge", fits=fits[seat] if fits else [self.secret])
        return self.on_to("answer")

    def round(self, right=None):
        self.question()
        for seat in self["waiting_for"]:
            self.does(seat, "lock", face=self.secret if right is None or seat in right else self.wrong)
        return self.on_to("unmask")


@pytest.fixture
def game():
    return Game()


def test_guessers_pick_in_turn_and_unused_cards_go_under(game):
    deck = [game.state.deal.cards[index] for index in game.state.round.deck]
    game.passes(PACE.intro)
    assert (game.me(1)["hand"], game.me(2)["hand"], game["waiting_for"]) == (deck[:3], None, [1])
    assert game.does(1, "pick", card=1)["card"] == {"text": deck[1], "written": False}
    assert game.question().on_to("pick").me(2)["hand"] == deck[3:6]
    assert game.does(2, "write", text="Hums?")["card"] == {"text": "Hums?", "written": True}
    game.question().question().question().on_to("pick")
    assert game.me(game["picker"])["hand"] == [deck[0], deck[2], deck[3]]


def test_everyone_in_a_large_room_picks_before_anyone_picks_again():
    game = Game(13)
    for _ in range(12):
        game.question()
    pickers = [question.picker for played in game.state.rounds for question in played.asked]
    assert len(set(pickers)) == 12


def test_the_verdict_comes_with_the_last_move_and_the_answer_after_it(game):
    game.on_to("judge").does(0, "answer", yes=True).does(1, "judge", fits=[9]).does(2, "judge", fits=[3, 4])
    game.does(1, "judge", fits=[3])
    assert (game["history"], game["waiting_for"], game.me(1)["fits"]) == ([], [3], [3])
    (verdict,) = game.does(3, "judge", fits=[])["history"]
    assert (verdict["votes"][3:5], verdict["judges"], verdict["top"]) == ([2, 1], 3, [3])
    assert (verdict["answer"], game.me(2)["misses"], game.me(2)["can_lock"]) == (None, [0] * 16, False)
    assert game.passes(PACE.verdict)["history"][0]["answer"] is True
    assert [game.me(seat)["standing"] for seat in (1, 2, 3)] == [[3], [3, 4], list(range(16))]


def test_a_board_forgives_a_slip_and_ignores_a_skipped_card(game):
    game.question(True, {1: [0, 1]}).question(False, {1: [0, 1, 2]}).question(True, {2: [5]})
    assert game.me(1)["misses"][:4] == [1, 1, 2, 1] and len(game.me(1)["standing"]) == 15


def test_earlier_locks_score_more_and_the_hot_seat_gets_the_average(game):
    game.question().does(1, "lock", face=game.secret).does(2, "lock", face=game.wrong).does(3, "wait")
    assert game["locked"] == [1, 2] and game["result"] is None
    assert game.on_to("judge")["waiting_for"] == [0, 1, 2, 3]
    game.question().question().does(3, "lock", face=game.secret).passes(PACE.least_answer)
    assert game["result"]["secret"] == game.secret
    assert game["scores"] == [round((POINTS[0] + POINTS[2]) / 3), POINTS[0], 0, POINTS[2]]


def test_a_lock_is_taken_in_any_step_at_the_price_of_the_answers_seen(game):
    game.question().does(1, "lock", face=0).does(2, "lock", face=0).on_to("judge").does(0, "answer", yes=True)
    assert game.does(3, "lock", face=game.secret)["phase"] == "unmask"
    assert game["scores"][3] == POINTS[0] and len(game["history"]) == 1


def test_the_sixth_answer_is_the_last_call(game):
    for _ in range(6):
        assert not game["last_call"]
        game.question()
    assert game["last_call"] and game["worth_next"] is None
    with pytest.raises(IllegalMove):
        game.does(1, "wait")
    game.does(1, "lock", face=game.secret).passes(PACE.last_call)
    assert game["scores"] == [round(POINTS[5] / 3), POINTS[5], 0, 0]


@pytest.mark.parametrize(
    ("phase", "seat", "kind", "why"),
    [
        ("pick", 2, "pick", "not your turn"),
        ("pick", 0, "writing", "not your turn"),
        ("pick", 1, "judge", "No card"),
        ("judge", 0, "judge", "hot seat"),
        ("judge", 1, "answer", "Only the hot seat"),
        ("judge", 1, "lock", "after the first answer"),
        ("judge", 4, "judge", "next round"),
        ("judge", 5, "judge", "Only a player"),
        ("judge", 1, "next", "Only the host"),
    ],
)
def test_a_forbidden_move_is_told_why(game, phase, seat, kind, why):
    with pytest.raises(IllegalMove, match=why):
        game.does(4, "join").on_to(phase).does(seat, kind, card=0, fits=[], yes=True, face=0)


def test_a_lock_is_final(game):
    game.question().does(1, "lock", face=2).does(1, "lock", face=2)
    with pytest.raises(IllegalMove, match="already locked"):
        game.does(1, "lock", face=3)


@pytest.mark.parametrize(
    "sent",
    [
        {"type": "judge", "step": 2, "fits": [16]},
        {"type": "judge", "step": 2, "fits": "0"},
        {"type": "judge", "fits": []},
        {"type": "pick", "step": 1, "card": -1},
        {"type": "lock", "round": 1, "face": True},
        {"type": "write", "step": 1, "text": " \n"},
        {"type": "write", "step": 1, "text": "x" * 201},
        {"type": ["wait"]},
    ],
)
def test_a_malformed_move_is_refused(sent):
    with pytest.raises(StudioError):
        codec.move_from_player(sent)


def test_a_slow_picker_gets_the_first_card_and_one_who_writes_gets_longer_once(game):
    first = game.on_to("pick").me(1)["hand"][0]
    game.does(1, "writing").does(1, "writing").passes(PACE.pick + PACE.writing - 1)
    assert game["writing"] and game.passes(1)["card"]["text"] == first


def test_a_missed_answer_costs_no_points_and_a_second_voids_the_round(game):
    game.question().does(1, "lock", face=game.secret).question(yes=None)
    assert (game["missed"], game["worth"], game["waiting_for"]) == (1, POINTS[0], [])
    game.on_to("judge").passes(PACE.judge + PACE.verdict)
    assert game["result"]["void"] == "silent" and game["scores"] == [0] * 4
    assert (game.passes(PACE.unmask)["phase"], game["hot_seat"]) == ("intro", 1)


def test_the_host_lengthens_stops_and_restarts_the_timers(game):
    assert game.on_to("judge").does(None, "more")["ends_at"] == PACE.judge + PACE.more
    assert game.does(None, "timers", timers="long")["ends_at"] == 2 * PACE.judge + PACE.more
    assert game.does(None, "timers", timers="off").passes(1000)["ends_at"] is None
    assert game.does(None, "timers", timers="normal")["ends_at"] == 1000 + PACE.regroup


def test_with_no_timers_the_steps_that_only_show_something_still_end():
    assert Game(timers=Timers.OFF).passes(1000)["phase"] == "pick"


def test_a_pause_takes_moves_and_keeps_the_time_that_was_left(game):
    game.on_to("judge").passes(5).does(None, "pause").passes(600).does(1, "judge", fits=[])
    assert (game["paused"], game["ends_at"], game["seconds_left"]) == ("host", None, PACE.judge - 5)
    assert game.does(None, "resume")["ends_at"] == game.now + PACE.judge - 5
    assert game["waiting_for"] == [0, 2, 3]


@pytest.mark.parametrize(("timers", "paused"), [(Timers.NORMAL, False), (Timers.OFF, True)])
def test_moving_on_leaves_a_moment_for_unsent_taps_however_often_it_is_pressed(timers, paused):
    game = Game(timers=timers).on_to("judge").does(None, "pause" if paused else "resume")
    ends_at = game.does(None, "wrap_up")["ends_at"]
    assert game.passes(1).does(None, "wrap_up")["ends_at"] == ends_at == PACE.wrap_up
    game.does(1, "judge", fits=[3]).passes(1)
    assert (game["phase"], game["history"][-1]["votes"][3]) == ("verdict", 1)
    assert game.passes(PACE.verdict)["phase"] == ("verdict" if paused else "answer")


def test_more_time_takes_back_moving_on(game):
    assert game.on_to("judge").does(None, "wrap_up").does(None, "more").passes(PACE.judge)["phase"] == "judge"


def test_a_guesser_whose_phone_has_gone_is_waited_for_briefly_and_lowers_no_average(game):
    game.question().on_to("judge").does(3, "away").does(0, "answer", yes=True)
    game.does(1, "judge", fits=[]).does(2, "judge", fits=[])
    assert game.passes(PACE.guesser_grace - 1)["waiting_for"] == [3]
    assert game.passes(1)["phase"] == "verdict"
    assert game.on_to("pick")["picker"] == 1
    game.does(1, "lock", face=game.secret).does(2, "lock", face=game.secret)
    assert game["scores"] == [POINTS[1]] * 3 + [0]


def test_a_hot_seat_whose_phone_was_locked_can_still_answer(game):
    game.does(0, "away").passes(PACE.intro + PACE.pick + PACE.hot_seat_grace - 1).does(0, "answer", yes=True)
    assert game.passes(PACE.judge - PACE.hot_seat_grace + 1)["phase"] == "verdict" and not game.state.away


def test_a_hot_seat_whose_phone_has_gone_voids_the_round_even_with_no_timers():
    game = Game(timers=Timers.OFF).on_to("judge").does(0, "away")
    assert game.passes(PACE.hot_seat_grace - 1)["phase"] == "judge"
    assert game.passes(1)["result"]["void"] == "silent"


def test_the_clock_waits_while_every_phone_is_gone_and_gives_them_time_to_return(game):
    game.on_to("judge").passes(PACE.judge - 1)
    for seat in range(4):
        game.does(seat, "away")
    assert game.passes(3600)["paused"] == "empty"
    game.does(1, "back").does(2, "back")
    assert (game["waiting_for"], game["ends_at"]) == ([0, 1, 2, 3], game.now + PACE.regroup)


def test_a_deadline_that_passed_with_no_server_running_misses_no_answer(game):
    game.question(yes=None).on_to("judge")
    game.now += 600
    assert (game.does(None, "time")["phase"], game["missed"]) == ("judge", 1)


def test_the_hot_seat_passes_to_everyone_who_stays_newcomers_too(game):
    game.on_to("judge").does(4, "join").does(2, "leave")
    assert (game.me(4)["role"], game["waiting_for"], game["rounds"]) == ("next", [0, 1, 3], 4)
    assert game.does(0, "leave")["result"]["void"] == "left"
    for _ in range(3):
        game.on_to("intro").round()
    assert [played.hot_seat for played in game.state.rounds] == [0, 1, 3, 4]
    assert game.passes(PACE.unmask)["final"]["winners"] == [1, 3, 4]


@pytest.mark.parametrize(
    ("players", "options", "rounds"),
    [(3, {}, 3), (9, {}, 6), (9, {"rounds": 24}, 9), (3, {"rounds": 6, "one_each": False}, 6)],
)
def test_the_number_of_rounds(players, options, rounds):
    game = Game(players, **options)
    assert game["rounds"] == rounds == game.on_to("over")["round"]
    assert game["final"]["winners"] == []


def test_a_game_ends_when_one_player_is_left_or_the_host_says(game):
    game.round(right=[2]).on_to("judge").does(None, "end")
    assert game["result"]["void"] == "ended"
    assert [(line["player"], line["place"]) for line in game["final"]["ranking"]] == [
        (2, 1),
        (0, 2),
        (1, 3),
        (3, 3),
    ]
    assert Game(3).does(1, "leave").does(2, "leave").passes(PACE.unmask)["phase"] == "over"


def test_awards_come_from_what_happened(game):
    secret, wrong = game.secret, game.wrong
    others = [face for face in range(16) if face not in (secret, wrong)]
    game.question(True, {1: [secret, wrong], 2: [wrong], 3: [wrong, *others[:3]]})
    game.does(2, "lock", face=secret).does(1, "lock", face=wrong).does(3, "lock", face=wrong).on_to("unmask")
    awards = {award["key"]: award for award in game.does(None, "end")["final"]["awards"]}
    assert awards.pop("most_judged")["face"] == game["faces"][wrong]
    assert {key: (award["players"], award["detail"]) for key, award in awards.items()} == {
        "mind_reader": ([1], "Agreed with 100% of the answers"),
        "quick_draw": ([2], "Right after 1 answer"),
        "lone_wolf": ([3], "3 taps that nobody else made"),
        "harshest": ([3], "Tapped 4.0 faces a card"),
    }
    assert Game().does(None, "end")["final"]["awards"] == []


def test_an_award_that_every_guesser_would_share_is_not_given(game):
    assert [award["key"] for award in game.question().does(None, "end")["final"]["awards"]] == ["most_judged"]


def test_only_people_teach_and_only_with_cards_that_were_revealed(game):
    game.question(False, {1: [2], 2: [3]}).on_to("judge").does(1, "judge", fits=[4])
    faces, taught = game.state.faces_of(game.state.round), lessons(game.state, [0, 1, 3])
    assert len(taught) == 1 + 16 and [each.face_id for each in taught if each.yes] == [faces[2].id]


def test_the_longest_game_of_a_large_pack_stores_little_and_deals_the_guest_of_honour():
    pack = make_pack(500, 1000)
    pack = replace(pack, faces=(replace(pack.faces[0], always_dealt=True), *pack.faces[1:]))
    deal = hot_seat.deal(pack, 24, Random(1), rounds=24)
    assert len(deal.faces) <= MOST_FACES and len(deal.cards) == MOST_CARDS
    assert all("f0" in {deal.faces[at].id for at in board.faces} for board in deal.boards)
    assert len({card for board in deal.boards[:12] for card in board.deck}) == MOST_CARDS
    assert codec.deal_from_json(json.loads(json.dumps(codec.deal_to_json(deal)))) == deal
    assert len(json.dumps(codec.with_computers(codec.deal_to_json(deal), []))) < 25_000


def test_a_move_from_another_step_changes_nothing(game):
    with pytest.raises(IllegalMove, match="moved on"):
        hot_seat.apply(game.on_to("judge").state, 1, moves.Pick(game["step"] - 1, 0), 0)
