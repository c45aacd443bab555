"""A prepared statement gives what SQLAlchemy's own execution gives."""

import pytest
from sqlalchemy import bindparam, insert, select, update

from studio.errors import StorageFailure
from studio.storage.prepared import Prepared
from studio.storage.rows import RoomRow
from tests.support.databases import sqlite_only

ROOM = {"id": "a'; --", "online": True, "version": 1, "state": {"name": "Zoë 🎉 ?"}, "active_at": 1.5}
BY_ID = select(RoomRow.__table__).where(RoomRow.id == bindparam("room"))
ADD, READ = Prepared(insert(RoomRow)), Prepared(BY_ID)
CHANGE = Prepared(update(RoomRow).where(RoomRow.id == bindparam("room")).returning(RoomRow.version))


def test_values_keep_their_types_both_ways(store):
    with store.db.write() as session:
        assert ADD.rows(session, **ROOM) == []
    with store.db.read() as session:
        usual = session.execute(BY_ID, {"room": ROOM["id"]}).one()
        assert usual._asdict() == {**ROOM, "due_at": None}
        assert [repr(value) for value in READ.first(session, room=ROOM["id"])] == list(map(repr, usual))
        assert READ.first(session, room="absent") is READ.scalar(session, room="absent") is None


def test_an_update_sets_just_the_columns_that_it_is_given(store):
    with store.db.write() as session:
        ADD.rows(session, **ROOM)
        assert CHANGE.scalar(session, room=ROOM["id"], version=2, due_at=9.0) == 2
        assert CHANGE.scalar(session, active_at=3.0, room=ROOM["id"]) == 2
        assert session.execute(select(RoomRow.due_at, RoomRow.active_at)).one() == (9.0, 3.0)


def test_it_is_part_of_the_transaction(store):
    with pytest.raises(KeyError), store.db.write() as session:
        ADD.rows(session, **ROOM)
        raise KeyError
    with store.db.read() as session:
        assert READ.rows(session, room=ROOM["id"]) == []


@sqlite_only
def test_a_full_disk_is_explained(store):
    with pytest.raises(StorageFailure, match="is full"), store.db.write() as session:
        session.connection().exec_driver_sql("PRAGMA max_page_count = 1")
        ADD.rows(session, **ROOM | {"state": {"name": "x" * 1_000_000}})
