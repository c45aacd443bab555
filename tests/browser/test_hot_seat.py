"""Hot Seat on phones and a TV."""

import re

from playwright.sync_api import expect

from studio.games.hot_seat.timing import waiting_for
from tests.support.browser import DESKTOP, PHONE
from tests.support.hot_seat_browser import TV, Gathering, assert_whole, face, hold_the_show, tapped
from tests.support.pages import assert_usable, button
from tests.support.presses import double_press, hurried
from tests.support.snap_browser import HeldTable
from tests.support.studio import add_pack
from tests.support.table import join, state_of

NAMES = ["Maximiliana Featherstone", "<i>Quin", "Rosa", "Suki", "Tam"]
LONGEST = ("<b>Would they explain sourdough to a stranger?</b> " * 4)[:200]
NO_NAME_IS_BROKEN = """() => [...document.querySelectorAll(".hs-climber-name > span")].every((name) =>
    getComputedStyle(name).overflowWrap === "normal"
    && name.scrollWidth <= name.parentNode.clientWidth + 1)"""
SPILLING_GUESTS = """() => [...document.querySelectorAll(".guests li")].filter((guest) =>
    guest.getBoundingClientRect().bottom > guest.closest(".panel").getBoundingClientRect().bottom).length"""


def test_a_whole_game_with_a_latecomer_a_hot_seat_who_leaves_and_a_restart(
    live, store, new_page, monkeypatch
):
    hold_the_show(monkeypatch)
    party = Gathering(live, store, new_page, NAMES[:4])
    tv = party.opens_tv()
    button(tv, "Turn on sound").click()
    expect(tv.locator(".guests bdi")).to_have_text(NAMES[:4])
    party.sets(rounds="3", timers="Off")
    (late := party.scans()).get_by_label("What is your name?").fill(NAMES[4])
    button(party.host, "Start").click()

    party.reaches("intro", tv, *party.phones)
    board, hot_seat, guessers = party.round.board, party.hot_seat, party.guessers
    secret = board.secret
    name = hot_seat.locator(".hs-secret .hs-name").inner_text()
    expect(face(tv, secret)).to_have_accessible_name(name)
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()
    expect(late.get_by_label("Name", exact=True)).to_have_value(NAMES[4])
    late.keyboard.press("Enter")
    expect(late.get_by_text("You play from the next round")).to_be_visible()

    # Taps outlast other people's moves and a reload.
    party.moves_on("pick")
    party.picks()
    slow, other = guessers[0], (secret + 1) % 16
    for place in (secret, other):
        face(slow, place).click()
    for phone in guessers[1:]:
        face(phone, secret).click()
        button(phone, "Done: 1 face").click()
    button(hot_seat, "Yes").click()
    expect(tv.locator("[data-state=waiting] bdi")).to_have_text([NAMES[party.phones.index(slow)]])
    expect(tapped(slow)).to_have_count(2)
    expect(hot_seat.locator(".hs-secret")).to_have_count(0)
    expect(tv.locator(".hs-badge")).to_have_count(0)
    slow.reload()
    button(slow, "Done: 2 faces").click()
    for screen in (tv, late, hot_seat, slow):
        expect(screen.get_by_role("heading", name=f"All 3 of you say this is {name}")).to_be_visible()
        expect(face(screen, other).locator(".hs-badge")).to_have_text("1")
        expect(screen.locator(".hs-card .hs-stamp")).to_have_count(0)
    party.moves_on("answer")
    expect(tv.locator(".hs-card .hs-stamp")).to_have_text("Yes")
    expect(hot_seat.locator(".hs-dock")).not_to_contain_text(name)
    expect(button(slow, re.compile(", standing"))).to_have_count(2)
    party.locks(guessers[1], secret)
    party.locks(guessers[2], other)
    expect(tv.get_by_text("locked in").locator("visible=true")).to_have_count(2)
    face(slow, other).click()
    button(slow, "Keep going").click()
    expect(button(slow, "Lock in")).to_have_count(0)

    # They outlast a restart too, and so does a move made while the server is down.
    party.reaches("pick")
    button(party.picker, "Write my own").click()
    party.picker.get_by_label("Any yes-or-no question").fill(LONGEST)
    button(party.picker, "Ask the room").click()
    party.reaches("judge", tv, *party.phones)
    expect(tv.locator(".hs-card")).to_have_text(LONGEST)
    for screen in (tv, slow, hot_seat):
        assert_whole(screen)
    face(slow, secret).click()
    live.stop()
    expect(tv.get_by_text("Reconnecting")).to_be_visible()
    button(slow, "Done: 1 face").click()
    expect(slow.get_by_text("Sending…")).to_be_visible()
    live.restart()
    expect(slow.get_by_text("Sent. You can still change it")).to_be_visible()
    for screen in (tv, *party.phones):
        expect(screen.get_by_text("Reconnecting")).to_be_hidden()
    party.judges(guessers[1:])
    party.moves_on("answer")
    party.locks(slow, secret)
    expect(tv.get_by_role("heading", name=f"It was {name}!")).to_be_visible()
    first, second = state_of(live, tv).deal.points[:2]
    expect(guessers[1].locator(".hs-note")).to_have_text(f"You got it! +{first:,}")
    expect(slow.locator(".hs-note")).to_have_text(f"You got it! +{second:,}")
    expect(guessers[2].locator(".hs-note")).to_contain_text("No points")
    party.moves_on("scores")
    totals = (first, second, round((first + second) / 3), 0, 0)
    expect(tv.locator(".hs-total")).to_have_text([f"{total:,}" for total in totals])

    party.moves_on("intro")
    assert late in [party.hot_seat, *party.guessers]
    leaver = party.hot_seat
    for label in ("Menu", "Leave the room", "Leave the room"):
        button(leaver, label).click()
    left = f"{NAMES[party.phones.index(leaver)]} left the hot seat"
    expect(tv.get_by_role("heading", name=left)).to_be_visible()
    expect(tv.locator(".hs-players li")).to_have_count(4)

    party.moves_on("intro")
    party.moves_on("pick")
    party.picks()
    party.judges()
    party.moves_on("answer")
    for phone in party.guessers:
        party.locks(phone, party.round.board.secret)
    party.reaches("unmask")
    party.moves_on("over")
    winner = slow if leaver is guessers[1] else guessers[1]
    expect(winner.get_by_role("heading", name="You win!")).to_be_visible()
    expect(tv.get_by_role("heading", name=f"{NAMES[party.phones.index(winner)]} wins!")).to_be_visible()
    expect(tv.locator(".hs-awards")).to_contain_text("Most judged")
    assert_whole(tv)
    assert_usable(tv)
    button(party.host, "Play again").click()
    party.reaches("intro", tv, late)


