import io
import os
from dataclasses import replace

import pytest
from PIL import Image

from studio.library.editing import History, undo
from studio.library.packs import bin_pack, describe_pack
from studio.library.transfer import import_file, stored_pack
from studio.pack.limits import MAX_PACK_BYTES
from studio.workers import Workers
from tests.support.library import (
    act,
    archive_of,
    everything_in,
    history_of,
    shelve,
    slugs,
    tiled_pack,
    zipped,
)
from tests.support.pictures import picture


def by_hand(*images, **changes):
    faces = [{"name": f"Person {number}", "image": image} for number, image in enumerate(images, 1)]
    return {
        "format": 1,
        "name": "By hand",
        "faces": faces,
        "cards": ["Owns a boat", "owns a boat!"],
    } | changes


def send(owner, data):
    return owner.upload("/api/imports", data, "pack.snappack")


def answer(owner, question, choice):
    return owner.post(f"/api/imports/{question.json['ticket']}", {"choice": choice})


def test_a_pack_comes_back_out_as_the_bytes_that_went_in(owner, store):
    pack = tiled_pack("Book club")
    assert send(owner, archive_of(pack)).json == {
        **{"slug": "book-club", "name": "Book club", "outcome": "added", "faces": 16, "cards": 20},
        **{"playable": True, "missing": "", "notes": []},
    }
    assert stored_pack(store, "book-club") == pack
    download = owner.get("/packs/book-club/export")
    assert download.data == archive_of(pack)
    assert download.content_length == len(download.data)


@pytest.mark.parametrize(("faces", "cards", "lack"), [(15, 20, "1 more face"), (16, 19, "1 more card")])
def test_export_is_refused_below_the_minimums(owner, store, faces, cards, lack):
    reply = owner.get(f"/packs/{shelve(store, tiled_pack(faces=faces, cards=cards))}/export")
    assert reply.status_code == 400
    assert lack in reply.text


@pytest.mark.parametrize(("name", "file"), [('A"; x=..\\/é', "a-x-e.snappack"), ("読書会", "pack.snappack")])
def test_a_name_never_reaches_a_header_raw(owner, store, name, file):
    reply = owner.get(f"/packs/{shelve(store, tiled_pack(name))}/export")
    assert reply.headers["Content-Disposition"] == f"attachment; filename={file}"


def test_a_hand_zipped_draft_imports_as_tiles_with_a_report(owner, store):
    files = {"x/pack.json": by_hand("a.jpg", "b.png"), "x/a.jpg": picture(1), "x/b.png": picture(2, "PNG")}
    report = send(owner, zipped(files | {"__MACOSX/x/._a.jpg": b"litter"})).json
    assert (report["faces"], report["cards"], report["missing"]) == (2, 1, "14 more faces and 19 more cards")
    assert report["notes"] == ["Left out 1 repeated card: “owns a boat!”."]
    assert set(store.images) == {face.image for face in stored_pack(store, "by-hand").faces}
    for digest in store.images:
        with Image.open(io.BytesIO(store.images.read(digest))) as image:
            assert (image.format, image.size) == ("WEBP", (512, 512))


GOOD = {"a.jpg": picture(1)}
BAD_ARCHIVES = {
    "empty": (b"", "empty"),
    "a photo": (picture(1), "zip"),
    "cut short": (zipped({"pack.json": by_hand("a.jpg"), **GOOD})[:-200], "damaged"),
    "too new": (zipped({"pack.json": by_hand("a.jpg", format=2), **GOOD}), "newer version"),
    "escaping entry": (zipped({"pack.json": by_hand("a.jpg"), **GOOD, "../b.jpg": b"x"}), "outside the pack"),
    "escaping picture": (zipped({"pack.json": by_hand("a.jpg", "../b.jpg"), **GOOD}), "outside the pack"),
    "missing picture": (zipped({"pack.json": by_hand("a.jpg", "b.jpg"), **GOOD}), "not in the pack"),
    "broken last picture": (
        zipped({"pack.json": by_hand("a.jpg", "b.jpg"), **GOOD, "b.jpg": b"not a picture"}),
        "“Person 2” cannot be used",
    ),
    "too many cards": (zipped({"pack.json": by_hand(cards=["x"] * 5001)}), "5,000 cards at most"),
}


