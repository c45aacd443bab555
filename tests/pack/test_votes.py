"""Votes on the bundled cards, and when they lapse."""

from dataclasses import replace

import pytest

from scripts.record_votes import unjudged
from studio.opponent.evidence import Source
from studio.opponent.judge import Judge
from studio.pack.fits import card_fits, fit_by_words, has_word, share_by_votes
from studio.pack.votes import place_of, votes_on
from studio.playtest.fit_table import YES, fit_table
from tests.test_bundled_packs import bundled, each_pack


@pytest.fixture
def disputed():
    """A card and a face of Original that the votes fit together, and the words do not."""
    pack = bundled("original")
    pairs = ((card, face) for card in pack.cards for face in pack.faces)
    return next(pair for pair in pairs if share_by_votes(*pair) == 1 and not fit_by_words(*pair))


@each_pack
def test_every_card_has_votes_on_every_face(slug):
    pack = bundled(slug)
    assert unjudged(slug) == {}
    assert all(share_by_votes(card, face) is not None for card in pack.cards for face in pack.faces)
    assert all(
        (votes_on(card).suits, votes_on(card).unless) == (card.suits, card.unless) for card in pack.cards
    )


def test_the_editor_is_sent_the_verdicts_that_the_computer_plays_by():
    pack = bundled("countries")
    for card in pack.cards:
        sent = [votes_on(card).fits[place_of(face.image)[1]] == "1" for face in pack.faces]
        assert sent == [card_fits(card, face) for face in pack.faces]


def test_they_outlast_a_typo_fix_a_new_name_and_borrowing(disputed):
    card, face = disputed
    assert card_fits(replace(card, text=card.text.replace(" ", "  x", 1)), replace(face, name="Bo"))
    assert card_fits(replace(card, id="borrowed"), replace(face, id="borrowed"))


def test_they_lapse_with_the_picture_the_joke_or_a_shipped_word(disputed):
    card, face = disputed
    stranger = bundled("countries").faces[0]
    for pair in (
        (card, replace(face, image="1" * 64)),
        (card, stranger),
        (replace(card, text="This person owns a yacht.", suits=()), face),
        (replace(card, text="This person owns a yacht.", id="new"), face),
        (replace(card, suits=card.suits[1:]), face),
    ):
        assert share_by_votes(*pair) is None
        assert card_fits(*pair) == fit_by_words(*pair)


def test_the_authors_marks_and_added_words_outrank_them(disputed):
    card, face = disputed
    assert card_fits(replace(card, marks={face.id: False}), face) is False
    assert card_fits(replace(card, unless=(*card.unless, face.tags[0])), face) is False
    others = (each for each in bundled("original").faces if share_by_votes(card, each) == 0)
    other = next(each for each in others if not any(has_word(each, word) for word in card.unless))
    assert card_fits(replace(card, suits=(*card.suits, other.tags[0])), other) is True


def test_the_computer_is_as_sure_as_the_labellers_were():
    pack = bundled("original")
    judge, chances = Judge(pack.faces), {}
    for card in pack.cards:
        for face in pack.faces:
            verdict = judge.card(card).verdicts[face.id]
            assert (verdict.source, verdict.yes) == (Source.VOTES, card_fits(card, face))
            chances[share_by_votes(card, face)] = round(verdict.chance, 2)
    assert [chances[share] for share in sorted(chances)] == [0.08, 0.36, 0.64, 0.92]


def test_the_report_counts_them_as_the_computer_does():
    pack = bundled("countries")
    wider = tuple(
        replace(card, suits=(*card.suits, "hat"), unless=(*card.unless, "old")) for card in pack.cards[:9]
    )
    pack = replace(
        pack, cards=wider + pack.cards[9:], faces=(replace(pack.faces[0], image="1" * 64), *pack.faces[1:])
    )
    expected = [[card_fits(card, face) for face in pack.faces] for card in pack.cards]
    assert (fit_table(pack, {}) == YES).tolist() == expected
