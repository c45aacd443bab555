"""The list view, sorting and filtering, selections, and find and replace."""

from dataclasses import replace

from playwright.sync_api import expect

from studio.library.transfer import stored_pack
from studio.pack.fits import card_fits
from studio.pack.searching import QUOTES
from studio.pack.values import Card
from tests.support.browser import PHONE
from tests.support.cards_page import (
    expect_deck,
    expect_saved,
    open_cards,
    paste,
    press,
    stored_cards,
    stored_texts,
)
from tests.support.library import distinct_pack, shelve, tiled_pack
from tests.support.outages import cut_off, reconnect
from tests.support.pages import assert_usable, button


def with_cards(store, *cards, faces=16):
    """Newest first, as the page shows them. A plain text is its own id."""
    cards = tuple(Card(card, card) if isinstance(card, str) else card for card in reversed(cards))
    shelve(store, replace(tiled_pack(faces=faces), cards=cards))


def use_tool(page, name):
    press(page, "Tools")
    button(page, name).click()


def rows(page):
    return page.locator(".list-row textarea")


def expect_rows(page, *texts):
    expect(rows(page)).to_have_count(len(texts))
    for place, text in enumerate(texts):
        expect(rows(page).nth(place)).to_have_value(text)


def retype(page, text):
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def test_the_list_is_typed_straight_through_and_keeps_its_order_meanwhile(page, live, store):
    with_cards(store, "Naps", Card("hums", "Hums a", suits=("tired",)), "Snores on", "Knits a lot")
    open_cards(page, live)
    expect(page.get_by_label("Sort the cards")).to_be_hidden()
    use_tool(page, "Edit as a list")
    page.get_by_label("Sort the cards").select_option(label="Shortest first")
    rows(page).first.focus()
    retype(page, "Naps in every single meeting\n")
    retype(page, "Owns a big yacht\n")
    expect(page.get_by_role("group", name="Is it the same joke?")).to_contain_text("Now: Owns a big yacht")

    retype(page, "knits a lot!\n")
    expect(page.locator(".list-problem:visible")).to_have_text("Already in the pack: Knits a lot")
    expect(rows(page).nth(2)).to_be_focused()
    for key in ("Escape", "ArrowDown", "Tab", "c", "Shift+Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Rating of “Snores on”")).to_be_focused()
    expect_saved(page)
    expect_rows(page, "Naps in every single meeting", "Owns a big yacht", "Snores on", "Knits a lot")
    assert stored_cards(live)[0].rating == "cheeky"
    assert_usable(page)

    page.reload()
    expect_rows(page, "Snores on", "Knits a lot", "Owns a big yacht", "Naps in every single meeting")
    rows(page).first.fill("x" * 201)
    page.get_by_label("Search the cards").fill("yacht")
    expect(page.locator("#left-out")).to_contain_text("Too long by 1 character")
    press(page, "Open “Owns a big yacht”")
    expect(page.locator(".card-editor")).to_contain_text("tired")


def test_enter_goes_on_past_the_rows_on_show_and_typing_outlasts_a_deletion(page, live, store, owner):
    with_cards(store, *(f"Joke {n}" for n in range(200)))
    use_tool(open_cards(page, live), "Edit as a list")
    rows(page).last.evaluate("(field) => field.focus({ preventScroll: true })")
    page.keyboard.type("\n and more\n")
    expect_saved(page)
    assert "Joke 60 and more" in stored_texts(live)
    retype(page, "Joke 0")
    owner.delete("/api/packs/test-pack/cards", {"ids": ["Joke 61"]})
    expect(page.locator("#left-out")).to_contain_text("deleted while you were editing")


def test_rows_that_are_edited_offline_are_saved_later_and_a_clash_is_asked_about(page, live, store, owner):
    with_cards(store, "Naps", "Hums", "Knits")
    use_tool(open_cards(page, live), "Edit as a list")
    cut_off(page)
    rows(page).first.focus()
    retype(page, "Naps a lot\n")
    retype(page, "Hums a lot\n")
    owner.patch("/api/packs/test-pack/cards?id=Hums", {"set": {"text": "Hums hymns"}})
    expect_rows(page, "Naps a lot", "Hums a lot", "Knits")
    reconnect(page)
    press(page, "Keep the other")
    expect_saved(page)
    expect_rows(page, "Naps a lot", "Hums hymns", "Knits")
    assert stored_texts(live) == ["Knits", "Hums hymns", "Naps a lot"]


