"""Snap Judgments on one device."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import button, texts_of
from tests.support.studio import add_pack
from tests.support.table import ask_card, assert_fits_the_screen, guess, state_of, wait_for_my_turn


def test_against_the_computer_on_a_phone(live, store, new_page):
    page = new_page(**PHONE)
    page.goto(f"{live.url}/play?pack={add_pack(store).slug}")
    page.get_by_label("Auto-assign").uncheck()
    page.get_by_label("Wrong final guess loses").uncheck()
    for way in ("Online or nearby", "Pass and play", "Against the computer"):
        page.get_by_label(way).check()
        expect(page.get_by_label("AI must ask new questions")).to_be_visible(visible="computer" in way)
    page.get_by_label("AI must ask new questions").check()
    button(page, "Deal").click()
    page.locator(".slot").nth(2).click()
    button(page, "Make this my secret").click()
    wait_for_my_turn(page)
    for width, height in ((844, 390), (820, 1180), (390, 664), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        assert_fits_the_screen(page)
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.locator(".tile-name, .player-name bdi").evaluate_all(
        "names => names.every((name) => name.scrollWidth <= name.clientWidth)"
    )
    expect(page.locator(".hand[data-more-after]:not([data-more-before])")).to_be_visible()
    page.locator(".hand .card").last.evaluate("card => card.scrollIntoView({ inline: 'end' })")
    expect(page.locator(".hand[data-more-before]:not([data-more-after])")).to_be_visible()
    page.set_viewport_size(PHONE["viewport"])

    hand = texts_of(page.locator(".hand .card"))
    button(page, "Redraw").click()
    expect(button(page, "Redraw")).to_be_disabled()
    assert not set(hand) & set(texts_of(page.locator(".hand .card")))

    button(page, "Write one").click()
    question = page.get_by_label("Any yes-or-no question")
    # In one go, since once the warning is on show, sending takes the hunch.
    question.evaluate("""(field) => {
        field.value = "xqzzv";
        field.dispatchEvent(new Event("input"));
        field.form.requestSubmit();
    }""")
    expect(button(page, "Take the hunch")).to_be_visible()
    expect(page.locator(".reading")).to_contain_text("does not understand “xqzzv”")
    page.route("**/reading", lambda route: route.fulfill(json={"error": "Busy."}, status=409))
    question.fill("a hat?")
    expect(page.locator(".reading")).to_contain_text("It cannot tell: its reading")
    expect(button(page, "Take the hunch")).to_be_visible()
    page.unroute("**/reading")
    question.fill("<b>got specs?</b>" + "x" * 200)
    expect(button(page, "Ask", exact=True)).to_be_disabled()
    question.fill("got specs?")
    expect(page.locator(".reading")).to_contain_text("wears glasses")
    question.press("Enter")
    expect(page.locator(".dock .stamp")).to_be_visible()
    expect(page.locator(".dock")).to_contain_text("Read as: wears glasses")
    assert_fits_the_screen(page)

    page.locator(".slot").first.hover()
    page.mouse.down()
    expect(page.locator(".enlarged")).to_be_visible()
    page.mouse.up()
    page.keyboard.press("Escape")
    expect(page.locator(".slot.down")).to_have_count(0)
    button(page, "Confirm: 16 standing").click()

    expect(page.locator(".to-answer")).to_be_visible()
    assert state_of(live, page).history[-1].kind == "typed"
    wait_for_my_turn(page)
    guess(live, page, 0, right=False)
    expect(page.get_by_role("img", name="1 of 3 strikes")).to_be_visible()
    expect(button(page, "Confirm: 15 standing")).to_be_visible()

    button(page, "Menu").click()
    button(page, "Resign").click()
    button(page, "Resign").click()
    expect(page.get_by_role("heading", name="You lose")).to_be_visible()
    expect(page.locator(".turn-review")).to_have_count(len(state_of(live, page).history))


def test_pass_and_play_hides_each_secret_until_its_player_has_the_device(live, store, page):
    page.goto(f"{live.url}/play?mode=local&pack={add_pack(store).slug}")
    page.get_by_label("Player 1").fill("Ada")
    page.get_by_label("Player 2").fill("<i>Bo")
    button(page, "Deal").click()

    def takes_the_device(seat):
        name = ("Ada", "<i>Bo")[seat]
        expect(page.get_by_role("heading", name=f"Pass to {name}")).to_be_visible()
        assert page.locator(".secret, .hand, .slot").count() == 0
        button(page, "show my secret").click()
        state = state_of(live, page)
        secret = next(face for face in state.deal.faces if face.id == state.players[seat].secret)
        expect(button(page, f"Your secret: {secret.name}")).to_be_visible()

    page.locator(".hand-over").wait_for()
    asker = state_of(live, page).turn
    takes_the_device(asker)
    ask_card(page)
    takes_the_device(1 - asker)
    button(page, "Yes").click()
    takes_the_device(asker)
    page.locator(".slot").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    expect(page.locator(".slot").nth(4)).to_have_attribute("aria-pressed", "true")
    page.reload()
    takes_the_device(asker)
    button(page, "Confirm: 15 standing").click()

    takes_the_device(1 - asker)
    text = ask_card(page)
    expect(page.locator(".hand-over")).to_contain_text(text)
    button(page, "No", exact=True).click()
    takes_the_device(1 - asker)
    button(page, "Confirm: 16 standing").click()
    takes_the_device(asker)
    guess(live, page, asker, right=True)
    expect(page.get_by_role("heading", name=f"{('Ada', '<i>Bo')[asker]} wins!")).to_be_visible()
    button(page, "Rematch").click()
    takes_the_device(1 - asker)


def test_the_computer_offers_to_learn_a_pack_of_strangers_once(live, store, page):
    slug = add_pack(store, tagged=False).slug
    page.goto(f"{live.url}/play?pack={slug}")
    button(page, "Deal").click()
    expect(page.get_by_role("link", name="Tag the faces")).to_be_visible()
    button(page, "Play anyway").click()
    page.locator(".match").wait_for()
    page.reload()
    wait_for_my_turn(page)
    ask_card(page)
    expect(page.locator(".dock")).to_contain_text("Just a hunch")


def test_a_hand_that_fits_has_no_arrow_once_it_has_slid_in(live, store, new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto(f"{live.url}/play?pack={add_pack(store).slug}")
    button(page, "Deal").click()
    wait_for_my_turn(page)
    page.wait_for_function("() => !document.querySelector('.hand').getAnimations({ subtree: true }).length")
    expect(page.locator(".hand:not([data-more-after])")).to_be_visible()
