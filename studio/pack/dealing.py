"""Which of a pack's faces and cards a match gets."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from studio.pack.fits import verdicts_on
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face

# A large pack is first cut to this many cards by lot, so that a deal stays quick.
_MOST_WEIGHED = 400
# With this power the median card fits 5 faces of 16 on every bundled pack.
_SHARPNESS = 5
_LEAST_WEIGHT = 0.002


def deal_faces(faces: Sequence[Face], count: int, rng: Random) -> list[Face]:
    """`count` faces in random order, among them all who are always dealt, as far as there is room."""
    pinned = [face for face in faces if face.always_dealt]
    if not pinned or len(pinned) >= count:
        return rng.sample(pinned or faces, count)
    others = [face for face in faces if not face.always_dealt]
    return rng.sample(pinned + rng.sample(others, count - len(pinned)), count)


def deal_cards(cards: Sequence[Card], count: int, rng: Random) -> list[Card]:
    """`count` different cards in random order. Borrowed ones only make up the number."""
    return rng.sample(_eligible(cards, count, rng), count)


def _eligible(cards: Sequence[Card], count: int, rng: Random) -> list[Card]:
    """The pack's own different cards, and as many borrowed ones as it takes to make `count`."""
    different = list({repeat_key(card.text): card for card in cards}.values())
    own = [card for card in different if not card.borrowed]
    if not own or len(own) >= count:
        return own or different
    return own + rng.sample([card for card in different if card.borrowed], count - len(own))


def deal_splitting_cards(cards: Sequence[Card], board: Sequence[Face], count: int, rng: Random) -> list[Card]:
    """Like `deal_cards`, but a card is likelier the more evenly it splits the board. Any can come up."""
    eligible = _eligible(cards, count, rng)
    drawn = rng.sample(eligible, min(_MOST_WEIGHED, len(eligible)))
    if len(drawn) == count:
        return drawn
    weights = [_weight(card, board) for card in drawn]
    # A new joke that nobody has judged comes up as often as the average card.
    usual = fmean([each for each in weights if each is not None] or [1])
    # The first to ring of clocks whose rates are the weights: a weighted draw without repeats.
    rings = [rng.expovariate(weight or usual) for weight in weights]
    return rng.sample(
        [drawn[place] for place in sorted(range(len(drawn)), key=rings.__getitem__)[:count]], count
    )


def _weight(card: Card, board: Sequence[Face]) -> float | None:
    """A face on which the votes were split is on neither side: players will differ about it too."""
    verdicts = verdicts_on(card, board)
    known = len(board) - verdicts.count((None, False))
    if 2 * known < len(board):
        return None
    evenness = 2 * min(verdicts.count((True, False)), verdicts.count((False, False))) / known
    return max(_LEAST_WEIGHT, evenness**_SHARPNESS)
