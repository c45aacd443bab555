"""Everything that a player can do."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Choose:
    """Pick one's own secret, where secrets are not assigned."""

    face: str


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: str


@dataclass(frozen=True, slots=True)
class AskQuestion:
    text: str


@dataclass(frozen=True, slots=True)
class AskFace:
    """Ask "Is your secret this person?"."""

    face: str


@dataclass(frozen=True, slots=True)
class Guess:
    face: str


@dataclass(frozen=True, slots=True)
class Redraw:
    pass


@dataclass(frozen=True, slots=True)
class Answer:
    yes: bool
    hunch: bool = False
    """The computer had no evidence."""
    reading: str | None = None
    """How the computer understood a typed question."""


@dataclass(frozen=True, slots=True)
class Flip:
    """Every face that is down on the asker's board, not yet confirmed."""

    down: frozenset[str]


@dataclass(frozen=True, slots=True)
class Confirm:
    """Every face that is down on the asker's board. This ends the turn."""

    down: frozenset[str]


@dataclass(frozen=True, slots=True)
class Resign:
    pass


Move = Choose | PlayCard | AskQuestion | AskFace | Guess | Redraw | Answer | Flip | Confirm | Resign
