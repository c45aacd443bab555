import pytest

from studio.errors import StudioError
from studio.games.judgments import AskFace, Guess, PlayCard, Resign
from studio.opponent.debrief import debrief
from studio.opponent.judge import Judge
from tests.support.hand_played import Table, halving_pack, ids
from tests.support.packs import make_pack


def reviewed(table, judge=None, seat=0):
    table.move(0, Resign())
    return debrief(table.view(seat), judge)


def test_a_match_in_progress_is_not_reviewed():
    with pytest.raises(StudioError, match="when it is over"):
        debrief(Table().view(0), None)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_it_shows_where_the_true_face_went_down_and_came_back(seat):
    table = Table(in_order=True)
    for down in (ids(1, 2), ids(9), ids(1, 2, 15), ids(9), ids(1, 2, 3, 15), ids(9), ids(1, 2, 3)):
        table.turn(down=down)
    turns = reviewed(table, seat=seat)
    first = turns[::2]
    assert [turn.number for turn in turns] == [1, 2, 3, 4, 5, 6, 7]
    assert [turn.true_face for turn in turns[:2]] == ["f15", "f0"]
    assert [turn.differed for turn in first] == [False, True, None, None]
    assert [turn.true_face_flipped for turn in first] == [False, True, False, False]
    assert [turn.true_face_stood_up for turn in first] == [False, False, False, True]
    assert [turn.flipped for turn in first] == [("f1", "f2"), ("f15",), ("f3",), ()]
    assert [turn.standing for turn in first] == [14, 13, 12, 13]


def test_a_judge_adds_the_faces_that_the_computer_would_have_treated_otherwise():
    table = Table(halving_pack(), in_order=True)
    table.turn(PlayCard("c0"), yes=True, down=ids(0, 2, 4, 6, 8, 10, 12, 15))
    (turn,) = reviewed(table, Judge(table.pack.faces))
    assert (turn.computer_would_keep, turn.computer_would_flip) == (("f15",), ("f14",))
    assert (turn.differed, turn.computer_verdict) == (True, True)


def test_hunches_are_not_held_against_a_player():
    table = Table(make_pack(tagged=False), in_order=True)
    table.turn(down=ids(*range(8)))
    (turn,) = reviewed(table, Judge(table.pack.faces))
    assert (turn.computer_would_keep, turn.computer_would_flip, turn.computer_verdict) == ((), (), None)


def test_guesses_and_unanswered_questions_are_listed_without_a_judgment():
    table = Table(in_order=True, wrong_guess_loses=False)
    table.turn(AskFace("f3"))
    table.turn(Guess("f4"))
    table.move(0, PlayCard("c0"))
    turns = reviewed(table, Judge(table.pack.faces))
    assert [(turn.question.kind, turn.differed) for turn in turns] == [
        ("face", None),
        ("guess", None),
        ("card", None),
    ]
    assert [turn.flipped for turn in turns] == [("f3",), ("f4",), ()]
