"""What all games share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from studio.errors import StudioError


class IllegalMove(StudioError):
    """The rules do not allow this move now. The message says why."""


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Lesson:
    """One person's verdict on whether a question fits a face."""

    question_key: str
    """The `repeat_key` of the text, as `Evidence.played` is keyed."""
    question_text: str
    face_id: str
    yes: bool
    weight: float


@dataclass(frozen=True, slots=True)
class Familiarity:
    """How much of a board the computer has been told about."""

    fitting: Mapping[str, Sequence[str]]
    """By card id, the faces that it takes the card to fit."""
    unknown: Sequence[str]
    """The ids of the cards that it would judge on hunches."""
    strangers: bool
    """Whether it knows most faces only by name."""

    @property
    def too_little(self) -> bool:
        return 2 * len(self.unknown) > len(self.fitting)
