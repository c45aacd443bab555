"""Real server processes: killed, and sharing the library with commands."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from sqlalchemy import delete, select

from scripts.crash import Trial
from scripts.remote import Remote
from scripts.server_process import ServerProcess
from studio.library.packs import create_pack
from studio.library.transfer import stored_pack
from studio.storage.rows import CardRow, FaceRow
from studio.storage.store import Store
from tests.support.storage import newest_frozen_backup

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs process sessions")


def test_a_killed_server_loses_nothing_and_the_check_would_notice(settings):
    trial = Trial(settings, Random(0))
    assert [trial.round() for _ in range(2)] == [[], []]
    assert {kind for kind, _ in trial.acknowledged} == {"upload", "edit", "import", "move"}
    with Store(settings) as store, store.db.write() as session:
        session.execute(delete(CardRow).where(CardRow.id == "c0"))
        store.images.erase(session.scalar(select(FaceRow.image)))
    found = " ".join(trial.check())
    assert all(problem in found for problem in ("lost the edit", "missing picture", "half imported"))


def test_commands_and_a_server_work_on_one_library_at_once(settings, cli, tmp_path):
    with Store(settings) as store, store.db.write() as session:
        create_pack(session, "Ours")

    def type_cards(port):
        with Remote(port) as remote:
            cards = [{"id": f"c{n}", "text": f"This person typed {n} cards."} for n in range(40)]
            return {remote.post("/api/packs/ours/cards", card).status for card in cards}

    with ServerProcess(settings) as server, ThreadPoolExecutor(1) as thread:
        typing = thread.submit(type_cards, server.port)
        for number in range(5):
            (tmp_path / "cards.txt").write_text(f"This person ran {number} commands.\n")
            assert cli("add", "ours", "--cards", tmp_path / "cards.txt").code == 0
        assert cli("backup", tmp_path / "backup").code == 0
        assert "Stop it" in cli("restore", newest_frozen_backup(), "--replace").err
        assert typing.result() == {200}
        with Remote(server.port) as remote:
            assert remote.get("/api/packs/ours").json["pack"]["revision"] == 45
    with Store(settings) as store:
        assert len(stored_pack(store, "ours").cards) == 45
    assert cli("restore", tmp_path / "backup", "--replace").code == 0, "a killed server holds no lock"
