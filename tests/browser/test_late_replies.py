"""On a poor connection the socket shows what a move did long before that move's own reply comes."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import assert_no_toast, button
from tests.support.snap_browser import deal_snap_on_one_device
from tests.support.studio import add_pack, eventually
from tests.support.table import ask_card, deal_pass_and_play, state_of

HOLD_REPLIES = """() => {
    const send = fetch, held = new Promise((resolve) => (window.letThrough = resolve));
    window.fetch = (url, options) => url.endsWith("/moves")
        ? send(url, { ...options, signal: null }).then((reply) => held.then(() => reply))
        : send(url, options);
}"""


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


def test_the_next_player_chooses_and_flips_before_the_last_move_is_answered(live, store, page):
    page.goto(f"{live.url}/play?mode=local&pack={add_pack(store).slug}")
    page.get_by_label("Auto-assign").uncheck()
    button(page, "Deal").click()
    show = button(page, "show my secret")
    show.wait_for()

    page.evaluate(HOLD_REPLIES)
    for place in (0, 1):
        show.click()
        page.locator(".slot").nth(place).click()
        button(page, "Make this my secret").click()
    page.evaluate("letThrough()")
    eventually(lambda: all(player.secret for player in state_of(live, page).players), "both secrets")
    if state_of(live, page).turn == 0:
        show.click()
    ask_card(page)

    button(page, "Yes").wait_for()
    page.evaluate(HOLD_REPLIES)
    button(page, "Yes").click()
    expect(button(page, "Yes")).to_have_count(0)
    show.click()
    page.locator(".slot").first.click()
    button(page, "Confirm: 15 standing").click()
    expect(page.locator(".dock.sending")).to_be_visible()
    page.evaluate("letThrough()")
    show.wait_for()
    assert sorted(len(player.down) for player in state_of(live, page).players) == [0, 1]
    assert_no_toast(page)


def test_a_call_whose_reply_is_late_does_not_stop_the_next_one(live, page):
    table = deal_snap_on_one_device(live, page)
    page.evaluate(HOLD_REPLIES)
    call = partial(page.keyboard.press, "w")
    for _ in range(2):
        table.turns(page, button(page, f"Player {table.view.turn + 1}: Turn").tap)
        table.shown_on(page)
        expect(page.locator('.bubble[data-kind="calling"]')).to_have_count(0)
        table.calls(page, 0, call)
        table.shown_on(page)
        call()
        table.settles()
    assert table.view.result.turn_up == 2


def test_either_players_resignation_stops_play_while_it_is_on_its_way(live, store, page):
    deal_pass_and_play(live, store, page)
    page.route("**/moves", lambda route: route.abort())
    waiting = 1 - state_of(live, page).turn
    for label in ("Menu", "Resign", f"Player {waiting + 1} resigns"):
        button(page, label).click()
    expect(page.locator(".dock.sending")).to_be_visible()
