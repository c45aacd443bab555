"""The whole state of a game, which no player sees."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from studio.games.hot_seat.dealing import BOARD_FACES, Board, Deal, Timers
from studio.pack.values import Face


class Phase(StrEnum):
    INTRO = "intro"
    PICK = "pick"
    JUDGE = "judge"
    VERDICT = "verdict"
    ANSWER = "answer"
    UNMASK = "unmask"
    SCORES = "scores"
    OVER = "over"


class Void(StrEnum):
    """Why nobody scores in a round."""

    LEFT = "left"
    SILENT = "silent"
    ENDED = "ended"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    picker: int
    written: bool = False
    fits: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """The faces that each guesser tapped. One who skipped the card has no entry."""
    answer: bool | None = None

    @property
    def votes(self) -> list[int]:
        votes = [0] * BOARD_FACES
        for faces in self.fits.values():
            for face in faces:
                votes[face] += 1
        return votes


@dataclass(frozen=True, slots=True)
class Lock:
    player: int
    face: int
    after: int
    """How many answers had been revealed."""


@dataclass(frozen=True, slots=True)
class Round:
    board: Board
    hot_seat: int
    guessers: tuple[int, ...]
    """From the hot seat's left."""
    deck: tuple[int, ...]
    picker: int | None = None
    asking: Question | None = None
    """The card whose answer is still hidden."""
    asked: tuple[Question, ...] = ()
    locks: tuple[Lock, ...] = ()
    void: Void | None = None
    points: Mapping[int, int] | None = None
    """By player, once the round has ended."""

    @property
    def answers(self) -> int:
        return sum(question.answer is not None for question in self.asked)

    @property
    def missed(self) -> int:
        return len(self.asked) - self.answers

    def lock_of(self, seat: int) -> Lock | None:
        return next((lock for lock in self.locks if lock.player == seat), None)

    def misses(self, seat: int) -> list[int]:
        """For each face, how many answers disagree with this guesser's judgment of it."""
        misses = [0] * BOARD_FACES
        for question in self.asked:
            if question.answer is not None and (fits := question.fits.get(seat)) is not None:
                for face in range(BOARD_FACES):
                    misses[face] += (face in fits) != question.answer
        return misses


@dataclass(frozen=True, slots=True)
class State:
    deal: Deal
    seats: int
    """How many have played or are waiting to. A seat is never given to someone else."""
    timers: Timers
    now: float
    """The time of the last move."""
    rounds: tuple[Round, ...] = ()
    phase: Phase = Phase.INTRO
    step: int = 0
    """Counts the phases. A move names the one that it answers."""
    began_at: float = 0.0
    extra: float = 0.0
    """Seconds added to this step."""
    closes_at: float | None = None
    """When the step ends since the host has moved on, even if the clock is stopped."""
    writing: bool = False
    passed: frozenset[int] = frozenset()
    """Those who have chosen not to lock in after this answer."""
    left: frozenset[int] = frozenset()
    away: Mapping[int, float] = field(default_factory=dict)
    """Since when each phone has been disconnected."""
    paused: bool = False
    held_at: float | None = None
    """When the clock stopped, for the host or for want of players."""
    shown: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """The part of the view that every screen shares, once it has been built."""

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def clock(self) -> float:
        return self.now if self.held_at is None else self.held_at

    @property
    def in_round(self) -> bool:
        return self.round.points is None

    @property
    def staying(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.left]

    @property
    def absent(self) -> frozenset[int]:
        """Those for whom nobody waits."""
        grace = self.deal.pace.guesser_grace
        return self.left | {seat for seat, since in self.away.items() if since + grace <= self.clock}

    @property
    def undecided(self) -> list[int]:
        """The guessers who are here and have not locked in."""
        done = self.absent | {lock.player for lock in self.round.locks}
        return [seat for seat in self.round.guessers if seat not in done]

    @property
    def planned_rounds(self) -> int:
        if self.phase is Phase.OVER or len(self.staying) < 2:
            return len(self.rounds)
        if not self.deal.one_each:
            return len(self.deal.boards)
        to_come = set(range(self.seats)) - self.absent - {each.hot_seat for each in self.rounds}
        return min(len(self.deal.boards), len(self.rounds) + len(to_come))

    def faces_of(self, played: Round) -> list[Face]:
        return [self.deal.faces[index] for index in played.board.faces]

    def with_round(self, **changes: Any) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], replace(self.round, **changes)))
