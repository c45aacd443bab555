"""The editor's save queue, clashes between tabs, and undo, as met on the cards page."""

import re

from playwright.sync_api import expect

from tests.support.cards_page import (
    expect_deck,
    expect_saved,
    open_cards,
    press,
    stored_cards,
    stored_texts,
    type_cards,
)
from tests.support.studio import add_pack

API = re.compile("/api/packs/")


def come_back_to(page):
    """A tab that is looked at again retries and catches up at once."""
    page.unroute(API)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_cards_typed_while_saving_fails_survive_a_reload_and_a_restart(page, live, store):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)
    page.route(API, lambda route: route.abort())
    type_cards(page, "Hums", "Naps")
    page.keyboard.type("Half a tho")
    expect(page.locator("#save-state")).to_have_text("Not saved")
    expect(page.locator("#save-trouble")).to_contain_text("cannot be reached")

    page.reload()
    expect_deck(page, "Naps", "Hums")
    expect(page.get_by_label("New card")).to_have_value("Half a tho")
    expect(page.locator("#save-state")).to_have_text("Not saved")
    assert stored_texts(live) == []

    live.stop()
    page.unroute(API)
    page.get_by_label("New card").press("End")
    type_cards(page, "ught")
    press(page, "Hums")
    page.get_by_label("Card text").fill("Hums in lifts")
    page.keyboard.press("Enter")
    expect_deck(page, "Half a thought", "Naps", "Hums in lifts")
    live.restart()
    expect_saved(page)
    assert stored_texts(live) == ["Hums in lifts", "Naps", "Half a thought"]

    live.restart()
    page.reload()
    press(page, "Undo")
    expect_deck(page, "Half a thought", "Naps", "Hums")
    page.keyboard.press("Control+z")
    expect_deck(page, "Naps", "Hums")
    page.keyboard.press("Control+Shift+z")
    expect_deck(page, "Half a thought", "Naps", "Hums")
    press(page, "Redo")
    expect_deck(page, "Half a thought", "Naps", "Hums in lifts")
    expect(page.locator("#redo")).to_be_disabled()


def test_a_lost_answer_adds_no_second_card_and_a_refusal_keeps_the_text(page, live, store, owner):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/cards?since=*", lose_the_answer, times=1)
    type_cards(page, "Hums")
    expect(page.locator("#gauge-cards")).to_contain_text("1 of 20")
    expect_saved(page)
    assert stored_texts(live) == ["Hums"]

    page.route(API, lambda route: route.abort())
    owner.post("/api/packs/test-pack/cards", {"id": "theirs", "text": "Naps"})
    type_cards(page, "NAPS!", "Snores")
    press(page, "Undo")
    expect(page.locator("#toasts")).to_contain_text("not saved yet")
    come_back_to(page)
    expect(page.locator("#left-out")).to_contain_text("NAPS!The pack already has “Naps”")
    expect_saved(page)
    assert stored_texts(live) == ["Hums", "Naps", "Snores"]
    page.reload()
    press(page, "Rewrite")
    expect(page.get_by_label("New card")).to_have_value("NAPS!")


def test_another_tab_sends_the_edits_of_one_that_has_stopped(page, live, store):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)
    page.route(API, lambda route: route.abort())
    type_cards(page, "Hums")
    expect(page.locator("#save-state")).to_have_text("Not saved")
    # As after a crash: what was in storage, with no chance to say goodbye.
    left_behind = page.context.storage_state()
    after_crash = page.context.browser.new_context(storage_state=left_behind)
    try:
        after_crash.clock.install()
        other = open_cards(after_crash.new_page(), live)
        after_crash.clock.fast_forward(10_000)
        expect_deck(other, "Hums")
        expect_saved(other)
    finally:
        after_crash.close()
    assert stored_texts(live) == ["Hums"]


def test_two_tabs_editing_one_card_get_the_question_and_lose_nothing(page, live, store):
    add_pack(store, faces=2, cards=1)
    other = open_cards(page.context.new_page(), live, "#card-c0")
    open_cards(page, live, "#card-c0")
    question = page.get_by_role("dialog", name="This was changed in another tab")

    def clash(mine, theirs, answer):
        page.route(API, lambda route: route.abort())
        page.get_by_label("Card text").fill(mine)
        page.get_by_label("Card text").blur()
        other.get_by_label("Card text").fill(theirs)
        other.get_by_label("Card text").blur()
        expect_saved(other)
        come_back_to(page)
        expect(question).to_contain_text(f"In this tab{mine}In the other{theirs}")
        page.keyboard.type(" still typing\n")
        page.keyboard.press("Escape")
        press(page, answer)
        expect_saved(page)
        come_back_to(other)
        for tab in (page, other):
            expect(tab.get_by_label("Card text")).to_have_value(stored_texts(live)[0])

    clash("Mine", "Theirs", "Keep both")
    assert stored_texts(live) == ["Theirs", "Mine"]
    clash("Mine again", "Theirs again", "Keep the other")
    assert stored_texts(live) == ["Theirs again", "Mine"]
    clash("Mine at last", "Theirs at last", "Keep mine")
    assert stored_texts(live) == ["Mine at last", "Mine"]
    press(page, "Undo")
    expect(page.get_by_label("Card text")).to_have_value("Theirs at last")
    press(page, "Same joke")
    expect_saved(page)

    for tab in (page, other):
        open_cards(tab, live, "/fits?card=c0")
    page.locator(".tile").first.click()
    other.locator(".tile").last.click()
    other.locator("#confirm").click()
    expect_saved(other)
    theirs = stored_cards(live)[0].marks
    page.locator("#confirm").click()
    press(page, "Keep the other")
    expect_saved(page)
    assert stored_cards(live)[0].marks == theirs != {}


def test_a_refused_edit_does_not_make_the_next_look_like_a_clash(page, live, store):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)
    page.route(API, lambda route: route.abort())
    for name in ("x" * 81, "Book club"):
        page.get_by_label("Pack name").fill(name)
        page.keyboard.press("Enter")
    come_back_to(page)
    expect(page).to_have_title("Cards · Book club · Content Studio")
    expect(page.get_by_text("Not saved.")).to_have_count(0)
