"""Moving a library out of a synced folder, with a failure or a kill at every step."""

import errno
import io
import os
import shutil
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import select

from studio.errors import StorageFailure, StudioError
from studio.moved_libraries import MOVED_FROM_FILE, MOVED_TO_FILE, local_folder
from studio.settings import Settings
from studio.storage import moving
from studio.storage.backup_records import backups_holding, known_backups
from studio.storage.backup_writer import back_up_to, keep_copy
from studio.storage.images import ImageStore
from studio.storage.moving import Move
from studio.storage.old_folder import fetch_late_pictures, left_behind, remove_old_files
from studio.storage.rows import FaceRow, PackRow
from studio.storage.sign_outs import SignOuts
from studio.storage.store import Store
from tests.support.studio import add_pack, tile


@pytest.fixture
def old(dropbox):
    with Store(Settings.load(dropbox / "uploads")) as store:
        add_pack(store, "Crew", faces=2)
        store.secret_key()
    return store.folder


def opened(folder):
    """What a start with this folder finds."""
    with Store(Settings.load(folder)) as store, store.db.read() as session:
        pictures = sorted(map(store.images.read, session.scalars(select(FaceRow.image))))
        return (
            sorted(session.scalars(select(PackRow.name))),
            pictures,
            store.secret_key(),
            store.owns_images(),
        )


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def moved(old, *, clear=True):
    move = Move(old, "Dropbox")
    move.copy_ahead()
    new = move.finish()
    if clear:
        remove_old_files(new)
    return new


def test_everything_moves_and_other_files_stay(old, home):
    with Store(Settings.load(old)) as store:
        inside, outside = keep_copy(store, "before-restore"), home / "mine.snapbackup"
        back_up_to(store, outside)
    SignOuts(old).end("a lost phone")
    theirs = ["README.md", "backups/taxes.zip", "images/holiday.jpg"]
    ours = ["models/siglip/tokenizer.json", "scratch/1.held", "studio (conflicted copy).db"]
    for name in theirs + ours:
        (old / name).parent.mkdir(parents=True, exist_ok=True)
        (old / name).write_text(name)
    os.utime(old / "scratch/1.held", (5, 5))
    before, new = opened(old), moved(old)

    assert new == local_folder() == Settings.load(old).data and opened(old) == before
    assert files_in(old) == sorted([*theirs, MOVED_TO_FILE])
    assert [(new / name).read_text() for name in ours] == ours and SignOuts(new).has_ended("a lost phone")
    assert (new / "scratch/1.held").stat().st_mtime == 5 and (new / "secret.key").stat().st_mode & 0o077 == 0
    assert {each.where for each in known_backups(new)} == {str(new / "backups" / inside.name), str(outside)}
    with Store(Settings.load(old)) as store:
        holding = backups_holding(store, store.images)
    assert len(holding) == 2 and str(old) not in "".join(holding)


def test_what_changes_during_the_copy_is_caught_up(old):
    move = Move(old, "Dropbox")
    with Store(Settings.load(old)) as store:
        erased = store.images.put(tile(40))
        move.copy_ahead()
        add_pack(store, "Late", faces=3, seed=1)
        store.erase_picture(erased)
    before, new = opened(old), move.finish()
    assert opened(new) == before and before[0] == ["Crew", "Late"] and not (new / "images" / erased).exists()


def test_another_library_is_never_overwritten_even_if_it_comes_late(old):
    move = Move(old, "Dropbox")
    move.copy_ahead()
    with Store(Settings.load(local_folder())) as other:
        add_pack(other, "Other", faces=1)
    assert move.finish().name == "Content Studio 2"
    assert (opened(old)[0], opened(local_folder())[0]) == (["Crew"], ["Other"])


class Killed(BaseException):
    pass


