"""When to guess and when to ask on: beliefs, priced by the endgame."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from studio.games.base import Level
from studio.games.judgments.state import BOARD_FACES, Settings
from studio.opponent.beliefs import Floats
from studio.opponent.endgame import Race


@dataclass(frozen=True, slots=True)
class Style:
    sure_at: float
    """It guesses at this chance, whatever the race."""
    gambles_at: float | None
    """With the rival about to win, it guesses at this chance or better. `None` ignores the race."""
    content_with: float
    """It keeps a hand whose best card gives this share of the information that a redraw promises."""
    whim: float
    """How many bits a card may gain in its eyes by mere chance."""
    reads_rival: bool
    """Whether, near the end, it works out how far the rival's board can be trusted, and plans for it."""
    trusts_board: bool = False
    """Whether it names its last standing face unchecked, as a beginner does."""


# Where players disagree, patience wins matches. An easy level that was only slower would be no weaker.
STYLES = {
    Level.EASY: Style(
        sure_at=0.9, gambles_at=None, content_with=0.15, whim=2.0, reads_rival=False, trusts_board=True
    ),
    Level.NORMAL: Style(sure_at=0.9, gambles_at=0.5, content_with=0.7, whim=0.1, reads_rival=False),
    Level.HARD: Style(sure_at=0.97, gambles_at=0.0, content_with=1.0, whim=0.0, reads_rival=True),
}

USUAL_AIM = 0.65
"""How often a rival's last face is the right one, where nothing more is known."""
# Most people guess only at their last face; the rest are taken to play perfectly.
PATIENT_RIVALS = 0.95
_AIM_STEPS = 50
_FACES = range(BOARD_FACES, 0, -1)
_CHANCES = np.array([1 / faces for faces in _FACES])


@cache
def _race(aim_steps: int, patient: bool) -> Race[float]:
    return Race(aim_steps / _AIM_STEPS, patient)


@cache
def _values(aim_steps: int, theirs: int, lives: int, their_lives: int) -> Floats:
    perfect, patient = (
        np.array([_race(aim_steps, patient).their_move(ours, theirs, lives, their_lives) for ours in _FACES])
        for patient in (False, True)
    )
    values: Floats = perfect + PATIENT_RIVALS * (patient - perfect)
    return values


def solve_usual_races() -> None:
    for lives in (1, Settings(wrong_guess_loses=False).strikes_to_lose):
        _values(round(USUAL_AIM * _AIM_STEPS), BOARD_FACES, lives, lives)


@dataclass(frozen=True, slots=True)
class Position:
    """The race as it stands. A favourite with a chance of 1 in n counts as n faces of the endgame."""

    theirs: int
    lives: int
    their_lives: int
    aim: float

    def _after_our_turn(self, favourite: Floats, lives: int) -> Floats:
        values = _values(round(self.aim * _AIM_STEPS), self.theirs, lives, self.their_lives)
        return np.interp(favourite, _CHANCES, values)

    def value_of_asking(self, answers: Floats, favourites: Floats) -> Floats:
        """Our chance of winning by each question, from `Beliefs.outcomes`."""
        values: Floats = (answers * self._after_our_turn(favourites, self.lives)).sum(axis=0)
        return values

    def value_of_guessing(self, chances: Floats) -> float:
        """Our chance of winning by naming the favourite now."""
        second, best = np.sort(chances)[-2:]
        if self.lives == 1 or not second:
            return float(best)
        return float(best + (1 - best) * self._after_our_turn(second / (1 - best), self.lives - 1))
