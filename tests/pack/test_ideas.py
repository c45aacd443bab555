"""What the decks of ideas and the prompts promise."""

from collections import Counter

import numpy as np
import pytest
from rapidfuzz import fuzz, process

from scripts import blind_sheets
from scripts.bench.ratings import shares_fitted
from studio.pack.ideas import BLANK, DECKS, ideas, prompts
from studio.pack.ratings import FAMILY, RATINGS
from studio.pack.text import repeat_key, tidy
from studio.pack.vocabulary import TRAITS


def test_there_are_enough_and_each_is_a_short_rated_card():
    assert len(ideas()) >= 240
    for idea in ideas():
        assert idea.text == tidy(idea.text) and len(idea.text) <= 140, idea.text
        assert idea.rating in RATINGS and set(idea.suits) <= set(TRAITS), idea.text


def test_any_deck_fills_a_family_pack_with_some_to_skip():
    clean = Counter(idea.deck for idea in ideas() if idea.rating == FAMILY)
    assert {deck for deck in DECKS if clean[deck] < 35} == set()


@pytest.mark.parametrize("deck", ["family", "office", "classroom"])
def test_a_clean_deck_is_wholly_clean(deck):
    assert {idea.rating for idea in ideas() if idea.deck == deck} == {FAMILY}


def test_none_nearly_repeats_another_or_a_bundled_card():
    new = [repeat_key(idea.text) for idea in ideas()]
    every = new + [
        repeat_key(card.text) for slug in blind_sheets.SLUGS for card in blind_sheets.read(slug)[1]
    ]
    likeness = np.triu(process.cdist(new, every, scorer=fuzz.token_sort_ratio), k=1)
    assert [(every[a], every[b]) for a, b in np.argwhere(likeness >= 75)] == []


def test_each_fits_a_fair_share_of_an_ordinary_cast():
    shares = zip(ideas(), shares_fitted(), strict=True)
    assert [idea.text for idea, share in shares if not 0.25 <= share <= 0.6] == []


def test_sixty_prompts_each_have_one_blank_and_half_ask_about_a_face():
    assert len({prompt.card for prompt in prompts()}) == 60
    assert {prompt.card.count(BLANK) for prompt in prompts()} == {1}
    assert [prompt.question.count("{name}") for prompt in prompts() if prompt.question] == [1] * 30
