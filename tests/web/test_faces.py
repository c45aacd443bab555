"""Naming, tagging, cropping, reviewing and deleting faces."""

import pytest
from sqlalchemy import event

from studio.library.contents import load_pack
from studio.library.packs import find_pack, insert_pack
from studio.pack.fits import has_word
from studio.pack.values import Face, Pack
from tests.support.faces import Author
from tests.support.pictures import draw_group, encoded, group_shot, picture, portrait
from tests.support.studio import add_pack, tile


@pytest.fixture
def cast(store, owner):
    """Ada, Ben and Cleo (f0 to f2): untagged, and with no source photos."""
    return Author(owner, add_pack(store, faces=3, cards=0, tagged=False).slug)


def verdicts(store, author, word):
    with store.db.read() as session:
        return [has_word(face, word) for face in load_pack(session, find_pack(session, author.slug).id).faces]


@pytest.mark.parametrize("path", ["faces", "faces/name", "faces/tag"])
def test_pages_are_the_owners_and_keep_names_as_text(cast, guest, path):
    cast.change("f0", name="</script><b>Dot")
    page = cast.client.get(f"/packs/{cast.slug}/{path}")
    assert (page.status_code, "<b>Dot" in page.text) == (200, False)
    assert guest.get(f"/packs/{cast.slug}/{path}").status_code == 302


def test_details_are_tidied_and_can_be_undone(cast):
    before = cast.face("f0")
    details = {"name": " Aunt  Dot ", "bio": "Naps.", "tags": ["Hat", "hat ", ""], "traits": ["SMUG"]}
    cast.change("f0", **details, fully_tagged=True)
    tidied = {"name": "Aunt Dot", "bio": "Naps.", "tags": ["hat"], "traits": ["smug"], "fully_tagged": True}
    assert cast.face("f0") == before | tidied
    assert cast.post("/undo").json["label"] == "rename Ada"
    assert cast.face("f0") == before


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"name": " "}, "A name cannot be empty"),
        ({"name": "x" * 81}, "80 characters at most"),
        ({"bio": "x" * 301}, "300 characters at most"),
        ({"tags": ["x" * 41]}, "40 characters at most"),
        ({"tags": "hat"}, "not understood"),
        ({"image": "0" * 64}, "not understood"),
    ],
)
def test_bad_details_change_nothing(cast, details, cause):
    before = cast.state
    assert cause in cast.change("f0", **details).json["error"]
    assert cast.state == before


def test_a_second_tab_does_not_overwrite_the_first(cast):
    cast.change("f0", {"tags": []}, tags=["hat"])
    reply = cast.change("f0", {"tags": []}, tags=["tie"])
    assert (reply.status_code, reply.json["theirs"], cast.face("f0")["tags"]) == (409, ["hat"], ["hat"])


def test_deleting_many_is_one_step_and_safe_to_send_twice(cast):
    assert [cast.delete("f0", "f2").json["deleted"] for _ in range(2)] == [2, 0]
    assert cast.names == ["Ben"]
    cast.post("/undo")
    assert cast.names == ["Ada", "Ben", "Cleo"]


def test_tagging_tells_no_from_unknown(cast, store):
    cast.post("/faces/verdicts", {"word": "Glasses", "verdicts": {"f0": True, "f1": False, "gone": True}})
    assert verdicts(store, cast, "glasses") == [True, False, None]
    assert verdicts(store, cast, "beard") == [None, None, None]
    cast.post("/faces/verdicts", {"word": "smug", "kind": "traits", "verdicts": {"f0": True}})
    assert (cast.face("f0")["tags"], cast.face("f0")["traits"]) == (["glasses"], ["smug"])


def test_tagging_knows_that_a_cap_is_a_hat(cast):
    for face in ("f0", "f1"):
        cast.change(face, tags=["cap", "tie"])
    cast.post("/faces/verdicts", {"word": "hat", "verdicts": {"f0": True, "f1": False}})
    assert [face["tags"] for face in cast.faces] == [["cap", "tie"], ["tie"], []]


