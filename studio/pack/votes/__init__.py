"""What blind labellers said of each bundled card against each face of its cast.

Votes are found by a card's wording and a face's tile, and no library stores them. So they follow a card into
any copy, and lapse when the picture or the joke changes.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from studio.pack.text import repeat_key
from studio.pack.values import Card

FOLDER = Path(__file__).parent
LABELLERS = 3
KEY_CHARS = 12


@dataclass(frozen=True, slots=True)
class Votes:
    """On one card."""

    cast: str
    counts: str
    """A digit for each face of the cast: how many said yes."""
    suits: tuple[str, ...]
    """The card's words as it was shipped."""
    unless: tuple[str, ...]

    def share(self, tile: str) -> float | None:
        """Of the labellers, those who said yes to this picture."""
        cast, place = place_of(tile) or (None, 0)
        return int(self.counts[place]) / LABELLERS if cast == self.cast else None

    @staticmethod
    def carry(share: float) -> bool:
        """Whether so many yeses make a card fit."""
        return share > 0.5

    @property
    def fits(self) -> str:
        """For each face of the cast, 1 where the votes make the card fit and 0 where they do not."""
        return "".join(str(int(self.carry(int(count) / LABELLERS))) for count in self.counts)


def text_key(text: str) -> str:
    return sha256(repeat_key(text).encode(errors="replace")).hexdigest()[:KEY_CHARS]


@cache
def _stored() -> tuple[Mapping[str, tuple[str, int]], Mapping[str, Votes]]:
    """Each tile's place, and each card's votes under both its text's key and its id."""
    places: dict[str, tuple[str, int]] = {}
    cards: dict[str, Votes] = {}
    for path in sorted(FOLDER.glob("*.json")):
        stored = json.loads(path.read_text(encoding="utf-8"))
        places |= {tile: (path.stem, place) for place, tile in enumerate(stored["faces"].values())}
        for key, (card_id, counts, suits, unless) in stored["cards"].items():
            cards[key] = Votes(path.stem, counts, tuple(suits), tuple(unless))
            if card_id:
                cards[card_id] = cards[key]
    return places, cards


def place_of(tile: str) -> tuple[str, int] | None:
    """The cast that a tile's digest belongs to, and its place there."""
    return _stored()[0].get(tile[:KEY_CHARS])


def votes_on(card: Card) -> Votes | None:
    return votes_for(card.id, card.text, card.suits, card.unless) if card.suits else None


@lru_cache(maxsize=8192)
def votes_for(card_id: str, text: str, suits: tuple[str, ...], unless: tuple[str, ...]) -> Votes | None:
    """They last while the card has its shipped words, which a new joke loses and a typo fix keeps."""
    cards = _stored()[1]
    votes = cards.get(text_key(text)) or cards.get(card_id)
    return votes if votes and set(votes.suits) <= set(suits) and set(votes.unless) <= set(unless) else None
