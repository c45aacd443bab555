"""Tagging and rewording many cards at once, what the list sorts them by, and a milder copy."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from studio.library.bundled import install_bundled
from studio.library.packs import find_pack
from studio.library.transfer import stored_pack
from studio.pack.text import repeat_key
from studio.pack.values import Card
from studio.storage.rows import LessonRow
from tests.support.faces import Author
from tests.support.library import shelve, ship, tiled_pack
from tests.support.ratings import rated_pack, stored_ratings

CARDS = (
    Card("a", "Dave naps at wrok.", suits=("tired",), unless=("young",)),
    Card("b", "Dave hums.", marks={"f0": True}),
    Card("c", "Dave knits."),
    Card("d", "Dot hums.", borrowed=True),
)


class Editor(Author):
    @property
    def cards(self):
        return self.state["cards"]

    def column(self, name):
        return [self.cards[card.id][name] for card in CARDS]

    def put(self, path, **body):
        return self.client.open("PUT", f"{self.api}/cards/{path}", body)

    def replace_text(self, old, new, **more):
        found = [card for card in self.cards.values() if old in card["text"]]
        cards = [{"id": it["id"], "was": it["text"], "text": it["text"].replace(old, new)} for it in found]
        return self.put("texts", cards=cards, **more)

    def edit(self, card_id, **details):
        self.client.patch(f"{self.api}/cards?id={card_id}", {"set": details})

    def facts(self, kind):
        return self.client.get(f"{self.api}/cards/{kind}").json["cards"]


@pytest.fixture
def editor(store, owner):
    slug = shelve(store, replace(tiled_pack(), cards=CARDS))
    with store.db.write() as session:
        about = {"question": CARDS[2].text, "question_key": repeat_key(CARDS[2].text), "face_id": "f0"}
        session.add(LessonRow(pack_id=find_pack(session, slug).id, yes=2, no=0, **about))
    return Editor(owner, slug)


def lessons(store):
    with store.db.read() as session:
        return list(session.scalars(select(LessonRow.question)))


def test_a_word_is_added_to_many_and_taken_off_as_one_step_each(editor):
    before = editor.cards
    assert (
        editor.put("words", ids=["a", "b", "gone"], field="suits", word=" Young ", wanted=True).json["tagged"]
        == 2
    )
    assert (editor.column("suits"), editor.cards["a"]["unless"]) == (
        [["tired", "young"], ["young"], [], []],
        [],
    )
    reply = editor.put("words", ids=["a", "c"], field="suits", word="tired", wanted=False).json
    assert reply["pack"]["history"]["undo"] == "take “tired” off 1 card"
    assert (
        "40 characters"
        in editor.put("words", ids=["a"], field="suits", word="x" * 41, wanted=True).json["error"]
    )
    editor.post("/undo")
    editor.post("/undo")
    assert editor.cards == before


def test_replacing_a_typo_asks_nothing_and_counts_once(editor):
    body = {"cards": [{"id": "a", "was": CARDS[0].text, "text": "Dave naps at work."}]}
    assert [editor.put("texts", **body).json["replaced"] for _ in range(2)] == [1, 0]
    assert (editor.cards["a"]["suits"], editor.cards["a"]["in_doubt"]) == (["tired"], False)


@pytest.mark.parametrize("same", [True, False])
def test_a_rewrite_waits_for_its_answer_and_is_one_step_with_it(editor, store, same):
    before = editor.cards
    asked = editor.replace_text("Dave", "The mayor")
    assert (asked.status_code, asked.json["rewritten"], editor.cards) == (409, ["a", "b", "c"], before)

    assert editor.replace_text("Dave", "The mayor", same=same).json["replaced"] == 3
    kept = (editor.cards["a"]["suits"], editor.cards["b"]["marks"], lessons(store))
    assert kept == ((["tired"], {"f0": True}, ["The mayor knits."]) if same else ([], {}, []))
    assert not any(editor.column("in_doubt") + editor.column("fitted_text"))
    editor.post("/undo")
    assert (editor.cards, lessons(store), editor.state["history"]["undo"]) == (before, ["Dave knits."], None)


def test_a_card_with_no_fits_is_rewritten_unasked_and_becomes_the_authors_own(editor):
    assert editor.replace_text("Dot", "Gran").json["replaced"] == 1
    assert not editor.cards["d"]["borrowed"]


@pytest.mark.parametrize(
    ("was", "text", "error"),
    [
        ("Dot hums.", "DAVE HUMS", "already has “Dave hums.”"),
        ("Dot hums.", "Dave sews", "already has “Dave sews.”"),
        ("Dot hums.", " ", "“Dot hums.” cannot be changed. A card cannot be empty."),
        ("Dot hums.", "x" * 201, "200 characters"),
        ("Dot sang.", "Gran sang.", "changed somewhere else"),
    ],
)
def test_one_bad_text_refuses_them_all(editor, was, text, error):
    before = editor.cards
    cards = [{"id": "c", "was": "Dave knits.", "text": "Dave sews."}, {"id": "d", "was": was, "text": text}]
    assert error in editor.put("texts", cards=cards, same=True).json["error"]
    assert editor.cards == before


def test_names_and_bios_change_in_the_same_step_or_refuse_it(editor):
    before = editor.cards, editor.faces
    cards = [{"id": "d", "was": "Dot hums.", "text": "Gran hums."}]
    bio = {"id": "f3", "field": "bio", "was": "", "text": "Hums"}
    name = {"id": "f3", "field": "name", "was": "Dot"}
    assert (
        "cannot be empty" in editor.put("texts", cards=cards, faces=[bio, name | {"text": ""}]).json["error"]
    )
    assert (editor.cards, editor.faces) == before
    editor.put("texts", cards=cards, faces=[bio, name | {"text": "Gran"}])
    assert (editor.face("f3")["name"], editor.face("f3")["bio"]) == ("Gran", "Hums")
    assert editor.post("/undo").json["label"] == "replace text in 1 card and 1 face"
    assert (editor.cards, editor.faces) == before


@pytest.mark.parametrize("bundled", [True, False])
def test_changes_are_counted_from_the_original(settings, store, owner, bundled):
    pack = tiled_pack()
    if bundled:
        ship(settings, "test-pack", pack)
        install_bundled(store)
    else:
        shelve(store, pack)
    editor = Editor(owner, "test-pack")
    assert editor.facts("changes") == {}
    for text in ("Hums", "Hums loudly"):
        editor.edit("c0", text=text)
    for rating in ("adult", ""):
        editor.edit("c1", rating=rating)
    editor.edit("c2", marks={"f0": True})
    editor.post("/cards", {"id": "mine", "text": "Naps"})
    editor.edit("c3", rating="adult")
    editor.post("/undo")
    assert editor.facts("changes") == {
        "c0": {"status": "changed", "was": pack.cards[0].text},
        "c2": {"status": "changed", "was": pack.cards[2].text},
        "mine": {"status": "new"},
    }


def test_the_findings_of_each_card_are_the_reports_with_none_left_out(store, owner):
    pack = tiled_pack(cards=120)
    bare = tuple(Card(f"bare{n}", f"Joke {n}") for n in range(60))
    odd = (Card("none", "A", suits=("yacht",)), Card("all", "B", unless=("yacht",)))
    editor = Editor(owner, shelve(store, replace(pack, cards=pack.cards + bare + odd)))
    editor.edit("c0", text="They own a yacht.")
    by_kind = owner.get(f"{editor.api}/report").json["report"]["cards_by_kind"]
    found = {(kind, card) for card, kinds in editor.facts("findings").items() for kind in kinds}
    assert found == {(kind, card) for kind, cards in by_kind.items() for card in cards}
    assert len(by_kind["cards_without_evidence"]) == 60 and len(by_kind) >= 6


@pytest.mark.parametrize(
    ("form", "name", "kept"),
    [
        ({"rating": "family", "name": "For Gran"}, "For Gran", {"family": 3}),
        (
            {"rating": "cheeky", "unrated": "on", "name": " "},
            "Test Pack copy",
            {"family": 3, "cheeky": 2, "": 4},
        ),
    ],
)
def test_a_copy_keeps_the_cards_up_to_a_rating(store, owner, form, name, kept):
    shelve(store, rated_pack(family=3, cheeky=2, adult=1, unrated=4))
    slug = owner.post("/packs/test-pack/duplicate", data=form).location.split("/")[2]
    copy = stored_pack(store, slug)
    assert (copy.name, copy.audience, stored_ratings(store, slug)) == (name, form["rating"], kept)
