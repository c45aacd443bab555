"""Double presses that could do harm. The second waits for what it could hit, and must change nothing."""

import re

import pytest
from playwright.sync_api import expect

from studio.library.packs import list_packs
from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved, stored_cards
from tests.support.pages import assert_no_toast, button
from tests.support.party import Host
from tests.support.pictures import group_shot, portrait
from tests.support.presses import double_press, hurried
from tests.support.snap_browser import deal_snap_on_one_device
from tests.support.studio import add_pack, eventually
from tests.support.table import ask_card, deal_pass_and_play, guess, state_of

JOKES = [f"This person owes {name} money." for name in ("Ada", "Ben", "Cleo")]
EACH_WAY = pytest.mark.parametrize("way", ["touch", "Enter"])


@pytest.fixture
def page(new_page):
    return new_page(**PHONE)


def land_on(page, control, way, target):
    """Press twice, with `target` brought under the finger in between, as some size of screen would."""
    with hurried(page, control, way) as hand:
        hand.press()
        target.wait_for()
        hand.bring_under(target)
        hand.press(200)


@EACH_WAY
def test_the_pass_and_play_cover_stays(live, store, page, way):
    deal_pass_and_play(live, store, page)
    show = button(page, "show my secret")
    page.locator(".hand .card").first.click()
    land_on(page, button(page, "Ask this card"), way, show)
    expect(page.locator(".secret")).to_have_count(0)

    show.click()
    land_on(page, button(page, "Yes"), way, show)
    expect(page.locator(".secret")).to_have_count(0)

    show.click()
    land_on(page, button(page, "Confirm"), way, show)
    expect(page.locator(".secret")).to_have_count(0)


def test_enter_in_a_typed_question_leaves_the_cover_on(live, store, page):
    deal_pass_and_play(live, store, page)
    button(page, "Write one").click()
    question = page.get_by_label("Any yes-or-no question")
    question.fill("Do they snore?")
    land_on(page, question, "Enter", button(page, "show my secret"))
    expect(page.locator(".secret")).to_have_count(0)


@pytest.mark.parametrize("way", ["mouse"])
def test_a_face_tile_opens_its_dialog_and_nothing_more(live, store, owner, page, way):
    slug = add_pack(store).slug
    page.goto(f"{live.url}/packs/{slug}/faces")
    dialog = page.get_by_role("dialog", name="Edit face")
    for beneath in (
        button(dialog, "Delete", exact=True),
        dialog.locator("button.chip[aria-label^=Add]").first,
    ):
        land_on(page, page.locator(".face-tile").first, way, beneath)
        expect(dialog).to_be_visible()
        page.keyboard.press("Escape")
        expect_saved(page)
        expect(page.locator("#undo")).to_be_disabled()


@pytest.fixture
def party(app, owner, store):
    host = Host(app, owner, add_pack(store, faces=1, cards=0).slug)
    guest = host.invite()
    for joke in JOKES:
        guest.joke(joke)
    return host


@EACH_WAY
@pytest.mark.parametrize("verb", ["Accept", "Reject"])
def test_the_tray_settles_one_item(live, party, page, verb, way):
    page.goto(f"{live.url}/packs/{party.slug}/party")
    items = page.locator(".tray-item")
    double_press(page, button(items.first, verb), way, between=lambda: expect(items).to_have_count(2))
    page.reload()
    assert len(party.tray) == 2


@pytest.mark.parametrize("way", ["mouse"])
def test_a_guest_withdraws_one_joke(live, party, page, way):
    page.goto(live.url + party.party["path"])
    sent = page.locator("#sent li")
    for number, joke in enumerate(("This person hums.", "This person naps."), 1):
        page.get_by_label("Your joke").fill(joke)
        page.keyboard.press("Enter")
        expect(sent).to_have_count(number)
    with hurried(page, button(sent.first, "Withdraw"), way) as hand:
        hand.press()
        expect(sent).to_have_count(1)
        hand.bring_under(button(sent, "Withdraw"))
        hand.press(200)
    page.reload()
    assert len(party.tray) == len(JOKES) + 1


@EACH_WAY
def test_keeping_faces_and_leaving_one_out_touch_nobody_else(live, author, page, way):
    for seed in (1, 2):
        author.add(group_shot(seed, 3))
    page.goto(f"{live.url}/packs/{author.slug}/faces")
    button(page, "Check 6 people").click()
    button(page, "Merge or part").first.click()
    button(page, "Add someone from this photo").click()
    land_on(page, button(page, "Keep 3 faces"), way, button(page, "Leave out").first)
    people = page.locator(".person")
    double_press(page, button(page, "Leave out").first, way, between=lambda: expect(people).to_have_count(5))
    expect_saved(page)
    assert len(author.faces) == 5


@EACH_WAY
def test_leave_out_takes_one_face(live, author, page, way):
    for seed in range(3):
        author.add(portrait(seed))
    page.goto(f"{live.url}/packs/{author.slug}/faces/name")
    double_press(page, button(page, "Leave out"), way)
    expect_saved(page)
    assert len(author.faces) == 2