def test_every_key_sorts_and_filters(new_page, live, store, owner):
    def fitting(text, number, rating):
        return Card(text, text, marks={f"f{n}": n < number for n in range(16)}, rating=rating)

    long = "Bakes " + "very " * 25 + "badly"
    with_cards(store, fitting("Cc", 8, "adult"), "Ddd", fitting("A", 0, "cheeky"), fitting(long, 2, "family"))
    owner.patch("/api/packs/test-pack/cards?id=A", {"set": {"unless": ["old"]}})
    page = open_cards(new_page(**PHONE), live)
    use_tool(page, "Sort and filter")
    texts = {"A": "A", "B": long, "C": "Cc", "D": "Ddd"}
    orders = {"oldest": "BADC", "text": "ABCD", "mildest": "BACD", "rudest": "CABD", "fewest": "ABCD"}
    orders |= {"most": "CBAD", "longest": "BDCA", "changed": "ACDB", "findings": "ABDC", "newest": "CDAB"}
    for sort, order in orders.items():
        page.get_by_label("Sort the cards").select_option(sort)
        expect_deck(page, *map(texts.get, order))

    press(page, "Filter")
    assert_usable(page)
    for chips, left in {
        ("Family", "Unrated"): "DB",
        ("Family", "Unrated", "Not known"): "D",
        ("30% to 70%",): "C",
        ("Over 110",): "B",
        ("Changed",): "A",
        ("Could be broader", "Fits no one"): "AB",
    }.items():
        for chip in ("Clear", *chips):
            press(page, chip)
        expect_deck(page, *map(texts.get, left))
    press(page, "Show 2 cards")
    expect(page.locator("#deck-count")).to_have_text("2 of 4 cards")
    assert_usable(page)
    owner.patch("/api/packs/test-pack/cards?id=A", {"set": {"marks": {f"f{n}": n > 6 for n in range(16)}}})
    expect_deck(page, long)


def test_the_share_that_a_card_fits_is_the_servers(page, live, store):
    pack = tiled_pack(cards=30)
    faces = tuple(replace(face, fully_tagged=n % 3 > 0) for n, face in enumerate(pack.faces))
    marked = (
        replace(it, marks={f"f{n % 16}": n % 2 > 0, "f15": n % 3 > 0}) for n, it in enumerate(pack.cards)
    )
    shelve(store, pack := replace(pack, faces=faces, cards=tuple(marked)))
    verdicts = ([card_fits(card, face) for face in faces] for card in reversed(pack.cards))
    wanted = [f"Fits {each.count(True)} of {16 - each.count(None)}" for each in verdicts]
    expect(open_cards(page, live).locator(".card-fit")).to_have_text(wanted)


def test_every_search_takes_any_quote(page, live, store):
    lender = distinct_pack("Lender", first_tile=50)
    shelve(store, replace(lender, faces=(replace(lender.faces[0], name="D’Arcy"), *lender.faces[1:])))
    pack = tiled_pack(faces=20)
    faces = (replace(pack.faces[0], name="Zoë O’Neil", tags=("dad’s hat",)), *pack.faces[1:])
    shelve(store, replace(pack, faces=faces, cards=(Card("a", 'It\'s "fine".'), Card("b", "Its fine too"))))

    open_cards(page, live).get_by_label("Search the cards").fill("IT’S „fine“")
    expect_deck(page, 'It\'s "fine".')
    assert page.evaluate("import('/static/js/lib/search.js').then((it) => it.QUOTES)") == list(QUOTES)
    page.locator(".card-text").click()
    page.get_by_label("Fits anyone who is…", exact=True).fill("dad's")
    expect(button(page, "Add dad’s hat")).to_be_visible()
    paste(page, "Can’t swim at all\nCant park at all\nRuns a lot")
    page.get_by_role("dialog").get_by_role("searchbox").fill("can't")
    expect(page.locator(".line")).to_have_count(1)

    page.goto(f"{live.url}/packs/test-pack/faces")
    page.get_by_label("Find a face").fill("zoe o'n")
    expect(page.locator("#faces .tile-name")).to_have_text(["Zoë O’Neil"])
    page.goto(f"{live.url}/packs/test-pack/borrow#faces")
    page.get_by_label("Search", exact=True).fill("d'arcy")
    expect(page.locator("#offer .tile-name")).to_have_text(["D’Arcy"])


