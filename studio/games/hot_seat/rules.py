"""What each move does, and when it is allowed."""

from dataclasses import replace
from typing import assert_never

from studio.games.base import IllegalMove
from studio.games.hot_seat import moves, steps, timing
from studio.games.hot_seat.state import Lock, Phase, Question, State, Void


def apply(state: State, seat: int | None, move: moves.Move, at: float) -> State:
    """The state after the move, or an `IllegalMove`. The host and the clock have no seat."""
    if is_late(state, move):
        raise IllegalMove("The game has moved on.")
    state = timing.at_time(state, at)
    if isinstance(move, moves.HostMove | moves.RoomMove):
        if seat is not None:
            raise IllegalMove("Only the host can do that.")
        return steps.settled(_direct(state, move))
    if seat is None or not 0 <= seat < state.seats + isinstance(move, moves.Join):
        raise IllegalMove("Only a player can do that.")
    if isinstance(move, moves.Attendance):
        return steps.settled(_attend(state, seat, move))
    if seat in state.left:
        raise IllegalMove("You have left this game. Join again to play.")
    return steps.settled(_play(timing.held_or_resumed(_back(state, seat)), seat, move))


def is_late(state: State, move: moves.Move) -> bool:
    """Whether the step or round that it answers has ended."""
    if isinstance(move, moves.LockIn):
        return move.round != len(state.rounds) or not state.in_round
    return state.phase is Phase.OVER or getattr(move, "step", state.step) != state.step


def _play(state: State, seat: int, move: moves.PlayerMove) -> State:
    match move:
        case moves.Pick(_, card):
            _require_picker(state, seat)
            return steps.ask_card(state, card)
        case moves.Writing():
            _require_picker(state, seat)
            more = 0 if state.writing else state.deal.pace.writing
            return replace(state, writing=True, extra=state.extra + more)
        case moves.Write(_, text):
            _require_picker(state, seat)
            return steps.ask_written(state, text)
        case moves.Judge(_, fits):
            _require_guesser(state, seat)
            asking = _being_judged(state)
            return state.with_round(asking=replace(asking, fits={**asking.fits, seat: fits}))
        case moves.Answer(_, yes):
            if seat != state.round.hot_seat:
                raise IllegalMove("Only the hot seat answers.")
            return state.with_round(asking=replace(_being_judged(state), answer=yes))
        case moves.LockIn(_, face):
            return _lock(state, seat, face)
        case moves.Wait():
            _require_guesser(state, seat)
            if state.phase is not Phase.ANSWER or timing.is_last_call(state):
                raise IllegalMove("There is no next question to wait for.")
            return replace(state, passed=state.passed | {seat})
        case _:
            assert_never(move)


def _require_picker(state: State, seat: int) -> None:
    if state.phase is not Phase.PICK or seat != state.round.picker:
        raise IllegalMove("It is not your turn to pick.")


def _require_guesser(state: State, seat: int) -> None:
    if seat == state.round.hot_seat:
        raise IllegalMove("You are in the hot seat: you only answer yes or no.")
    if seat not in state.round.guessers:
        raise IllegalMove("You play from the next round.")


def _being_judged(state: State) -> Question:
    if state.phase is not Phase.JUDGE or state.round.asking is None:
        raise IllegalMove("No card is being judged.")
    return state.round.asking


def _lock(state: State, seat: int, face: int) -> State:
    _require_guesser(state, seat)
    played = state.round
    if not played.answers:
        raise IllegalMove("You can lock in after the first answer.")
    if earlier := played.lock_of(seat):
        if earlier.face == face:
            return state
        raise IllegalMove("You have already locked in this round.")
    return state.with_round(locks=(*played.locks, Lock(seat, face, played.answers)))


def _direct(state: State, move: moves.HostMove | moves.RoomMove) -> State:
    match move:
        case moves.Next():
            return steps.next_step(state)
        case moves.WrapUp():
            return steps.wrap_up(state)
        case moves.More():
            return replace(state, extra=state.extra + state.deal.pace.more, closes_at=None)
        case moves.SetTimers(timers):
            return timing.with_time_to_act(replace(state, timers=timers))
        case moves.Pause() | moves.Resume():
            return replace(state, paused=isinstance(move, moves.Pause))
        case moves.End():
            return steps.end_game(state)
        case moves.SecretRemoved():
            return steps.end_round(state, Void.REMOVED) if state.in_round else state
        case moves.Time():
            return state
        case _:
            assert_never(move)


def _attend(state: State, seat: int, move: moves.Attendance) -> State:
    match move:
        case moves.Join():
            return replace(_back(state, seat), seats=max(state.seats, seat + 1), left=state.left - {seat})
        case moves.Leave():
            return replace(_back(state, seat), left=state.left | {seat})
        case moves.Away():
            return state if seat in state.left else replace(state, away={seat: state.now, **state.away})
        case moves.Back():
            return _back(state, seat)
        case _:
            assert_never(move)


def _back(state: State, seat: int) -> State:
    if seat not in state.away:
        return state
    return replace(state, away={other: since for other, since in state.away.items() if other != seat})
