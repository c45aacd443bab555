"""A face that takes someone else's photo, and the cards that fit a face."""

import pytest

from studio.rooms.learning import played
from studio.storage.rows import LessonRow
from tests.support.erasing import erase, files_mentioning, pictures, tables_mentioning, travel
from tests.support.library import act
from tests.support.pictures import portrait

SAID = {"bio": "Winks.", "tags": ["man", "tie"], "traits": ["smug"], "always_dealt": True}


@pytest.fixture
def dan(author, store):
    [face] = author.add(portrait(1), "Zebedee.jpg")
    author.change(face, **SAID)
    author.post("/cards", {"id": "c", "text": "They wink.", "suits": ["smug"], "marks": {face: True}})
    about = {"question_key": "they wink", "question": "They wink.", "face_id": face, "yes": 2, "no": 0}
    act(store, author.slug, lambda session, pack_id: session.add(LessonRow(pack_id=pack_id, **about)))
    return face


def known(author, store, face):
    row = author.face(face)
    said = {key: row[key] for key in ("name", *SAID) if row[key]}
    return said, author.state["cards"]["c"]["marks"], act(store, author.slug, played)


def with_spare(author, face):
    [other] = author.add(portrait(2))
    author.post("/people/merge", {"ids": [face, other]})
    return {row["image"] for row in (author.face(face), *author.state["spares"].values())}


def test_the_same_person_keeps_everything(author, store, dan):
    before = known(author, store, dan)
    assert author.replace(dan, portrait(3)).status_code == 200
    assert known(author, store, dan) == before


@pytest.mark.parametrize(
    ("file", "typed", "said"),
    [
        ("Sue.jpg", {}, {"name": "Sue"}),
        ("IMG_1.jpg", {}, {"name": "Face 1"}),
        ("Sue.jpg", {"new_name": "Ann", "new_bio": "Sails."}, {"name": "Ann", "bio": "Sails."}),
    ],
)
def test_someone_else_starts_afresh_until_one_undo(author, store, dan, file, typed, said):
    before = known(author, store, dan), author.face(dan)
    author.replace(dan, portrait(3), file, someone_else=1, **typed)
    assert known(author, store, dan) == (said, {}, {})
    author.post("/undo")
    assert (known(author, store, dan), author.face(dan)) == before


@pytest.mark.parametrize(
    ("data", "typed"), [(b"no photo", {}), (portrait(3), {"new_name": ""})], ids=["file", "name"]
)
def test_a_refused_replacement_clears_nothing(author, store, dan, data, typed):
    before = known(author, store, dan), author.face(dan)
    assert author.replace(dan, data, someone_else=1, **typed).status_code == 400
    assert (known(author, store, dan), author.face(dan)) == before


def test_the_other_photos_stay_with_who_it_was_and_can_be_removed_without_the_newcomer(author, store, dan):
    tiles = with_spare(author, dan)
    his = pictures(author, dan) | tiles
    author.replace(dan, portrait(3), "Sue.jpg", someone_else=1)
    spares = author.state["spares"]
    [heir] = (row for row in spares.values() if not row["person"])
    assert (heir["name"], {row["image"] for row in spares.values()}) == ("Zebedee", tiles)
    assert {row["person"] for row in spares.values()} == {None, heir["id"]}
    erase(author, heir["id"])
    assert author.names == ["Sue"]
    assert not files_mentioning(store, *his)
    assert travel(author, "undo")


def test_removing_for_good_reaches_the_lessons_that_undo_holds(author, store, dan):
    author.replace(dan, portrait(3), someone_else=1)
    erase(author, dan)
    assert {"edits", "lessons"}.isdisjoint(tables_mentioning(store, dan))
    travel(author, "undo")
    assert act(store, author.slug, played) == {}


@pytest.mark.parametrize("forget", [True, False])
def test_parting_the_photo_on_show_clears_the_face_on_request(author, store, dan, forget):
    with_spare(author, dan)
    author.post("/people/part", {"id": dan, "images": [author.face(dan)["image"]], "forget": forget})
    said, marks, lessons = known(author, store, dan)
    assert [bool(each) for each in (said.get("tags"), marks, lessons)] == [not forget] * 3


def test_fitting_a_face_marks_only_what_words_do_not_say_as_one_step(author, dan):
    for name, suits in (("agrees", ["vain"]), ("differs", ["vain"]), ("untied", [])):
        author.post("/cards", {"id": name, "text": name, "suits": suits})
    before = author.state["cards"], author.faces
    cards = {"agrees": True, "differs": False, "untied": False, "c": False, "gone": True}
    body = {"words": {"vain": True, "smug": False}, "cards": cards}
    for _ in range(2):
        assert author.client.open("PUT", f"{author.api}/faces/{dan}/fits", body).status_code == 200
    marks = {name: card["marks"].get(dan) for name, card in author.state["cards"].items()}
    assert marks == {"agrees": None, "differs": False, "untied": False, "c": False}
    assert author.face(dan)["traits"] == ["vain"]
    author.post("/undo")
    assert (author.state["cards"], author.faces) == before


@pytest.mark.parametrize("body", [{"cards": {"\0": True}}, {"cards": {"c": "maybe"}}, {"words": {"": True}}])
def test_bad_verdicts_are_refused(author, dan, body):
    assert author.client.open("PUT", f"{author.api}/faces/{dan}/fits", body).status_code == 400
