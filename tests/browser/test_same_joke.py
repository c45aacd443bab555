"""“Same joke?” and “Same person?”, as an author meets them."""

from playwright.sync_api import expect

from studio.library.transfer import stored_pack
from studio.pack.balance import is_even, is_fair
from tests.support.browser import PHONE
from tests.support.cards_page import expect_saved, open_cards, press, stored_cards
from tests.support.pages import assert_usable
from tests.support.pictures import group_shot, portrait
from tests.support.studio import add_pack


def question(page):
    return page.get_by_role("group", name="Is it the same joke?")


def test_a_typo_asks_nothing_and_a_rewrite_asks_once_typing_is_over(live, store, page):
    first = stored_pack(store, add_pack(store).slug).cards[0]
    open_cards(page, live, "#card-c0")
    # Stopped, or a slow save would count as a pause in typing.
    page.clock.install(time=0)
    page.clock.pause_at(2_000_000_000)
    for text in ("This person argues with", first.text.replace("toaster", "taoster")):
        page.get_by_label("Card text").fill(text)
        page.clock.fast_forward(1000)
        expect_saved(page)
        expect(question(page)).to_have_count(0)
    page.clock.fast_forward(3000)
    expect(question(page)).to_have_count(0)

    page.get_by_label("Card text").fill("This person owns a yacht.")
    page.clock.fast_forward(3000)
    page.clock.resume()
    expect(question(page)).to_contain_text(f"Was: {first.text}")
    press(page, "New joke")
    expect(page.locator(".fit-group")).to_have_text(["Can’t tell (16)"])
    page.locator(".toast button").click()
    expect(question(page)).to_be_visible()
    press(page, "Same joke")
    expect(page.get_by_text("Kept who fits that card.")).to_be_visible()
    assert stored_cards(live)[0].suits == first.suits


def test_the_question_outlasts_its_tab_and_many_are_answered_at_once(live, store, owner, page, new_page):
    cards = stored_pack(store, add_pack(store).slug).cards
    open_cards(page, live, "#card-c0").get_by_label("Card text").fill("They own a yacht.")
    expect_saved(page)
    page.close()
    for name in ("c1", "c2"):
        owner.patch(f"/api/packs/test-pack/cards?id={name}", {"set": {"text": f"They sail to {name}."}})
    owner.patch("/api/packs/test-pack/cards?id=c1", {"set": {"rating": "family"}})

    phone = new_page(**PHONE, color_scheme="dark")
    phone.goto(f"{live.url}/packs/test-pack/copy")
    phone.get_by_label("Family only").check()
    expect(phone.get_by_text("1 rewritten card may be ruder")).to_be_visible()
    phone.get_by_role("link", name="Check first").click()
    expect(question(phone)).to_contain_text("Now: They own a yacht.")
    assert_usable(phone)
    press(phone, "Same joke")
    press(phone, "All new jokes")
    expect(phone.get_by_text("Cleared who fits 2 cards.")).to_be_visible()
    expect(question(phone)).to_be_hidden()
    expect_saved(phone)
    assert [card.suits for card in stored_cards(live)[:4]] == [cards[0].suits, (), (), cards[3].suits]

    every = "async (name) => { const rule = (await import('/static/js/cards/balance.js'))[name]; return "
    every += "Array.from({ length: 41 * 41 }, (_, n) => rule(n % 41, Math.floor(n / 41))); }"
    for name, rule in (("isEven", is_even), ("isFair", is_fair)):
        assert phone.evaluate(every, name) == [rule(n % 41, n // 41) for n in range(41 * 41)]


def test_backing_out_changes_nothing_and_a_name_typed_first_is_the_newcomers(live, store, page):
    before = stored_pack(store, add_pack(store).slug)
    page.goto(f"{live.url}/packs/test-pack/faces#face-f0")
    photo = {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": portrait(1)}
    page.locator(".face-dialog [type=file]").set_input_files(photo)
    expect(page.get_by_role("dialog", name="Same person?")).to_be_visible()
    assert_usable(page)
    page.keyboard.press("Escape")
    assert stored_pack(store, "test-pack").faces == before.faces

    page.locator(".face-name").fill("Sue")
    page.locator(".face-dialog [type=file]").set_input_files(photo)
    press(page, "Someone else")
    expect(page.get_by_text("Replaced with someone new.")).to_be_visible()
    sue = stored_pack(store, "test-pack").faces[0]
    assert (sue.name, sue.tags, sue.traits) == ("Sue", (), ())


def test_cropping_onto_a_neighbour_asks_and_a_nudge_does_not(live, author, page):
    [dot, other] = author.add(group_shot(1, people=2), "Dot.jpg")
    author.change(dot, name="Dot", tags=["tie"], bio="Winks.")
    own, theirs = (author.face(face)["source"]["crop"] for face in (dot, other))
    page.goto(f"{live.url}/packs/{author.slug}/faces#face-{dot}")

    def slide(frames):
        press(page, "Crop")
        for _ in range(round(abs(frames) * 10)):
            page.keyboard.press("Shift+ArrowLeft" if frames > 0 else "Shift+ArrowRight")
        press(page, "Save crop")

    slide(0.1)
    expect(page.get_by_text("Crop saved.")).to_be_visible()
    before = author.face(dot)
    slide((theirs["x"] - own["x"]) / own["size"])
    asked = page.get_by_role("dialog", name="Is this still Dot?")
    expect(asked).to_be_visible()
    page.keyboard.press("Escape")
    assert author.face(dot) == before
    press(page, "Save crop")
    press(asked, "Someone else")
    expect(page.get_by_text("Replaced with someone new.")).to_be_visible()
    now = author.face(dot)
    assert (now["name"].split()[0], now["tags"], now["bio"]) == ("Face", [], "")
    author.post("/undo")
    assert author.face(dot) == before
