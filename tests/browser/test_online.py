"""Separate devices, one of them a phone on a plain-HTTP origin."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import button, texts_of
from tests.support.studio import add_pack
from tests.support.table import (
    ask_card,
    assert_fits_the_screen,
    by_turn,
    flip,
    guess,
    join,
    sit_and_ready,
    state_of,
)


def open_room(live, store, host):
    host.goto(f"{live.url}/play?mode=online&pack={add_pack(store).slug}")
    button(host, "Open the room").click()
    expect(host.get_by_label("Invite link", exact=True)).to_have_count(0)
    button(host, "Let nearby devices join").click()
    return host.get_by_label("Invite link", exact=True).input_value()


def test_from_invite_to_rematch_through_a_reload_a_dropped_network_and_a_restart(live, store, new_page):
    host, phone = new_page(), new_page(**PHONE)
    invite = open_room(live, store, host)
    assert invite.startswith(live.guest_url)
    phone.goto(invite)
    assert not phone.evaluate("isSecureContext")
    button(phone, "Copy link").click()
    phone.get_by_label("What is your name?").focus()
    phone.keyboard.press("Control+V")
    expect(phone.locator("#my-name")).to_have_value(invite[:24])

    sit_and_ready(host, "Ada")
    sit_and_ready(phone, "Bo")
    host.get_by_label("One shared deck").check()
    expect(phone.get_by_label("One shared deck")).to_be_checked()
    for page in (host, phone):
        button(page, "I’m ready").click()
    button(host, "Start", exact=True).click()
    asker, other = by_turn(live, host, phone)
    expect(asker).to_have_title(re.compile("Your turn"))
    expect(other).not_to_have_title(re.compile("Your turn"))

    hand = texts_of(asker.locator(".hand .card"))
    asker.reload()
    expect(asker.locator(".hand .card")).to_have_text(hand)
    expect(other.locator(".to-answer")).to_have_count(0)
    text = ask_card(asker)
    expect(other.locator(".to-answer")).to_contain_text(text)
    button(other, "Yes").click()

    flip(asker, 0)
    asker.context.set_offline(True)
    asker.locator(".slot").nth(1).click()
    expect(button(asker, "Confirm: 14 standing")).to_be_visible()
    asker.context.set_offline(False)
    second_tab = asker.context.new_page()
    second_tab.goto(asker.url)
    expect(second_tab.locator(".slot.down")).to_have_count(2)
    second_tab.close()

    live.stop()
    expect(other.get_by_text("Reconnecting")).to_be_visible()
    asker.locator(".slot").nth(2).click()
    live.restart()
    expect(other.get_by_text("Reconnecting")).to_be_hidden()
    button(asker, "Confirm: 13 standing").click()
    expect(other.locator(".player:not(:has(button.secret)) .standing")).to_have_text("13")

    room = asker.url
    asker.goto("about:blank")
    expect(other.locator(".player").get_by_text("Away")).to_be_visible()
    asker.goto(room)
    expect(other.locator(".player").get_by_text("Away")).to_be_hidden()

    guess(live, other, int(other is phone), right=True)
    expect(other.get_by_role("heading", name="You win!")).to_be_visible()
    expect(asker.get_by_role("heading", name="You lose")).to_be_visible()
    for page in (host, phone):
        button(page, "Rematch").click()
    assert by_turn(live, host, phone) == (other, asker)
    expect(asker.locator(".wins")).to_have_text("1 won")

    button(host, "Menu").click()
    button(host, "Remove Bo").click()
    button(host, "Remove", exact=True).click()
    expect(phone.get_by_role("alert")).to_have_text("The host has removed you from this room.")


def test_the_winner_stays_on_and_the_tv_learns_nothing_early(live, store, new_page):
    ada, bo, cleo = new_page(), new_page(**PHONE), new_page(**PHONE)
    invite = open_room(live, store, ada)
    # The hardest case: the TV is a second window of a player's own browser.
    tv, received = ada.context.new_page(), []
    tv.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: received.append(json.loads(frame))),
    )
    tv.goto(f"{ada.url}/tv")
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()
    for page in (bo, cleo):
        page.goto(invite)
    sit_and_ready(ada, "Ada")
    sit_and_ready(bo, "Bo")
    join(cleo, "Cleo")
    button(cleo, "Play the winner").click()
    button(ada, "Start", exact=True).click()

    asker, other = by_turn(live, ada, bo)
    text = ask_card(asker)
    button(other, "No", exact=True).click()
    for watcher in (tv, cleo):
        expect(watcher.locator(".dock .card")).to_have_text(f"{text}No")
        expect(watcher.locator(".slot")).to_have_count(16)
    flip(asker, 0)
    button(asker, "Confirm: 15 standing").click()
    expect(tv.locator(".standing", has_text="15")).to_be_visible()
    tv.reload()
    received.append(json.loads(tv.locator("#data-view").text_content()))
    views = [message["match"]["view"] for message in received if message.get("match")]
    assert len(views) >= 4
    assert {(v["secret"], v["reveal"], *v["hand"], *v["down"]) for v in views} == {(None, None)}
    unplayed = [card.text for card in state_of(live, ada).deal.cards if card.text != text]
    assert not [card for card in unplayed if card in json.dumps(received)]

    guess(live, other, int(other is bo), right=other is ada)
    expect(tv.get_by_role("heading", name="Ada wins!")).to_be_visible()
    expect(tv.locator(".mini-board")).to_have_count(2)
    expect(tv.locator(".next-match")).to_contain_text("Ada against Cleo")
    expect(button(bo, "You play the next winner")).to_be_visible()
    expect(bo.locator(".queue-line")).to_have_text("In the queue: Bo")
    for page in (ada, cleo):
        button(page, "Ready", exact=True).click()
    asker, _ = by_turn(live, ada, cleo)
    expect(bo.locator(".slot")).to_have_count(16)
    expect(bo.locator("button.secret")).to_have_count(0)
    expect(button(bo, "You are next")).to_be_visible()
    guess(live, asker, int(asker is cleo), right=asker is ada)
    expect(bo.locator(".standings tbody tr")).to_have_text(["Ada 22", "Bo01", "Cleo01"])
    expect(tv.locator(".next-match")).to_contain_text("Ada against Bo")

    bo.goto("about:blank")
    expect(tv.get_by_text("Bo is away.")).to_be_visible()
    button(ada, "Free the seat of Bo").click()
    expect(button(cleo, "Rematch")).to_be_visible()


def test_a_watcher_plays_along_and_the_tv_shows_how_it_went(live, store, new_page):
    ada, bo, cleo = new_page(), new_page(**PHONE), new_page(**PHONE)
    invite = open_room(live, store, ada)
    tv = ada.context.new_page()
    tv.goto(f"{ada.url}/tv")
    for page in (bo, cleo):
        page.goto(invite)
    sit_and_ready(ada, "Ada")
    sit_and_ready(bo, "Bo")
    join(cleo, "Cleo")
    button(ada, "Start", exact=True).click()
    asker, other = by_turn(live, ada, bo)
    ask_card(asker)
    button(other, "No", exact=True).click()
    expect(cleo.locator(".dock .stamp")).to_have_text("No")
    for place in (0, 1):
        cleo.locator(".slot").nth(place).click()
    cleo.reload()
    expect(cleo.locator(".slot.down")).to_have_count(2)
    assert_fits_the_screen(cleo)
    expect(asker.locator(".slot.down")).to_have_count(0)

    state = state_of(live, ada)
    secret = next(face for face in state.deal.faces if face.id == state.players[int(other is bo)].secret)
    button(cleo, "Make my guess").click()
    cleo.locator(".suspect", has=cleo.get_by_text(secret.name, exact=True)).click()
    button(cleo, "This is my guess").click()
    expect(cleo.locator(".my-guess")).to_contain_text(secret.name)
    cleo.locator('.secret-switch [aria-pressed="false"]').click()
    expect(cleo.locator(".slot.down")).to_have_count(0)
    expect(button(cleo, "Make my guess")).to_be_visible()

    button(asker, "Confirm").click()
    guess(live, other, int(other is bo), right=True)
    for page in (cleo, tv):
        expect(page.locator(".watcher-scores tbody td").last).to_have_text("7")
    expect(tv.get_by_role("heading", name="How it went")).to_be_in_viewport()
    expect(tv.locator(".turn-review").first).to_be_in_viewport(ratio=1)
