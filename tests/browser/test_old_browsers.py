"""Guests and a TV whose browsers lack all that iOS 15.0 or Chrome 90 lacks, and the notice for older ones."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.faces import empty_pack
from tests.support.hot_seat_browser import TV, Gathering, assert_whole, hold_the_show
from tests.support.old_browser import as_old_browser
from tests.support.pages import assert_usable, button
from tests.support.party import Host
from tests.support.pictures import group_shot
from tests.support.snap_browser import HeldTable
from tests.support.studio import add_pack
from tests.support.table import ask_card, assert_fits_the_screen, by_turn, guess, sit_and_ready

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .flatMap((each) => Object.values(each.getBoundingClientRect().toJSON()))"""


@pytest.fixture
def old_page(new_page, live):
    live.services.network.shared = True
    return lambda **device: as_old_browser(new_page(**device))


def start_a_match(live, host, guest, query):
    host.goto(f"{live.url}/play?mode=online&{query}")
    button(host, "Open the room").click()
    guest.goto(host.get_by_label("Invite link", exact=True).input_value())
    for page, name in ((host, "Ada"), (guest, "Bo")):
        sit_and_ready(page, name)
    button(host, "Start", exact=True).click()


def assert_laid_out_as_in_a_new_browser(old, new, selector):
    new.context.add_cookies(old.context.cookies())
    new.goto(old.url)
    for page in (old, new):
        page.locator(selector).first.wait_for()
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert old.evaluate(BOXES, selector) == pytest.approx(new.evaluate(BOXES, selector), abs=1)
    new.close()


def test_a_guest_plays_snap_judgments_and_a_tv_shows_it(live, store, new_page, old_page):
    host, phone, tv = new_page(), old_page(**PHONE), old_page(**TV)
    start_a_match(live, host, phone, f"pack={add_pack(store).slug}")
    assert phone.evaluate("[!![].at, !!AbortSignal.timeout, CSS.supports('width: 1cqw')]") == [False] * 3
    asker, _ = by_turn(live, host, phone)
    tv.goto(f"{phone.url}/tv")
    for page, device in ((phone, PHONE), (tv, TV)):
        assert_laid_out_as_in_a_new_browser(page, new_page(**device), ".slot, .dock")
        assert page.locator(".board").bounding_box()["width"] > 350
        assert_fits_the_screen(page)

    watcher = old_page(**PHONE)
    watcher.goto(phone.url)
    watcher.locator(".slot").first.click()
    expect(watcher.locator(".slot.down")).to_have_count(1)
    assert_fits_the_screen(watcher)
    watcher.close()

    button(phone, "Menu").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    phone.touchscreen.tap(195, 840)
    expect(phone.get_by_role("dialog")).to_have_count(0)

    for page, answerer in [(phone, host), (host, phone)][asker is host :]:
        text = ask_card(page)
        button(answerer, "Yes").click()
        expect(tv.locator(".card.asked")).to_contain_text(text)
        button(page, "Confirm").click()
    guess(live, phone, 1, right=True)
    expect(phone.get_by_role("heading", name="You win!")).to_be_visible()
    expect(phone.locator("dialog, .plain-backdrop")).to_have_count(0)
    expect(tv.locator(".reveal .tile")).to_have_count(2)


def test_a_guest_calls_snap(live, new_page, old_page):
    host, phone, table = new_page(), old_page(**PHONE), HeldTable(live)
    start_a_match(live, host, phone, "game=snap")
    table.follow(host)
    expect(phone.get_by_text("The match starts in")).to_be_visible()
    table.set_clock(table.clock.now * 1000 + 3001)
    table.until(lambda: table.match and table.view.phase == "playing")
    assert_laid_out_as_in_a_new_browser(phone, new_page(**PHONE), ".place, .control")
    pages = [host, phone]
    while not table.matches:
        page = pages[table.view.turn]
        table.turns(page, lambda page=page: page.keyboard.press("t"))
    table.calls(phone, 1, table.tapper(phone, button(phone, "Snap!")))
    table.settles()
    expect(phone.locator(".bubble[data-kind=won]")).to_be_visible()


