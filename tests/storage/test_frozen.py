"""Files written by earlier versions. If one fails, add a migration or a reader: never rewrite it."""

import json
import shutil
import zipfile

import pytest
from sqlalchemy import select

from scripts.freeze import frozen_folders, library_as_seen, match_as_seen, pack_as_seen
from scripts.sample_library import Evening
from studio.library import editing
from studio.library.transfer import stored_pack
from studio.rooms.drivers import DRIVERS
from studio.rooms.matches import Match
from studio.storage.rows import FaceRow, MatchRow
from studio.storage.store import Store
from tests.support.library import act, history_of
from tests.support.storage import elsewhere, schema_differences


@pytest.fixture(params=frozen_folders(), ids=lambda folder: folder.name)
def frozen(request):
    return request.param


def expected(frozen, name):
    return json.loads((frozen / "expected.json").read_text())[name]


def as_known_to(old, new):
    """`new` without the keys that have been added since `old` was frozen."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_known_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_known_to, old, new))
    return new


def check_history(store):
    """Every stored step is undone and then redone, and the draft goes through the same states each way."""

    def draft():
        pack = stored_pack(store, "draft")
        return pack.name, [face.name for face in pack.faces], len(pack.cards)

    assert act(store, "draft", editing.redo) == "rename the pack"
    packs, states = [stored_pack(store, "draft")], [draft()]
    while history_of(store, "draft").undo:
        act(store, "draft", editing.undo)
        packs.append(stored_pack(store, "draft"))
        states.append(draft())
    assert states == [
        ("Renamed", ["Ada"], 1),
        ("Draft", ["Ada"], 1),
        ("Draft", ["Ada", "Bo"], 1),
        ("Draft", ["Ada", "Bo"], 0),
        ("Draft", ["Ada"], 0),
        ("Draft", [], 0),
    ]
    for pack in reversed(packs[:-1]):
        act(store, "draft", editing.redo)
        assert stored_pack(store, "draft") == pack
    assert history_of(store, "draft").redo is None


def check_whole(settings, frozen):
    with Store(settings) as store:
        was = expected(frozen, "library")
        assert as_known_to(was, library_as_seen(store)) == was
        check_history(store)
        with store.db.read() as session:
            assert schema_differences(session.connection()) == []
            for face in session.scalars(select(FaceRow)):
                assert all(store.images.read(digest) for digest in (face.image, face.photo) if digest)


def test_a_frozen_pack_file_imports_whole(frozen, cli, store):
    slug = cli("import", frozen / "pack.snappack").last_line
    pack, was = stored_pack(store, slug), expected(frozen, "pack")
    assert as_known_to(was, pack_as_seen(pack)) == was
    assert all(face.image in store.images for face in pack.faces)


def test_a_frozen_backup_restores_whole(frozen, cli, settings):
    assert cli("restore", frozen / "library.snapbackup").err == ""
    check_whole(settings, frozen)


def test_a_frozen_database_opens_whole(frozen, settings):
    settings = elsewhere(settings, None)
    with zipfile.ZipFile(frozen / "library.snapbackup") as backup:
        backup.extractall(settings.data, [name for name in backup.namelist() if name.startswith("images/")])
    shutil.copyfile(frozen / "studio.db", settings.data / "studio.db")
    check_whole(settings, frozen)


def test_frozen_unfinished_matches_resume_where_they_were_and_play_to_the_end(frozen, cli, settings):
    assert cli("restore", frozen / "unfinished.snapbackup").err == ""
    was = json.loads((frozen / "unfinished.json").read_text())
    playing = {room["game"]: room_id for room_id, room in was.items() if room["stage"] == "playing"}
    assert playing.keys() >= {"judgments", "snap"}
    with Store(settings) as store:
        assert as_known_to(was, library_as_seen(store)["rooms"]) == was
        next_day = Evening(store, stored_pack(store, "frozen").id, now=1_800_100_000.0)
        for room_id in playing.values():
            next_day.play_out(room_id)
            room = library_as_seen(store)["rooms"][room_id]
            assert (room["stage"], room["match"]["id"]) == ("finished", was[room_id]["match"]["id"])
            assert sum(line["wins"] for line in room["standings"]) >= 1


FIRST_FROZEN = {"judgments": (1, 0, 0), "snap": (1, 0, 0), "hot-seat": (1, 2, 0)}


def test_every_game_is_frozen_from_its_first_release(frozen):
    release = tuple(map(int, frozen.name.split(".")))
    logged = {path.name.removesuffix("-moves.json") for path in frozen.glob("*-moves.json")}
    assert FIRST_FROZEN.keys() == DRIVERS.keys()
    assert logged == {game for game, first in FIRST_FROZEN.items() if first <= release}


def test_a_frozen_move_log_replays_to_the_same_end(frozen):
    for path in frozen.glob("*-moves.json"):
        check_replay(json.loads(path.read_text()))


def check_replay(log):
    game = log["game"]
    match = Match.dealt(MatchRow(id="frozen", game=game, setup=log["setup"], started_at=log["started_at"]))
    for seat, move, at in log["moves"]:
        match = match.after(seat, move, at)
    assert log["expected"]["winners"]
    assert as_known_to(log["expected"], match_as_seen(match)) == log["expected"]
