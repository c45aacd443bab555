"""Hot Seat: `deal` a game, `start` it, `apply` moves to it, and `view` it from a seat."""

from studio.games.hot_seat.dealing import FEWEST_PLAYERS, MOST_PLAYERS, Deal, Pace, Timers, deal
from studio.games.hot_seat.rules import apply
from studio.games.hot_seat.state import Phase, State
from studio.games.hot_seat.steps import start
from studio.games.hot_seat.views import View, view

__all__ = [
    "FEWEST_PLAYERS",
    "MOST_PLAYERS",
    "Deal",
    "Pace",
    "Phase",
    "State",
    "Timers",
    "View",
    "apply",
    "deal",
    "start",
    "view",
]
