"""The race to name a face, solved by backward induction.

Answers are perfect, any split of the faces can be asked for, and a guess costs a turn. With the defaults
this is the game of best play on both sides, in exact fractions.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Generic, TypeVar

Chance = TypeVar("Chance", Fraction, float)

# A rival whose last face was wrong stands about this many back up.
_SECOND_THOUGHTS = 4


class Race(Generic[Chance]):
    """Our chance of winning, by the faces and the wrong guesses ("lives") that each side has left.

    `aim` is the chance that our secret is among the rival's faces at all. A `patient` rival halves their
    faces and guesses only at the last one; any other plays whatever is worst for us.
    """

    def __init__(self, aim: Chance, patient: bool = False) -> None:
        self._aim: Chance = aim
        self._one: Chance = type(aim)(1)
        self._patient = patient
        self.our_move: Callable[[int, int, int, int], Chance] = cache(self._our_move)
        self.their_move: Callable[[int, int, int, int], Chance] = cache(self._their_move)

    def _our_move(self, ours: int, theirs: int, lives: int, their_lives: int) -> Chance:
        if ours == 1:
            return self._one
        best = self._one
        if lives > 1:
            best += (ours - 1) * self.their_move(ours - 1, theirs, lives - 1, their_lives)
        after = [left * self.their_move(left, theirs, lives, their_lives) for left in range(1, ours)]
        return max(best, *(yes + no for yes, no in zip(after, reversed(after), strict=True))) / ours

    def _their_move(self, ours: int, theirs: int, lives: int, their_lives: int) -> Chance:
        def left_with(faces: int) -> Chance:
            return faces * self.our_move(ours, faces, lives, their_lives)

        if self._patient and theirs > 1:
            return (left_with(theirs // 2) + left_with(theirs - theirs // 2)) / theirs
        guessing = self._one - self._aim / theirs
        if their_lives > 1 and guessing:
            guessing *= self.our_move(ours, theirs - 1 or _SECOND_THOUGHTS, lives, their_lives - 1)
        worst = guessing
        for yes in range(1, theirs // 2 + 1):
            worst = min(worst, (left_with(yes) + left_with(theirs - yes)) / theirs)
        return worst


def first_player_wins(faces: int, lives: int = 1) -> Fraction:
    """The exact value of a fresh board to whoever starts."""
    return Race(Fraction(1)).our_move(faces, faces, lives, lives)
