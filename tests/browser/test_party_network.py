"""Pages on a party's network: sockets that hang, the invite's address, and a screen that stays on."""

from playwright.sync_api import expect

from studio.web.addresses import Address
from tests.support.browser import PHONE
from tests.support.hot_seat_browser import TV, Gathering, hold_the_show
from tests.support.pages import assert_usable, button
from tests.support.snap_browser import HeldTable
from tests.support.studio import add_pack, eventually
from tests.support.table import ask_card, by_turn, guess, join, sit_and_ready, state_of

NEVER_RECONNECTING = """new MutationObserver(() => {
    if (document.querySelector(".reconnecting")) console.error("Reconnecting");
}).observe(document, { subtree: true, childList: true });"""
HANGING = "window.WebSocket = class { close() {} };" + NEVER_RECONNECTING
DEAFENED = """window.WebSocket = class extends WebSocket {
    set onmessage(hear) {
        window.latest = this;
        super.onmessage = (event) => window.deaf || hear?.(event);
    }
};"""
PING_WHILE_CLOSING = """() => {
    latest.onclose = null;
    latest.close();
    latest.dispatchEvent(new MessageEvent("message", { data: '{"ping": "1"}' }));
}"""
LATE_POLL = """const send = fetch, held = new Promise((resolve) => (window.letThrough = resolve));
    window.polls = 0;
    window.fetch = async (url, options) => {
        if (!url.includes("/polls/")) return send(url, options);
        if (++polls > 1) return new Promise(() => {});
        const messages = await (await send(url, { ...options, signal: null })).json();
        window.answered = true;
        return { ok: true, json: () => held.then(() => messages) };
    };"""
WAKE_LOCK = """window.locks = [];
    Object.defineProperty(navigator, "wakeLock", { value: { request: async () => {
        locks.push(new EventTarget());
        return locks[locks.length - 1];
    } } });"""


def with_script(new_page, script):
    def open_page(**options):
        page = new_page(**options)
        page.add_init_script(script)
        return page

    return open_page


def stops_polling(request):
    return request.method == "DELETE" and "/polls/" in request.url


def open_room(live, page, query):
    live.services.network.shared = True
    page.goto(f"{live.url}/play?mode=online&{query}")
    button(page, "Open the room").click()
    return page.get_by_label("Invite link", exact=True).input_value()


def seat_two(live, new_page, query):
    ada, bo = new_page(), new_page(**PHONE)
    bo.goto(open_room(live, ada, query))
    sit_and_ready(ada, "Ada")
    sit_and_ready(bo, "Bo")
    button(ada, "Start", exact=True).click()
    return ada, bo


def test_snap_judgments_is_played_with_hanging_sockets(live, store, new_page):
    ada, bo = seat_two(live, with_script(new_page, HANGING), f"pack={add_pack(store).slug}")
    asker, other = by_turn(live, ada, bo)
    text = ask_card(asker)
    expect(other.locator(".to-answer")).to_contain_text(text)
    button(other, "Yes").click()
    button(asker, "Confirm").click()
    guess(live, other, int(other is bo), right=True)
    expect(asker.get_by_role("heading", name="You lose")).to_be_visible()


def test_snap_is_played_with_hanging_sockets(live, new_page):
    table = HeldTable(live)
    ada, bo = seat_two(live, with_script(new_page, HANGING), "game=snap")
    table.follow(ada)
    expect(bo.get_by_text("The match starts in")).to_be_visible()
    table.set_clock(table.clock.now * 1000 + 3001)
    table.until(lambda: table.match and table.view.phase == "playing")
    for _ in range(52):
        if table.matches:
            break
        page = (ada, bo)[table.view.turn]
        table.turns(page, lambda page=page: page.keyboard.press("t"))
    table.calls(bo, 1, lambda: bo.keyboard.press("Space"))
    table.settles()
    expect(ada.locator(".news")).to_contain_text(f"Bo takes {table.view.result.win.cards} cards")


def test_hot_seat_is_played_with_hanging_sockets_and_misses_a_phone(live, store, new_page, monkeypatch):
    hold_the_show(monkeypatch)
    party = Gathering(live, store, with_script(new_page, HANGING), ["Rosa", "Suki", "Tam"])
    tv = party.opens_tv()
    party.sets(timers="Off")
    button(party.host, "Start").click()
    party.reaches("intro", tv)
    party.moves_on("pick")
    party.picks()
    party.judges()
    party.reaches("verdict", tv)
    assert not state_of(live, tv).away
    party.phones[2].goto("about:blank")
    eventually(lambda: set(state_of(live, tv).away) == {2})
    party.phones[2].goto(party.invite)
    eventually(lambda: not state_of(live, tv).away)