def test_every_screen_is_usable_and_takes_a_double_press_as_one(live, store, new_page, monkeypatch):
    hold_the_show(monkeypatch)
    party = Gathering(live, store, new_page, NAMES[:3])

    def check(phone):
        """Light on a wide screen, and then dark on a phone."""
        for scheme, device in (("light", DESKTOP), ("dark", PHONE)):
            phone.emulate_media(color_scheme=scheme)
            phone.set_viewport_size(device["viewport"])
            assert_usable(phone)

    check(party.host)
    party.sets(rounds="2", timers="Off")
    button(party.host, "Start").click()
    party.reaches("intro")
    with hurried(party.host, button(party.host, "Move on"), "touch") as hand:
        hand.press()
        party.reaches("pick")
        hand.press(200)
    picker = party.picker
    other = next(phone for phone in party.guessers if phone is not picker)
    check(picker)
    # The second press lands on a face.
    with hurried(picker, picker.locator(".hs-hand button").nth(1), "touch") as hand:
        expect(picker.locator(".settling")).to_have_count(0)
        hand.press()
        party.reaches("judge", *party.phones)
        hand.press(200)
    expect(tapped(picker)).to_have_count(0)

    face(picker, 0).focus()
    for key in ("Space", "ArrowDown", "ArrowRight", "Enter"):
        picker.keyboard.press(key)
    expect(tapped(picker)).to_have_count(2)
    expect(face(picker, 5)).to_have_attribute("aria-pressed", "true")
    for phone in (picker, party.hot_seat):
        check(phone)
    for width, height in ((320, 568), (844, 390), (390, 844)):
        picker.set_viewport_size({"width": width, "height": height})
        assert_whole(picker)
    double_press(picker, button(picker, "Done: 2 faces"), "Enter")
    party.judges([other])
    assert_usable(picker)
    party.moves_on("answer")
    face(picker, 5).click()
    check(picker)
    double_press(picker, button(picker, "Lock in"), "Enter")
    party.locks(other, party.round.board.secret)
    expect(picker.get_by_role("heading", name="It was")).to_be_visible()
    assert {lock.player: lock.face for lock in party.round.locks}[party.phones.index(picker)] == 5
    check(picker)
    party.moves_on("scores")
    check(picker)
    for label in ("Menu", "End the game", "Go to the podium"):
        button(party.host, label).click()
    party.reaches("over")
    check(party.host)
    party.host.set_viewport_size({"width": 320, "height": 568})
    party.host.wait_for_function(NO_NAME_IS_BROKEN)


