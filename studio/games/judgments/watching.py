"""A watcher's one guess at each secret. It is no move: the match never learns of it."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from studio.games.base import IllegalMove
from studio.games.judgments.state import Phase, State

MOST_POINTS = 8
"""For a right guess before any answer. Each answer about that secret takes one off, down to 1."""


class WatcherGuess(TypedDict):
    seat: int
    """Whose secret it is."""
    face: str
    worth: int


def worth(state: State, seat: int) -> int:
    answers = sum(asked.asker != seat and asked.answer is not None for asked in state.history)
    return max(1, MOST_POINTS - answers)


def with_guess(
    state: State, earlier: Sequence[WatcherGuess], sent: Mapping[str, object]
) -> list[WatcherGuess]:
    """The same guess sent again counts once."""
    seat, face = sent.get("seat"), sent.get("face")
    if type(seat) is not int or seat not in (0, 1):
        raise IllegalMove("Say whose secret you are guessing.")
    if not isinstance(face, str) or all(each.id != face for each in state.deal.faces):
        raise IllegalMove("That face is not on this board.")
    if made := next((each for each in earlier if each["seat"] == seat), None):
        if made["face"] != face:
            raise IllegalMove("You have had your one guess at that secret.")
        return list(earlier)
    if state.phase is Phase.OVER:
        raise IllegalMove("This match is over.")
    if state.phase is Phase.CHOOSING:
        raise IllegalMove("The players are still choosing their secrets.")
    return [*earlier, WatcherGuess(seat=seat, face=face, worth=worth(state, seat))]


def points(state: State, guesses: Sequence[WatcherGuess]) -> int:
    return sum(each["worth"] for each in guesses if state.players[each["seat"]].secret == each["face"])
