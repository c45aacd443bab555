"""The character maker's routes, and what becomes of a face's drawing."""

import gzip
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import pytest
from sqlalchemy import event

import studio
from studio.library.bundled import install_bundled
from studio.library.mending import mend_pictures
from studio.library.people.vectors import unread_tiles
from studio.library.transfer import stored_pack
from studio.pack import limits
from studio.playable import playable_pack
from studio.settings import Settings
from tests.support import erasing
from tests.support.drawing import FROM_THE_FUTURE, IDA, IN_A_HAT, draw, drawn_pack, redraw
from tests.support.faces import Author, empty_pack
from tests.support.library import archive_of, shelve, tiled_pack
from tests.support.pictures import portrait

PREVIEW = "/api/drawing/preview"


def preview(client, drawing, *actions):
    return client.post(PREVIEW, {"drawing": drawing, "actions": actions})


@pytest.fixture
def original(store, settings, owner):
    shutil.copytree(Settings(Path(), Path()).bundled / "original", settings.bundled / "original")
    install_bundled(store)
    return Author(owner, "original")


def test_a_preview_gives_the_drawing_after_each_action(owner):
    actions = (
        {"do": "pick", "key": "hat", "value": "beret"},
        {"do": "preset", "key": "smug"},
        {"do": "shuffle", "locked": ["hat"], "seed": 3},
        {"do": "plain"},
    )
    answer = preview(owner, IDA, *actions).json
    start, hatted, smug, shuffled, plain = answer["drawings"]
    assert hatted == start | {"hat": "beret"}
    assert smug != hatted and smug["hair"] == "afro"
    assert shuffled != smug and shuffled["hat"] == "beret"
    assert (plain["hat"], plain["prop"], plain["skin"]) == ("", "", shuffled["skin"])
    assert answer["svg"].startswith("<svg") and answer["name"] and "hat" not in answer["tags"]


def test_a_preview_is_compressed_for_a_browser(owner):
    packed = owner.post(PREVIEW, {"drawing": IDA}, headers={"Accept-Encoding": "gzip, deflate"})
    assert json.loads(gzip.decompress(packed.data)) == preview(owner, IDA).json


@pytest.mark.parametrize(
    ("drawing", "action", "cause"),
    [
        ("<svg/>", {"do": "plain"}, "{ and }"),
        ({"hat": '"><script>'}, {"do": "plain"}, "has no"),
        ({"tilt": "0) scale(9"}, {"do": "plain"}, "must be a number"),
        (IDA, {"do": "pick", "key": "hat_colour", "value": "#f00"}, "has no"),
        (IDA, {"do": "pick", "key": "hat", "value": ["beret"]}, "name of a choice"),
        (IDA, {"do": "pick", "key": "self", "value": "x"}, "cannot draw"),
        (IDA, {"do": "preset", "key": "hungry"}, "no mood or type"),
        (IDA, {"do": "shuffle", "locked": ["tail"]}, "no group"),
        (IDA, {"do": "erase"}, "not understood"),
    ],
)
def test_a_bad_drawing_or_action_is_refused_with_its_cause(owner, drawing, action, cause):
    reply = preview(owner, drawing, action)
    assert reply.status_code == 400 and cause in reply.json["error"]


def test_every_kind_of_choice_and_every_tab_has_a_thumbnail(owner):
    tabs = (Path(studio.__file__).parent / "web/static/js/drawing/tabs.js").read_text("utf-8")
    emblems = re.findall(r'\w+: \["([\w-]+)", "([\w-]+)"\]', tabs)
    assert len(emblems) > 10
    for key, value in [*emblems, ("tilt", "-13"), ("eye_size", "0.8"), ("hat", "")]:
        reply = owner.get(f"/api/drawing/thumbnails/{key}?{urlencode({'value': value})}")
        assert reply.data.startswith(b"RIFF") and "max-age" in reply.headers["Cache-Control"], key
    for bad in ("hat?value=x", "tail?value=", "hat?value=&skin=blue", "preset?value=x", "tilt?value=0.123"):
        assert owner.get(f"/api/drawing/thumbnails/{bad}").status_code == 400


