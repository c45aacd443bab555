from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from scripts.learn_traits import load_packs
from studio.errors import StudioError
from studio.games.judgments import AskQuestion, Guess, PlayCard, Question, Resign, Settings, view
from studio.opponent.beliefs import judgment_of
from studio.opponent.evidence import Evidence
from studio.opponent.explanation import Outcome, explain
from studio.opponent.grounds import grounds_of
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move
from studio.pack.values import Card, Face
from studio.playtest.selfplay import NoisyJudge, deals, play_out
from tests.support.hand_played import Table, halving_pack
from tests.support.packs import make_pack


def after(answers, last, pack=None, **settings):
    """The computer, in seat 0, is after Pia (f15), whom every halving card fits."""
    table = Table(pack or halving_pack(), in_order=True, **settings)
    for card, yes in answers.items():
        if table.state.turn == 1:
            table.turn(AskQuestion("Zzz?"))
        table.turn(PlayCard(card), yes)
    seat, move = last
    if seat == 0 and table.state.turn == 1:
        table.turn(AskQuestion("Zzz?"))
    table.move(seat, move)
    return explain(table.view(1), Judge(table.state.deal.faces, Evidence(table.pack.cards)), 0)


def yes_to(*numbers):
    return {f"c{number}": True for number in numbers}


def test_it_names_the_answer_that_did_most_and_the_thing_behind_it():
    pack = halving_pack()
    faces = tuple(
        replace(face, tags=("binoculars",) * (face.id == "f15"), fully_tagged=True) for face in pack.faces
    )
    cards = (*pack.cards[:2], Card("c2", "Knows when you put the bins out", ("binoculars",)), *pack.cards[3:])
    why = after(yes_to(0, 2, 1), (0, Guess("f15")), replace(pack, faces=faces, cards=cards))
    assert (why.outcome, why.turn, why.headline) == (Outcome.DEDUCED, 3, "The binoculars gave Pia away.")
    assert "15 faces" in why.detail


@pytest.mark.parametrize(
    ("answers", "last", "outcome", "words"),
    [
        (yes_to(0, 1, 2, 3), (0, Guess("f15")), Outcome.DEDUCED, "I was taught that it fits Pia"),
        (yes_to(0, 1, 2), (0, Guess("f15")), Outcome.LUCKY, "I put Pia at about 1 in"),
        ({}, (0, Guess("f15")), Outcome.LUCKY, "not even asked"),
        ({"c0": False}, (0, Guess("f15")), Outcome.LUCKY, "None of your answers pointed to Pia"),
        (yes_to(0, 1, 2), (0, Guess("f7")), Outcome.GAMBLED, "I gambled on Hana"),
        (
            yes_to(0, 1, 2) | {"c3": False},
            (0, Guess("f7")),
            Outcome.MISLED,
            "You said no to this, and I expected yes",
        ),
        (
            yes_to(0, 1),
            (1, Guess("f0")),
            Outcome.UNFINISHED,
            "You got there first. I suspected Pia and 3 others",
        ),
        (yes_to(0, 1, 2, 3), (1, Guess("f1")), Outcome.UNFINISHED, "a gift. Pia was my top suspect"),
        ({}, (1, Resign()), Outcome.CLUELESS, "We stopped early. I had no clue"),
    ],
)
def test_it_is_honest_about_how_the_match_ended(answers, last, outcome, words):
    why = after(answers, last)
    assert why.outcome is outcome and words in f"{why.headline} {why.detail}"
    assert ("gave Pia away" in why.headline) == (outcome is Outcome.DEDUCED)


def test_it_points_to_the_answer_that_misled_it():
    assert after({"c0": True, "c1": False, "c2": True}, (0, Guess("f5"))).turn == 3


@pytest.mark.parametrize(("face", "outcome"), [("f15", Outcome.LUCKY), ("f3", Outcome.CLUELESS)])
def test_it_never_passes_a_hunch_off_as_a_clue(face, outcome):
    why = after(yes_to(0, 1, 2), (0, Guess(face)), make_pack(tagged=False))
    assert (why.outcome, why.turn) == (outcome, None)
    assert "only hunches" in why.headline + why.detail


def test_there_is_nothing_to_explain_during_a_match_or_without_a_secret():
    table = Table(auto_assign=False)
    judge = Judge(table.state.deal.faces)
    with pytest.raises(StudioError):
        explain(table.view(0), judge, 0)
    table.move(1, Resign())
    assert explain(table.view(0), judge, 0) is None


@pytest.mark.parametrize(
    ("face", "card", "telltale", "reason"),
    [
        ({"tags": ("cap",)}, {"suits": ("beard", "hat")}, "The hat", "Dot wears a hat, so it fits."),
        ({"tags": ("bald",)}, {"unless": ("bald",)}, "Being bald", "Dot is bald, so it does not fit."),
        (
            {"tags": ("red clothes",)},
            {"suits": ("red clothes",)},
            "The red clothes",
            "Dot wears red, so it fits.",
        ),
        (
            {"tags": ("owes me",)},
            {"suits": ("owes me",)},
            "The tag “owes me”",
            "Dot is tagged “owes me”, so it fits.",
        ),
        ({"traits": ("nosy",)}, {"suits": ("nosy",)}, "Looking nosy", "I have Dot down as nosy, so it fits."),
        (
            {"traits": ("nosy",), "drawing": {"version": 1, "prop": "binoculars"}},
            {"suits": ("smug", "nosy")},
            "The binoculars",
            "With the binoculars, Dot looks nosy, so it fits.",
        ),
        (
            {"traits": ("shy",)},
            {"suits": ("smug", "vain")},
            None,
            "It suits someone smug or vain, and that is not Dot.",
        ),
        ({}, {"suits": ("hat",)}, None, "Dot does not wear a hat."),
        (
            {"tags": ("cap",)},
            {"suits": ("hat",), "marks": {"d": True}},
            None,
            "I was taught that it fits Dot.",
        ),
    ],
)
def test_its_grounds_are_the_evidence_that_it_judged_by(face, card, telltale, reason):
    dot = Face("d", "Dot", "", fully_tagged=True, **face)
    grounds = grounds_of(Question(0, "card", "Zzz", Card("c", "Zzz", **card)), Judge([dot]), dot)
    assert (grounds.telltale, grounds.reason) == (telltale, reason)


@pytest.mark.parametrize("slug", ["original", "political", "countries", "vehicles"])
def test_in_any_match_it_cites_only_its_own_questions_and_its_real_verdicts(slug):
    pack, rng = load_packs()[slug], Random(0)
    for settings in (Settings(), Settings(new_questions=True, wrong_guess_loses=False)):
        for dealt in islice(deals(pack, settings, rng), 4):
            judge = Judge(dealt.faces, Evidence(pack.cards))
            judges = (judge, NoisyJudge(judge, 0.1, rng))
            state = play_out(dealt, [lambda seen: choose_move(seen, judges[seen.seat], Level.HARD, rng)] * 2)  # noqa: B023
            why = explain(view(state, None), judge, 0)
            assert why.outcome not in (Outcome.DEDUCED, Outcome.LUCKY) or state.winner == 0
            if why.turn:
                asked = state.history[why.turn - 1]
                agreed = judgment_of(asked, judge).verdicts[dealt.secrets[1]].yes == asked.answer
                assert (asked.asker, agreed) == (0, why.outcome is not Outcome.MISLED)
