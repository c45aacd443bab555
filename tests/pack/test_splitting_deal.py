"""Dealing cards that split the board."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from studio.pack.dealing import deal_splitting_cards
from studio.pack.values import Card, Face
from tests.test_bundled_packs import bundled

BOARD = [Face(f"f{number}", f"Face {number}", "") for number in range(16)]


def cards_fitting(name, faces, number):
    marks = {} if faces is None else {face.id: place < faces for place, face in enumerate(BOARD)}
    return [Card(f"{name}-{each}", f"{name} {each}", marks=marks) for each in range(number)]


def times_dealt(cards, deals=100):
    rng = Random(1)
    return Counter(card.id for _ in range(deals) for card in deal_splitting_cards(cards, BOARD, 12, rng))


def test_even_cards_come_up_most_and_unjudged_ones_as_usual():
    kinds = {"even": 8, "fair": 5, "narrow": 1, "none": 0, "all": 16, "new": None}
    cards = [card for name, faces in kinds.items() for card in cards_fitting(name, faces, 8)]
    dealt = times_dealt(cards)
    total = {name: sum(times for key, times in dealt.items() if key.startswith(name)) for name in kinds}
    assert total["even"] > total["fair"] > 4 * max(total["narrow"], total["none"], total["all"])
    assert total["even"] > total["new"] > 4 * total["narrow"]


def test_even_a_card_that_fits_nobody_can_come_up():
    dealt = times_dealt([*cards_fitting("fair", 4, 12), *cards_fitting("none", 0, 3)])
    assert len(dealt) == 15


@pytest.mark.parametrize("own", [0, 5, 12, 13, 500])
def test_borrowed_cards_still_only_make_up_the_number_and_none_repeats(own):
    borrowed = [replace(card, borrowed=True) for card in cards_fitting("borrowed", 8, 20)]
    mine = cards_fitting("own", 1, own)
    dealt = deal_splitting_cards([*mine, *mine, *borrowed], BOARD, 12, Random(own))
    assert len({card.text for card in dealt}) == 12
    assert sum(card.borrowed for card in dealt) == max(0, 12 - own)


def test_a_seed_deals_the_cards_that_it_always_has():
    pack = bundled("countries")
    dealt = deal_splitting_cards(pack.cards, pack.faces[:16], 12, Random(7))
    assert [pack.cards.index(card) for card in dealt] == [36, 38, 11, 25, 49, 28, 46, 5, 7, 15, 2, 16]
