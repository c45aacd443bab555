import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from studio.library import bundled
from studio.library.bundled import install_bundled, original_of, reset_pack
from studio.library.editing import History, redo, undo
from studio.library.packs import bin_pack, describe_pack, find_pack
from studio.library.transfer import stored_pack
from studio.storage.store import Store
from tests.support.databases import sqlite_only
from tests.support.library import act, everything_in, history_of, shelve, ship, slugs, tiled_pack

ORDER = ["original", "political", "vehicles", "countries"]


def reset(store, slug):
    with store.db.read() as session:
        shipped = original_of(store, find_pack(session, slug))
    shipped.store_tiles(store.images)
    return act(store, slug, reset_pack, shipped)


def files_in(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*.*")}


@pytest.fixture
def first(store):
    pack = ship(store.settings, "original", tiled_pack("Classic"))
    assert install_bundled(store) == []
    return pack


def upgrade(store):
    pack = ship(store.settings, "original", tiled_pack("Classic", faces=17, cards=22, first_tile=2, seed=1))
    assert install_bundled(store) == []
    return pack


def test_they_appear_in_order_under_their_folders_names_with_their_tiles(store):
    packs = {name: ship(store.settings, name, tiled_pack(f"The {name} one")) for name in sorted(ORDER)}
    assert install_bundled(store) == []
    assert slugs(store) == ORDER
    for slug, pack in packs.items():
        assert stored_pack(store, slug) == pack
        assert history_of(store, slug) == History(None, None)
    assert set(store.images) == {face.image for face in packs["original"].faces}


def test_a_later_start_reads_no_pack_and_changes_nothing(store, first, monkeypatch):
    before = everything_in(store)
    monkeypatch.setattr(bundled, "read_pack", lambda *_: pytest.fail("a pack was read"))
    assert install_bundled(store) == []
    assert everything_in(store) == before


def test_two_processes_that_start_together_install_each_pack_once(settings):
    for name in ORDER:
        ship(settings, name, tiled_pack(name))
    Store(settings).close()
    script = (
        "import sys; from pathlib import Path; from studio.library.bundled import install_bundled;"
        "from studio.settings import Settings; from studio.storage.store import Store;"
        "data, packs = map(Path, sys.argv[1:]); import os;"
        "store = Store(Settings(data, data, os.environ['ADDRESS'] or None, bundled=packs));"
        "print(flush=True); input(); print(install_bundled(store)); store.close()"
    )
    command = [sys.executable, "-c", script, settings.data, settings.bundled]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    pipes["env"] = os.environ | {"ADDRESS": settings.database_url or ""}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        assert [child.stdout.readline() for child in (one, two)] == ["\n", "\n"]
        for child in (one, two):
            print(file=child.stdin, flush=True)
        assert [child.stdout.read() for child in (one, two)] == ["[]\n", "[]\n"]
    with Store(settings) as store:
        assert slugs(store) == ORDER


def cut_short(path):
    path.write_bytes(path.read_bytes()[:40])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "pack.json").unlink(), "no pack.json"),
        (lambda folder: cut_short(folder / "pack.json"), "has a mistake"),
        (lambda folder: (folder / "faces/pia.webp").unlink(), "is not in the pack"),
        (lambda folder: cut_short(folder / "faces/pia.webp"), "not a whole WebP"),
        (lambda folder: (folder / "pack.json").write_text('{"format": 1, "name": "Soon"}'), "16 more faces"),
    ],
)
def test_a_broken_folder_is_skipped_with_a_warning_and_takes_its_place_once_mended(store, damage, cause):
    pack = ship(store.settings, "original", tiled_pack("Classic"))
    good = ship(store.settings, "vehicles", tiled_pack("Cars", first_tile=16))
    damage(store.settings.bundled / "original")
    [warning] = install_bundled(store)
    assert "“original”" in warning
    assert cause in warning
    assert slugs(store) == ["vehicles"]
    assert set(store.images) == {face.image for face in good.faces}
    shutil.rmtree(store.settings.bundled / "original")
    ship(store.settings, "original", pack)
    assert install_bundled(store) == []
    assert slugs(store) == ["original", "vehicles"]


