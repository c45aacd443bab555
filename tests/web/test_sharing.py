"""A pack's credits and cover, packs of one name, and what an update from a file would undo."""

import json
import time
from dataclasses import replace
from html import unescape

import pytest

from studio.library.cards import add_cards, change_card, delete_cards
from studio.library.editing import undo
from studio.library.faces import change_face, delete_faces
from studio.library.labels import pack_labels
from studio.library.packs import bin_pack, describe_pack, duplicate_pack, find_pack, list_packs
from studio.library.transfer import stored_pack
from studio.pack.schema import load_manifest
from tests.support.erasing import erase, tables_mentioning
from tests.support.faces import Author
from tests.support.library import act, archive_of, shelve, tiled_pack, zipped
from tests.support.pictures import picture

CREDITS = {"author": "Ann <b>Lee</b>", "version": "2", "licence": "CC BY 4.0"}


@pytest.fixture
def pack(store):
    shelve(store, pack := tiled_pack("Club", faces=18))
    return pack


def send(owner, pack):
    return owner.upload("/api/imports", archive_of(pack), "club.snappack", cover=1).json


def cover_of(store, pack):
    with store.db.read() as session:
        [summary] = list_packs(session)
    ids = {face.image: face.id for face in pack.faces}
    return [ids[image] for image in summary.cover]


class TestCreditsAndCover:
    def test_they_are_edited_exported_copied_and_shown_on_import(self, owner, store, pack):
        owner.patch("/api/packs/club", {"set": CREDITS})
        owner.open("PUT", "/api/packs/club/cover", {"ids": ["f17", "f2"]})
        edited = replace(pack, **CREDITS, cover=("f17", "f2"))
        assert stored_pack(store, "club") == edited
        copy = act(store, "club", duplicate_pack, "Club")
        assert replace(stored_pack(store, copy.slug), id=pack.id) == edited
        report = send(owner, replace(edited, id="another"))
        assert (report["credit"], report["licence"]) == ("version 2, by Ann <b>Lee</b>", "CC BY 4.0")
        assert report["tiles"][0].endswith(pack.faces[17].image)
        assert replace(stored_pack(store, report["slug"]), id=pack.id) == edited
        assert "<b>Lee" not in owner.get("/").text + owner.get("/play").text

    def test_the_first_faces_fill_the_cover_and_a_deleted_one_returns_with_undo(self, owner, store, pack):
        owner.open("PUT", "/api/packs/club/cover", {"ids": ["f17", "gone", "f2", "f17"]})
        assert cover_of(store, pack) == ["f17", "f2", "f0", "f1", "f3", "f4"]
        assert owner.post("/api/packs/club/print", {}).json["cover"][0]["image"] == pack.faces[17].image
        act(store, "club", delete_faces, ["f17"])
        assert (cover_of(store, pack)[:2], stored_pack(store, "club").cover) == (["f2", "f0"], ("f2",))
        act(store, "club", undo)
        assert cover_of(store, pack)[0] == "f17"

    def test_someone_removed_for_good_leaves_the_cover_and_its_history(self, owner, store, pack):
        owner.open("PUT", "/api/packs/club/cover", {"ids": ["f17", "f2"]})
        erase(Author(owner, "club"), "f17")
        assert stored_pack(store, "club").cover == ("f2",)
        assert tables_mentioning(store, "'f17'") == []

    def test_limits_are_named(self, owner, pack):
        seven = owner.open("PUT", "/api/packs/club/cover", {"ids": [f"f{n}" for n in range(7)]})
        assert "room for 6 faces" in seven.json["error"]
        assert "40 characters" in owner.patch("/api/packs/club", {"set": {"version": "1" * 41}}).json["error"]

    def test_as_people_write_them_by_hand(self):
        def read(**keys):
            faces = [{"id": 7, "name": "Dot", "image": "a.jpg"}]
            return load_manifest(json.dumps({"format": 1, "name": "A", "faces": faces, **keys}).encode())

        found = read(version=1.5, License="CC0", cover=["stan", 7])
        assert (found.pack.version, found.pack.licence, found.pack.cover) == ("1.5", "CC0", ("7",))
        assert found.notes[0].startswith("Left “stan” off the cover")
        assert read(cover="7").pack.cover == ("7",)

    @pytest.mark.parametrize("keys", [{"author": ["Ann", "Bo"]}, {"cover": {"a": 1}}, {"licence": "x" * 201}])
    def test_an_odd_value_is_passed_over_as_it_was_before_these_keys_were_known(self, keys):
        found = load_manifest(json.dumps({"format": 1, "name": "A", **keys}).encode())
        assert found.pack == load_manifest(b'{"format": 1, "name": "A"}').pack
        assert f"“{next(iter(keys))}”" in found.notes[0]


