import os

import pytest

from studio.storage import soundness
from studio.storage.database import Database
from tests.support.databases import sqlite_only
from tests.support.studio import add_pack, eventually

pytestmark = sqlite_only


def overwrite_the_cards(store):
    with store.db.read() as session:
        ask = session.connection().exec_driver_sql
        page = ask("SELECT rootpage FROM sqlite_master WHERE name = 'cards'").scalar()
        size = ask("PRAGMA page_size").scalar()
    with store.db.file.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"x" * size)


HARMS = {
    "one table": overwrite_the_cards,
    "emptied": lambda store: store.db.file.write_bytes(b""),
    "deleted": lambda store: store.db.file.unlink(),
}


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
def test_health_fails_on_a_damaged_database(store, guest, harm, monkeypatch):
    # On a slow machine even this file takes long enough to earn a rest.
    monkeypatch.setattr(soundness, "_REST", 0)
    monkeypatch.setattr(soundness, "_RECHECK_SECONDS", 3600)
    add_pack(store)
    # Closing folds the log into the file.
    store.db.close()
    os.utime(store.db.file, (0, 0))  # A file's time is coarse, and the harm must change it.
    assert guest.get("/health").status_code == 200
    harm(store)
    eventually(lambda: guest.get("/health").status_code == 503)


def test_health_does_not_read_an_unchanged_file_again(store, guest, monkeypatch):
    checks = []
    monkeypatch.setattr(Database, "check_is_sound", lambda self: checks.append(self))
    assert {guest.get("/health").status_code for _ in range(20)} == {200}
    assert len(checks) == 1
