"""Do two passes rate the bundled cards and ideas alike, and how many faces does an idea fit?

data/rating_passes.json has each text's two model-labelled ratings. The second was made blind.
"""

import json
from collections import Counter
from pathlib import Path

from scripts.blind_sheets import SLUGS, read
from studio.pack.fits import card_fits
from studio.pack.ideas import ideas
from studio.pack.ratings import RATINGS
from studio.pack.values import Card

PASSES = Path(__file__).parent / "data" / "rating_passes.json"


def passes() -> dict[str, tuple[str, str]]:
    labels = json.loads(PASSES.read_text(encoding="utf-8"))
    return {text: (first, second) for text, (first, second) in labels.items()}


def shares_fitted() -> list[float]:
    """For each idea, the share of the Original cast that has a trait which it suits."""
    faces, _ = read("original")
    cards = (Card("", idea.text, idea.suits) for idea in ideas())
    return [sum(bool(card_fits(card, face)) for face in faces) / len(faces) for card in cards]


def main() -> None:
    pairs = Counter(passes().values())
    total = pairs.total()
    firsts, seconds = (Counter(side) for side in zip(*pairs.elements(), strict=True))
    agreed = sum(pairs[rating, rating] for rating in RATINGS) / total
    by_chance = sum(firsts[rating] * seconds[rating] for rating in RATINGS) / total**2
    print(f"{total} cards: {agreed:.1%} agree, kappa {(agreed - by_chance) / (1 - by_chance):.2f}")
    for first in RATINGS:
        print(f"first {first}:", {second: pairs[first, second] for second in RATINGS})
    for slug in SLUGS:
        print(slug, dict(Counter(card.rating for card in read(slug)[1])))
    print("ideas", dict(Counter(idea.rating for idea in ideas())))
    shares = shares_fitted()
    in_range = sum(1 / 3 <= share <= 1 / 2 for share in shares)
    print(
        f"{in_range} of {len(shares)} ideas fit a third to a half; all {min(shares):.0%} to {max(shares):.0%}"
    )


if __name__ == "__main__":
    main()
