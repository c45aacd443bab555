"""A match of Snap Judgments that a test plays by hand."""

from dataclasses import replace
from random import Random

from studio.games.judgments import (
    Answer,
    AskQuestion,
    Confirm,
    PlayCard,
    Settings,
    apply,
    deal,
    start,
    view,
)
from studio.pack.values import Card
from tests.support.packs import make_pack


def ids(*numbers):
    return frozenset(f"f{number}" for number in numbers)


def halving_pack():
    """Card n fits the faces whose number has bit n % 4 set, so four different cards find any face."""
    pack = make_pack(tagged=False)
    cards = tuple(
        Card(card.id, card.text, marks={f"f{face}": bool(face >> number % 4 & 1) for face in range(16)})
        for number, card in enumerate(pack.cards)
    )
    return replace(pack, cards=cards)


class Table:
    """Seat 0 starts. With `in_order`, the board and both decks follow the pack's order."""

    def __init__(self, pack=None, secrets=("f0", "f15"), seed=0, in_order=False, **settings):
        self.pack = pack or make_pack()
        dealt = deal(self.pack, Settings(**settings), Random(seed), first=0)
        if dealt.settings.auto_assign:
            dealt = replace(dealt, secrets=secrets)
        if in_order:
            cards = self.pack.cards[:12]
            shuffles = (tuple(card.id for card in cards),) * len(dealt.shuffles)
            dealt = replace(dealt, faces=self.pack.faces[:16], cards=cards, shuffles=shuffles)
        self.state = start(dealt)

    def view(self, seat):
        return view(self.state, seat)

    def hand(self, seat):
        return self.state.players[seat].hand

    def move(self, seat, move):
        self.state = apply(self.state, seat, move)

    def turn(self, question=None, yes=True, down=None):
        """The asker's whole turn: the first card in hand unless told, the answer, and the new board."""
        seat = self.state.turn
        hand = self.hand(seat)
        self.move(seat, question or (PlayCard(hand[0]) if hand else AskQuestion("Anything?")))
        if self.state.history[-1].face is None:
            self.move(1 - seat, Answer(yes))
        self.move(seat, Confirm(self.view(seat).down if down is None else frozenset(down)))