def test_a_replaced_photo_has_not_been_looked_at(cast):
    cast.post("/faces/verdicts", {"word": "hat", "verdicts": {"f0": False}})
    cast.change("f0", fully_tagged=True)
    before = cast.face("f0")
    assert "PDF" in cast.replace("f0", b"%PDF-1.7").json["error"]
    assert cast.replace("f0", group_shot(1, 2)).json["people"] == 2
    after = cast.face("f0")
    assert (after["name"], after["fully_tagged"], after["reviewed"]) == ("Ada", False, [])
    assert (after["image"] != before["image"], len(cast.faces)) == (True, 3)
    cast.post("/undo")
    assert cast.face("f0") == before


def test_a_crop_keeps_the_photo_and_the_tags(author):
    [face] = author.add(portrait(1))
    author.change(face, fully_tagged=True)
    before = author.face(face)
    author.crop(face, 100, 120, 150, 450)
    after = author.face(face)
    assert after["source"]["crop"] == {"x": 100, "y": 120, "size": 150, "angle": 90}
    assert (after["photo"], after["fully_tagged"]) == (before["photo"], True)
    assert after["image"] != before["image"]
    assert "outside the photo" in author.crop(face, -5, 0, 100).json["error"]
    assert "not understood" in author.crop(face, "nan", 0, 100).json["error"]
    assert author.face(face) == after


def test_a_face_with_no_photo_is_always_cropped_from_its_first_tile(cast):
    first = cast.face("f0")["image"]
    cast.crop("f0", 256, 256, 400)
    wide = cast.face("f0")["image"]
    cast.crop("f0", 100, 100, 64)
    cast.crop("f0", 256, 256, 400)
    assert (cast.face("f0")["image"], cast.face("f0")["photo"]) == (wide, first)


def test_a_review_drops_strangers_and_adds_someone_missed(author):
    image, middles = draw_group(1, 3)
    ids = author.add(encoded(image))
    photo = author.face(ids[0])["photo"]
    author.post(f"/photos/{photo}/review", {"ids": [ids[1]]})
    assert [(face["id"], face["source"]["to_review"]) for face in author.faces] == [
        (ids[0], False),
        (ids[2], False),
    ]

    def tap(x, y):
        return author.post(f"/photos/{photo}/faces", {"x": x, "y": y}).json

    crop = author.face(tap(*middles[1])["face"])["source"]["crop"]
    assert (crop["x"], crop["y"]) == pytest.approx(middles[1], abs=30)
    assert tap(*middles[0])["error"] == "That is Face 1, who is in the pack already."
    assert tap(9_000, 5)["error"] == "That spot is outside the photo."
    assert len(author.faces) == 3


def test_someone_left_alone_in_a_photo_takes_its_name(author):
    dot, stranger = author.add(group_shot(1, 2), "Dot.jpg")
    author.post(f"/photos/{author.face(dot)['photo']}/review", {"ids": [stranger]})
    assert author.names == ["Dot"]


def test_edits_of_a_face_that_has_gone_say_so(cast):
    cast.delete("f0")
    for reply in (cast.change("f0", name="Dot"), cast.crop("f0", 9, 9, 9), cast.replace("f0", picture(1))):
        assert (reply.status_code, reply.json["error"]) == (404, "That face is no longer in the pack.")


def test_a_big_pack_needs_no_more_queries_than_a_small_one(store, owner):
    statements = []
    event.listen(store.db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    def queries(faces):
        author = Author(owner, add_pack(store, faces=faces, seed=faces).slug)
        statements.clear()
        owner.get(f"/packs/{author.slug}/faces")
        author.add(picture("new"))
        author.change("f0", name="Dot")
        author.delete("f1")
        return len(statements)

    assert queries(3) == queries(24) > 0


def test_a_hand_written_id_may_hold_a_slash(store, owner):
    face = Face("cast/dot", "Dot", store.images.put(tile(0)))
    with store.db.write() as session:
        author = Author(owner, insert_pack(session, Pack("p", "By hand", faces=(face,))).slug)
    replies = [author.change("cast%2Fdot", name="Dotty"), author.crop("cast%2Fdot", 256, 256, 300)]
    assert ([reply.status_code for reply in replies], author.names) == ([200, 200], ["Dotty"])
