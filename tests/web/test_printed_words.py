"""The author's own rules and headings, wherever a pack goes."""

import json
from dataclasses import replace

import pytest

from studio.games.judgments.state import BOARD_FACES, HAND_CARDS
from studio.library.editing import redo, undo
from studio.library.own_edits import own_edits
from studio.library.packs import duplicate_pack
from studio.library.transfer import stored_pack
from studio.pack.printed_words import PHRASES
from studio.pack.schema import dump_manifest, load_manifest
from tests.support.library import act, shelve, tiled_pack

WORDS = "/api/packs/club/printed-words"
OWN = {"set_up": "Aufbau <b>", "twist_2": ""}


@pytest.fixture(autouse=True)
def pack(store):
    shelve(store, pack := tiled_pack("Club"))
    return pack


def words(store, slug="club"):
    return stored_pack(store, slug).printed_words


def rules_with(owner, **texts):
    """The layers of the rules sheet."""
    owner.patch(WORDS, {"set": texts})
    reply = owner.post("/api/packs/club/printout", {"parts": ["rules"]})
    return reply.json["printout"]["designs"][0]["layers"]


def paragraphs_of(layers):
    """Each with the left edge of its box."""
    return [(layer["box"][0], each) for layer in layers for each in layer.get("paragraphs", ())]


def whole(paragraph):
    return paragraph["lead"] + paragraph["text"]


def test_our_rules_have_the_games_numbers():
    assert f"count out {BOARD_FACES}." in PHRASES["choose_faces"].ours
    assert f"deal {HAND_CARDS} each" in PHRASES["deal_cards"].ours


def test_only_what_differs_from_ours_is_kept_and_a_reset_can_be_undone(owner, store):
    owner.patch(WORDS, {"set": OWN | {"red": " Red\n"}})
    assert words(store) == OWN
    owner.post(f"{WORDS}/reset")
    assert "step" not in owner.post(f"{WORDS}/reset").json
    for step, expected in ((undo, OWN), (undo, {}), (redo, OWN), (redo, {})):
        act(store, "club", step)
        assert words(store) == expected


def test_an_earlier_edit_is_taken_back_around_a_later_one(owner, store):
    step = owner.patch(WORDS, {"set": {"red": "Rot"}}).json["step"]
    owner.patch(WORDS, {"set": {"blue": "Blau"}})
    owner.post("/api/packs/club/reverse", {"id": step})
    assert words(store) == {"blue": "Blau"}


def test_an_empty_heading_takes_its_underline_with_it(owner):
    assert len(rules_with(owner)) - len(rules_with(owner, set_up="")) == 2


@pytest.mark.parametrize(
    ("text", "rtl"),
    [
        ("Twins: כתבו את הסוד.", True),
        ("16 شخصًا من Rage Against the Machine", True),
        ("Greeting: say שלום.", False),
        ("🎉 16", False),
    ],
)
def test_a_sentence_runs_its_own_way_despite_a_foreign_name(owner, text, rtl):
    [twist] = [each for _, each in paragraphs_of(rules_with(owner, twist_2=text)) if whole(each) == text]
    assert twist["rtl"] == rtl


def test_a_half_translated_sheet_starts_on_the_right_and_keeps_our_sentences_apart(owner):
    layers = rules_with(owner, set_up="", turn="בתורך", choose_faces="ערבבו", play="שחקו", answer="ענו.")
    left = {whole(each): x for x, each in paragraphs_of(layers)}
    assert left["ערבבו"] > left["שחקו"] and "ענו." in left


def test_with_every_text_emptied_only_the_packs_name_is_left(owner):
    layers = rules_with(owner, **dict.fromkeys(PHRASES, ""))
    assert {whole(each) for _, each in paragraphs_of(layers)} == {"", "Club"}
    # A box with no paragraphs would look for its words on the piece, which has none.
    assert all(layer["paragraphs"] for layer in layers if layer["kind"] == "words")


def test_a_second_tab_is_asked_only_about_the_same_text(owner, store):
    def edit(key, text):
        return owner.patch(WORDS, {"set": {key: text}, "was": {key: PHRASES[key].ours}})

    assert [edit(*each).status_code for each in (("red", "Rot"), ("red", "Rot"), ("blue", "Blau"))] == [
        200
    ] * 3
    assert edit("red", "Rouge").json["theirs"] == "Rot"
    assert words(store) == {"red": "Rot", "blue": "Blau"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"blue": "x" * 61}, "60 characters"), ({"intro": "x" * 401}, "400"), ({"green": "x"}, "“green”")],
)
def test_a_refusal_names_its_cause_and_changes_nothing(owner, store, change, cause):
    assert cause in owner.patch(WORDS, {"set": {"red": "Rot", **change}}).json["error"]
    assert words(store) == {}


def test_they_are_copied_exported_imported_and_listed_as_edits(owner, store, pack):
    assert b"printed_words" not in dump_manifest(pack, ["a"] * len(pack.faces))
    owner.patch(WORDS, {"set": OWN})
    assert words(store, act(store, "club", duplicate_pack).slug) == OWN
    with store.db.read() as session:
        changes = own_edits(session, replace(pack, printed_words=OWN))
    assert [each.come for each in changes.details] == list(OWN.values())

    with owner.get("/packs/club/export") as reply:
        exported = reply.data
    owner.post(f"{WORDS}/reset")
    ticket = owner.upload("/api/imports", exported, "club.snappack").json["ticket"]
    owner.post(f"/api/imports/{ticket}", {"choice": "update"})
    assert words(store) == OWN


@pytest.mark.parametrize(
    ("given", "kept", "noted"),
    [
        ("Rules", {}, "“printed_words”"),
        ({"red": ["Rot"], "blue": "Blau", "ask": None}, {"blue": "Blau"}, "“red”"),
        ({"red": "x" * 61, "for": 4}, {"for": "4"}, "60 characters"),
        ({"green": "Grün", "red": "Red"}, {}, "“green”"),
    ],
)
def test_an_odd_value_in_a_file_is_noted_and_stops_nothing(given, kept, noted):
    found = load_manifest(json.dumps({"format": 1, "name": "A", "printed_words": given}).encode())
    [note] = found.notes
    assert found.pack.printed_words == kept and noted in note
