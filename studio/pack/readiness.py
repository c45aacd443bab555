"""The minimums for exporting and playing."""

from dataclasses import dataclass, replace

from studio.errors import StudioError
from studio.pack.limits import MIN_CARDS, MIN_FACES
from studio.pack.text import counted, repeat_key
from studio.pack.values import Pack


class NotReady(StudioError):
    """The pack is still a draft."""


@dataclass(frozen=True, slots=True)
class Readiness:
    faces: int
    cards: int

    @classmethod
    def of(cls, pack: Pack) -> "Readiness":
        return cls(len(pack.faces), len({repeat_key(card.text) for card in pack.cards}))

    @property
    def faces_missing(self) -> int:
        return max(0, MIN_FACES - self.faces)

    @property
    def cards_missing(self) -> int:
        return max(0, MIN_CARDS - self.cards)

    @property
    def playable(self) -> bool:
        return not (self.faces_missing or self.cards_missing)

    @property
    def summary(self) -> str:
        return f"{self.faces} of {MIN_FACES} faces, {self.cards} of {MIN_CARDS} cards"

    @property
    def missing(self) -> str:
        gaps = ((self.faces_missing, "more face"), (self.cards_missing, "more card"))
        return " and ".join(counted(number, noun) for number, noun in gaps if number)


def require_playable(pack: Pack) -> None:
    # The first few cards nearly always settle it, and a pack may have thousands.
    if Readiness.of(replace(pack, cards=pack.cards[: 2 * MIN_CARDS])).playable:
        return
    readiness = Readiness.of(pack)
    if not readiness.playable:
        raise NotReady(f"“{pack.name}” needs {readiness.missing}: it has {readiness.summary}.")
