"""What players, the host and the room can do. A move with a `step` answers that step alone."""

from dataclasses import dataclass

from studio.games.hot_seat.dealing import Timers


@dataclass(frozen=True, slots=True)
class Pick:
    step: int
    card: int
    """Its place in the hand."""


@dataclass(frozen=True, slots=True)
class Writing:
    """The picker has begun to type, which takes longer than picking."""

    step: int


@dataclass(frozen=True, slots=True)
class Write:
    step: int
    text: str


@dataclass(frozen=True, slots=True)
class Judge:
    step: int
    fits: frozenset[int]


@dataclass(frozen=True, slots=True)
class Answer:
    step: int
    yes: bool


@dataclass(frozen=True, slots=True)
class LockIn:
    round: int
    face: int


@dataclass(frozen=True, slots=True)
class Wait:
    """Not locking in yet."""

    step: int


@dataclass(frozen=True, slots=True)
class Next:
    step: int


@dataclass(frozen=True, slots=True)
class WrapUp:
    """Moving on after a moment, in which phones send the faces that have been tapped."""

    step: int


@dataclass(frozen=True, slots=True)
class More:
    step: int


@dataclass(frozen=True, slots=True)
class SetTimers:
    timers: Timers


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class End:
    pass


@dataclass(frozen=True, slots=True)
class Join:
    """In the next new seat, or in one that was left."""


@dataclass(frozen=True, slots=True)
class Leave:
    pass


@dataclass(frozen=True, slots=True)
class Away:
    pass


@dataclass(frozen=True, slots=True)
class Back:
    pass


@dataclass(frozen=True, slots=True)
class Time:
    """Only the clock has moved."""


@dataclass(frozen=True, slots=True)
class SecretRemoved:
    """The secret face has been removed for good. As a move, it leaves earlier rounds as they were played."""


PlayerMove = Pick | Writing | Write | Judge | Answer | LockIn | Wait
HostMove = Next | WrapUp | More | SetTimers | Pause | Resume | End
Attendance = Join | Leave | Away | Back
RoomMove = Time | SecretRemoved
Move = PlayerMove | HostMove | Attendance | RoomMove
