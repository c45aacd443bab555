from dataclasses import replace

import pytest

from studio.errors import NotFound, StudioError
from studio.library.borrowing import borrow, plan_top_up, top_up
from studio.library.bundled import install_bundled
from studio.library.editing import History, undo
from studio.library.packs import bin_pack
from studio.library.transfer import stored_pack
from studio.pack import limits
from studio.pack.fits import card_fits, has_word
from studio.pack.readiness import Readiness
from tests.support.library import act, distinct_pack, history_of, shelve, ship, tiled_pack


def friends(faces=9, cards=5):
    return tiled_pack("Friends", faces, cards, first_tile=40, tagged=False)


def test_one_click_reaches_exactly_the_minimums_as_previewed_in_one_undo_step(store):
    shelve(store, distinct_pack("Cast"))
    slug = shelve(store, friends())
    preview = act(store, slug, plan_top_up)
    assert act(store, slug, top_up).summary == "7 faces and 15 cards"
    pack = stored_pack(store, slug)
    assert Readiness.of(pack) == Readiness(16, 20)
    assert (pack.faces[:9], pack.cards[:5]) == (friends().faces, friends().cards)
    assert [face.name for face in pack.faces[9:]] == [row.name for row in preview.faces]
    assert [card.text for card in pack.cards[5:]] == [row.text for row in preview.cards]
    assert act(store, slug, top_up).summary == ""
    assert act(store, slug, undo) == "borrow 7 faces and 15 cards"
    assert stored_pack(store, slug) == friends()
    assert stored_pack(store, "cast") == distinct_pack("Cast")


def test_people_are_lent_before_politics_and_vehicles_and_never_from_the_bin(store):
    for number, name in enumerate(["vehicles", "political", "countries", "original"]):
        ship(store.settings, name, distinct_pack(name, first_tile=number))
    install_bundled(store)
    slug = shelve(store, friends())
    for name in ["original", "countries", "political", "vehicles"]:
        loan = act(store, slug, plan_top_up)
        assert {row.pack_id for row in loan.faces + loan.cards} == {f"id of {name}"}
        act(store, name, bin_pack)
    with pytest.raises(StudioError, match="nothing more to lend"):
        act(store, slug, top_up)


def test_no_picture_name_or_card_comes_twice(store):
    shouted = tiled_pack("A", 10, 15, first_tile=38)
    shelve(
        store, replace(shouted, cards=tuple(replace(card, text=card.text.upper()) for card in shouted.cards))
    )
    shelve(store, tiled_pack("B", 20, 22))
    slug = shelve(store, friends())
    act(store, slug, top_up)
    pack = stored_pack(store, slug)
    assert (
        len(pack.faces)
        == len({face.image for face in pack.faces})
        == len({face.name for face in pack.faces})
        == 16
    )
    assert len(pack.cards) == Readiness.of(pack).cards == 20


def test_a_small_library_lends_what_it_has_even_namesakes(store):
    shelve(store, tiled_pack("Few", 3, 7))
    assert act(store, shelve(store, friends()), top_up).summary == "3 faces and 2 cards"


@pytest.mark.parametrize("order", ["together", "faces first", "cards first"])
def test_borrowed_fits_come_along_and_say_nothing_of_the_authors_faces(store, order):
    cast = distinct_pack("Cast")
    # The author's faces have the same ids as the lender's, so a mark could land on the wrong one.
    marks = {face.id: not card_fits(cast.cards[0], face) for face in cast.faces[:3]}
    cast = replace(cast, cards=(replace(cast.cards[0], marks=marks), *cast.cards[1:]))
    shelve(store, cast)
    slug = shelve(store, friends(cards=0))
    faces, cards = ("cast", ["f0", "f1", "f5"], []), ("cast", [], ["c0", "c1"])
    steps = {
        "together": [[faces, cards]],
        "faces first": [[faces], [cards]],
        "cards first": [[cards], [faces]],
    }
    for picks in steps[order]:
        act(store, slug, borrow, picks)
    pack = stored_pack(store, slug)
    own, lent, originals = pack.faces[:9], pack.faces[9:], [cast.faces[number] for number in (0, 1, 5)]
    assert [replace(face, id="") for face in lent] == [replace(face, id="") for face in originals]
    for card, original in zip(pack.cards, cast.cards[:2], strict=True):
        assert [card_fits(card, face) for face in lent] == [card_fits(original, face) for face in originals]
        assert {card_fits(card, face) for face in own} == {None}
    assert {has_word(face, "glasses") for face in own} == {None}


def test_picking_the_same_again_adds_nothing(store):
    shelve(store, distinct_pack("Cast"))
    slug = shelve(store, friends())
    picks = [("cast", ["f1", "f1"], ["c2"]), ("cast", ["f1"], [])]
    assert act(store, slug, borrow, picks).summary == "1 face and 1 card"
    assert act(store, slug, borrow, picks).summary == ""
    act(store, slug, undo)
    assert history_of(store, slug) == History(None, "borrow 1 face and 1 card")


def test_a_pick_that_is_gone_or_past_the_limit_borrows_nothing(store, monkeypatch):
    shelve(store, distinct_pack("Cast"))
    slug = shelve(store, friends())
    with pytest.raises(NotFound, match="no longer in “Cast”"):
        act(store, slug, borrow, [("cast", ["f1"], ["gone"])])
    monkeypatch.setattr(limits, "MAX_FACES", 10)
    with pytest.raises(StudioError, match="10 faces at most"):
        act(store, slug, borrow, [("cast", ["f1", "f2"], [])])
    assert stored_pack(store, slug) == friends()