def test_a_drawn_face_is_tagged_and_is_one_step_however_often_it_is_sent(author):
    face = author.face(draw(author))
    assert draw(author) == face["id"]
    assert (face["drawing"], face["fully_tagged"], face["photo"]) == (IDA, True, None)
    assert {"woman", "glasses"} <= set(face["tags"]) and face["traits"]
    assert author.tile(face["id"]).size == (512, 512)
    assert "as “Ida”" in author.post("/drawings", {"name": "Eve", "drawing": IDA}).json["error"]
    assert author.post("/undo").json["label"] == "draw Ida" and author.names == []


def test_a_namesake_gets_a_number_once(author):
    draw(author)
    assert draw(author, drawing=IN_A_HAT) == draw(author, drawing=IN_A_HAT)
    assert author.names == ["Ida", "Ida 2"]
    assert "name" in author.post("/drawings", {"name": " ", "drawing": {}}).json["error"]


def test_tags_follow_the_drawing_and_the_authors_own_stay(author):
    face = draw(author)
    author.change(face, tags=[*(tag for tag in author.face(face)["tags"] if tag != "woman"), "cyclist"])
    redraw(author, face, IN_A_HAT | {"eyewear": ""}, name="Ida May")
    tags = set(author.face(face)["tags"])
    assert {"beret", "hat", "cyclist"} <= tags and not {"glasses", "woman"} & tags
    assert author.post("/undo").json["label"] == "redraw Ida"
    assert (author.face(face)["drawing"], author.names) == (IDA, ["Ida"])


def test_traits_follow_too_and_chosen_ones_give_way_only_to_another_character(author, owner):
    sunny, gloomy = (preview(owner, IDA, {"do": "preset", "key": key}).json for key in ("gym", "goth"))
    face = draw(author, drawing=sunny["drawings"][-1])
    author.change(face, traits=[*sunny["traits"], "punctual"])
    redraw(author, face, gloomy["drawings"][-1])
    assert author.face(face)["traits"] == [*gloomy["traits"], "punctual"]
    author.change(face, traits=["punctual"])
    redraw(author, face, gloomy["drawings"][-1] | {"hat": "beret"})
    assert author.face(face)["traits"] == ["punctual"]
    redraw(author, face, sunny["drawings"][-1])
    assert {"punctual", "sporty"} <= set(author.face(face)["traits"])


@pytest.mark.parametrize("other", [{"gender": "man"}, {"hair": "buzz", "skin": "pink", "age": "child"}])
def test_a_known_face_that_is_redrawn_as_someone_else_is_asked_about_and_starts_afresh(author, other):
    face = draw(author)
    assert redraw(author, face, IDA | other).status_code == redraw(author, face, IDA).status_code == 200
    author.post("/cards", {"id": "hums", "text": "Hums"})
    author.client.patch(f"{author.api}/cards?id=hums", {"set": {"marks": {face: True}}})
    assert redraw(author, face, IN_A_HAT | {"hair": "buzz", "hair_colour": "red"}).status_code == 200
    redraw(author, face, IDA)
    assert redraw(author, face, IDA | other).json["asks"] == "same"

    author.change(face, bio="Cycles.", tags=[*author.face(face)["tags"], "cyclist"])
    known = author.face(face)
    redraw(author, face, IDA | other, same=True)
    assert author.face(face)["bio"] and author.state["cards"]["hums"]["marks"] == {face: True}
    author.post("/undo")
    for _ in range(2):
        redraw(author, face, IDA | other, same=False, name="Al", was=known["image"])
    new = author.face(face)
    assert (new["name"], new["bio"], new["fully_tagged"]) == ("Al", "", True)
    assert "glasses" in new["tags"] and "cyclist" not in new["tags"]
    assert author.state["cards"]["hums"]["marks"] == {}
    assert author.post("/undo").json["label"] == "replace Ida with someone else"
    assert author.face(face) == known and author.state["cards"]["hums"]["marks"] == {face: True}