@pytest.mark.parametrize("killed", [False, True], ids=["disk full", "killed"])
def test_no_step_can_lose_anything(old, home, tmp_path, monkeypatch, killed):
    """A killed process tidies nothing, so every later step fails too."""
    before = opened(old)
    shutil.copytree(home, tmp_path / "as it was")
    ends = set()
    for failing in count():
        steps = count()

        def fragile(function, steps=steps, failing=failing):
            def step(*arguments, **options):
                if (number := next(steps)) == failing or (killed and number > failing):
                    raise Killed if killed else OSError(errno.ENOSPC, "No space left on device")
                return function(*arguments, **options)

            return step

        with monkeypatch.context() as patch, suppress(Killed, StorageFailure):
            patch.setattr(os, "fsync", fragile(lambda _: None))
            for name in ("rename", "replace", "unlink"):
                patch.setattr(Path, name, fragile(getattr(Path, name)))
            if killed:
                patch.setattr(Move, "discard", lambda _: None)
            moved(old)
        if next(steps) <= failing:
            break
        now = Settings.load(old).data
        assert opened(old) == before, failing
        ends.add(now)
        Move(now, "").discard()
        remove_old_files(now)
        assert list(local_folder().parent.glob("*")) == ([] if now == old else [now])
        assert (files_in(old) == [MOVED_TO_FILE]) if now != old else (MOVED_TO_FILE not in files_in(old))
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "as it was", home)
    assert ends == {old, local_folder()}


def refused(old, cause):
    with pytest.raises(StorageFailure, match=cause):
        moved(old)
    assert Settings.load(old).data == old and not list(local_folder().parent.iterdir())


def test_too_little_room_is_refused_before_copying(old, monkeypatch):
    usage = shutil.disk_usage(old)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    refused(old, r"Free \d+ MB")


def test_a_copy_that_reads_back_wrong_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: os.write(file, b"!"))
    refused(old, "differs")


def test_a_library_that_another_command_has_open_is_refused(old, monkeypatch):
    monkeypatch.setattr(moving, "_PATIENCE_SECONDS", 0)
    with Store(Settings.load(old)):
        refused(old, "Another Studio command")


def test_a_picture_that_is_only_in_icloud_is_not_left_behind(old):
    (old / "images" / f".{'a' * 64}.icloud").touch()
    refused(old, "Download Now")


def test_nothing_is_removed_through_a_link(old, home):
    (old / "images").symlink_to((old / "images").rename(home / "pictures"))
    refused(old, "is a link")


@pytest.mark.parametrize("reads_as", [b"", bytes(900)], ids=["empty", "blank"])
def test_a_picture_that_is_only_online_is_not_taken_for_the_real_one(old, reads_as):
    next((old / "images").iterdir()).write_bytes(reads_as)
    refused(old, "available offline")


@pytest.mark.parametrize("size", [0, 900])
def test_nor_is_a_backup_that_reads_as_empty(old, monkeypatch, size):
    (old / "backups").mkdir()
    (backup := old / "backups" / "mine.snapbackup").write_bytes(bytes(size))
    real = Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: io.BytesIO() if path == backup else real(path, *a, **k)
    )
    refused(old, "only online.*mine.snapbackup")


def test_a_database_that_is_only_in_icloud_is_not_replaced_by_an_empty_one(old):
    (old / "studio.db").rename(old / ".studio.db.icloud")
    with pytest.raises(StorageFailure, match="Download Now"):
        opened(old)
    assert not (old / "studio.db").exists()


def test_a_picture_that_arrives_after_the_move_is_taken_in_but_an_erased_one_is_not(old, home):
    before, late = opened(old), next((old / "images").iterdir())
    late.rename(home / "on its way")
    new = moved(old)
    erased = ImageStore(old / "images").put(tile(40))
    (home / "on its way").rename(late)
    with Store(Settings.load(old)) as store:
        fetch_late_pictures(store)
    assert opened(old) == before and left_behind(new) == [f"images/{erased}"]
    assert not (new / "images" / erased).exists()


