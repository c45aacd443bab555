"""Whom a step waits for and how long, and what an interruption does to its clock."""

from dataclasses import replace

from studio.games.hot_seat.dealing import QUESTIONS, Timers
from studio.games.hot_seat.state import Phase, State

LONG_TIMERS = 2
"""How many times the usual."""


def is_last_call(state: State) -> bool:
    return state.phase is Phase.ANSWER and len(state.round.asked) == QUESTIONS


def is_timed(state: State) -> bool:
    """Whether players act in this step. The others only show something, and keep their length."""
    if state.phase is Phase.ANSWER:
        played = state.round
        return played.answers > 0 and (played.asked[-1].answer is not None or is_last_call(state))
    return state.phase in (Phase.PICK, Phase.JUDGE)


def waiting_for(state: State) -> list[int]:
    played = state.round
    if state.phase is Phase.PICK:
        return [] if played.picker is None or played.picker in state.absent else [played.picker]
    if state.phase is Phase.JUDGE and (asking := played.asking):
        absent = state.absent
        judging = [seat for seat in played.guessers if seat not in asking.fits and seat not in absent]
        return judging if asking.answer is not None else [played.hot_seat, *judging]
    return [seat for seat in state.undecided if seat not in state.passed] if is_timed(state) else []


def deadline(state: State) -> float | None:
    """When the step ends whoever has yet to act, if the clock runs."""
    pace = state.deal.pace
    if state.phase is Phase.OVER:
        return None
    if state.closes_at is not None:
        return state.closes_at
    seconds: float = pace.last_call if is_last_call(state) else getattr(pace, state.phase)
    if not is_timed(state):
        seconds = pace.least_answer if state.phase is Phase.ANSWER else seconds
    elif state.timers is Timers.OFF:
        return None
    elif state.timers is Timers.LONG:
        seconds *= LONG_TIMERS
    return state.began_at + seconds + state.extra


def ends_at(state: State) -> float | None:
    """When the step ends unless someone moves."""
    if is_timed(state) and not waiting_for(state):
        return state.began_at + (state.deal.pace.least_answer if state.phase is Phase.ANSWER else 0)
    return deadline(state)


def void_at(state: State) -> float | None:
    """When the room stops waiting for a hot seat whose phone has gone."""
    played, pace = state.round, state.deal.pace
    if played.asking is None or played.asking.answer is not None or played.hot_seat not in state.away:
        return None
    if state.phase is not Phase.JUDGE:
        return None
    # A phone locks itself while a card is being picked, so the time before the question does not count.
    return max(state.away[played.hot_seat], state.began_at) + pace.hot_seat_grace + state.extra


def wakes_at(state: State) -> float | None:
    """The next time at which something changes with no move."""
    if state.held_at is not None or state.phase is Phase.OVER:
        return state.closes_at
    graces = (since + state.deal.pace.guesser_grace for since in state.away.values())
    times = [ends_at(state), void_at(state), *(at for at in graces if at > state.now)]
    return min((at for at in times if at is not None), default=None)


def is_deserted(state: State) -> bool:
    connected = {seat for seat in state.staying if seat not in state.away}
    return bool(state.away) and (len(connected) < 2 or connected <= state.deal.computers)


def at_time(state: State, at: float) -> State:
    """Move the clock on. Time in which no server was running is not held against anyone."""
    due = wakes_at(state)
    if due is not None and at > due + state.deal.pace.outage:
        return _resumed(replace(state, now=at, held_at=state.now))
    return replace(state, now=at)


def held_or_resumed(state: State) -> State:
    """Stop the clock while the host has paused or the phones have gone, and start it again after."""
    hold = state.paused or is_deserted(state)
    if hold == (state.held_at is not None):
        return state
    return replace(state, held_at=state.now) if hold else _resumed(state)


def with_time_to_act(state: State) -> State:
    if not is_timed(state) or (end := deadline(state)) is None:
        return state
    return replace(state, extra=state.extra + max(0, state.clock + state.deal.pace.regroup - end))


def _resumed(state: State) -> State:
    """Phones that dropped out lately are waited for afresh."""
    absent, lost = state.absent, state.now - state.clock
    away = {seat: since if seat in absent else state.now for seat, since in state.away.items()}
    return with_time_to_act(replace(state, held_at=None, began_at=state.began_at + lost, away=away))