def test_find_and_replace_previews_asks_and_is_one_step(new_page, live, store):
    tired = Card("tired", "Dave’s cat naps (a lot).", suits=("tired",))
    with_cards(
        store,
        tired,
        "Feeds dave's cat",
        "Dave's catalogue",
        "Pets Dave's cat",
        "Pets my $& dog",
        "Is Dave's cat",
    )
    before = stored_cards(live)
    page = open_cards(new_page(**PHONE), live)
    use_tool(page, "Find and replace")
    page.get_by_label("Find", exact=True).fill("(a lot")
    expect(page.locator("#replacing del")).to_have_text(["(a lot"])
    page.get_by_label("Find", exact=True).fill("dave's cat")
    page.get_by_label("Replace with").fill("my $& dog")
    page.get_by_label("Match case").check()
    expect(page.locator("#replacing ins")).to_have_text(["my $& dog"])
    page.get_by_label("Match case").uncheck()
    expect(page.locator("#replacing-count")).to_have_text("Found in 4 cards. 1 cannot be changed.")
    page.locator("#replacing li", has_text="Is Dave").get_by_role("checkbox").uncheck()
    assert_usable(page)
    press(page, "Replace in 2 cards")
    expect(page.get_by_role("dialog", name="Is it the same joke?")).to_be_visible()
    page.keyboard.press("Escape")
    assert stored_cards(live) == before
    press(page, "Replace in 2 cards")
    press(page, "New: clear who fits")
    expect(page.locator(".card-text").first).to_have_text("My $& dog naps (a lot).")
    assert (stored_cards(live)[-1].suits, stored_texts(live)[-2]) == ((), "Feeds my $& dog")
    page.locator("#undo").click()
    expect(page.locator("#undo")).to_be_disabled()
    assert stored_cards(live) == before

    use_tool(page, "Find and replace")
    page.get_by_label("Find", exact=True).fill("ada")
    page.get_by_label("Replace with").fill("gran")
    expect(page.locator("#replace")).to_be_disabled()
    page.get_by_label("Names and bios too").check()
    page.route("**/texts?*", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Replace in 1 face")
    expect(page.locator("#toasts")).to_contain_text("Replaced in 1 face.")
    assert stored_pack(store, "test-pack").faces[0].name == "Gran"


def test_selected_cards_and_faces_are_tagged_and_sent_to_a_new_pack(new_page, live, store):
    with_cards(store, "Naps", "Hums", "Knits")
    page = open_cards(new_page(**PHONE), live)
    for text in ("Naps", "Hums"):
        page.get_by_label(f"Select “{text}”").check()
    press(page, "Tag")
    page.keyboard.type("Sleepy, slow,\n")
    expect(button(page, "Remove sleepy")).to_contain_text("all")
    press(page, "Remove slow")
    assert_usable(page)
    press(page, "Done")
    press(page, "Copy or move")
    press(page, "Move")
    expect(page.get_by_role("alert").filter(has_text="Name the new pack")).to_be_visible()
    page.get_by_label("Name of the new pack").fill("Dozy")
    assert_usable(page)
    page.route("**/send?*", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Move")
    expect(page.get_by_role("dialog")).to_contain_text("cannot be reached")
    press(page, "Move")
    expect(page.locator("#toasts")).to_contain_text("Moved 2 cards to “Dozy”.")
    expect_deck(page, "Knits")

    page.goto(f"{live.url}/packs/test-pack/faces")
    for name in ("Select", "Ada", "Ben"):
        press(page, name)
    assert_usable(page)
    press(page, "Tag")
    page.keyboard.type("monocle")
    page.get_by_role("dialog").get_by_role("button", name="Done").click()
    press(page, "Copy or move")
    page.get_by_role("radio", name="Dozy").check()
    press(page, "Copy")
    copied = page.locator(".toast", has_text="Copied 2 faces to “Dozy”.")
    expect(copied).to_be_visible()
    dozy = stored_pack(store, "dozy")
    assert [face.tags[-1] for face in dozy.faces] + [card.suits[0] for card in dozy.cards] == [
        "monocle"
    ] * 2 + ["sleepy"] * 2
    copied.get_by_role("button").click()
    expect(page.locator("#toasts")).to_contain_text("Undone: copy 2 faces")
    assert stored_pack(store, "dozy").faces == ()


def test_the_copy_page_counts_what_each_rating_keeps(page, live, store):
    with_cards(store, Card("a", "A", rating="family"), Card("b", "B", rating="adult"), "C")
    open_cards(page, live)
    press(page, "Tools")
    page.get_by_role("link", name="Make a copy").click()
    page.get_by_label("Family only").check()
    page.get_by_label("Keep the 1 unrated card too").check()
    expect(page.locator("#copy .chip")).to_have_text(["3 cards", "2 cards", "2 cards"])
    expect(page.locator("#copy-short")).to_contain_text("until it has 18 more")
    press(page, "Make the copy")
    expect(page.locator("#toasts")).to_contain_text("This is your copy, without 1 card.")
    assert [card.text for card in stored_pack(store, "test-pack-family").cards] == ["C", "A"]
