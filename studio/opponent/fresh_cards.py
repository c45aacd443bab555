"""The cards of a hand that would not echo the rival."""

from studio.games.judgments import View
from studio.pack.text import repeat_key
from studio.pack.values import Card


def fresh_cards(view: View) -> tuple[Card, ...]:
    """Both players have the same twelve cards, and a joke falls flat when it is told straight back."""
    theirs = next((asked for asked in reversed(view.history) if asked.asker != view.seat), None)
    if theirs is None or theirs.face is not None:
        return view.hand
    if theirs.card:
        return tuple(card for card in view.hand if card.id != theirs.card.id)
    return tuple(card for card in view.hand if repeat_key(card.text) != repeat_key(theirs.text))
