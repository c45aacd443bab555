"""What the four packs in the box promise."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from rapidfuzz import fuzz, process

from scripts.bench import votes
from scripts.bench.ratings import passes
from studio.pack.archive import read_pack
from studio.pack.fits import card_fits
from studio.pack.ideas import ideas
from studio.pack.limits import MIN_CARDS
from studio.pack.ratings import FAMILY, RATINGS, UNRATED, ratings_of
from studio.pack.readiness import limited
from studio.pack.text import repeat_key
from studio.pack.vocabulary import TRAITS, with_categories
from studio.settings import BUNDLED_PACKS
from studio.storage.images import digest_of

SIZES = {"original": (47, 130), "political": (50, 337), "vehicles": (38, 67), "countries": (34, 50)}
OWN_TRAITS = {"political": {"activist", "candidate", "crank", "crooked", "media", "staffer"}}
each_pack = pytest.mark.parametrize("slug", SIZES)


@cache
def bundled(slug):
    read = read_pack(BUNDLED_PACKS / slug, digest_of)
    assert read.notes == ()
    return read.pack


@cache
def fit_table(slug):
    pack = bundled(slug)
    table = [[card_fits(card, face) for face in pack.faces] for card in pack.cards]
    assert all(None not in row for row in table)
    return np.array(table)


def every_card():
    return [repeat_key(card.text) for slug in SIZES for card in bundled(slug).cards]


def test_the_box_holds_exactly_these_packs():
    assert {folder.name for folder in BUNDLED_PACKS.iterdir()} == set(SIZES)
    assert {slug: (len(bundled(slug).faces), len(bundled(slug).cards)) for slug in SIZES} == SIZES


@each_pack
def test_every_face_is_named_described_and_fully_tagged(slug):
    pack = bundled(slug)
    assert "fiction" in pack.content_note and pack.description
    family_note = limited(pack, "family").content_note
    assert "fiction" in family_note and not {"adult", "drink", "innuendo"} & set(family_note.split())
    assert (
        len({face.name for face in pack.faces}) == len({face.image for face in pack.faces}) == len(pack.faces)
    )
    for face in pack.faces:
        assert face.bio and face.tags and face.fully_tagged, face.name
        assert face.traits and set(face.traits) <= {*TRAITS, *OWN_TRAITS.get(slug, ())}, face.name


@each_pack
def test_cards_are_short_and_name_only_words_that_the_cast_has(slug):
    pack = bundled(slug)
    known = with_categories(word for face in pack.faces for word in face.tags + face.traits)
    for card in pack.cards:
        assert len(card.text) <= 140, card.text
        assert card.suits and set(card.suits + card.unless) <= known, card.text


@each_pack
def test_each_card_fits_a_fair_share_of_its_cast(slug):
    shares = fit_table(slug).mean(axis=1)
    assert [
        card.id for card, share in zip(bundled(slug).cards, shares, strict=True) if not 0.15 <= share <= 0.65
    ] == []


@each_pack
def test_any_two_faces_differ_on_a_twentieth_of_the_cards(slug):
    columns = dict(zip((face.name for face in bundled(slug).faces), fit_table(slug).T, strict=True))
    assert [(a, b) for a, b in combinations(columns, 2) if (columns[a] != columns[b]).mean() < 0.05] == []


@each_pack
def test_every_card_is_rated_and_a_family_can_play(slug):
    ratings = ratings_of(bundled(slug))
    assert UNRATED not in ratings
    assert ratings[FAMILY] >= MIN_CARDS


def test_a_card_has_the_higher_of_its_two_ratings():
    given = {card.text: card.rating for slug in SIZES for card in bundled(slug).cards}
    given |= {idea.text: idea.rating for idea in ideas()}
    assert given == {text: max(both, key=RATINGS.index) for text, both in passes().items()}


def test_no_card_nearly_repeats_another():
    cards = every_card()
    likeness = np.triu(process.cdist(cards, cards, scorer=fuzz.token_sort_ratio), k=1)
    assert [(cards[a], cards[b]) for a, b in np.argwhere(likeness >= 75)] == []


def test_no_phrase_is_used_as_a_template():
    runs = Counter(
        " ".join(words[start : start + 5])
        for words in map(str.split, every_card())
        for start in range(len(words) - 4)
    )
    assert [phrase for phrase, uses in runs.items() if uses > 3] == []


@each_pack
def test_the_votes_agree_with_a_fresh_blind_reader_more_than_the_fit_words_do(slug):
    found = votes.figures(slug, deals=40)
    assert found["Votes agree"] > 0.92 > found["Words agree"] > 0.65
    assert found["Faces a card by votes, weighted"] > found["Faces a card by votes, plain"]
