"""A library from before there were drawings gets the bundled people's, and none counts as an edit."""

import shutil
from dataclasses import replace

import pytest
from sqlalchemy import select

from studio.library import editing, faces
from studio.library.bundled import install_bundled, read_shipped
from studio.library.changes import compare
from studio.library.packs import duplicate_pack
from studio.library.transfer import stored_pack
from studio.storage.rows import PackRow
from tests.support.drawing import IDA, drawn_pack
from tests.support.library import act, history_of, ship, tiled_pack


def rated(pack):
    return replace(pack, cards=tuple(replace(card, rating="family") for card in pack.cards))


NEW = rated(drawn_pack())
FIRST = NEW.faces[0].id


@pytest.fixture(params=[tiled_pack("Boxed"), rated(tiled_pack("Boxed"))], ids=["1.0.0", "1.1.0"])
def upgrade(request, store, settings):
    ship(settings, "boxed", request.param)
    install_bundled(store)

    def upgrade():
        shutil.rmtree(settings.bundled / "boxed")
        ship(settings, "boxed", NEW)
        assert install_bundled(store) == []
        with store.db.read() as session:
            digest = session.scalar(select(PackRow.bundled_digest).filter_by(slug="boxed"))
        assert digest == read_shipped(settings.bundled / "boxed").digest, "it claims a newer original"

    return upgrade


def test_an_untouched_pack_gets_them(store, upgrade):
    upgrade()
    assert stored_pack(store, "boxed") == NEW and history_of(store, "boxed").undo is None


def test_an_edited_pack_shows_only_its_edit_and_undo_keeps_them(store, upgrade):
    act(store, "boxed", faces.change_face, FIRST, {"name": "Gaz"})
    upgrade()
    changes = compare(NEW, stored_pack(store, "boxed"))
    assert len(changes) == 1 and [each.what for each in changes.faces.altered[0].differences] == ["Name"]
    assert stored_pack(store, "boxed").faces[0].drawing == IDA
    act(store, "boxed", editing.undo)
    assert stored_pack(store, "boxed") == NEW


def test_a_deleted_face_and_a_copy_get_them_too(store, upgrade):
    act(store, "boxed", duplicate_pack, "Mine")
    act(store, "boxed", faces.delete_faces, [FIRST])
    upgrade()
    act(store, "boxed", editing.undo)
    assert [stored_pack(store, slug).faces[0].drawing for slug in ("boxed", "mine")] == [IDA, IDA]


def test_a_crop_of_the_tile_gets_it_and_a_photo_does_not(store, upgrade):
    tile = NEW.faces[0].image
    act(store, "boxed", duplicate_pack, "Mine")
    act(store, "boxed", faces.crop_face, FIRST, faces.Picture("a" * 64, tile))
    act(store, "mine", faces.replace_picture, FIRST, faces.Picture("b" * 64))
    upgrade()
    assert [stored_pack(store, slug).faces[0].drawing for slug in ("boxed", "mine")] == [IDA, None]
