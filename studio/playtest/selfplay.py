"""Matches between two programs, whose judgments can be made to differ as people's do."""

from collections.abc import Callable, Sequence
from random import Random

from studio.games.judgments import Deal, Move, State, View, apply, start, view
from studio.opponent.evidence import Evidence, Judgment, Verdict
from studio.opponent.judge import Judge
from studio.pack.values import Card

Mover = Callable[[View], Move]


class NoisyJudge(Judge):
    """Reverses each of another judge's verdicts on a card with the chance `noise`, and then stands by it."""

    def __init__(self, judge: Judge, noise: float, rng: Random) -> None:
        self.faces = judge.faces
        self.evidence: Evidence = judge.evidence
        self._judge_behind, self._noise, self._rng = judge, noise, rng
        self._opinions: dict[str, Judgment] = {}

    def card(self, card: Card) -> Judgment:
        if card.id not in self._opinions:
            plain = self._judge_behind.card(card)
            verdicts = {
                face: Verdict(1 - each.chance, each.source) if self._rng.random() < self._noise else each
                for face, each in plain.verdicts.items()
            }
            self._opinions[card.id] = Judgment(plain.understood, verdicts, plain.can_tell)
        return self._opinions[card.id]

    def question(self, text: str) -> Judgment:
        return self._judge_behind.question(text)


def play_out(deal: Deal, movers: Sequence[Mover]) -> State:
    """The finished match. Each mover sees only its seat's view."""
    state = start(deal)
    while waiting := state.waiting_for:
        seat = waiting[0]
        state = apply(state, seat, movers[seat](view(state, seat)))
    return state
