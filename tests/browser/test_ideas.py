"""From no cards to twenty: ideas, prompts and the pack's audience."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from studio.library.bundled import read_shipped
from studio.library.transfer import stored_pack
from studio.pack.ideas import ideas
from studio.settings import BUNDLED_PACKS
from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved, open_cards, press, stored_cards, stored_texts
from tests.support.library import shelve
from tests.support.pages import assert_usable, button, texts_of
from tests.support.party import Host
from tests.support.presses import Hand
from tests.support.ratings import rated_pack, stored_ratings

IDEAS = {idea.text: idea for idea in ideas()}


def on_show(page):
    return page.locator("#idea-text").inner_text()


def swipe(page, by):
    box = page.locator("#idea").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, step in (("touchStart", 0), ("touchMove", 0.4), ("touchMove", 0.8), ("touchMove", 1)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + by * step, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_ideas_alone_reach_twenty_cards_and_a_match_at_one_key_each(page, live, store):
    shelve(store, rated_pack())
    open_cards(page, live)
    assert_usable(page)
    kept, seen = [], set()
    while len(kept) < 20:
        text = on_show(page)
        assert text not in seen
        seen.add(text)
        keep = len(seen) % 3 != 0
        page.keyboard.press("ArrowRight" if keep else "ArrowLeft")
        kept += [text] * keep
    expect(page.locator("#idea-progress")).to_have_text("20 cards: enough to play!")
    expect_saved(page)
    # Nobody has said how rude they may be.
    assert [(card.text, card.rating, card.suits) for card in stored_cards(live)] == [
        (text, "family", IDEAS[text].suits) for text in kept
    ]
    press(page, "Play the computer")
    page.wait_for_url("**/rooms/*")
    expect(page.get_by_text(re.compile("|".join(map(re.escape, kept)))).first).to_be_visible()


def test_an_office_pack_gets_no_card_above_family_from_ideas_or_borrow(new_page, live, store):
    shelve(store, replace(read_shipped(BUNDLED_PACKS / "original").pack, faces=()))
    shelve(store, rated_pack())
    page = open_cards(new_page(**PHONE, color_scheme="dark"), live)
    assert_usable(page)
    page.get_by_label("Ideas for").select_option("office")
    button(page, "Family").tap()
    for count in range(1, 9):
        skipped = on_show(page)
        swipe(page, -120)
        expect(page.locator("#idea-text")).not_to_have_text(skipped)
        swipe(page, 120)
        expect(page.locator("#idea-progress")).to_contain_text(f"{count} so far")
    swipe(page, 30)
    expect_saved(page)
    assert [IDEAS[text].deck for text in stored_texts(live)] == ["office"] * 8

    page.get_by_role("link", name="Borrow").tap()
    offered = page.locator("#top-up li p")
    expect(offered).to_have_count(12)
    expect(page.get_by_text("How rude")).to_be_hidden()
    expect(page.locator("#too-rude")).to_contain_text("rated above family")
    expect(page.locator("#offer .rating-chip:not([data-rating=family])")).to_have_count(0)
    first = texts_of(offered)
    button(page, "Swap").nth(2).tap()
    expect(offered.nth(2)).not_to_have_text(first[2])
    shown = texts_of(offered)
    assert shown[:2] + shown[3:] == first[:2] + first[3:]
    assert_usable(page)
    press(page, "Borrow 12 cards")
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()
    assert set(stored_texts(live)[8:]) == set(shown)
    assert stored_ratings(store) == {"family": 20}
    assert stored_pack(store, "test-pack").content_note.startswith("Cards from “Original”: Comic fiction")


def test_a_deck_runs_out_within_the_audience_and_skips_are_remembered(page, live, store):
    shelve(store, rated_pack())
    open_cards(page, live)
    button(page, "Cheeky").click()
    seen = []
    while page.locator("#idea").is_visible():
        seen.append(on_show(page))
        page.keyboard.press("ArrowLeft")
    assert sorted(seen) == sorted(i.text for i in ideas() if i.deck == "friends" and i.rating != "adult")
    press(page, "Unskip")
    assert on_show(page) == seen[-1]
    page.keyboard.press("ArrowLeft")
    expect_saved(page)
    page.reload()
    expect(page.get_by_text("That is the whole deck.")).to_be_visible()
    page.get_by_label("Audience").select_option("adult")
    expect(page.locator("#idea-rating")).to_have_text("Adult")
    page.get_by_label("Audience").select_option("family")
    press(page, "Deal the skipped ones again")
    expect(page.locator("#idea-rating")).to_have_text("Family")


def test_a_light_rewording_keeps_the_rating_and_a_new_joke_does_not(page, live, store):
    shelve(store, rated_pack(audience="family"))
    open_cards(page, live)
    first = on_show(page)
    press(page, "Reword this idea")
    page.get_by_label("Your wording").fill(f"Honestly: {first}")
    page.keyboard.press("Enter")
    page.keyboard.press("e")
    for text, problem in (("x" * 201, "Too long by 1"), (f"honestly: {first}", "has that card already")):
        page.get_by_label("Your wording").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#idea-problem")).to_contain_text(problem)
    page.get_by_label("Your wording").fill("Owns a <b>boat</b>")
    page.keyboard.press("Enter")
    expect_saved(page)
    assert [(card.text, card.rating) for card in stored_cards(live)] == [
        (f"Honestly: {first}", "family"),
        ("Owns a <b>boat</b>", ""),
    ]


def test_a_double_press_keeps_one_idea_and_none_is_lost_offline(page, live, store):
    shelve(store, rated_pack(audience="family"))
    open_cards(page, live)
    page.evaluate("sessionStorage.setItem('hurried', 1)")
    page.context.set_offline(True)
    hand, kept = Hand(page, "ArrowRight"), []
    hand.aim(page.locator("#idea"))
    for pause in (None, 500):
        kept.append(on_show(page))
        hand.press(pause)
        hand.press(120)
    expect(page.locator("#idea-progress")).to_contain_text("2 so far")
    page.context.set_offline(False)
    expect_saved(page)
    assert stored_texts(live) == kept


def test_undo_takes_back_one_idea_and_a_second_tab_cannot_add_one_twice(new_page, live, store, owner):
    shelve(store, rated_pack(audience="family"))
    page = open_cards(new_page(reduced_motion="no-preference"), live)
    press(page, "Keep")
    expect_saved(page)
    first, twice = stored_texts(live), on_show(page)
    owner.post("/api/packs/test-pack/cards", {"id": "elsewhere", "text": twice})
    press(page, "Keep")
    expect(page.get_by_text("The pack already has")).to_be_visible()
    expect(page.locator("[data-thrown]")).to_have_count(0)
    press(page, "Keep")
    expect(page.locator("#idea-progress")).to_contain_text("3 so far")
    page.keyboard.press("Control+z")
    expect(page.locator("#idea-progress")).to_contain_text("2 so far")
    assert stored_texts(live) == [*first, twice]


def test_a_prompt_about_a_face_shows_it_and_makes_a_card_that_fits_them(page, live, store):
    pack = rated_pack(faces=1)
    shelve(store, pack)
    open_cards(page, live)
    page.get_by_role("radio", name="Inside jokes").check()
    expect(page.locator("#idea-question")).to_contain_text(pack.faces[0].name)
    expect(page.locator("#idea-question img")).to_have_attribute("src", re.compile(pack.faces[0].image))
    expect(page.get_by_label("Your wording")).to_be_focused()
    assert_usable(page)
    prompt = page.get_by_label("Your wording").input_value()
    page.keyboard.press("Enter")
    expect(page.locator("#idea-problem")).to_contain_text("Fill in the blank")
    page.keyboard.type("goats\n")
    expect(page.locator("#idea-question img")).to_have_count(0)
    expect_saved(page)
    [card] = stored_cards(live)
    assert (card.text, card.marks) == (prompt.replace("___", "goats"), {pack.faces[0].id: True})


def test_a_guest_answers_a_prompt(new_page, live, app, store, owner):
    shelve(store, rated_pack())
    host = Host(app, owner, "test-pack")
    page = new_page(**PHONE)
    page.goto(live.guest_url + host.party["path"])
    press(page, "Another")
    asked = page.locator("#prompt").inner_text()
    press(page, "Answer it")
    prompt = page.get_by_label("Your joke").input_value()
    press(page, "Send my joke")
    expect(page.locator("#joke-problem")).to_have_text("Fill in the blank first.")
    page.get_by_label("Your joke").click()
    page.keyboard.type("goats")
    expect(button(page, "Answer it")).to_be_disabled()
    assert_usable(page)
    press(page, "Send my joke")
    expect(page.locator("#prompt")).not_to_have_text(asked)
    assert host.tray == [prompt.replace("___", "goats")]
