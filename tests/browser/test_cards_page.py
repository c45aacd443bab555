import shutil
from dataclasses import replace
from random import Random

from playwright.sync_api import expect

from studio.library.bundled import install_bundled
from studio.library.cards import add_cards
from studio.library.transfer import stored_pack
from studio.pack.fits import card_fits, fit_by_words
from studio.pack.text import repeat_key, tidy
from studio.pack.values import Card, Face
from studio.settings import BUNDLED_PACKS
from tests.support.browser import PHONE
from tests.support.cards_page import (
    expect_deck,
    expect_saved,
    open_cards,
    paste,
    press,
    stored_cards,
    stored_texts,
    type_cards,
)
from tests.support.packs import make_pack
from tests.support.pages import assert_usable
from tests.support.studio import add_pack

AWKWARD = [
    "Cafe\u0301 ZOË",
    "👩\u200d👩\u200d👧\u200d👦 🇬🇧 👍🏽 1\ufe0f\u20e3",
    "\ufeff a\xa0\u3000b\t\r\n\u2028c\x85 ",
    "a \u200b b\u202e\x00\x1c\x7f",
    "\u1112\u1161\u11ab \u212b \u0958 \U0001d160",
    "e\u200b\u0301 \u180e\u2060\xad",
    "x" + "\u0301\u0316" * 300,
    "It’s “Straße”…?!",
    "?!",
]


def test_the_browser_counts_compares_and_fits_as_the_server_does(page, live, store):
    add_pack(store, faces=0, cards=0)
    open_cards(page, live)
    rng = Random(1)
    mixed = ["".join(rng.choices("".join(AWKWARD[:6]) + "\ud800", k=12)) for _ in range(300)]
    every_character = ["".join(f"{chr(code)}a" for code in range(at, at + 64)) for at in range(0, 0x3100, 64)]
    texts = [*AWKWARD, *mixed, *every_character]
    counts = page.evaluate(
        """async (texts) => {
            const { countChars, tidy } = await import("/static/js/lib/text.js");
            const strings = texts.map((codes) => String.fromCodePoint(...codes));
            return strings.map((text) => [tidy(text), countChars(text)]);
        }""",
        [list(map(ord, text)) for text in texts],
    )
    assert counts == [[tidy(text), len(tidy(text))] for text in texts]
    keys = "async (texts) => texts.map((await import('/static/js/cards/cards.js')).repeatKey)"
    assert page.evaluate(keys, AWKWARD) == list(map(repeat_key, AWKWARD))

    def words():
        return tuple(
            rng.sample(["cap", "hat", "headwear", "beanie", "shy", "constructor"], rng.randint(0, 2))
        )

    faces = [Face(f"f{n}", "", "", "", words(), words(), n % 4 == 0, words()) for n in range(30)]
    faces[0] = replace(faces[0], id="constructor")
    cards = [Card("", "", words(), words(), {f"f{n}": n % 2 == 0}) for n in range(40)]
    verdicts = page.evaluate(
        """async ([cards, faces]) => {
            const { cardFits } = await import("/static/js/cards/fits.js");
            return cards.map((card) => faces.map((face) => cardFits(card, face)));
        }""",
        [[card.to_json() for card in cards], [face.to_json() for face in faces]],
    )
    assert verdicts == [[card_fits(card, face) for face in faces] for card in cards]