def test_a_page_that_only_watches_polls_while_its_socket_hangs(live, store, new_page):
    ada, tv = new_page(), with_script(new_page, DEAFENED + NEVER_RECONNECTING)(**TV)
    invite = open_room(live, ada, f"pack={add_pack(store).slug}")
    with tv.expect_request(stops_polling):
        tv.goto(f"{invite}/tv")
    tv.evaluate("window.deaf = true")
    sit_and_ready(ada, "Ada")
    expect(tv.get_by_text("Ada").first).to_be_visible()
    with tv.expect_request(stops_polling):
        tv.evaluate("window.deaf = false; latest.readyState === 1 && latest.send('?')")
    # Answering on a socket that is closing would log an error.
    tv.evaluate(PING_WHILE_CLOSING)


def test_a_first_poll_that_comes_late_does_not_undo_an_action(live, store, new_page):
    bo = with_script(new_page, HANGING + LATE_POLL)(**PHONE)
    open_room(live, bo, f"pack={add_pack(store).slug}")
    bo.wait_for_function("window.answered")
    join(bo, "Bo")
    bo.evaluate("letThrough()")
    bo.wait_for_function("polls > 1")
    expect(bo.locator(".members").get_by_text("Bo")).to_be_visible()


def test_the_host_is_told_what_to_check_and_picks_another_address(live, store, new_page):
    network, slug = live.services.network, add_pack(store).slug
    own = [Address("192.0.2.7", "Wi-Fi"), Address("198.51.100.2", "NordLynx")]
    network.find_address, network.list_addresses = lambda: own[0].ip, lambda: own
    host = new_page()
    host.clock.install()
    open_room(live, host, f"pack={slug}")
    room, worry = host.url, host.get_by_text("No phone has arrived yet")
    expect(host.locator(".nearby")).to_contain_text("192.0.2.7")
    expect(worry).to_have_count(0)
    host.clock.fast_forward(46_000)
    button(host, "What to check").evaluate("(button) => { button.click(); button.click(); }")
    expect(host.get_by_role("dialog").get_by_role("listitem")).to_have_count(4)
    assert_usable(host)
    picks = []
    host.on("request", lambda sent: sent.post_data and "address" in sent.post_data and picks.append(sent))
    button(host, "198.51.100.2 VPN · NordLynx").evaluate("(row) => { row.click(); row.click(); }")
    link = host.get_by_label("Invite link", exact=True)
    expect(link).to_have_value(room.replace("127.0.0.1", "198.51.100.2"))
    expect(host.get_by_role("dialog")).to_have_count(0)
    assert len(picks) == 1
    expect(worry).to_have_count(0)
    host.clock.fast_forward(46_000)
    expect(worry).to_be_visible()
    network.note_visit("198.51.100.2", "198.51.100.3")
    expect(worry).to_have_count(0)

    host.goto(f"{live.url}/packs/{slug}/party")
    button(host, "Invite guests").click()
    for turn, address in enumerate([None, f"{room}/tv", f"{live.url}/phone"]):
        if address:
            host.goto(address)
        button(host, "Not working?").click()
        button(host, wanted := own[turn % 2].ip).click()
        expect(host.locator(".nearby-address")).to_have_text(f"Address {wanted}")
    gone = own.pop(0)
    expect(host.locator(".nearby-address")).to_have_text(f"Address {own[0].ip}")
    own.insert(0, gone)

    guests_tv = new_page(**TV)
    guests_tv.goto(f"{room.replace(live.url, live.guest_url)}/tv")
    expect(guests_tv.locator(".invite-address")).to_have_text("192.0.2.7")
    expect(guests_tv.locator(".nearby")).to_have_count(0)


def test_a_tv_keeps_its_screen_on_and_asks_again_after_being_hidden(live, store, new_page):
    tv = with_script(new_page, WAKE_LOCK)(**TV)
    open_room(live, tv, f"pack={add_pack(store).slug}")
    assert tv.evaluate("locks.length") == 0
    tv.goto(f"{tv.url}/tv")
    button(tv, "Turn on sound").click()
    assert tv.evaluate("locks.length") == 1
    tv.evaluate(
        "locks[0].dispatchEvent(new Event('release')), document.dispatchEvent(new Event('visibilitychange'))"
    )
    assert tv.evaluate("locks.length") == 2
