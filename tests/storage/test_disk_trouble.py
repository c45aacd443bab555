"""A full disk and a read-only folder give one clear line, and leave no half-made pack."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

from studio.storage.store import Store
from tests.support.cli import run_studio
from tests.support.databases import sqlite_only
from tests.support.library import archive_of, slugs, tiled_pack
from tests.support.pictures import picture
from tests.support.storage import contents, fill, newest_frozen_backup
from tests.support.studio import add_pack

resource = pytest.importorskip("resource")

NOBODY = 65534


@contextmanager
def files_limited_to(size):
    """Like a full disk, and open to any user. Python ignores the signal that comes with it."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        # Python would keep half of a first import's bytecode, and every later process would fail on it.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", disk]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def read_only(folder):
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    # Permissions do not bind root.
    if is_root := os.getuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
        for path in paths:
            path.chmod(0o755)


def complaint(result):
    assert (result.code, result.err.count("\n")) == (1, 1), result
    return result.err


@sqlite_only
def test_pages_say_that_the_disk_is_full_and_work_again_when_it_is_not(store, owner):
    slug, pack = add_pack(store).slug, archive_of(tiled_pack("New", first_tile=100))
    requests = [
        lambda: owner.post("/packs", data={"name": "Party"}),
        lambda: owner.post(f"/api/packs/{slug}/cards", {"id": "new", "text": "This person hoards."}),
        lambda: owner.upload(f"/api/packs/{slug}/photos", picture(500), "Ada.jpg"),
        lambda: owner.upload("/api/imports", pack),
        lambda: owner.post("/rooms", data={"mode": "local", "pack": slug}),
    ]
    before = contents(store)
    with files_limited_to(500):
        replies = [request() for request in requests]
        assert owner.get(f"/packs/{slug}/faces").status_code == owner.get("/backup").status_code == 200
    assert [(reply.status_code, "full" in reply.text) for reply in replies] == [(507, True)] * len(requests)
    assert contents(store) == before
    assert not [*store.folder.rglob("*.partial"), *store.folder.glob("scratch/*")]
    assert [request().status_code for request in requests] == [303, 200, 200, 200, 303]


def test_a_backup_that_does_not_fit_leaves_the_last_one(library, cli, tmp_path):
    (path := tmp_path / "backup").write_bytes(b"last week's")
    with files_limited_to(20_000):
        result = cli("backup", path, "--replace")
    assert "is full" in complaint(result)
    assert path.read_bytes() == b"last week's"
    assert not list(tmp_path.glob("*.partial"))


@sqlite_only
def test_an_import_is_whole_or_absent_wherever_the_disk_fills(settings, cli, small_disk, tmp_path):
    data, filler = small_disk / "data", small_disk / "filler"
    (tmp_path / "pack.snappack").write_bytes(archive_of(tiled_pack(cards=600)))
    cli("new", "Mine", "--data", data)
    for room in range(0, 2_000_000, 90_000):
        filler.unlink(missing_ok=True)
        space = os.statvfs(small_disk)
        filler.write_bytes(bytes(space.f_bavail * space.f_frsize - room))
        result = cli("import", tmp_path / "pack.snappack", "--data", data)
        filler.unlink()
        listed = {pack["slug"]: pack["cards"] for pack in cli("list", "--json", "--data", data).json}
        if result.code == 0:
            break
        assert "full" in complaint(result)
        assert listed == {"mine": 0}
    assert room > 0
    assert listed == {"mine": 0, "test-pack": 600}


@sqlite_only
def test_a_read_only_library_is_listed_and_backed_up_and_refuses_changes(settings):
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o777)
        settings = fill(replace(settings, data=folder / "data", bundled=folder / "none"))
        data, cli = settings.data, partial(run_studio, settings)
        (folder / "old").write_bytes(newest_frozen_backup().read_bytes())
        # The other user may not be able to read the modules that these load.
        for command in (["backup", folder / "first"], ["new", "First"]):
            cli(*command)
        with read_only(data):
            listed, backed_up = cli("list"), cli("backup", folder / "new")
            refused = [cli(*each) for each in (["new", "X"], ["restore", folder / "old", "--replace"])]
            refused.append(cli("list", "--data", data / "inside"))
        assert "Frozen" in listed.out
        assert "5 packs and 32 pictures" in backed_up.out
        assert all("read-only" in complaint(result) for result in refused)
        with Store(settings) as store:
            assert sorted(slugs(store)) == ["cast", "draft", "first", "frozen"]