def test_the_deck_and_the_editor_count_a_bundled_card_by_its_votes(page, live, store):
    shutil.copytree(BUNDLED_PACKS / "countries", store.settings.bundled / "countries")
    install_bundled(store)
    pack = stored_pack(store, "countries")
    card = next(
        card for card in pack.cards if fitting(card, pack, card_fits) != fitting(card, pack, fit_by_words)
    )
    page.goto(f"{live.url}/packs/countries/cards#card-{card.id}")
    expect(page.locator(".votes-note")).to_contain_text("Every face was judged")
    expect(page.locator(".balance-advice")).to_contain_text("A fair split.")
    tallies = """async () => {
        const { tallyOf } = await import("/static/js/cards/card-facts.js");
        const { pack } = await import("/static/js/editor/pack.js");
        return Object.fromEntries(pack.cards.map((card) => [card.id, tallyOf(card).fits]));
    }"""
    assert page.evaluate(tallies) == {each.id: fitting(each, pack, card_fits) for each in pack.cards}
    fits = page.locator('.fit-group[data-fits="true"] img')
    expect(fits).to_have_count(fitting(card, pack, card_fits))
    page.get_by_role("button", name=f"Remove {card.suits[0]}").click()
    expect(page.locator(".votes-note")).to_have_count(0)
    expect(fits).to_have_count(fitting(replace(card, suits=card.suits[1:]), pack, fit_by_words))
    expect_saved(page)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".votes-note")).to_be_visible()
    expect(fits).to_have_count(fitting(card, pack, card_fits))


def fitting(card, pack, rule):
    return sum(bool(rule(card, face)) for face in pack.faces)


def test_writing_editing_searching_and_deleting_cards(page, live, store):
    add_pack(store, cards=0)
    open_cards(page, live)
    expect(page.get_by_role("link", name="Borrow")).to_have_attribute("href", "/packs/test-pack/borrow#cards")
    assert_usable(page)
    type_cards(page, "Owns a boat", "<i>Naps</i>", "Owns a goat", "owns a BOAT!")
    expect_deck(page, "Owns a goat", "<i>Naps</i>", "Owns a boat")
    page.locator("#new-remark").get_by_role("link", name="Owns a boat").click()

    text = page.get_by_label("Card text")
    expect(text).to_have_value("Owns a boat")
    text.fill("owns a goat.")
    text.press("Enter")
    expect(page.locator(".card-editor")).to_contain_text("Already in the pack: Owns a goat")
    press(page, "Done")
    press(page, "Cancel")
    text.fill("Owns a yacht 🛥")
    expect(page.locator(".card-editor .count")).to_have_text("14 / 200")
    page.get_by_role("textbox", name="Fits anyone who is…").press_sequentially("woman\n")
    page.get_by_role("textbox", name="Unless they are…").press_sequentially("old\n")
    expect_saved(page)
    card = stored_cards(live)[0]
    assert (card.text, card.suits, card.unless) == ("Owns a yacht 🛥", ("woman",), ("old",))
    names = page.locator("[data-fits=true] img").evaluate_all("(all) => all.map(({ alt }) => alt)")
    assert names == [face.name for face in make_pack().faces if card_fits(card, face)] != []
    assert_usable(page)
    press(page, "Done")

    page.get_by_label("New card").fill("🚀" * 201)
    page.keyboard.press("Enter")
    expect(page.locator("#new-remark")).to_have_text("Too long by 1 character.")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    page.get_by_label("Search the cards").fill("a OWNS")
    expect_deck(page, "Owns a goat", "Owns a yacht 🛥")
    page.get_by_label("Select “Owns a goat”").check()
    press(page, "Select all 2")
    press(page, "Delete")
    expect(page.locator("#toasts")).to_contain_text("Deleted 2 cards.")
    assert stored_texts(live) == ["<i>Naps</i>", "🚀" * 200]
    page.locator("#toasts").get_by_role("button", name="Undo").click()
    press(page, "Owns a goat")
    press(page, "Delete card")
    expect_deck(page, "Owns a yacht 🛥")


