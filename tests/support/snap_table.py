"""A game of Snap with chosen cards and a clock that the test holds."""

from dataclasses import replace

from studio.games import snap
from studio.games.snap.table import Hand, Table
from studio.opponent.reflexes import next_due

RANKS = "A23456789TJQK"
SUITS = "shdc"


def cards(text):
    """`7s Kh` is the seven of spades on top of the king of hearts."""
    return tuple(snap.Card(RANKS.index(word[0]), SUITS.index(word[1])) for word in text.split())


class Game:
    def __init__(self, *stacks, middle="", seed="seed", begin=True, **settings):
        deal = snap.Deal(snap.Settings(**settings), tuple(map(cards, stacks)), 0, seed)
        table = Table(tuple(Hand(stack) for stack in deal.stacks), 0, cards(middle))
        self.state = replace(snap.start(deal, 0), table=table)
        if begin:
            self.do(None, snap.Begin())

    def do(self, seat, move, at=None):
        self.state = snap.apply(self.state, seat, move, self.state.now if at is None else at)
        return self

    def turn(self, times=1):
        for _ in range(times):
            self.do(self.view.turn, snap.Turn(self.view.turn_up), self.state.can_turn_at)
        return self

    def shout(self, seat, shout="snap", reaction=500, trip=0, arrives=None, turn_up=None):
        call = snap.Call(turn_up or self.view.turn_up, snap.Shout(shout), reaction, trip)
        return self.do(seat, call, self.view.shown_at + (reaction + trip if arrives is None else arrives))

    def settle(self):
        return self.do(None, snap.Settle(), self.state.settle_at)

    def call(self, seat, shout="snap", **timing):
        return self.shout(seat, shout, **timing).settle()

    def wait(self, computers=None):
        """Let the next thing that is due happen, and return it."""
        due = next_due(self.state, computers or {})
        self.do(due.seat, due.move, due.at)
        return due

    @property
    def view(self):
        return snap.view(self.state, None)

    @property
    def win(self):
        return self.view.result.win

    @property
    def counts(self):
        return [place.stack + place.pile for place in self.view.places]

    def stack(self, seat):
        return self.state.table.hands[seat].stack

    def pile(self, seat):
        return self.state.table.hands[seat].pile
