"""Snap Judgments: `deal` a match, `apply` moves to it, and `view` it from a seat."""

from studio.games.judgments.moves import (
    Answer,
    AskFace,
    AskQuestion,
    Choose,
    Confirm,
    Flip,
    Guess,
    Move,
    PlayCard,
    Redraw,
    Resign,
)
from studio.games.judgments.rules import apply
from studio.games.judgments.state import Deal, Ending, Phase, Question, Settings, State, deal, start
from studio.games.judgments.view import Reveal, View, view

__all__ = [
    "Answer",
    "AskFace",
    "AskQuestion",
    "Choose",
    "Confirm",
    "Deal",
    "Ending",
    "Flip",
    "Guess",
    "Move",
    "Phase",
    "PlayCard",
    "Question",
    "Redraw",
    "Resign",
    "Reveal",
    "Settings",
    "State",
    "View",
    "apply",
    "deal",
    "start",
    "view",
]
