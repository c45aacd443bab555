"""The header says "Saved" only when it is so, and nothing that was pressed offline goes off later."""

import pytest
from playwright.sync_api import expect

from studio.library.packs import find_pack
from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved, open_cards, press, stored_cards, stored_texts
from tests.support.outages import cut_off, reconnect
from tests.support.pages import assert_usable
from tests.support.studio import add_pack


def expect_not_saved(page):
    expect(page.locator("#save-state")).to_have_text("Not saved")


def test_a_refused_field_is_not_saved_and_its_text_outlives_the_page(page, live, store):
    add_pack(store, faces=0, cards=2)
    open_cards(page, live, "#card-c0")
    name, too_long = page.get_by_label("Pack name"), "x" * 81
    name.fill(too_long)
    name.press("Enter")
    expect(name).to_have_attribute("aria-invalid", "true")
    expect_not_saved(page)
    expect(page.locator("#left-out")).to_be_hidden()
    name.fill("Test Pack")
    expect_saved(page)

    words = page.get_by_role("textbox", name="Unless they are…")
    words.fill("y" * 41)
    words.press("Enter")
    expect(page.locator(".words .problem:visible")).to_contain_text("Not saved.")
    expect_not_saved(page)
    words.fill("")
    expect_saved(page)

    twin = stored_texts(live)[1].upper()
    page.get_by_label("Card text").fill(twin)
    expect_not_saved(page)
    name.fill(too_long)
    page.reload()
    expect(page.locator("#left-out li b")).to_have_text([twin, too_long])
    assert_usable(page)


def test_a_face_that_is_opened_again_offline_does_not_clash_with_itself(page, live, store):
    add_pack(store, faces=1, cards=0)
    page.goto(f"{live.url}/packs/test-pack/faces")
    cut_off(page)
    for letters in ("Do", "Dot"):
        page.locator(".face-tile").click()
        page.get_by_label("Name", exact=True).fill(letters)
        page.get_by_role("textbox", name="Traits").fill(f"{letters},")
        press(page, "Close")
    press(page, "Recently deleted")
    expect(page.locator("#toasts")).to_contain_text("not saved yet")
    reconnect(page)
    expect_saved(page)
    expect(page.locator(".face-tile")).to_have_text("Dot")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_name_that_is_too_long_is_not_saved(page, live, store):
    add_pack(store, faces=1, cards=0)
    page.goto(f"{live.url}/packs/test-pack/faces/name")
    page.locator("#naming-name").fill("x" * 200)
    expect_not_saved(page)
    page.reload()
    expect(page.locator("#left-out li b")).to_have_text(["x" * 200])


def test_picks_are_not_saved_until_the_card_is_left_and_only_skip_drops_them(page, live, store):
    add_pack(store, faces=3, cards=3)
    open_cards(page, live, "/fits?card=c1")
    tiles = page.locator("#faces .tile")

    def tap(place):
        tiles.nth(place).click()
        return {f"f{place}": tiles.nth(place).get_attribute("aria-pressed") == "true"}

    tap(0)
    expect_not_saved(page)
    tap(0)
    expect_saved(page)
    second = tap(1)
    press(page, "Previous card")
    first = tap(2)
    press(page, "Skip")
    expect_saved(page)
    assert [card.marks for card in stored_cards(live)] == [{}, second, {}]
    press(page, "Save them")
    second |= tap(0)
    page.get_by_role("link", name="Faces", exact=True).click()
    expect(page.locator(".face-tile")).to_have_count(3)
    expect_saved(page)
    assert [card.marks for card in stored_cards(live)] == [first, second, {}]


def test_not_saved_stays_in_sight_on_a_phone(new_page, live, store):
    add_pack(store, faces=0, cards=40)
    page = open_cards(new_page(**PHONE), live, "#card-c0")
    cut_off(page)
    page.get_by_label("Card text").fill("Hums")
    expect_not_saved(page)
    expect(page.get_by_label("Pack name")).not_to_be_in_viewport()
    expect(page.locator("#save-state")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("button", ["Delete", "Reset to original"])
def test_a_button_pressed_offline_does_nothing_on_reconnecting(page, live, store, button):
    add_pack(store, faces=0, cards=0)
    with store.db.write() as session:
        find_pack(session, "test-pack").bundled = "test-pack"
    page.goto(f"{live.url}/packs/test-pack/about")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    cut_off(page)
    page.get_by_label("Description").fill("Typed offline")
    page.get_by_role("button", name=button).click()
    expect(page.locator("#toasts")).to_contain_text("not saved yet")
    reconnect(page)
    expect_saved(page)
    page.get_by_label("Content note").fill("Typed afterwards")
    expect_saved(page)
    assert posted == []


def test_delete_with_nothing_to_save_says_that_the_studio_is_away(page, live, store):
    add_pack(store, faces=0, cards=0)
    page.goto(f"{live.url}/packs/test-pack/about")
    live.stop()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
