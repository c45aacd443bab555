"""When a card splits the faces evenly. js/cards/balance.js gives the editor the same rule."""

from studio.pack.limits import MIN_FAIR_PERCENT, MIN_SIDE_PERCENT

EVEN = f"{MIN_SIDE_PERCENT}% to {100 - MIN_SIDE_PERCENT}%"
"""The share of faces that an even card fits, in words."""
FAIR = f"{MIN_FAIR_PERCENT}% to {100 - MIN_FAIR_PERCENT}%"


def is_even(fits: int, known: int) -> bool:
    """For a card that fits so many of the faces on which there is evidence."""
    return known > 0 and 100 * min(fits, known - fits) >= MIN_SIDE_PERCENT * known


def is_fair(fits: int, known: int) -> bool:
    """Every even card is fair too."""
    return known > 0 and 100 * min(fits, known - fits) >= MIN_FAIR_PERCENT * known
