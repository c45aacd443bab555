"""How a game goes from one step to the next."""

from collections import Counter
from dataclasses import replace

from studio.games.hot_seat import timing
from studio.games.hot_seat.dealing import HAND_CARDS, QUESTIONS, Deal
from studio.games.hot_seat.scoring import round_points
from studio.games.hot_seat.state import Phase, Question, Round, State, Void

MISSES_TO_VOID = 2


def start(deal: Deal, at: float) -> State:
    return _begin_round(State(deal, deal.players, deal.timers, at))


def settled(state: State) -> State:
    """After every step that has nothing left to wait for."""
    while state.phase is not Phase.OVER:
        state = timing.held_or_resumed(state)
        if (following := _following(state)) is None:
            break
        state = following
    return state


def _following(state: State) -> State | None:
    if state.in_round and state.round.hot_seat in state.left:
        return end_round(state, Void.LEFT)
    if state.closes_at is not None and state.closes_at <= state.now:
        return next_step(state)
    if state.held_at is not None:
        return None
    if state.phase in (Phase.INTRO, Phase.PICK, Phase.JUDGE) and not state.undecided:
        return _unmask(state)
    if (void_at := timing.void_at(state)) is not None and void_at <= state.now:
        return end_round(state, Void.SILENT)
    ends_at = timing.ends_at(state)
    return next_step(state) if ends_at is not None and ends_at <= state.now else None


def next_step(state: State) -> State:
    """End this step, whoever has yet to act."""
    played = state.round
    match state.phase:
        case Phase.INTRO:
            return _begin_pick(state)
        case Phase.PICK:
            return ask_card(state, 0)
        case Phase.JUDGE:
            return _enter(state, Phase.VERDICT)
        case Phase.VERDICT:
            state = _with_answer_shown(state)
            silent = state.round.missed >= MISSES_TO_VOID
            return end_round(state, Void.SILENT) if silent else _enter(state, Phase.ANSWER)
        case Phase.ANSWER:
            return _begin_pick(state) if state.undecided and len(played.asked) < QUESTIONS else _unmask(state)
        case _ if len(state.rounds) >= state.planned_rounds:
            return end_game(state)
        case Phase.UNMASK if not played.void:
            return _enter(state, Phase.SCORES)
        case _:
            return _begin_round(state)


def wrap_up(state: State) -> State:
    if set(timing.waiting_for(state)) <= state.deal.computers:
        return next_step(state)
    return replace(state, closes_at=state.closes_at or state.now + state.deal.pace.wrap_up)


def ask_card(state: State, index: int) -> State:
    played = state.round
    hand, rest = played.deck[:HAND_CARDS], played.deck[HAND_CARDS:]
    return _ask(state, state.deal.cards[hand[index]], rest + hand[:index] + hand[index + 1 :], written=False)


def ask_written(state: State, text: str) -> State:
    deck = state.round.deck
    return _ask(state, text, deck[HAND_CARDS:] + deck[:HAND_CARDS], written=True)


def end_round(state: State, void: Void | None) -> State:
    """A card that is still being judged is dropped, since its judgments were never revealed."""
    state = _with_answer_shown(state) if state.phase is Phase.VERDICT else state
    state = state.with_round(asking=None, picker=None, void=void)
    return _enter(state.with_round(points={} if void else round_points(state)), Phase.UNMASK)


def end_game(state: State) -> State:
    state = end_round(state, Void.ENDED) if state.in_round else state
    return replace(_enter(state, Phase.OVER), paused=False, held_at=None)


def _enter(state: State, phase: Phase) -> State:
    held_at = None if state.held_at is None else state.now
    return replace(
        state,
        phase=phase,
        step=state.step + 1,
        began_at=state.now,
        extra=0.0,
        closes_at=None,
        writing=False,
        passed=frozenset(),
        held_at=held_at,
    )


def _begin_round(state: State) -> State:
    """The hot seat passes round the room, to whoever is here and has had it least."""
    board, absent = state.deal.boards[len(state.rounds)], state.absent
    turns = Counter(played.hot_seat for played in state.rounds)
    order = _from(state.deal.first, state.staying)
    hot_seat = min(order, key=lambda seat: (seat in absent, turns[seat], seat in state.away))
    played = Round(board, hot_seat, tuple(_from(hot_seat, state.staying)[1:]), board.deck)
    return _enter(replace(state, rounds=(*state.rounds, played)), Phase.INTRO)


def _from(first: int, seats: list[int]) -> list[int]:
    return sorted(seats, key=lambda seat: (seat < first, seat))


def _begin_pick(state: State) -> State:
    """Turns carry over from round to round, so that everyone in a large room gets one."""
    picks = Counter(question.picker for played in state.rounds for question in played.asked)
    this_round = Counter(question.picker for question in state.round.asked)
    picker = min(
        state.round.guessers,
        key=lambda seat: (seat in state.left, seat in state.away, this_round[seat], picks[seat]),
    )
    return _enter(state.with_round(picker=picker), Phase.PICK)


def _ask(state: State, text: str, deck: tuple[int, ...], *, written: bool) -> State:
    assert state.round.picker is not None
    asking = Question(text, state.round.picker, written)
    return _enter(state.with_round(asking=asking, deck=deck), Phase.JUDGE)


def _with_answer_shown(state: State) -> State:
    played = state.round
    return state.with_round(asking=None, asked=(*played.asked, played.asking)) if played.asking else state


def _unmask(state: State) -> State:
    """With no guess made and no guesser left to make one, the round did not take place."""
    return end_round(state, None if state.round.locks or state.undecided else Void.ENDED)