def test_a_second_tab_is_told_and_a_repeated_save_is_not(author):
    face = draw(author)
    opened = author.face(face)["image"]
    assert "step" in redraw(author, face, IN_A_HAT, was=opened).json
    assert redraw(author, face, IN_A_HAT, was=opened).json.keys() == {"pack", "face"}
    stale = redraw(author, face, IDA | {"hair": "buzz"}, was=opened)
    assert (stale.status_code, stale.json["theirs"]) == (409, author.face(face)["image"])
    assert redraw(author, draw(author, "Eve"), IN_A_HAT).status_code == 409
    author.delete(face)
    assert redraw(author, face, IDA, was=opened).status_code == 404


def test_a_crop_keeps_the_drawing_and_a_photo_drops_it(author):
    face = draw(author)
    author.crop(face, 256, 256, 300)
    cropped = author.face(face)
    assert cropped["drawing"] == IDA and cropped["photo"]
    assert "step" not in redraw(author, face, IDA).json and author.face(face) == cropped
    author.replace(face, portrait(1))
    assert author.face(face)["drawing"] is None
    assert redraw(author, face, IN_A_HAT).json["theirs"] is None
    assert "was not drawn" in author.client.get(f"/packs/{author.slug}/faces/draw?face={face}").text
    author.post("/undo")
    redraw(author, face, IN_A_HAT)
    assert [author.face(face)[key] for key in ("photo", "source", "drawing")] == [None, None, IN_A_HAT]


def test_the_drawing_stays_with_its_picture_when_a_person_swaps_photos(author):
    drawn, (shot,) = draw(author), author.add(portrait(1))
    tile, photo = author.face(drawn)["image"], author.face(shot)["image"]
    assert author.post("/people/merge", {"ids": [drawn, shot]}).status_code == 200
    assert author.post("/people/photo", {"id": drawn, "image": photo}).status_code == 200
    rows = [*author.state["faces"].values(), *author.state["spares"].values()]
    assert [(row["image"], row["drawing"]) for row in rows] == [(photo, None), (tile, IDA)]


def test_every_bundled_person_opens_and_reset_takes_garys_hat_off(original):
    for face in original.faces:
        assert "maker-frame" in original.client.get(f"/packs/original/faces/draw?face={face['id']}").text
    gary = original.face("original-gary")
    redraw(original, gary["id"], gary["drawing"] | {"hat": "beret"})
    assert "beret" in original.face(gary["id"])["tags"]
    assert "redrawn" in original.client.get("/packs/original/changes").text
    original.post("/reset")
    assert original.face(gary["id"]) == gary


def test_a_hat_put_on_and_taken_off_leaves_no_change(original):
    before = original.faces
    for face in before[:2]:
        redraw(original, face["id"], face["drawing"] | {"hat": "beret"})
        redraw(original, face["id"], face["drawing"])
    assert original.faces == before


def test_a_cast_is_proposed_without_storing_and_added_as_one_step(author, store):
    draw(author)
    cast = author.post("/cast/proposal", {"count": 3, "seed": 1, "age": "child"}).json["cast"]
    assert [each.pop("picture")[:15] for each in cast] == ["data:image/webp"] * 3 and author.names == ["Ida"]
    assert {each["drawing"]["age"] for each in cast} == {"child"}
    (other,) = author.post("/cast/proposal", {"count": 1, "seed": 1, "cast": cast}).json["cast"]
    assert other["name"] not in [each["name"] for each in cast]
    assert len(author.post("/cast", {"cast": cast}).json["faces"]) == 3
    assert author.post("/cast", {"cast": cast}).json["faces"] == []
    assert author.names == ["Ida", *(each["name"] for each in cast)]
    assert author.post("/undo").json["label"] == "draw 3 faces" and author.names == ["Ida"]


