"""Undo acts on what the author means, and picks, ticks and typing survive a change of view."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cards_page import (
    expect_deck,
    expect_saved,
    open_cards,
    paste,
    press,
    stored_texts,
    type_cards,
)
from tests.support.faces import Author
from tests.support.library import distinct_pack, shelve
from tests.support.pages import assert_usable
from tests.support.party import Host
from tests.support.pictures import portrait
from tests.support.studio import add_pack


@pytest.fixture
def cast(store, owner):
    """Ada, Ben and Cleo (f0 to f2), untagged."""
    return Author(owner, add_pack(store, faces=3, cards=0, tagged=False).slug)


def visit(page, live, path):
    page.goto(f"{live.url}/packs/test-pack/{path}")
    expect_saved(page)


def names(page):
    return page.locator("#faces .tile-name")


def toast_with(page, text):
    return page.locator(".toast", has_text=text)


def import_two_cards(page):
    paste(page, "Hums\nNaps")
    press(page, "Add 2 cards")
    expect(page.locator(".picker-dialog")).to_have_count(0)


def test_the_undo_keys_belong_to_an_emptied_field(page, live, cast):
    open_cards(page, live)
    import_two_cards(page)
    expect_saved(page)
    field = page.get_by_label("New card")
    field.press_sequentially("Snores")
    for key in ("Control+a", "Backspace", "Control+z"):
        field.press(key)
    expect(field).to_have_value("Snores")
    field.press("Enter")
    expect_deck(page, "Snores", "Naps", "Hums")
    page.get_by_label("Select “Hums”").press("Control+z")
    expect_deck(page, "Naps", "Hums")


def test_the_undo_keys_belong_to_the_crop_editor_and_any_dialog(page, live, cast):
    cast.change("f1", name="Benny")
    visit(page, live, "faces#face-f0")
    page.get_by_role("button", name="Crop", exact=True).press("Control+z")
    press(page, "Crop")
    for key in (
        "+",
        "r",
        "r",
        "Control+z",
        "Control+z",
        "Control+z",
        "Control+z",
        "Control+y",
        "Control+Shift+z",
    ):
        page.keyboard.press(key)
    stage = page.locator(".crop-stage")
    stage.drag_to(stage, target_position={"x": 20, "y": 20}, steps=5)
    page.keyboard.press("Control+z")
    press(page, "Save crop")
    expect(toast_with(page, "Crop saved.")).to_be_visible()
    crop = cast.face("f0")["source"]["crop"]
    assert crop == pytest.approx({"x": 256, "y": 256, "size": 474, "angle": -90}, abs=0.1)
    assert cast.names == ["Ada", "Benny", "Cleo"]


def test_a_toast_undoes_its_own_edit_and_is_offered_again_when_the_connection_drops(page, live, store):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)
    import_two_cards(page)
    type_cards(page, "Snores")
    page.route("**/reverse?*", lambda route: route.abort(), times=1)
    press(toast_with(page, "Added 2 cards."), "Undo")
    expect(toast_with(page, "cannot be reached")).to_be_visible()
    press(toast_with(page, "Added 2 cards."), "Undo")
    expect_deck(page, "Snores")
    page.locator("#undo").click()
    expect_deck(page, "Snores", "Naps", "Hums")


def test_every_toast_undoes_its_own_edit(page, live, app, store, owner):
    add_pack(store, faces=3, cards=1)
    shelve(store, distinct_pack("Lender", first_tile=50))
    host = Host(app, owner, "test-pack")
    host.invite().joke("Hums")
    before = host.faces, host.cards

    def undo_after_another_edit(message):
        expect(toast_with(page, message)).to_be_visible()
        owner.patch(host.api, {"set": {"description": message}})
        press(toast_with(page, message), "Undo")
        expect(toast_with(page, "Undone: ").last).to_be_visible()
        assert (host.faces, host.cards, host.state["details"]["description"]) == (*before, message)

    visit(page, live, "faces#face-f0")
    page.locator("dialog input[type=file]").set_input_files(
        {"name": "new.jpg", "mimeType": "image/jpeg", "buffer": portrait(1)}
    )
    press(page, "Someone else")
    undo_after_another_edit("Replaced with someone new.")
    visit(page, live, "cards#card-c0")
    press(page, "Delete card")
    undo_after_another_edit("Deleted 1 card.")
    visit(page, live, "faces#face-f0")
    press(page, "Crop")
    page.keyboard.press("r")
    press(page, "Save crop")
    undo_after_another_edit("Crop saved.")
    visit(page, live, "borrow")
    page.locator("#top-up .primary").click()
    undo_after_another_edit("Borrowed")
    visit(page, live, "faces#face-f0")
    press(page, "Delete")
    undo_after_another_edit("Deleted Ada.")
    visit(page, live, "party")
    press(page, "Accept Hums")
    undo_after_another_edit("Added")
    expect(page.locator(".tray-item")).to_have_text(["Hums"])


def test_recently_deleted_restores_a_face(new_page, live, cast):
    [dot] = cast.add(portrait(1), "Dot.jpg")
    cast.delete("f0", dot)
    page = new_page(**PHONE)
    visit(page, live, "faces")
    press(page, "Recently deleted")
    expect(page.locator(".deleted-faces b")).to_have_count(2)
    assert_usable(page)
    press(page, "Restore Ada")
    expect(page.locator(".deleted-faces b")).to_have_text(["Dot"])
    expect(names(page)).to_have_text(["Ada", "Ben", "Cleo"])


def test_naming_follows_an_undo_and_saves_the_same_name_again(page, live, cast):
    cast.change("f0", name="Face 1")
    visit(page, live, "faces/name")
    field = page.get_by_label("Name", exact=True)
    field.fill("Dot")
    page.locator("#undo").click()
    expect(toast_with(page, "Undone: rename Face 1.")).to_be_visible()
    expect(field).to_have_value("")
    page.locator("#redo").click()
    expect(field).to_have_value("Dot")
    page.locator("#undo").click()
    expect(field).to_have_value("")
    field.press_sequentially("Dot\n")
    expect_saved(page)
    assert cast.names[0] == "Dot"


def test_a_search_keeps_earlier_picks_of_cards(page, live, cast):
    open_cards(page, live)
    type_cards(page, "Hums", "Naps", "Naps a lot", "Snores")
    page.get_by_label("Select “Hums”").check()
    page.get_by_label("Search the cards").fill("naps")
    press(page, "Select all 2")
    expect(page.locator("#selected-count")).to_have_text("3 selected 1 not shown")
    press(page, "Delete")
    expect(toast_with(page, "Deleted 3 cards.")).to_be_visible()
    expect(page.locator("#selection")).to_be_hidden()
    assert stored_texts(live) == ["Snores"]


def test_a_search_keeps_earlier_picks_of_faces_and_of_loans(page, live, store):
    add_pack(store, faces=20, cards=0)
    lender = distinct_pack("Lender", first_tile=50)
    shelve(store, lender)
    visit(page, live, "faces")
    press(page, "Select")
    for name in ("Ada", "Cleo"):
        page.get_by_label("Find a face").fill(name)
        press(page, name)
    expect(page.locator("#selection-count")).to_have_text("2 selected 1 not shown")
    press(page, "Delete")
    expect(toast_with(page, "Deleted 2 faces.")).to_be_visible()

    visit(page, live, "borrow")
    for face in lender.faces[:2]:
        page.locator("#search").fill(face.name)
        press(page.locator("#offer"), face.name)
    press(page, "Borrow 2 faces")
    expect(toast_with(page, "Borrowed 2 faces.")).to_be_visible()


def test_changing_the_column_keeps_ticks_and_rewordings(page, live, cast):
    open_cards(page, live)
    table = b"Card,Notes,More\nHums,Whistles,Yawns\nNaps,Sings,Sighs\nSnores,Hums loudly,Winks\n"
    page.locator("#list-file").set_input_files({"name": "ideas.csv", "mimeType": "text/csv", "buffer": table})
    column, lines = page.get_by_label("Column"), page.locator(".line-text")
    page.get_by_role("checkbox", name="Naps").uncheck()
    page.get_by_role("button", name="Reword", exact=True).first.click()
    page.get_by_label("Reword this line").fill("Hums loudly")

    page.route("**/preview?*", lambda route: route.abort(), times=1)
    column.select_option(label="More")
    press(page, "Back to the list")
    column.select_option(label="More")
    expect(lines.first).to_have_text("Yawns")
    column.select_option(label="Card")
    expect(lines).to_have_text(["Hums loudly", "Naps", "Snores"])
    expect(page.get_by_role("checkbox", name="Naps")).not_to_be_checked()

    column.select_option(label="Notes")
    page.get_by_label("Also add the 2 ticked in Card").uncheck()
    expect(page.get_by_role("button", name="Add 3 cards")).to_be_visible()
    page.get_by_label("Also add the 2 ticked in Card").check()
    assert_usable(page)
    press(page, "Add 4 cards")
    expect_saved(page)
    assert stored_texts(live) == ["Whistles", "Sings", "Hums loudly", "Snores"]


def test_an_untap_says_nothing_and_keeps_narrower_tags(page, live, cast):
    cast.change("f1", tags=["sunglasses"])
    cast.post("/faces/verdicts", {"word": "glasses", "verdicts": {"f2": False}})
    before = cast.faces
    visit(page, live, "faces/tag?word=glasses")
    for name in ("Ada", "Ada", "Ben", "Cleo", "Cleo", "Skip"):
        press(page, name)
    expect_saved(page)
    assert cast.faces == before
    press(toast_with(page, "Ben has “sunglasses”"), "Remove “sunglasses”")
    expect_saved(page)
    assert [cast.face("f1")[key] for key in ("tags", "reviewed")] == [[], ["glasses"]]

    visit(page, live, "faces/tag?word=hat")
    for name in ("Ada", "Ada", "Nobody"):
        press(page, name)
    expect_saved(page)
    assert all("hat" in face["reviewed"] for face in cast.faces)