@sqlite_only
def test_a_read_only_library_still_opens_with_what_it_has(store, first, monkeypatch):
    ship(store.settings, "vehicles", tiled_pack("Cars"))
    store.close()
    # Permissions do not bind root, whom tests may run as.
    monkeypatch.setattr("os.access", lambda path, mode, **_: mode != os.W_OK)
    with Store(store.settings) as frozen:
        [warning] = install_bundled(frozen)
        assert "read-only" in warning
        assert stored_pack(frozen, "original") == first
        assert not (store.folder / "studio.db-wal").exists()


def test_reset_is_one_undo_step_and_nothing_writes_to_the_shipped_folder(store, first):
    shipped = files_in(store.settings.bundled)
    assert not reset(store, "original")
    act(store, "original", describe_pack, {"name": "Mine"})
    act(store, "original", describe_pack, {"description": "All mine"})
    edited = stored_pack(store, "original")
    store.images.erase(first.faces[0].image)
    assert reset(store, "original")
    assert stored_pack(store, "original") == first
    assert first.faces[0].image in store.images
    act(store, "original", undo)
    assert stored_pack(store, "original") == edited
    assert files_in(store.settings.bundled) == shipped


def test_an_upgrade_refreshes_an_untouched_copy_with_nothing_to_undo_or_redo(store, first):
    act(store, "original", describe_pack, {"name": "Mine"})
    act(store, "original", undo)
    second = upgrade(store)
    assert stored_pack(store, "original") == second
    assert history_of(store, "original") == History(None, None)
    assert all(face.image in store.images for face in second.faces)


def test_an_upgrade_never_overwrites_an_edited_copy_but_reset_gives_the_new_version(store, first):
    act(store, "original", describe_pack, {"description": "Mine"})
    second = upgrade(store)
    assert stored_pack(store, "original") == replace(first, description="Mine")
    reset(store, "original")
    assert stored_pack(store, "original") == second
    third = ship(store.settings, "original", replace(second, description="Third"))
    install_bundled(store)
    assert stored_pack(store, "original") == third


def test_edits_that_were_reset_stay_within_reach_of_undo_after_an_upgrade(store, first):
    act(store, "original", describe_pack, {"name": "Mine"})
    reset(store, "original")
    second = upgrade(store)
    assert stored_pack(store, "original") == second
    act(store, "original", undo)
    install_bundled(store)
    assert stored_pack(store, "original") == first
    act(store, "original", undo)
    assert stored_pack(store, "original") == replace(first, name="Mine")
    act(store, "original", redo)
    act(store, "original", redo)
    assert stored_pack(store, "original") == second


def test_a_binned_one_stays_in_the_bin(store, first):
    act(store, "original", bin_pack)
    upgrade(store)
    assert (slugs(store), slugs(store, binned=True)) == ([], ["original"])


def test_the_owners_packs_survive_a_bundled_one_with_their_slug_or_id(store):
    namesake, twin = tiled_pack("Original"), replace(tiled_pack("Cars"), description="Mine")
    shelve(store, namesake), shelve(store, twin)
    ship(store.settings, "original", tiled_pack("Classic"))
    ship(store.settings, "vehicles", tiled_pack("Cars"))
    assert install_bundled(store) == []
    assert slugs(store) == ["original", "original-2", "cars"]
    assert (stored_pack(store, "original"), stored_pack(store, "cars")) == (namesake, twin)


def test_a_copied_folder_does_not_take_over_the_pack_with_its_id(store, first):
    ship(store.settings, "spare", replace(first, name="Spare"))
    [warning] = install_bundled(store)
    assert "same id" in warning
    assert stored_pack(store, "original") == first
