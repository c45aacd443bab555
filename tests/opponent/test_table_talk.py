from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from studio.games.judgments import Phase, Settings, apply, start, view
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.player import Level, choose_move
from studio.opponent.table_talk import LINES, remark
from studio.playtest.selfplay import NoisyJudge, deals
from studio.rooms.drivers import DRIVERS
from tests.support.hand_played import Table
from tests.support.packs import make_pack

COMPUTER = 1


def said(state):
    """As the rival's page is sent it."""
    return DRIVERS["judgments"].show(state, [0]).get("remark")


@pytest.fixture(scope="module")
def matches():
    """Every state of some matches, under all settings."""
    rng, played = Random(0), []
    for switches, tagged in product(product((True, False), repeat=4), (True, False)):
        pack = make_pack(20, 24, tagged)
        dealt = next(islice(deals(pack, Settings(*switches), rng), rng.randrange(2), None))
        judge = Judge(dealt.faces, Evidence(pack.cards))
        judges, states = (NoisyJudge(judge, 0.1, rng), judge), [start(replace(dealt, computers=(COMPUTER,)))]
        while waiting := states[-1].waiting_for:
            move = choose_move(view(states[-1], waiting[0]), judges[waiting[0]], Level.HARD, rng)
            states.append(apply(states[-1], waiting[0], move))
        played.append(states)
    return played


def test_no_remark_depends_on_its_secret_its_hand_or_which_faces_it_has_flipped(matches):
    rng, heard = Random(1), set()
    for state in (state for states in matches for state in states if state.phase is Phase.ASKING):
        faces, cards = [face.id for face in state.deal.faces], [card.id for card in state.deal.cards]
        person, computer = state.players
        for secret in faces:
            hand, down = rng.sample(cards, len(computer.hand)), rng.sample(faces, len(computer.down))
            other = replace(
                state,
                deal=replace(state.deal, secrets=(person.secret, secret)),
                players=(person, replace(computer, secret=secret, hand=tuple(hand), down=frozenset(down))),
                decks=tuple(tuple(rng.sample(cards, len(deck))) for deck in state.decks),
            )
            assert said(other) == said(state)
        heard.add(said(state))
    assert sum(not heard.isdisjoint(lines) for lines in LINES.values()) >= 7


def test_it_says_a_few_lines_and_none_twice(matches):
    for states in matches:
        by_turn = {len(state.history): line for state in states if (line := said(state))}
        assert 1 <= len(set(by_turn.values())) == len(by_turn) <= 4 + states[-1].players[COMPUTER].strikes
        assert said(states[-1]) is None


def test_nobody_talks_in_a_match_between_people():
    assert said(Table().state) is None


def test_it_refuses_a_view_that_holds_a_secret():
    with pytest.raises(ValueError, match="watcher"):
        remark(Table().view(COMPUTER), COMPUTER)
