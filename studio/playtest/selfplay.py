"""Matches between two programs, whose judgments can be made to differ as people's do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from studio.games.judgments import Deal, Move, Settings, State, View, apply, deal, start, view
from studio.opponent.evidence import Judgment, Verdict
from studio.opponent.judge import Judge
from studio.opponent.reading.reader import Reader, Reading
from studio.pack.limits import MIN_CARDS
from studio.pack.readiness import require_playable
from studio.pack.text import repeat_key
from studio.pack.values import Card, Pack

Mover = Callable[[View], Move]

_MOST_STEPS = 1_000


class NoisyJudge(Judge):
    """Reverses each of another judge's verdicts on a card with the chance `noise`, and then stands by it."""

    def __init__(self, judge: Judge, noise: float, rng: Random) -> None:
        super().__init__(judge.faces, judge.evidence)
        self._judge_behind, self._noise, self._rng = judge, noise, rng
        self._opinions: dict[str, Judgment] = {}

    @property
    def reader(self) -> Reader:
        return self._judge_behind.reader

    def read(self, text: str) -> Reading:
        return self._judge_behind.read(text)

    def question(self, text: str) -> Judgment:
        return self._judge_behind.question(text)

    def card(self, card: Card) -> Judgment:
        if card.id not in self._opinions:
            plain = self._judge_behind.card(card)
            verdicts = {
                face: Verdict(1 - each.chance, each.source) if self._rng.random() < self._noise else each
                for face, each in plain.verdicts.items()
            }
            self._opinions[card.id] = Judgment(plain.understood, verdicts, plain.can_tell)
        return self._opinions[card.id]


def play_out(dealt: Deal, movers: Sequence[Mover]) -> State:
    """The match, played to its end or abandoned as endless. Each mover sees only its seat's view."""
    state = start(dealt)
    while (waiting := state.waiting_for) and state.step < _MOST_STEPS:
        seat = waiting[0]
        state = apply(state, seat, movers[seat](view(state, seat)))
    return state


def deals(pack: Pack, settings: Settings, rng: Random) -> Iterator[Deal]:
    """Deal after deal, each in a time that does not grow with the pack. The seats start by turns."""
    require_playable(pack)
    different = list({repeat_key(card.text): card for card in pack.cards}.values())
    return (
        deal(replace(pack, cards=tuple(rng.sample(different, MIN_CARDS))), settings, rng, first=number % 2)
        for number in count()
    )