def test_a_guest_takes_their_face_and_the_host_changes_game_with_nobody_rejoining(live, store, new_page):
    party = Gathering(live, store, new_page, ["Quin"])
    host, guest = party.host, party.scans()
    expect(guest.get_by_role("heading", name="House rules")).to_be_hidden()
    join(guest, "ada")
    button(guest, "That’s me").click()
    expect(host.locator(".guests li", has_text="ada").locator("img")).to_have_js_property("naturalWidth", 512)

    button(host, "Switch to Snap Judgments").click()
    for page in (host, guest):
        expect(page.locator(".seat-name bdi")).to_have_text(["Quin", "ada"])
    expect(host.locator(".suggestion")).to_have_count(0)
    (third := party.scans()).get_by_label("What is your name?").fill("Quin")
    third.keyboard.press("Enter")
    expect(third.locator(".lobby-welcome")).to_contain_text("ask the host to remove Quin")
    join(third, "🇳🇿 Rosa")
    button(host, "Switch to Hot Seat").click()
    expect(third.locator(".guests bdi")).to_have_text(["Quin", "ada", "🇳🇿 Rosa"])
    expect(third.locator(".guests .avatar").last).to_have_text("🇳🇿")
    expect(button(host, "Start")).to_be_enabled()


def test_the_tv_has_room_for_every_size_of_party(live, evening, new_page):
    live.services.network.shared = True
    host, tv = evening.opens("online", game="hot-seat"), new_page(**TV)
    tv.goto(f"{live.url}/rooms/{host.room_id}/tv")
    for number in range(1, 25):
        evening.guest(host).does("join", name=f"Grandpa Bartholomew {number}")
        if number in (5, 10, 24):
            expect(tv.locator(".guests li")).to_have_count(number)
            tv.evaluate("document.fonts.ready")
            assert tv.evaluate(SPILLING_GUESTS) == 0, number


def test_alone_with_computers_the_host_runs_the_clock_and_taps_beat_it(live, store, new_page, monkeypatch):
    hold_the_show(monkeypatch, first=1, judge=4, regroup=4)
    # The server's clock is held, so only the page can see the time run out.
    page, table = new_page(**PHONE), HeldTable(live)
    page.goto(f"{live.url}/play?game=hot-seat&pack={add_pack(store).slug}")
    expect(page.get_by_label("Guests can pick any face")).to_be_hidden()
    page.locator("[name=setting-timers]").select_option("Off")
    button(page, "Deal").click()
    table.follow(page)
    screen = page.locator(".hot-seat")

    def taps_two_faces_after_the_computers():
        while (shown := screen.get_attribute("data-phase")) != "judge":
            button(page, "Move on").click()
            expect(screen).not_to_have_attribute("data-phase", shown)
        expect(screen).to_have_attribute("data-role", "guesser")
        while waiting_for(table.match.state) != [0]:
            table.let_the_table_act()
        for place in (3, 7):
            face(page, place).click()

    button(page, "Pause").click()
    expect(page.locator(".hs-place")).to_contain_text("Paused")
    button(page, "Resume").click()
    expect(page.locator(".hs-place")).not_to_contain_text("Paused")
    taps_two_faces_after_the_computers()
    button(page, "Move on").click()
    expect(page.get_by_text("You tapped 2 faces")).to_be_visible()
    taps_two_faces_after_the_computers()
    expect(page.get_by_role("timer")).to_be_hidden()
    button(page, "Timers").click()
    assert_usable(page)
    button(page, "Normal").click()
    expect(page.get_by_text("You tapped 2 faces")).to_be_visible()
    assert set(table.match.state.round.asking.fits[0]) == {3, 7}
