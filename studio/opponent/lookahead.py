"""What a redraw may bring, and what the last question of a match is worth."""

from functools import cache

import numpy as np

from studio.games.judgments.state import BOARD_FACES, HAND_CARDS
from studio.opponent.beliefs import Floats, split_from

_IMAGINED = 32
_SHARES = (0.2, 0.5)
# Real cards split less well than imagined ones, because the faces still standing tend to be alike.
_AS_GOOD_AS_A_HAND = HAND_CARDS * 0.55
_CHANCES_OF_BEING_BEST = np.diff(np.linspace(0, 1, _IMAGINED + 1) ** _AS_GOOD_AS_A_HAND)


@cache
def imagined_cards(trust: float) -> Floats:
    """Stand-ins for the cards not yet seen: the chance of a yes by card, rapport and face."""
    shares = np.linspace(*_SHARES, _IMAGINED)[:, None]
    ranks = np.random.default_rng(0).random((_IMAGINED, BOARD_FACES)).argsort()
    verdicts = np.where(ranks + 0.5 < shares * BOARD_FACES, trust, 1 - trust)
    return np.array([split_from(tuple(card)).yes for card in verdicts.tolist()])


def best_drawn(worths: Floats) -> Floats:
    """What the best card of a new hand is worth on average. The last axis is by imagined card."""
    best: Floats = np.sort(worths) @ _CHANCES_OF_BEING_BEST
    return best


def value_of_last_question(joint: Floats, questions: Floats, aims: Floats) -> Floats:
    """Our chance of winning by each question, if the rival then has one face and a wrong guess loses.

    We will name our favourite or let them risk theirs, whichever wins more often. So a lopsided question can
    beat an even one: it either finds the face or leaves the rival's guess to go wrong.
    """
    yes = questions * joint
    answers = np.array([yes, joint - yes])
    naming, waiting = answers.sum(axis=2).max(axis=2), answers.sum(axis=3) @ (1 - aims)
    values: Floats = np.maximum(naming, waiting).sum(axis=0)
    return values
