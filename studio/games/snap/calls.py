"""Calls are heard one by one, then settled together, so that the order of arrival decides nothing."""

from dataclasses import replace

from studio.games.base import IllegalMove
from studio.games.snap.moves import Call, ComputerCall
from studio.games.snap.state import Behind, Heard, Penalty, Phase, Result, State, TurnUp, Win
from studio.games.snap.table import Shout, Table, lot, match_for, matches, outcome, pay_penalty, take, top
from studio.games.snap.timing import AFTERTHOUGHT_MS, believed_reaction

_ALREADY_CALLED = "You have already called."


def right_shouts(table: Table) -> frozenset[Shout]:
    shouts = frozenset(match.shout for match in matches(table.tops, top(table.middle)))
    return shouts | {Shout.WHICHEVER} if shouts else shouts


def hear(state: State, seat: int, call: Call | ComputerCall) -> State:
    """Gather a call that could win or cost a card; let one that was right but is too late pass."""
    answered = _answered(state, call.turn_up)
    if not state.table.hands[seat].count:
        raise IllegalMove("You are out, so you cannot call.")
    if any(heard.seat == seat for heard in state.heard):
        raise IllegalMove(_ALREADY_CALLED)
    reaction = call.reaction_ms
    if isinstance(call, Call):
        reaction = believed_reaction(reaction, state.now - answered.at, call.round_trip_ms)
    is_current = answered is state.current
    match = match_for(state.table, call.shout) if is_current else None
    if match:
        return replace(state, heard=(*state.heard, Heard(seat, reaction, match)))
    if call.shout in answered.right:
        return _too_late(state, seat, answered, reaction)
    if is_current and reaction < AFTERTHOUGHT_MS and call.shout in state.previous.right:
        return _too_late(state, seat, state.previous, answered.at - state.previous.at + reaction)
    if seat in answered.wrong:
        raise IllegalMove("There is no match, and that has already cost you a card.")
    state = _with_turn_up(state, replace(answered, wrong=answered.wrong | {seat}))
    since_current = reaction if is_current else state.now - state.current.at
    return replace(state, heard=(*state.heard, Heard(seat, since_current, None)))


def settle(state: State) -> State:
    """The fastest right call takes its match, and then each false call pays."""

    def speed(call: Heard) -> tuple[int, bytes]:
        return call.reaction_ms, lot(state.deal.seed, "dead heat", state.current.number, call.seat)

    calls = sorted(state.heard, key=speed)
    table, win, penalties = state.table, None, []
    right = [(call, call.match) for call in calls if call.match]
    if right:
        (first, match), pot_version = right[0], state.deal.settings.pot
        pot = len(table.middle) if match.shout is Shout.POT else 0
        win = Win(
            first.seat,
            first.reaction_ms,
            match,
            cards=pot + sum(len(table.hands[seat].pile) for seat in match.seats),
            to_middle=pot_version and match.shout is Shout.SNAP,
            behind=tuple(Behind(call.seat, call.reaction_ms - first.reaction_ms) for call, _ in right[1:]),
        )
        table = take(table, first.seat, match, pot_version)
    for call in calls:
        if not call.match and table.hands[call.seat].count:
            table = pay_penalty(table, call.seat)
            penalties.append(Penalty(call.seat, table.middle[0]))
    ended = outcome(table)
    number = state.result.number + 1 if state.result else 1
    return replace(
        state,
        table=table,
        changed_at=state.now,
        current=replace(state.current, right=state.current.right | right_shouts(table)),
        heard=(),
        turn_asked=state.turn_asked and table.turn == state.table.turn,
        result=Result(number, state.current.number, win, tuple(penalties)),
        outcome=ended,
        phase=Phase.OVER if ended else state.phase,
    )


def _answered(state: State, number: int) -> TurnUp:
    if not 1 <= number <= state.current.number:
        raise IllegalMove("That card has not been turned yet.")
    if number < state.previous.number:
        raise IllegalMove("That call came too late to count.")
    return state.current if number == state.current.number else state.previous


def _with_turn_up(state: State, turn_up: TurnUp) -> State:
    if turn_up.number == state.current.number:
        return replace(state, current=turn_up)
    return replace(state, previous=turn_up)


def _too_late(state: State, seat: int, answered: TurnUp, reaction_ms: int) -> State:
    """No card moves, but the player learns by how much they lost."""
    if seat in answered.late:
        raise IllegalMove(_ALREADY_CALLED)
    state = _with_turn_up(state, replace(answered, late=answered.late | {seat}))
    result = state.result
    if not result or not result.win or result.turn_up != answered.number:
        return state
    win = result.win
    if seat == win.seat or any(loser.seat == seat for loser in win.behind):
        return state
    behind = (*win.behind, Behind(seat, max(reaction_ms - win.reaction_ms, 0)))
    win = replace(win, behind=tuple(sorted(behind, key=lambda loser: loser.margin_ms)))
    return replace(state, result=replace(result, win=win))
