"""Dealing a board that was drawn beforehand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from studio.games.judgments.state import Deal
from studio.pack.values import Card, Face

Item = TypeVar("Item", bound=Face | Card)


def with_board(deal: Deal, faces: Sequence[Face], cards: Sequence[Card]) -> Deal:
    """The same chance, on these faces and cards. If they are too few, the deal's own fill the gaps."""
    faces, cards = _made_up(faces, deal.faces), _made_up(cards, deal.cards)
    face_for = {old.id: new.id for old, new in zip(deal.faces, faces, strict=True)}
    card_for = {old.id: new.id for old, new in zip(deal.cards, cards, strict=True)}
    return replace(
        deal,
        faces=faces,
        cards=cards,
        shuffles=tuple(tuple(card_for[card] for card in shuffle) for shuffle in deal.shuffles),
        secrets=tuple(secret and face_for[secret] for secret in deal.secrets),
    )


def _made_up(wanted: Sequence[Item], dealt: Sequence[Item]) -> tuple[Item, ...]:
    return tuple({each.id: each for each in (*wanted, *dealt)}.values())[: len(dealt)]
