"""Writing over a file that another program has open. Windows's refusal is simulated."""

import os
from pathlib import Path

import pytest

from studio.pack import open_files
from tests.support.studio import add_pack


@pytest.fixture
def held(monkeypatch):
    """Maps a file's name to the number of times that replacing it is still to be refused."""
    refusals, replace = {}, Path.replace

    def as_on_windows(new, path):
        if refusals.get(Path(path).name):
            refusals[Path(path).name] -= 1
            error = PermissionError(13, "Access is denied")
            error.winerror = 32 if new == path else 5
            raise error
        return replace(new, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(open_files, "_PAUSES", (0, 0))
    return refusals


@pytest.fixture
def out(tmp_path, store):
    add_pack(store, "Crew")
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.csv", "crew.snappack", "library.backup"])
def test_an_open_file_is_named_and_kept_and_can_be_written_once_closed(cli, held, out, name):
    command = ("backup", "--replace") if "backup" in name else ("export", "crew", "-o")
    (out / name).write_bytes(b"mine")
    held[name] = 99
    refused = cli(*command, out / name)
    assert refused.code == 1 and f"{name} is open in another program" in refused.err
    assert ("Excel" in refused.err) == name.startswith("cards")
    assert contents(out) == {out / name: b"mine"}
    held[name] = 1  # A virus scanner, for a moment.
    assert cli(*command, out / name).code == 0 and (out / name).read_bytes() != b"mine"


def test_a_folder_with_one_open_file_is_not_half_replaced(cli, held, out):
    cli("export", "crew", "-o", f"{out}/")
    for tile in (out / "faces").iterdir():
        tile.write_bytes(b"an earlier picture")
    before, held["pack.json"] = contents(out), 99
    assert "pack.json is open in another program" in cli("export", "crew", "-o", f"{out}/").err
    assert contents(out) == before


def test_a_read_only_file_is_not_said_to_be_open(cli, held, out, monkeypatch):
    (out / "cards.csv").touch()
    held["cards.csv"], access = 99, os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != out / "cards.csv" and access(path, mode))
    assert "read-only" in cli("export", "crew", "-o", out / "cards.csv").err


@pytest.mark.parametrize("lock", ["~$cards.xlsx", ".~lock.cards.xlsx#"])
def test_where_an_open_file_can_be_replaced_the_export_warns(cli, out, lock):
    assert cli("export", "crew", "-o", out / "cards.xlsx").err == ""
    (out / lock).touch()
    warned = cli("export", "crew", "-o", out / "cards.xlsx")
    assert warned.code == 0 and "seems to be open in Excel" in warned.err
