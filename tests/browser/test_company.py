"""The computer as company: taught before the deal, chatty during the match, and honest after it."""

from playwright.sync_api import expect

from studio.library.cards import change_card, delete_cards
from studio.library.transfer import stored_pack
from studio.opponent.table_talk import LINES
from studio.rooms.room_store import PlayablePack
from studio.web.views.second_start import open_trial
from tests.support.browser import PHONE
from tests.support.packs import make_pack
from tests.support.pages import assert_usable, button, texts_of
from tests.support.studio import add_pack
from tests.support.table import ask_card, assert_fits_the_screen, guess, state_of, wait_for_my_turn

_ALL_FIT = """(bubble, lines) => lines.every((line) => {
    bubble.lastChild.textContent = line;
    return bubble.scrollWidth <= bubble.clientWidth;
})"""


def test_a_board_is_taught_and_then_played_on_a_phone(live, store, new_page):
    page = new_page(**PHONE)
    page.goto(f"{live.url}/play?pack={add_pack(store, faces=24, cards=30, tagged=False).slug}")
    button(page, "Deal").click()
    expect(page.get_by_role("heading", name="has not met these people")).to_be_visible()
    assert_usable(page)
    button(page, "Teach it 12 cards").click()
    names = texts_of(page.locator(".lesson .tile-name"))
    assert_fits_the_screen(page)
    assert_usable(page)

    page.locator(".slot").first.click()
    page.route("**/marks", lambda route: route.abort(), times=1)
    button(page, "Fits 1, next").click()
    expect(page.locator(".toast")).to_be_visible()
    expect(page.locator(".lesson-head")).to_contain_text("Card 1 of 12")
    page.locator(".slot").first.press("Enter")
    expect(page.locator(".lesson-head")).to_contain_text("Card 2 of 12")
    page.reload()
    button(page, "Teach it 11 cards").click()
    for number in range(1, 12):
        expect(page.locator(".lesson-head")).to_contain_text(f"Card {number} of 11")
        page.locator(".slot").nth(number).click()
        button(page, "Fits 1, deal" if number == 11 else "Fits 1, next").click()

    wait_for_my_turn(page)
    expect(page.locator(".board .tile-name")).to_have_text(names)
    assert_fits_the_screen(page)
    bubble = page.locator(".table-talk > span")
    assert bubble.evaluate(_ALL_FIT, [line for lines in LINES.values() for line in lines])
    board = page.locator(".board").bounding_box()
    assert bubble.bounding_box()["y"] + bubble.bounding_box()["height"] <= board["y"]
    ask_card(page)
    expect(button(page, "Confirm")).to_be_visible()
    expect(bubble).to_have_count(0)
    assert page.locator(".board").bounding_box() == board
    assert not state_of(live, page).history[-1].hunch
    button(page, "Confirm").click()
    wait_for_my_turn(page)
    page.route("**/review", lambda route: route.abort(), times=1)
    guess(live, page, 0, right=True)
    expect(page.locator(".why")).to_contain_text("You got there first.")
    assert_usable(page)


def test_a_trial_turns_into_a_lesson_that_outlasts_edits_in_another_tab(live, store, page):
    row = add_pack(store, faces=24, cards=30, tagged=False)
    page.goto(live.url + open_trial(live.services.rooms, row.id))
    expect(page.get_by_role("dialog", name="has not met these people")).to_be_visible()
    assert_usable(page)
    button(page, "Teach it first").click()
    expect(page.locator(".lesson-head")).to_contain_text("Card 1 of 12")
    shown = page.locator(".lesson .card")

    def shown_id():
        text = shown.inner_text()
        return next(card.id for card in stored_pack(store, row.slug).cards if card.text == text)

    card = shown_id()
    with store.db.write() as session:
        change_card(session, row.id, card, {"text": "Owns a haunted kettle"})
    button(page, "Fits nobody, next").click()
    expect(shown).to_have_text("Owns a haunted kettle")
    with store.db.write() as session:
        delete_cards(session, row.id, [card])
    page.locator(".slot").first.click()
    button(page, "Fits 1, next").click()
    expect(page.locator(".lesson-head")).to_contain_text("Card 1 of 11")
    assert not any(card.marks for card in stored_pack(store, row.slug).cards)
    button(page, "Deal now").click()
    wait_for_my_turn(page)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_lesson_on_a_pack_file_that_a_restart_has_lost_leads_to_another_pack(live, store, page):
    add_pack(store, "Another")
    rooms, pack = live.services.rooms, make_pack(tagged=False, seed=5)
    rooms.loose_packs[pack.id] = PlayablePack(pack, slug=None)
    page.goto(live.url + open_trial(rooms, pack.id))
    button(page, "Teach it first").click()
    expect(page.locator(".lesson")).to_be_visible()
    rooms.loose_packs.clear()
    page.reload()
    button(page, "Choose another pack").click()
    picker = page.locator("select[data-key=pack]")
    expect(picker.locator(":checked")).to_have_text(pack.name)
    with page.expect_response("**/settings"):
        picker.select_option(label="Another")
    button(page, "Start").click()
    expect(page.locator(".board")).to_be_visible()