def test_picking_the_keepers_from_a_paste_a_table_and_a_chat(new_page, live, store):
    add_pack(store, faces=0, cards=0)
    page = open_cards(new_page(**PHONE, color_scheme="dark"), live)
    paste(page, f"- Owns a small boat\n- owns a small boat\n- Owns a small goat\n- {'Rambles ' * 30}")
    lines = page.locator(".line")
    expect(lines).to_contain_text(
        ["Owns", "Repeat ofOwns a small boat", "Much likeOwns a small boat", "Too long by 39"]
    )
    expect(page.locator(".picker-foot")).to_contain_text("Leaving out: 1 too long, 1 repeat.")
    assert_usable(page)
    page.get_by_label("Reword this line").fill("Rambles")
    page.get_by_role("checkbox", name="Owns a small goat").uncheck()
    page.keyboard.press("Escape")
    press(page, "Back to the list")
    press(page, "Add 2 cards")
    expect_deck(page, "Rambles", "Owns a small boat")

    def pick(name, text):
        page.locator("#list-file").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )

    pick("cards.pdf", "%PDF-1.7")
    expect(page.get_by_role("dialog")).to_contain_text("“cards.pdf” is a PDF.")
    page.keyboard.press("Escape")
    pick("ideas.csv", "Card,Notes\nHums,Whistles in lifts\n")
    expect(page.locator(".picker-notes")).to_contain_text("Left out the header row")
    page.get_by_label("Column").select_option(label="Notes")
    expect(lines).to_contain_text(["Whistles in lifts"])
    press(page, "Add 1 card")

    messages = [f"{('Al', 'Bo')[n % 2]}: the bus number {n} is late" for n in range(2000)]
    messages[1200:1200] = ["Cy: Bo packs a cheese board", "Al: This person irons their socks"]
    pick("chat.txt", "".join(f"02/04/23, 10:35 - {message}\n" for message in messages))
    expect(lines).to_have_count(50)
    expect(lines.first).to_contain_text("This person irons their socks")
    page.get_by_role("button", name="Show more (1,952 to go)").click()
    expect(lines).to_have_count(150)
    page.get_by_label("Search the messages").fill("bus 1999")
    expect(lines).to_have_count(1)
    press(page, "Tick all 1")
    page.get_by_label("Search the messages").fill("")
    page.get_by_label("Sender").select_option(label="Cy (1)")
    press(page, "Make it “This person…”")
    press(page, "Add 3 cards")
    expect(page.locator("#toasts")).to_contain_text("Added 3 cards.")
    assert stored_texts(live)[2:] == [
        "Whistles in lifts",
        "This person packs a cheese board",
        "This person irons their socks",
        "the bus number 1999 is late",
    ]


def test_a_full_pack_is_shown_in_parts_and_any_card_opens_by_its_link(page, live, store):
    pack = add_pack(store, faces=2, cards=1)
    with store.db.write() as session:
        add_cards(session, pack.id, (f"Card {n}" for n in range(4999)))
    open_cards(page, live, "#card-c0")
    expect(page.get_by_label("Card text")).to_have_value(stored_texts(live)[0])
    assert page.locator(".deck-card").count() < 200
    type_cards(page, "One too many")
    expect(page.locator("#left-out")).to_contain_text("One too manyA pack can have 5,000 cards at most")


def test_who_fits_starts_from_the_tags_and_works_by_keyboard(page, live, store):
    add_pack(store, cards=3)
    pack = make_pack(cards=3)
    by_tags = {face.id: card_fits(pack.cards[1], face) for face in pack.faces}
    open_cards(page, live, "/fits?card=c1")
    picked = page.locator(".tile[aria-pressed=true]")
    expect(picked).to_have_text([face.name for face in pack.faces if by_tags[face.id]])
    assert_usable(page)
    for key in ("ArrowRight", "ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#judged")).to_have_text(pack.cards[2].text)
    expect(page.locator("#progress-words")).to_have_text("Card 3 of 3. 1 judged.")
    expect_saved(page)
    marks = by_tags | {"f1": not by_tags["f1"]}
    assert [card.marks for card in stored_cards(live)] == [{}, marks, {}]

    page.keyboard.press("p")
    expect(picked).to_have_count(sum(marks.values()))
    press(page, "Clear my picks")
    expect(picked).to_have_count(sum(by_tags.values()))
    press(page, "Undo")
    expect(picked).to_have_count(sum(marks.values()))
    press(page, "Skip")
    press(page, "Skip")
    press(page, "Do the rest")
    expect(page.locator("#judged")).to_have_text(pack.cards[0].text)
