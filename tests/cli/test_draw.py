"""`studio draw`."""

from dataclasses import replace

from studio.library.transfer import stored_pack
from studio.storage.store import Store
from tests.support.databases import sqlite_only


def test_a_seed_gives_the_same_characters_and_a_second_run_gives_others(cli, store):
    for name in ("One", "Two"):
        cli("new", name)
    answer = cli("draw", "one", "--count", 2, "--seed", 7, "--json").json
    assert (answer["faces"], answer["seed"], answer["playable"]) == (2, 7, False)
    faces = stored_pack(store, "one").faces
    assert [(each["face"], each["name"]) for each in answer["added"]] == [(f.id, f.name) for f in faces]
    assert all(face.drawing and face.fully_tagged and face.tags and face.traits for face in faces)
    assert "Drew 2 faces for “Two”, with seed 7." in cli("draw", "two", "--count", 2, "--seed", 7).out
    assert [face.image for face in stored_pack(store, "two").faces] == [face.image for face in faces]
    assert cli("draw", "one", "--count", 2, "--seed", 7, "--json").json["faces"] == 4


def test_errors_are_one_line(cli):
    cli("new", "One")
    cli("draw", "one", "--count", 1)
    for args, cause in (
        (("one", "--count", 0), "--count"),
        (("one",), "--count"),
        (("nowhere", "--count", 1), "nowhere"),
        (("one", "--count", 1000), "no room for 1000 more"),
    ):
        result = cli("draw", *args)
        assert result.code and cause in result.err and result.err.count("\n") == 1


@sqlite_only
def test_drawings_outlast_a_backup_and_an_export(cli, store, tmp_path):
    cli("new", "One")
    cli("draw", "one", "--count", 1)
    cli("backup", tmp_path / "all.snapbackup")
    assert cli("restore", tmp_path / "all.snapbackup", "--data", tmp_path / "other").code == 0
    with Store(replace(store.settings, data=tmp_path / "other")) as other:
        assert stored_pack(other, "one") == stored_pack(store, "one")
        assert stored_pack(other, "one").faces[0].drawing