class TestNamesakes:
    def test_each_gets_the_first_description_that_fits_no_other(self, store):
        day, minute = 86_400, 60
        packs = [
            ("Ann", 0),
            ("Bo", 10 * day),
            ("Bo", 20 * day),
            ("", 20 * day + minute),
            ("", 20 * day + minute),
        ]
        for number, (author, later) in enumerate(packs):
            slug = shelve(store, replace(tiled_pack("Club", 0, 0), id=str(number), author=author))
            with store.db.write() as session:
                find_pack(session, slug).created_at = time.mktime((2030, 1, 1, 12, 0, 0, 0, 0, -1)) + later
        shelve(store, replace(tiled_pack("Alone", 0, 0), author="Ann"))
        with store.db.read() as session:
            labels = {slug: str(label) for slug, label in pack_labels(session).items()}
        assert labels == {
            "club": "Club (by Ann)",
            "club-2": "Club (added 11 Jan 2030)",
            "club-3": "Club (added 21 Jan 2030 at 12:00)",
            "club-4": "Club (club-4)",
            "club-5": "Club (club-5)",
            "alone": "Alone",
        }

    def test_every_list_tells_them_apart(self, owner, store, cli, pack):
        act(store, "club", describe_pack, {"author": "Ann"})
        shelve(store, replace(pack, id="second", name="club", author="Bo"))
        shelve(store, tiled_pack("Third"))
        lobby = owner.post("/rooms", data={"mode": "online", "pack": "club"}).location
        pages = [unescape(owner.get(path).text) for path in ("/", "/play", lobby, "/packs/third/borrow")]
        for text in (*pages, cli("list").out):
            assert "by Ann" in text and "by Bo" in text
        act(store, "club-2", bin_pack)
        assert "club (by Bo)" in owner.get("/bin").text
        assert "by Ann" not in cli("list").out


class TestAPackThatIsAlreadyHere:
    def test_it_lists_what_differs_with_your_own_edits_first(self, owner, store, pack):
        act(store, "club", change_card, "c1", {"text": "Naps"})
        act(store, "club", change_face, "f0", {"bio": "Mine"})
        act(store, "club", change_face, "f1", {"bio": "Both"})
        act(store, "club", delete_cards, ["c2"])
        act(store, "club", add_cards, ["Hums"])
        act(store, "club", change_card, "c0", {"rating": "family"})
        act(store, "club", undo)
        theirs = replace(
            pack,
            version="2",
            faces=(pack.faces[0], replace(pack.faces[1], name="Benny", bio="Both"), *pack.faces[2:17]),
            cards=(replace(pack.cards[0], rating="adult"), *pack.cards[1:]),
        )
        reply = send(owner, theirs)
        assert [(each["yours"], each["verb"], each["title"]) for each in reply["effects"]] == [
            (True, "change", "Ada"),
            (True, "change", "Naps"),
            (True, "remove", "Hums"),
            (True, "add", pack.cards[2].text),
            (False, "change", "The pack"),
            (False, "change", "Ben"),
            (False, "remove", "Rex"),
            (False, "change", pack.cards[0].text),
        ]
        assert reply["summary"] == (
            "Updating would change 2 cards, 2 faces and 1 detail; add 1 card; remove 1 card and 1 face."
        )
        assert reply["warning"] == "It would undo 4 of your own edits."

    def test_what_an_earlier_update_brought_is_not_your_edit(self, owner, store, pack):
        act(store, "club", describe_pack, {"description": "Mine"})
        second = send(owner, replace(pack, description="Second"))
        owner.post(f"/api/imports/{second['ticket']}", {"choice": "update"})
        third = replace(pack, description="Third")
        assert (bool(second["warning"]), send(owner, third)["warning"]) == (True, "")
        act(store, "club", undo)
        assert send(owner, third)["warning"]

    def test_a_photo_is_compared_as_the_tile_that_it_becomes(self, owner):
        manifest = {"format": 1, "name": "By hand", "faces": [{"name": "Dot", "image": "dot.jpg"}]}
        data = zipped({"pack.json": manifest, "dot.jpg": picture(1, size=(96, 96))})
        replies = [owner.upload("/api/imports", data).json for _ in range(2)]
        assert (replies[1]["same"], replies[1]["effects"]) == (True, [])

    def test_the_command_warns_too_and_enter_keeps_both(self, cli, store, pack, tmp_path):
        act(store, "club", change_card, "c1", {"text": "Naps"})
        (tmp_path / "club.snappack").write_bytes(archive_of(replace(pack, **CREDITS)))
        result = cli("import", tmp_path / "club.snappack", typed="\n")
        assert "It would undo 1 of your own edits: “Naps”." in result.err
        assert "version 2, by Ann" in result.out and result.last_line == "club-2"
