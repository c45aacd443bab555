from dataclasses import replace

import pytest

from studio.cli.pack_argument import resolve_pack
from studio.library.transfer import stored_pack
from studio.pack.cardlists import read_card_list
from tests.support.library import archive_of, everything_in, shelve, ship, slugs, tiled_pack


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


@pytest.fixture
def file(here):
    (here / "club.snappack").write_bytes(archive_of(tiled_pack("Club")))
    return here / "club.snappack"


def test_list_shows_bundled_packs_from_the_first_start_and_warns_apart(cli, store):
    assert "empty" in cli("list").out
    ship(store.settings, "original", tiled_pack("Classic"))
    (store.settings.bundled / "political").mkdir()
    shelve(store, tiled_pack("Draft", faces=14))
    result = cli("list", "--json")
    assert result.json == [
        {"slug": "draft", "name": "Draft", "faces": 14, "cards": 20, "playable": False},
        {"slug": "original", "name": "Classic", "faces": 16, "cards": 20, "playable": True},
    ]
    assert (result.code, result.err.count("Skipped the bundled pack “political”")) == (0, 1)
    assert "Draft  (needs 2 more faces)" in cli("list").out


def test_check_takes_a_slug_or_a_file_and_stores_nothing(cli, store, file):
    before = everything_in(store)
    assert cli("check", file).code == 0
    assert everything_in(store) == before
    shelve(store, tiled_pack("Draft", faces=15, cards=19))
    result = cli("check", "draft", "--json")
    assert (result.code, result.json["playable"]) == (1, False)
    assert "needs 1 more face and 1 more card" in result.err


def test_a_pack_file_is_resolved_with_its_tiles_but_does_not_join_the_library(store, file, monkeypatch):
    monkeypatch.setattr("studio.workers.cores", lambda: 0)
    pack = resolve_pack(store, str(file))
    assert pack == tiled_pack("Club")
    assert (set(store.images), slugs(store)) == ({face.image for face in pack.faces}, [])


def test_a_slug_wins_over_a_folder_of_its_name(cli, store):
    shelve(store, tiled_pack("Club"))
    cli("export", "club", "-o", "draft/")
    assert cli("check", "draft").code == 0
    shelve(store, tiled_pack("Draft", faces=2))
    assert (cli("check", "draft").code, cli("check", "draft/").code) == (1, 0)


@pytest.mark.parametrize("path", ["out/club.snappack", "out/club/"])
def test_an_export_imports_into_another_library_unchanged(cli, store, here, path):
    shelve(store, tiled_pack("Club"))
    assert cli("export", "club", "-o", path).code == 0
    assert cli("import", path, "--data", "other").last_line == "club"
    cli("export", "club", "--data", "other")
    assert (here / "club.snappack").read_bytes() == archive_of(tiled_pack("Club"))


@pytest.mark.parametrize("path", ["out/draft.snappack", "out/draft/"])
def test_a_draft_is_not_exported(cli, store, here, path):
    result = cli("export", shelve(store, tiled_pack("Draft", cards=19)), "-o", path)
    assert (result.code, result.out) == (1, "")
    assert "needs 1 more card" in result.err
    assert list(here.iterdir()) == []


def test_the_cards_alone_can_be_taken_from_a_draft_too(cli, store, here):
    pack = tiled_pack("Draft", faces=0, cards=3)
    assert cli("export", shelve(store, pack), "-o", "cards.CSV").code == 0
    lines = read_card_list((here / "cards.CSV").read_bytes(), "cards.csv").lines
    assert [line.text for line in lines] == [card.text for card in pack.cards]


@pytest.mark.parametrize(
    ("flags", "typed", "slug"),
    [
        (["--update"], None, "club"),
        (["--keep-both"], None, "club-2"),
        ([], "u\n", "club"),
        ([], "what\nK\n", "club-2"),
        ([], None, "club-2"),
    ],
)
def test_importing_a_pack_that_is_here(cli, store, file, flags, typed, slug):
    shelve(store, replace(tiled_pack("Club"), description="Mine"))
    result = cli("import", file, *flags, typed=typed)
    assert (result.code, result.last_line) == (0, slug)
    assert stored_pack(store, "club").description == ("" if slug == "club" else "Mine")
    assert ("Kept both" in result.err) == (not flags and not typed)
    assert ("keep both (k)?" in result.err) == bool(typed)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["check", "nothing"], "no pack called “nothing”"),
        (["check", "nothing.snappack"], "no pack or file"),
        (["check", ""], "no pack called"),
        (["import", "nothing.snappack"], "no file called"),
        (["import", "."], "Import that file"),
        (["import", "club.snappack", "--update", "--keep-both"], "not both"),
        (["export", "club", "-o", "."], "is a folder"),
        (["export", "club", "-o", "club.snappack/deeper"], "Cannot write"),
        (["export", "club"], "already exists"),
    ],
)
def test_a_mistake_is_one_line_on_standard_error(cli, store, file, args, cause):
    shelve(store, tiled_pack("Club"))
    result = cli(*args)
    [line] = result.err.splitlines()
    assert cause in line
    assert (result.code > 0, result.out) == (True, "")
