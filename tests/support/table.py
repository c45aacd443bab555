"""Playing Snap Judgments in a browser, as a person would."""

from playwright.sync_api import expect

from tests.support.pages import button
from tests.support.studio import PATIENCE, add_pack

_PAINTED = """async ([version, patience]) => {
    const { room } = await import("/static/js/room/connection.js");
    const giveUp = performance.now() + patience * 1000;
    const frame = () => new Promise(requestAnimationFrame);
    while (room.view.version < version || !document.querySelector(".scene > *")) {
        if (performance.now() > giveUp) throw new Error("The page fell behind the room.");
        await frame();
    }
    await frame();
}"""


def room_of(live, page):
    return live.services.rooms.snapshot(page.url.partition("/rooms/")[2].partition("/")[0])


def wait_for_version(page, version):
    """Until that page has painted that version of its room, or a later one."""
    page.evaluate(_PAINTED, [version, PATIENCE])


def state_of(live, page):
    """The hidden state, so that a test can win or lose on purpose."""
    return room_of(live, page).match.state


def join(page, name):
    page.get_by_label("What is your name?").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#my-name")).to_be_hidden()


def sit_and_ready(page, name):
    join(page, name)
    button(page, "Sit here").first.click()
    button(page, "I’m ready").click()
    expect(button(page, "Not ready after all")).to_be_visible()


def deal_pass_and_play(live, store, page):
    page.goto(f"{live.url}/play?mode=local&pack={add_pack(store).slug}")
    button(page, "Deal").click()
    button(page, "show my secret").click()


def ask_card(page):
    card = page.locator(".hand .card").first
    text = card.inner_text()
    card.click()
    button(page, "Ask this card").click()
    return text


def flip(page, place):
    """Once that page has heard the answer: before it, the same tap would enlarge the face."""
    button(page, "Confirm").wait_for()
    page.locator(".slot").nth(place).click()


def wait_for_my_turn(page):
    """Answer the computer's question if it has one."""
    page.locator(".hand, .to-answer").wait_for(state="attached")
    if page.locator(".to-answer").count():
        button(page, "No", exact=True).click()
    expect(button(page, "Write one")).to_be_visible()


def guess(live, page, seat, *, right):
    """On that page's turn: before it, the same tap would flip the face."""
    button(page, "Write one").wait_for()
    state = state_of(live, page)
    secret = state.players[1 - seat].secret
    down = state.players[seat].down
    face = secret if right else next(face.id for face in state.deal.faces if face.id not in {secret, *down})
    page.locator(f'.slot[data-face="{face}"]').click()
    button(page, "Final guess").click()


def by_turn(live, first_seat, second_seat):
    """The pages of the player to ask, then the other."""
    for page in (first_seat, second_seat):
        page.locator(".match").wait_for()
    return (second_seat, first_seat) if state_of(live, first_seat).turn else (first_seat, second_seat)


def assert_fits_the_screen(page):
    """The faces and the buttons are there, and all in sight without scrolling."""
    page.wait_for_function("""() => document.querySelector(".slot")
        && [...document.querySelectorAll(".slot, .dock .button:not([hidden])")]
        .map((each) => each.getBoundingClientRect())
        .every((box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)
        && document.documentElement.scrollHeight <= innerHeight""")
