"""Whole games of Snap. The browsers press real keys and buttons; only the server's clock is held."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pages import assert_accessible, assert_no_toast
from tests.support.snap_browser import HeldTable
from tests.support.studio import add_pack
from tests.support.table import button, sit_and_ready

EIGHT = ["Ada", "Bo", "Cleo", "Dev", "Esme", "Finn", "Grandma Josephine", "Hal"]


@pytest.fixture
def table(live):
    return HeldTable(live)


def open_room(live, table, page, **form):
    page.goto(f"{live.url}/play?game=snap")
    page.evaluate(
        """async (fields) => {
            fields.push(["csrf_token", document.querySelector("meta[name=csrf-token]").content]);
            const { url } = await fetch("/rooms", { method: "POST", body: new URLSearchParams(fields) });
            setTimeout(() => location.assign(url));
        }""",
        [["game", "snap"], *([name, value] for name, values in form.items() for value in values)],
    )
    table.follow(page)


def key(page, name):
    return partial(page.keyboard.press, name)


def take_turn(table, turners):
    if (seat := table.view.turn) in turners:
        table.turns(*turners[seat])
    else:
        table.let_the_table_act()


def play_to_a_match(table, turners):
    while not table.matches:
        take_turn(table, turners)


def play_out(table, turners, call):
    """One player calls every match."""
    while not table.view.outcome:
        if table.matches:
            call()
            table.settles()
        else:
            take_turn(table, turners)


def test_two_browsers_and_a_computer_play_a_whole_game(live, table, new_page):
    ada, bo = new_page(), new_page(**PHONE)
    open_room(live, table, ada, mode=["online"])
    button(ada, "Let nearby devices join").click()
    bo.goto(ada.get_by_label("Invite link", exact=True).input_value())
    sit_and_ready(ada, "Ada")
    sit_and_ready(bo, "Bo")
    ada.evaluate(
        """import("/static/js/room/connection.js")
            .then(({ act }) => act("computer", { seat: 2, level: "easy" }))"""
    )
    button(ada, "Start", exact=True).click()
    expect(bo.get_by_text("The match starts in")).to_be_visible()
    table.set_clock(table.clock.now * 1000 + 3001)
    table.until(lambda: table.match and table.view.phase == "playing")
    assert [place.ready for place in table.view.places] == [True, True, False]
    expect(button(ada, "Pause")).to_have_count(0)

    turners = {0: (ada, key(ada, "t")), 1: (bo, table.tapper(bo, button(bo, "Turn")))}
    play_to_a_match(table, turners)
    table.calls(bo, 1, table.tapper(bo, button(bo, "Snap!")), after_ms=100)
    expect(ada.locator('.place[data-seat="1"] .bubble')).to_have_text("Snap!")
    table.calls(ada, 0, key(ada, "Space"), after_ms=450)
    table.settles()
    win = table.view.result.win
    expect(bo.locator(".news")).to_contain_text(f"You take {win.cards} cards")
    expect(ada.locator(".news")).to_contain_text(f"In 100 ms, {win.margin_ms} ms ahead of you")
    expect(ada.locator('.bubble[data-kind="late"]')).to_have_text(f"{win.margin_ms} ms late")

    bo.reload()

    def ada_calls():
        pot = any(match.shout == "snap pot" for match in table.matches)
        table.calls(ada, 0, key(ada, "p" if pot else "Space"))

    play_out(table, turners, ada_calls)
    expect(ada.get_by_role("heading", name="You win!")).to_be_visible()
    expect(bo.get_by_role("heading", name="Ada wins!")).to_be_visible()
    expect(button(bo, "Rematch")).to_be_visible()


def test_two_people_play_a_whole_game_with_faces_at_one_keyboard(live, store, table, page):
    open_room(live, table, page, mode=["local"], people=["Ada", "Bo"], pack=[add_pack(store).slug])
    table.until(lambda: table.view.phase == "playing")
    turners = {0: (page, key(page, "q")), 1: (page, key(page, "o"))}
    take_turn(table, turners)
    table.shown_on(page)
    rank = table.view.places[table.view.turned_by].top.rank
    face = page.get_by_role("img", name=table.match.state.ranks[rank]["name"], exact=True)
    expect(face).not_to_have_js_property("naturalWidth", 0)

    page.keyboard.press("Escape")
    expect(face).to_have_count(0)
    button(page, "Play on").click()
    expect(face).to_be_visible()

    table.calls(page, 1, key(page, "p"), after_ms=400)
    page.keyboard.press("p")
    table.settles()
    expect(page.locator(".news")).to_contain_text("Bo pays a card to the pot")
    expect(page.get_by_role("group", name="The pot: 1 card")).to_be_visible()
    assert_no_toast(page)

    play_out(table, turners, lambda: table.calls(page, 0, key(page, "w")))
    expect(page.get_by_role("heading", name="Ada wins!")).to_be_visible()
    assert_accessible(page)
    button(page, "Rematch").click()
    expect(page.get_by_role("group", name="Bo: 26 cards face down")).to_be_visible()


def test_eight_share_a_phone_and_the_tv_follows(live, table, new_page):
    phone, tv = new_page(**PHONE, reduced_motion="no-preference"), new_page(color_scheme="dark")
    open_room(live, table, phone, mode=["local"], people=EIGHT)
    tv.goto(f"{phone.url}/tv")
    table.until(lambda: table.view.phase == "playing")
    pads = {seat: table.tapper(phone, button(phone, f"{name}: Turn")) for seat, name in enumerate(EIGHT)}
    play_to_a_match(table, {seat: (phone, tap) for seat, tap in pads.items()})
    table.shown_on(phone)
    table.shown_on(tv)

    boxes = phone.evaluate("""() => Object.fromEntries([".place", ".pile", ".control"].map((part) =>
        [part, [...document.querySelectorAll(part)].map((each) => each.getBoundingClientRect().toJSON())]
    ))""")
    assert len(boxes[".place"]) == 9 and len(boxes[".control"]) == 16
    assert all(box["width"] >= 80 for box in boxes[".pile"])
    assert all(box["width"] >= 40 and box["height"] >= 44 for box in boxes[".control"])
    for box in boxes[".place"] + boxes[".control"]:
        assert min(box["left"], box["top"]) >= 0 and box["right"] <= 390 and box["bottom"] <= 844
    for page in (phone, tv):
        assert_accessible(page)
    expect(tv.locator(".control")).to_have_count(0)

    hands = [button(phone, f"{name}: Snap!").bounding_box() for name in EIGHT]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": finger} for finger, box in enumerate(hands)]
    table.set_clock(table.view.changed_at + 200)
    touch = {"type": "touchStart", "touchPoints": fingers}
    phone.context.new_cdp_session(phone).send("Input.dispatchTouchEvent", touch)
    table.until(lambda: all(place.calling for place in table.view.places))
    table.settles()
    for page in (phone, tv):
        expect(page.locator('.bubble[data-kind="won"]')).to_have_count(1)
        expect(page.locator('.bubble[data-kind="late"]')).to_have_count(7)
        expect(page.locator(".flyer")).to_have_count(0)


def test_a_player_who_is_out_can_deal_again_against_the_computers(live, table, page):
    open_room(live, table, page, computers=["7"], level=["hard"])
    table.until(lambda: table.view.phase == "playing")
    first = table.match.id
    while not table.view.places[0].out:
        state = table.match.state.state
        if state.current.number and not (state.current.right or state.previous.right):
            table.calls(page, 0, key(page, "Space"))
            table.settles()
        turn_up = table.view.turn_up
        while table.view.turn_up == turn_up:
            table.let_the_table_act()
    expect(page.get_by_text("Out of cards")).to_be_visible()
    expect(button(page, "Snap!")).to_have_count(0)
    button(page, "Deal again").click()
    button(page.get_by_role("dialog"), "Deal again").click()
    expect(button(page, "Snap!")).to_be_visible()
    assert table.match.id != first


def test_a_press_is_timed_from_the_frame_that_showed_its_card(live, page):
    page.goto(f"{live.url}/play?game=snap")
    early, answered, undrawn = page.evaluate("""async () => {
        const watch = (await import("/static/js/room/snap/stopwatch.js")).createStopwatch();
        const frame = () => new Promise(requestAnimationFrame);
        watch.drawn({ turn_up: 1, shown_at: 10 });
        const early = watch.read(performance.now());
        await frame();
        const shown = performance.now();
        watch.drawn({ turn_up: 1, shown_at: 10 });
        await frame();
        await frame();
        const answered = watch.read(shown + 5000);
        watch.drawn({ turn_up: 2, shown_at: 20 });
        const pressed = performance.now() - 1;
        await frame();
        return [early, answered, watch.read(pressed)];
    }""")
    assert early is None
    assert answered["turn_up"] == 1 and answered["reaction_ms"] >= 4999
    assert undrawn["turn_up"] == 1