@pytest.mark.parametrize("kind", BAD_ARCHIVES)
def test_a_bad_archive_is_explained_and_leaves_nothing_behind(owner, store, kind):
    data, cause = BAD_ARCHIVES[kind]
    before = everything_in(store)
    reply = send(owner, data)
    assert reply.status_code == 400
    assert cause in reply.json["error"]
    assert everything_in(store) == before


def test_an_oversized_upload_is_refused_unread(owner):
    reply = owner.post("/api/imports", environ_overrides={"CONTENT_LENGTH": str(MAX_PACK_BYTES + 1)})
    assert (reply.status_code, reply.json["error"]) == (413, "A pack can be 500 MB at most.")


def test_child_processes_make_the_tiles_while_the_database_is_free(store, tmp_path):
    path = tmp_path / "pack.zip"
    path.write_bytes(zipped({"pack.json": by_hand("a.jpg", "b.jpg"), **GOOD, "b.jpg": picture(2)}))
    seen = []

    def note(done, total):
        seen.append((done, total, store.db.engine.pool.checkedout()))

    with Workers(1) as workers:
        assert import_file(store, workers, path, None, note).readiness.faces == 2
    assert seen == [(1, 2, 0), (2, 2, 0)]


class TestAPackThatIsAlreadyHere:
    @pytest.fixture
    def mine(self, store):
        shelve(store, tiled_pack("Club"))
        act(store, "club", describe_pack, {"description": "Mine"})
        return stored_pack(store, "club")

    @pytest.fixture
    def theirs(self):
        return tiled_pack("Club", faces=17, cards=21, first_tile=1)

    def test_it_asks_and_backing_out_leaves_nothing(self, owner, store, mine, theirs):
        before = everything_in(store)
        question = send(owner, archive_of(theirs))
        assert question.status_code == 202
        assert (question.json["here"]["faces"], question.json["arriving"]["faces"]) == (16, 17)
        owner.delete(f"/api/imports/{question.json['ticket']}")
        assert everything_in(store) == before

    def test_update_is_one_undo_step(self, owner, store, mine, theirs):
        assert answer(owner, send(owner, archive_of(theirs)), "update").json["outcome"] == "updated"
        assert (slugs(store), stored_pack(store, "club")) == (["club"], theirs)
        act(store, "club", undo)
        assert stored_pack(store, "club") == mine

    def test_an_update_to_the_same_contents_is_no_step(self, owner, store, mine):
        assert answer(owner, send(owner, archive_of(mine)), "update").json["outcome"] == "unchanged"
        assert history_of(store, "club") == History("describe the pack", None)

    def test_keep_both_adds_one_pack_however_often_it_is_answered(self, owner, store, mine, theirs):
        question = send(owner, archive_of(theirs))
        assert answer(owner, question, "keep both").json["slug"] == "club-2"
        assert answer(owner, question, "keep both").status_code == 404
        assert (slugs(store), stored_pack(store, "club")) == (["club-2", "club"], mine)
        assert replace(stored_pack(store, "club-2"), id=theirs.id) == theirs

    @pytest.mark.parametrize(
        ("choice", "shelf", "binned"), [("update", ["club"], []), ("keep both", ["club-2"], ["club"])]
    )
    def test_the_bin_counts(self, owner, store, mine, theirs, choice, shelf, binned):
        act(store, "club", bin_pack)
        question = send(owner, archive_of(theirs))
        assert question.json["binned"]
        answer(owner, question, choice)
        assert (slugs(store), slugs(store, binned=True)) == (shelf, binned)

    def test_an_update_with_a_broken_picture_changes_nothing(self, owner, store, mine):
        before = everything_in(store)
        files = {"pack.json": by_hand("a.jpg", "b.jpg", id=mine.id), **GOOD, "b.jpg": b"broken"}
        assert send(owner, zipped(files)).status_code == 400
        assert everything_in(store) == before

    def test_an_upload_that_nobody_answered_for_is_dropped(self, owner, store, mine, theirs):
        abandoned = send(owner, archive_of(theirs))
        [held] = (store.folder / "scratch").iterdir()
        os.utime(held, (0, 0))
        recent = send(owner, archive_of(theirs))
        send(owner, archive_of(theirs))
        assert "Choose the file again" in answer(owner, abandoned, "update").json["error"]
        assert answer(owner, recent, "update").status_code == 200