def test_guests_play_hot_seat(live, store, new_page, old_page, monkeypatch):
    hold_the_show(monkeypatch)
    browsers = iter([new_page, old_page, old_page, old_page])
    party = Gathering(live, store, lambda **device: next(browsers)(**device), ["Xan", "Yve", "Zed"])
    tv = party.opens_tv()
    party.sets(timers="Off")
    button(party.host, "Start").click()
    party.reaches("intro", tv, *party.phones)
    party.moves_on("pick")
    party.picks()
    party.judges()
    party.reaches("verdict", tv, *party.phones)
    for page in (tv, *party.phones[1:]):
        assert page.locator(".hs-board").bounding_box()["height"] > 300
        assert_whole(page)


def test_a_guest_crops_a_selfie_in_a_dialog(live, app, owner, store, old_page):
    host, phone = Host(app, owner, empty_pack(store).slug), old_page(**PHONE)
    phone.goto(live.guest_url + host.party["path"])
    phone.set_input_files("#photo", {"name": "us.jpg", "mimeType": "image/jpeg", "buffer": group_shot(0)})
    phone.get_by_label("Person 2").check()
    expect(phone.locator("[data-chosen=true]")).to_have_count(1)

    dialog, adjust = phone.get_by_role("dialog"), button(phone, "Adjust the crop")
    adjust.click()
    expect(dialog).to_be_in_viewport(ratio=1)
    phone.keyboard.press("Escape")
    expect(phone.locator("dialog, .plain-backdrop")).to_have_count(0)
    expect(adjust).to_be_focused()
    adjust.click()
    button(dialog, "Save crop").press("Tab")
    expect(button(dialog, "Close")).to_be_focused()
    assert_usable(phone)
    phone.touchscreen.tap(195, 840)
    button(dialog, "Turn left").click()
    button(dialog, "Save crop").click()
    phone.get_by_label("Name").fill("Ida")
    button(phone, "Send my face").click()
    expect(phone.locator("#sent")).to_contain_text("Ida")


def test_a_browser_below_a_pages_minimum_gets_a_notice_in_its_place(live, old_page):
    page = old_page(**PHONE)
    page.goto(live.url)
    expect(page.get_by_role("heading")).to_have_text("This browser is too old for making packs")
    page.goto(f"{live.guest_url}/nowhere")
    expect(page.get_by_role("heading")).to_have_text("Not here")

    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("This browser is too old to play")
    expect(page.get_by_role("main")).to_contain_text("iOS 15")
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_notice_goes_by_what_a_browser_can_do(live, new_page):
    live.services.network.shared = True
    page = new_page(**PHONE)
    # As an app's own script may, this hands on a copy of the options.
    page.add_init_script("""const listen = addEventListener;
        addEventListener = (type, listener, options) =>
            listen(type, listener, typeof options === "object" ? { ...options } : options);""")
    page.goto(f"{live.guest_url}/nowhere")
    expect(page.get_by_role("heading")).to_have_text("Not here")
    expect(page.get_by_role("alert").filter(has_text="JavaScript")).to_have_count(0)

    for lack in ("AbortController.prototype.abort = () => {}", "delete Intl.ListFormat"):
        page = page.context.new_page()
        page.add_init_script(lack)
        page.goto(f"{live.guest_url}/nowhere")
        expect(page.get_by_role("heading")).to_have_text("This browser is too old to play")

    page = new_page(java_script_enabled=False)
    page.goto(f"{live.guest_url}/nowhere")
    assert "JavaScript is switched off" in page.locator("body").inner_text()


def test_closing_a_dialog_moves_neither_the_page_nor_the_focus_of_another(live, old_page):
    page = old_page(**PHONE)
    page.goto(f"{live.guest_url}/manual")
    page.evaluate("""async () => {
        window.openDialog = (await import("/static/js/lib/dialogs.js")).openDialog;
        document.querySelector("main").focus();
    }""")
    expect(page.get_by_role("main")).to_have_css("outline-style", "none")

    page.evaluate("""() => {
        const lower = openDialog("Lower");
        openDialog("Upper");
        lower.close();
    }""")
    expect(button(page.get_by_role("dialog", name="Upper"), "Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("dialog, .plain-backdrop")).to_have_count(0)

    page.locator(".brand").focus()
    assert page.evaluate("scrollTo(0, 300), openDialog('Alone').close(), scrollY") == 300
    expect(page.locator(".brand")).to_be_focused()
