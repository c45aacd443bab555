"""How much of a board the computer has been told about. It reads no card's words, so it is quick."""

from collections.abc import Mapping, Sequence

from studio.games.base import Familiarity
from studio.opponent.judge import ENOUGH_OF_THE_BOARD
from studio.opponent.weighing import by_card
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face

Played = Mapping[str, Mapping[str, tuple[float, float]]]


def familiarity(faces: Sequence[Face], cards: Sequence[Card], played: Played, *, looks: bool) -> Familiarity:
    """With `looks`, the photos answer for the cards that are tied to tags."""
    fitting, unknown = {}, []
    for card in cards:
        told = _told(card, faces, played.get(repeat_key(card.text), {}))
        fitting[card.id] = [face for face, fits in told.items() if fits]
        if len(told) < ENOUGH_OF_THE_BOARD * len(faces) and not (looks and (card.suits or card.unless)):
            unknown.append(card.id)
    described = sum(bool(face.tags or face.traits or face.reviewed) for face in faces)
    return Familiarity(fitting, unknown, strangers=not looks and 2 * described < len(faces))


def _told(card: Card, faces: Sequence[Face], tallies: Mapping[str, tuple[float, float]]) -> dict[str, bool]:
    told = {}
    for face in faces:
        yes, no = tallies.get(face.id, (0, 0))
        if verdict := by_card(card, face):
            told[face.id] = verdict.yes
        elif yes != no:
            told[face.id] = yes > no
    return told
