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
    def layers():
        reply = owner.post("/api/packs/club/printout", {"parts": ["rules"]})
        return reply.json["printout"]["designs"][0]["layers"]

    before = len(layers())
    owner.patch(WORDS, {"set": {"set_up": ""}})
    assert len(layers()) == before - 2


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
