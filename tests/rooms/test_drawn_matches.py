"""A match against the computer on faces that an author drew."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import select

from studio.library.packs import insert_pack
from studio.storage.rows import MatchRow
from studio.workflows.erasing import erase_face
from tests.support.erasing import tables_mentioning
from tests.support.packs import make_pack
from tests.support.studio import tile

IN_A_BERET = {"version": 1, "hat": "beret", "hat_colour": "green"}


@pytest.fixture
def me(evening):
    store, pack = evening.services.store, make_pack(faces=16, cards=24)
    drawings = [IN_A_BERET, *[{"version": 1}] * 15]
    faces = [
        replace(
            face, image=store.images.put(tile(100 + at)), drawing=drawings[at], tags=(), fully_tagged=False
        )
        for at, face in enumerate(pack.faces)
    ]
    with store.db.write() as session:
        evening.pack = insert_pack(session, replace(pack, id="drawn", name="Drawn", faces=tuple(faces)))
    return evening.opens("computer")


def test_the_computer_has_the_drawings_and_neither_the_deal_nor_a_browser_does(evening, me):
    assert me.does("reading", text="a green hat?") == {"understood": "has a green hat", "can_tell": True}
    with evening.services.db.read() as session:
        assert "beret" not in json.dumps([session.scalar(select(MatchRow.setup)), me.room])


def test_remove_for_good_takes_a_drawing_out_of_the_computers_evidence(evening, me):
    store = evening.services.store
    assert "matches" in tables_mentioning(store, "beret")
    erase_face(store, evening.pack.id, make_pack(faces=16).faces[0].id)
    assert not tables_mentioning(store, "beret")
