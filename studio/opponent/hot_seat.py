"""A computer's move in Hot Seat, from the view that a phone in its seat would have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from studio.games.base import IllegalMove, Level
from studio.games.hot_seat import View, moves

Chances = Callable[[str], Sequence[float]]
"""For a question, how likely a person is to say yes of each face on the board."""

AGREEMENT = 0.8
"""How often a guesser expects the hot seat to judge the secret as they did."""


@dataclass(frozen=True, slots=True)
class Style:
    slips: float
    """The share of its judgments that go against what it knows."""
    sure_at: float
    """How likely its best face must be before it locks in."""


STYLES = {Level.EASY: Style(0.12, 0.2), Level.NORMAL: Style(0.04, 0.35), Level.HARD: Style(0.0, 0.45)}


def beliefs(misses: Sequence[int], agreement: float = AGREEMENT) -> list[float]:
    """The chance that each face is the secret, from a guesser's board."""
    weights = [((1 - agreement) / agreement) ** count for count in misses]
    return [weight / sum(weights) for weight in weights]


def evenness(chances: Sequence[float], believed: Sequence[float]) -> float:
    """Greatest for a card that splits the likely faces in half."""
    yes = sum(belief for chance, belief in zip(chances, believed, strict=True) if chance > 0.5)
    return yes * (1 - yes)


def choose_move(view: View, chances: Chances, level: Level, rng: Random) -> moves.PlayerMove:
    me, style, step = view["me"], STYLES[level], view["step"]
    if me is None or me["todo"] is None:
        raise IllegalMove("It is not the computer's turn.")
    believed = beliefs(me["misses"])
    if hand := me["hand"]:
        worth = [rng.random() if level is Level.EASY else evenness(chances(text), believed) for text in hand]
        return moves.Pick(step, worth.index(max(worth)))
    if me["todo"] == "lock":
        if view["last_call"] or max(believed) >= style.sure_at:
            return moves.LockIn(view["round"], rng.choice(me["standing"]))
        return moves.Wait(step)
    assert view["card"] is not None
    fits = [chance > 0.5 for chance in chances(view["card"]["text"])]
    if me["secret"] is not None:
        return moves.Answer(step, fits[me["secret"]])
    return moves.Judge(
        step, frozenset(at for at, yes in enumerate(fits) if yes != (rng.random() < style.slips))
    )
