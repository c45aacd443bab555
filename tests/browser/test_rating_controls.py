"""Rating cards, and limiting a match or a print."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved, open_cards, press
from tests.support.library import shelve
from tests.support.pages import assert_usable
from tests.support.ratings import rated_pack, stored_ratings


def test_cards_are_rated_alone_or_together_and_those_above_the_audience_are_named(new_page, live, store):
    shelve(store, rated_pack(audience="cheeky", unrated=21))
    page = open_cards(new_page(**PHONE), live, "#card-unrated0")
    page.get_by_role("radio", name="Cheeky").check()
    press(page, "Done")
    for number in (1, 2):
        page.locator(f"#card-unrated{number} input").check()
    page.get_by_label("Rate the selected cards").select_option("adult")
    expect(page.locator("#above-audience")).to_contain_text(
        "2 cards are rated above this pack’s cheeky audience"
    )
    expect(page.locator("#above-audience")).to_contain_text("Add 1 more card to play.")
    expect_saved(page)
    assert stored_ratings(store) == {"": 18, "cheeky": 1, "adult": 2}
    assert_usable(page)
    expect(page.locator("#gauge-cards")).to_contain_text("19 of 20 cards")
    expect(page.get_by_label("More ways to play")).to_have_attribute("aria-disabled", "false")
    page.locator("button[value=computer]").click(force=True)
    expect(page.get_by_role("dialog")).to_contain_text("needs 1 more card for a cheeky audience")
    page.keyboard.press("Escape")
    press(page, "Delete them")
    expect(page.locator("#above-audience")).to_be_hidden()
    expect_saved(page)
    assert stored_ratings(store) == {"": 18, "cheeky": 1}


def test_the_set_up_says_what_a_limit_leaves_before_dealing(page, live, store):
    shelve(store, rated_pack(family=15, unrated=5, adult=50))
    page.goto(f"{live.url}/play?pack=test-pack")
    page.get_by_label("Cards to deal").select_option("family")
    expect(page.get_by_text("leaves 15, and a match needs 20")).to_be_visible()
    assert not page.locator("#set-up").evaluate("form => form.checkValidity()")
    assert_usable(page)
    page.get_by_label("Cards to deal").select_option("family+unrated")
    expect(page.get_by_text("Leaving out 50 adult cards leaves 20.")).to_be_visible()
    press(page, "Deal")
    press(page, "Play anyway")
    expect(page.get_by_text("Test Pack has").first).to_be_visible()
    expect(page.get_by_text("adult joke")).to_have_count(0)


def test_a_print_keeps_its_limit_in_its_address(page, live, store):
    shelve(store, rated_pack(family=15, cheeky=5, adult=3))
    page.goto(f"{live.url}/packs/test-pack/print")
    page.get_by_label("Cards to print").select_option("family")
    expect(page.locator("#problem")).to_contain_text("leaves 15")
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
    expect(page.locator("#print")).to_be_disabled()
    page.get_by_label("Cards to print").select_option("cheeky")
    expect(page.get_by_text("Leaves out 3 adult cards.")).to_be_visible()
    page.reload()
    expect(page.locator("#sheets").get_by_text("cheeky joke")).to_have_count(5)
    expect(page.locator("#sheets").get_by_text("adult joke")).to_have_count(0)
