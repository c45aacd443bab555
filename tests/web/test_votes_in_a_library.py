"""A bundled pack's votes, through the edits that an owner makes."""

import shutil

import pytest

from studio.library.bundled import install_bundled
from studio.library.cards import change_card
from studio.library.rewording import settle_cards
from studio.library.transfer import stored_pack
from studio.pack.fits import share_by_votes
from studio.settings import BUNDLED_PACKS

API = "/api/packs/countries"


@pytest.fixture
def pack(store):
    shutil.copytree(BUNDLED_PACKS / "countries", store.settings.bundled / "countries")
    install_bundled(store)
    return stored_pack(store, "countries")


def unvoted(store):
    """How many pairs of a card and a face have no votes."""
    pack = stored_pack(store, "countries")
    return sum(share_by_votes(card, face) is None for card in pack.cards for face in pack.faces)


def test_a_rewrite_keeps_them_only_as_the_same_joke_and_a_reset_brings_them_back(store, owner, pack):
    one, other = (card.id for card in pack.cards[:2])
    with store.db.write() as session:
        change_card(session, pack.id, one, {"text": "Owns a haunted kettle"})
        change_card(session, pack.id, other, {"text": "Wrestles xylophones underwater"})
    assert unvoted(store) == 2 * len(pack.faces)
    with store.db.write() as session:
        settle_cards(session, pack.id, [one], same_joke=True)
        settle_cards(session, pack.id, [other], same_joke=False)
    assert unvoted(store) == len(pack.faces)
    assert owner.post(f"{API}/reset", json={}).status_code == 200
    assert unvoted(store) == 0


def test_the_maker_drops_a_faces_votes_only_with_its_picture(store, owner, pack):
    face = pack.faces[0]

    def save(drawing):
        body = {"id": face.id, "drawing": drawing, "was": face.image, "name": "Bo"}
        assert owner.open("PUT", f"{API}/drawings", body).status_code == 200

    save(face.drawing)
    assert unvoted(store) == 0
    save(face.drawing | {"hat": pack.faces[1].drawing["hat"], "prop": pack.faces[1].drawing["prop"]})
    assert unvoted(store) == len(pack.cards)
    assert owner.post(f"{API}/undo", json={}).status_code == 200
    assert unvoted(store) == 0