def test_enter_names_one_face_and_skips_none(live, author, page):
    for seed in range(3):
        author.add(portrait(seed))
    page.goto(f"{live.url}/packs/{author.slug}/faces/name")
    name = page.get_by_label("Name", exact=True)
    name.fill("Ada")
    double_press(page, name, "Enter")
    expect(page.locator("#naming-place")).to_have_text("2 of 3")
    with hurried(page, name, "Enter"):
        page.keyboard.type("Bo\nCy\n")
    expect_saved(page)
    assert author.names == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("control", "way", "judged"),
    [
        ("#confirm", "touch", 1),
        ("#confirm", "Space", 1),
        ("#faces .tile", "Enter", 1),
        ("#faces .tile", "n", 0),
    ],
)
def test_who_fits_moves_on_by_one_card(live, store, page, control, way, judged):
    page.goto(f"{live.url}/packs/{add_pack(store).slug}/cards/fits")
    double_press(page, page.locator(control).first, way)
    expect(page.locator("#progress-words")).to_contain_text("Card 2 of 20")
    expect_saved(page)
    assert sum(bool(card.marks) for card in stored_cards(live)) == judged


def test_undo_can_be_pressed_as_fast_as_one_likes(live, author, page):
    for seed in range(3):
        author.delete(*author.add(portrait(seed)))
    page.goto(f"{live.url}/packs/{author.slug}/faces")
    with hurried(page, page.locator("#undo"), "touch") as hand:
        hand.press()
        hand.press(120)
    expect(page.locator("#redo")).to_have_attribute("title", re.compile("^Redo [Aa]dd"))


@EACH_WAY
def test_faces_flip_as_fast_as_they_are_pressed(live, store, page, way):
    deal_pass_and_play(live, store, page)
    ask_card(page)
    button(page, "Yes").click()
    expect(button(page, "Yes")).to_have_count(0)
    button(page, "show my secret").click()
    with hurried(page, page.locator(".slot").first, way) as hand:
        hand.press()
        hand.press(120)
        if way == "Enter":
            page.keyboard.press("ArrowRight")
        hand.aim(page.locator(".slot").nth(1))
        hand.press(120)
    expect(page.locator(".slot.down")).to_have_count(1)
    expect(page.locator(".slot").nth(1)).to_have_attribute("aria-pressed", "true")


def test_rematch_deals_once_with_no_error_from_a_slow_studio(live, store, page):
    deal_pass_and_play(live, store, page)
    guess(live, page, state_of(live, page).turn, right=True)
    held = []
    page.route("**/start", lambda route: held.append(route))
    with hurried(page, button(page, "Rematch")) as hand:
        hand.press()
        hand.press(200)
        hand.press(2000)
    page.wait_for_function("true")
    for route in held:
        with page.expect_response("**/start"):
            route.continue_()
    page.locator(".hand-over").wait_for()
    assert_no_toast(page)


@pytest.mark.parametrize(
    ("path", "name", "packs"),
    [
        ("/", "Make a pack", 2),
        ("/packs/test-pack/copy", "Make the copy", 2),
        ("/play", "Deal", 1),
        ("/bin", "Restore", 2),
    ],
)
def test_a_form_is_posted_once_however_slow_the_answer(live, store, owner, page, path, name, packs):
    add_pack(store)
    if path == "/bin":
        owner.post(f"/packs/{add_pack(store, 'Old', seed=1).slug}/delete")
    page.goto(live.url + path)
    posts = []
    page.on(
        "request",
        lambda request: request.post_data and request.is_navigation_request() and posts.append(request.url),
    )
    # The Studio cannot answer while the library is being written to.
    with (
        hurried(page, button(page, name).first) as hand,
        page.expect_navigation() as arrival,
        store.db.write(),
    ):
        hand.press()
        hand.press(200)
        hand.press(2000)
    assert arrival.value.ok and len(posts) == 1
    with store.db.read() as session:
        assert len(list_packs(session)) == packs


@pytest.mark.parametrize("way", ["Enter", "Space"])
def test_one_key_press_is_enough_to_play_from_the_editor(live, store, page, way):
    page.goto(f"{live.url}/packs/{add_pack(store).slug}/faces")
    page.locator(".meter-actions [value=computer]").press(way)
    page.wait_for_url("**/rooms/*")


@pytest.mark.parametrize("way", ["touch", "w"])
def test_snap_hears_each_press_at_once_and_keeps_quiet_about_a_repeated_one(live, page, way):
    table = deal_snap_on_one_device(live, page)
    table.turns(page, button(page, f"Player {table.view.turn + 1}: Turn").tap)
    table.shown_on(page)
    page.evaluate("""() => {
        const aside = document.querySelector(".aside");
        new MutationObserver(() => (window.said ||= aside.textContent)).observe(aside, { childList: true });
    }""")
    table.set_clock(table.view.changed_at + 200)
    with hurried(page, button(page, "Player 1: Snap!"), way) as hand:
        hand.press()
        table.until(lambda: table.view.places[0].calling)
        # The page sends no call while the last is on its way, so the finger goes on until one is refused.
        refused = []
        page.on("response", lambda reply: reply.status == 400 and refused.append(reply))

        def is_refused_twice():
            hand.press(120)
            return len(refused) > 1

        eventually(is_refused_twice, "two refusals")
    assert not page.evaluate("window.said")
    assert_no_toast(page)
