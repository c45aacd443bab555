"""How a pack plays as Hot Seat, from seeded games among computers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from studio.errors import StudioError
from studio.games import hot_seat
from studio.games.base import Level
from studio.games.hot_seat import Deal, Phase, State, moves, rules, scoring, timing
from studio.opponent.evidence import Evidence, Judgment
from studio.opponent.hot_seat import choose_move
from studio.opponent.judge import Judge
from studio.pack.values import Face, Pack
from studio.playtest.simulate import Simulation, require_match_count

USUAL_PLAYERS = 6

Mover = Callable[[State, int], tuple[float, moves.PlayerMove]]
"""For a seat that a step is waiting for: how many seconds it takes, and its move."""


@dataclass(frozen=True, slots=True)
class HotSeatSimulation(Simulation):
    """A turn is a question, the first player has the first hot seat, and every wrong guess is counted."""

    players: int
    rounds: int
    guesses: int

    def to_json(self) -> dict[str, Any]:
        more = {"players": self.players, "rounds": self.rounds, "guesses": self.guesses}
        return Simulation.to_json(self) | more


class Knowledge:
    """What the pack's evidence says about the cards on each board of one game."""

    def __init__(self, pack: Pack, evidence: Evidence) -> None:
        self._cards = {card.text: card for card in pack.cards}
        self._evidence = evidence
        self._judge = cache(self._new_judge)

    def _new_judge(self, faces: tuple[Face, ...]) -> Judge:
        return Judge(faces, self._evidence)

    def judgment(self, faces: list[Face], text: str) -> Judgment:
        return self._judge(tuple(faces)).card(self._cards[text])

    def chances(self, faces: list[Face], text: str) -> list[float]:
        verdicts = self.judgment(faces, text).verdicts
        return [verdicts[face.id].chance for face in faces]


def play_out(dealt: Deal, mover: Mover) -> State:
    """The whole game, on a simulated clock. A move that comes after its step has ended is dropped."""
    state = hot_seat.start(dealt, 0.0)
    while state.phase is not Phase.OVER:
        step, began = state.step, state.began_at
        planned = [(*mover(state, seat), seat) for seat in timing.waiting_for(state)]
        for seconds, move, seat in sorted(planned, key=lambda each: each[0]):
            end = timing.deadline(state)
            if (end is None or began + seconds < end) and not rules.is_late(state, move):
                state = hot_seat.apply(state, seat, move, began + seconds)
        if state.step == step:
            wakes_at = timing.wakes_at(state)
            assert wakes_at is not None
            state = hot_seat.apply(state, None, moves.Time(), wakes_at)
    return state


def computers(knowledge: Knowledge, rng: Random, level: Level = Level.NORMAL) -> Mover:
    def move(state: State, seat: int) -> tuple[float, moves.PlayerMove]:
        faces, view = state.faces_of(state.round), hot_seat.view(state, seat)
        return 0.0, choose_move(view, lambda text: knowledge.chances(faces, text), level, rng)

    return move


def simulate(
    pack: Pack,
    matches: int,
    seed: int,
    players: int = USUAL_PLAYERS,
    evidence: Evidence | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> HotSeatSimulation:
    """Plays under the default settings. `progress` is told the games done and the total after each one."""
    require_match_count(matches)
    if not hot_seat.FEWEST_PLAYERS <= players <= hot_seat.MOST_PLAYERS:
        span = f"{hot_seat.FEWEST_PLAYERS} to {hot_seat.MOST_PLAYERS}"
        raise StudioError(f"Hot Seat is for {span} players, not {players:,}.")
    rng, evidence = Random(seed), evidence or Evidence(cards=pack.cards)
    turns: Counter[int] = Counter()
    first_wins = wrong = guesses = hunches = rounds = 0
    for done in range(1, matches + 1):
        knowledge = Knowledge(pack, evidence)
        state = play_out(hot_seat.deal(pack, players, rng), computers(knowledge, rng))
        turns[sum(len(played.asked) for played in state.rounds)] += 1
        first_wins += state.deal.first in scoring.winners(state)
        rounds += len(state.rounds)
        for played in state.rounds:
            faces = state.faces_of(played)
            guesses += len(played.locks)
            wrong += sum(lock.face != played.board.secret for lock in played.locks)
            hunches += sum(not knowledge.judgment(faces, asked.text).can_tell for asked in played.asked)
        if progress:
            progress(done, matches)
    cards = sum(length * games for length, games in turns.items())
    return HotSeatSimulation(
        matches, seed, turns, first_wins, wrong, cards, 0, hunches, players, rounds, guesses
    )