def test_a_larger_cast_takes_no_more_statements_and_namesakes_get_numbers(author, store):
    statements = []
    event.listen(store.db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    def cost(*hats):
        statements.clear()
        author.post("/cast", {"cast": [{"name": "Ida", "drawing": IDA | {"hat": hat}} for hat in hats]})
        return len(statements)

    assert cost("beret") == cost("cap", "top-hat", "cap")
    assert author.names == ["Ida", "Ida 2", "Ida 3"]


def test_a_cast_that_cannot_all_be_added_adds_nobody(author, monkeypatch):
    cast = [{"name": "Ida", "drawing": IDA}, {"name": "x" * 81, "drawing": IN_A_HAT}]
    assert "80" in author.post("/cast", {"cast": cast}).json["error"]
    cast[1]["name"] = "Eve"
    monkeypatch.setattr(limits, "MAX_FACES", 1)
    assert "no room for 2" in author.post("/cast", {"cast": cast}).json["error"]
    assert "no room for 2" in author.post("/cast/proposal", {"count": 2, "seed": 1}).json["error"]
    assert author.names == []


def test_a_part_that_this_version_lacks_leaves_the_tile_and_says_so(owner, store):
    pack = drawn_pack(drawing=FROM_THE_FUTURE)
    reply = owner.upload("/api/imports", archive_of(pack), "new.snappack")
    assert f"cannot open “{pack.faces[0].name}”" in " ".join(reply.json["notes"])
    assert stored_pack(store, "boxed") == pack
    page = owner.get(f"/packs/boxed/faces/draw?face={pack.faces[0].id}").text
    assert "space-helmet-3000" in page and "still plays" in page and "maker-frame" not in page
    assert Author(owner, "boxed").post("/cast/proposal", {"count": 1, "seed": 1}).status_code == 200


def test_a_file_that_passed_through_an_older_studio_takes_no_drawing_away(owner, store):
    shelve(store, drawn_pack())
    edited = replace(tiled_pack("Boxed"), description="Edited by a friend")
    ticket = owner.upload("/api/imports", archive_of(edited), "old.snappack").json["ticket"]
    owner.post(f"/api/imports/{ticket}", {"choice": "update"})
    assert stored_pack(store, "boxed") == replace(drawn_pack(), description=edited.description)


def test_copies_moves_and_loans_carry_the_drawing_and_matches_do_not(author, store, owner):
    face = draw(author)
    copy = erasing.duplicate(store, author)
    borrower, heir = (Author(owner, empty_pack(store, name).slug) for name in ("Borrower", "Heir"))
    borrower.post("/borrow", {"picks": [{"pack": author.slug, "faces": [face]}]})
    author.post("/send", {"id": "move-1", "to": heir.slug, "faces": [face], "move": True})
    assert [[row["drawing"] for row in each.faces] for each in (copy, borrower, heir)] == [[IDA]] * 3
    pack_id = stored_pack(store, heir.slug).id
    with store.db.read() as session:
        assert playable_pack(session, pack_id).pack.faces[0].drawing is None
        assert unread_tiles(session, pack_id, ()) == []


def test_remove_for_good_erases_every_drawing_that_a_face_has_had(author, store):
    face = draw(author)
    redraw(author, face, IN_A_HAT)
    erasing.duplicate(store, author)
    author.replace(face, portrait(1))
    assert erasing.tables_mentioning(store, "cat-eye")
    erasing.erase(author, face)
    assert not erasing.tables_mentioning(store, "cat-eye") and not erasing.files_mentioning(store, "cat-eye")


def test_a_bundled_face_that_stays_forgets_the_likeness_that_it_once_had(original, store):
    gary = original.face("original-gary")
    redraw(original, gary["id"], IN_A_HAT | {"hearing": "hearing-aid", "hat_trim": "aqua"}, same=True)
    original.post("/reset")
    assert erasing.tables_mentioning(store, "hearing-aid")
    erasing.erase(original, gary["id"])
    assert original.face(gary["id"]) == gary and not erasing.tables_mentioning(store, "hearing-aid")


def test_a_lost_tile_is_drawn_again(author, store, services):
    tile = author.face(draw(author))["image"]
    store.images.path(tile).unlink()
    assert [face.name for face in mend_pictures(store, services.workers).mended] == ["Ida"]
    assert store.images.is_sound(tile)