def test_work_done_in_the_old_folder_since_is_kept_whole(old, home):
    new = moved(old, clear=False)
    note = (new / MOVED_FROM_FILE).rename(home / "note")
    with Store(Settings.load(old)) as older_release:
        add_pack(older_release, "Later", faces=1, seed=1)
    before = opened(old)
    note.rename(new / MOVED_FROM_FILE)
    remove_old_files(new)
    # As the home page advises.
    copy = shutil.copytree(old, home / "copy", ignore=shutil.ignore_patterns(MOVED_TO_FILE))
    assert opened(copy) == before and before[0] == ["Crew", "Later"]


def test_a_database_that_is_still_open_somewhere_keeps_its_pictures(old, monkeypatch):
    new, before, unlink = moved(old, clear=False), files_in(old), Path.unlink

    def as_on_windows(path, **options):
        if path.name == "studio.db":
            raise PermissionError(errno.EACCES, "In use")
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", as_on_windows)
        remove_old_files(new)
    assert files_in(old) == before
    remove_old_files(new)
    assert files_in(old) == [MOVED_TO_FILE]


def test_a_folder_that_the_service_winds_back_does_not_hide_later_work(old, home):
    shutil.copytree(old, home / "last week")
    with Store(Settings.load(moved(old))) as store:
        add_pack(store, "Later", faces=1, seed=1)
    shutil.rmtree(old)
    (home / "last week").rename(old)
    assert opened(old)[0] == ["Crew", "Later"] and "studio.db" in left_behind(store.folder)


def test_a_library_taken_back_by_hand_is_not_its_own_old_folder(old):
    before, new = opened(old), moved(old, clear=False)
    shutil.rmtree(old)
    remove_old_files(new.rename(old))
    assert opened(old) == before and left_behind(old) == []


@pytest.mark.parametrize("part", ["", "images"])
def test_a_link_from_the_old_folder_to_the_new_does_not_get_the_copy_removed(old, part):
    before, new = opened(old), moved(old, clear=False)
    shutil.rmtree(old / part)
    (old / part).symlink_to(new / part)
    remove_old_files(new)
    assert opened(old) == before


def test_the_project_downloaded_again_finds_it_unless_it_has_a_library_of_its_own(old, home, monkeypatch):
    new, uploads = moved(old), home / "Downloads" / "uploads"
    monkeypatch.setattr("studio.settings._CHECKOUT", uploads.parent)
    assert Settings.load().data == new and Settings.load(uploads).data == uploads
    with monkeypatch.context() as patch:
        patch.setenv("STUDIO_DATABASE_URL", "postgresql://db")
        assert Settings.load().data == uploads
    (uploads / "images").mkdir(parents=True)
    assert Settings.load().data == uploads


def test_it_does_not_go_where_uninstalling_the_microsoft_stores_python_deletes(old, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "base_prefix", "C:/Program Files/WindowsApps/PythonSoftwareFoundation.Python.3.12")
        assert moved(old) == home / "Content Studio"
    shutil.rmtree(old)
    assert opened(old)[0] == ["Crew"]


def test_later_starts_find_it_however_the_old_folder_is_named_or_if_it_is_gone(old, monkeypatch):
    stale, new = Settings.load(old), moved(old)
    with pytest.raises(StorageFailure, match="just been moved"):
        Store(stale)
    assert Settings.load(old.rename(old.with_name("renamed"))).data == new
    monkeypatch.setenv("STUDIO_DATA", str(old))
    assert Settings.load().data == new and Settings.load().models == new / "models"
    assert Settings.load(old.with_name("another")).data.name == "another"


def test_another_computer_is_told_rather_than_given_an_empty_library(old):
    shutil.rmtree(moved(old))
    with pytest.raises(StudioError, match=r"was moved to .* not there on this computer"):
        Settings.load(old)
    (old / MOVED_TO_FILE).unlink()
    assert opened(old)[0] == []
