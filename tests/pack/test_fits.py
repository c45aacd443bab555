import pytest

from studio.pack.fits import card_fits, has_word
from studio.pack.values import Card, Face


def face(**known):
    return Face("dot", "Dot", "tile", **known)


@pytest.mark.parametrize(
    ("known", "word", "verdict"),
    [
        ({}, "hat", None),
        ({"tags": ("cap",)}, "headwear", True),
        ({"tags": ("hat",)}, "cap", None),
        ({"traits": ("smug",)}, "smug", True),
        ({"fully_tagged": True}, "hat", False),
        ({"reviewed": ("hat",)}, "cap", False),
        ({"reviewed": ("cap",)}, "hat", None),
        ({"reviewed": ("hat",), "tags": ("cap",)}, "beret", None),
    ],
)
def test_a_missing_tag_means_no_only_where_someone_checked(known, word, verdict):
    assert has_word(face(**known), word) is verdict


@pytest.mark.parametrize(
    ("rule", "known", "verdict"),
    [
        ({}, {"fully_tagged": True}, None),
        ({"suits": ("smug", "vain")}, {"traits": ("vain",)}, True),
        ({"suits": ("smug", "vain")}, {"reviewed": ("smug",)}, None),
        ({"suits": ("smug",)}, {"fully_tagged": True}, False),
        ({"suits": ("smug",), "unless": ("shy",)}, {"traits": ("smug",)}, None),
        ({"suits": ("smug",), "unless": ("shy",)}, {"traits": ("smug", "shy")}, False),
        ({"unless": ("shy",)}, {"fully_tagged": True}, True),
        ({"suits": ("smug",), "marks": {"dot": False}}, {"traits": ("smug",)}, False),
        ({"marks": {"someone else": True}}, {}, None),
    ],
)
def test_a_card_fits_by_the_authors_mark_or_else_by_words(rule, known, verdict):
    assert card_fits(Card("c", "Joke", **rule), face(**known)) is verdict
