"""PDFs from Chromium, measured and read."""

from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from studio.library.packs import insert_pack
from tests.support.packs import make_pack
from tests.support.pdf import letters_of, read_pdf
from tests.support.studio import add_pack, tile

TEXTS = [
    "W" * 200,
    "Donaudampfschifffahrt" * 9 + "gesellschaf",
    ("This person would explain the offside rule at a funeral, " * 4)[:199] + "!",
    "<b>bold</b> &amp; <img src=x onerror=alert(1)> {{ 7 * 7 }}",
    "Crème brûlée für Łukasz, Nguyễn và Søren",
    "האדם הזה תמיד מאחר לכל מסיבה " * 6 + "שלנו",
    "هذا الشخص يتكلم كثيرا",
    "这个人总是迟到还说自己马上就到了请稍等啊" * 10,
    "🎉🍕🦆🙈" * 50,
]
NAMES = [
    "W" * 80,
    "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff de la Santísima Trinidad",
    "<i>Zoë</i> 🎉",
    "שרה",
]
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
# A card's frame lies within a white edge of this share of its shorter side.
EDGE = 13 / 300
# Type of 12 px is 7 points on a poker card.
SPILLING_OR_TINY = """() => [...document.querySelectorAll(".sheets .fit > span")]
  .filter((s) => s.scrollWidth > s.clientWidth || s.offsetHeight > s.parentElement.clientHeight
    || parseFloat(getComputedStyle(s).fontSize) < 12)
  .map((text) => text.textContent)"""


@pytest.fixture
def awkward(store):
    pack = make_pack()
    names = NAMES + [face.name for face in pack.faces[len(NAMES) :]]
    texts = TEXTS + [card.text for card in pack.cards[len(TEXTS) :]]
    faces = [replace(f, name=names[n], image=store.images.put(tile(n))) for n, f in enumerate(pack.faces)]
    cards = [replace(card, text=text) for card, text in zip(pack.cards, texts, strict=True)]
    with store.db.write() as session:
        slug = insert_pack(session, replace(pack, faces=tuple(faces), cards=tuple(cards))).slug
    return slug, names, texts


def printed(page):
    expect(page.get_by_role("button", name="Print or save as PDF")).to_be_enabled()
    assert page.evaluate(SPILLING_OR_TINY) == []
    return read_pdf(page.pdf(prefer_css_page_size=True))


def pinned_through(place, sheet, flip):
    x, y = place
    return np.array((sheet.size[0] - x, y) if flip == "long" else (x, sheet.size[1] - y))


def check_cuts(sheet, cell):
    first, second = sheet.shapes[:2] if len(sheet.shapes) > 1 else (sheet.shapes[0], None)
    for shape in sheet.shapes:
        assert shape.size + 2 * EDGE * min(cell) == pytest.approx(cell, abs=0.4)
    if second:
        assert second.middle - first.middle == pytest.approx((cell[0], 0), abs=0.2)
    left, top = first.middle - np.divide(cell, 2)
    assert all(sheet.is_inked(x, top - 3) for x in (left, left + cell[0]))
    assert all(sheet.is_inked(left - 3, y) for y in (top, top + cell[1]))
    assert not sheet.is_inked(left + cell[0] / 2, top - 3)


def check_backs(front, back, flip, label):
    assert len(back.shapes) == len(front.shapes)
    for card in front.shapes:
        hole = pinned_through(card.middle, front, flip)
        [reverse] = [shape for shape in back.shapes if np.abs(shape.middle - hole).max() < 0.5]
        assert reverse.size == pytest.approx(card.size, abs=0.4)
        assert letters_of(reverse.text) == letters_of(f"Test Pack {label}")
        # A face card's number is at its head, and a back's words are below its middle.
        if label != "QUESTION":
            head = np.array(card.letters[-1][1:])
            foot = pinned_through(reverse.middle_of_text, back, flip)
            lengthways = card.size.argmax()
            assert (head - card.middle)[lengthways] * (foot - card.middle)[lengthways] < 0


@pytest.mark.parametrize(
    ("choices", "cell", "sheets"),
    [
        ({"paper": "A4", "size": "poker", "flip": "long"}, (63, 88), (2, 3)),
        ({"paper": "Letter", "size": "mini", "flip": "short"}, (44, 63), (1, 2)),
        ({"paper": "A4", "size": "custom", "width": 25, "height": 39, "flip": "short"}, (25, 39), (1, 1)),
        # These lie on their sides, which saves a sheet.
        ({"paper": "A4", "size": "custom", "width": 28, "height": 96, "flip": "long"}, (96, 28), (1, 1)),
    ],
)
def test_a_pdf_has_every_card_whole_at_its_size_with_its_back_behind_it(
    new_page, live, awkward, choices, cell, sheets
):
    slug, names, texts = awkward
    page = new_page(color_scheme="dark")
    page.goto(f"{live.url}/packs/{slug}/print?{urlencode(choices)}")
    rules, cover, *pages = printed(page)
    assert len(pages) == 2 * (3 * sheets[0] + sheets[1])
    assert "Onyourturn" in rules.text and "Putther" in rules.text
    assert letters_of(cover.text) == letters_of("SNAP JUDGMENTS Test Pack For From")
    for sheet in (rules, cover, *pages):
        assert sheet.size == pytest.approx(PAPERS[choices["paper"]], abs=0.4)
        assert sheet.grey[:3].min() == sheet.grey[-3:].min() == 255

    badges = {"RED": "R", "BLUE": "B", "SECRET": "Secret"}
    sets = {
        label: [f"{name}{badge}{n}" for n, name in enumerate(names, 1)] for label, badge in badges.items()
    }
    sets["QUESTION"] = [f"Yes or no? {text} Test Pack" for text in texts]
    for label, wanted in sets.items():
        found = []
        for _ in range(sheets[label == "QUESTION"]):
            front, back, *pages = pages
            check_cuts(front, cell)
            check_backs(front, back, choices["flip"], label)
            found += [shape.text for shape in front.shapes]
        for text, whole in zip(found, wanted, strict=True):
            assert letters_of(text) == letters_of(whole), whole


def test_choosing_a_match_and_a_size_and_being_told_what_cannot_print(page, live, store):
    page.goto(f"{live.url}/packs/{add_pack(store, 'Draft', cards=19).slug}/print")
    expect(page.get_by_text("“Draft” needs 1 more card first.")).to_be_visible()
    expect(page.locator("#print")).to_be_hidden()
    page.goto(f"{live.url}/packs/{add_pack(store, faces=20, seed=1).slug}/print")
    page.get_by_label("One match").check()
    page.get_by_label("Deal number").fill("7")
    page.get_by_label("My own").check()
    page.get_by_label("Width").fill("400")
    expect(page.get_by_role("alert")).to_contain_text("400 × 40 mm does not fit")
    expect(page.locator("#print")).to_be_disabled()
    page.get_by_label("Width").fill("50")
    expect(page.locator("#summary")).to_have_text("5 sheets, with cards of 50 × 40 mm.")
    rules, *pages = printed(page)
    assert [len(sheet.shapes) for sheet in pages] == [16, 16, 16, 12] and "deal7" in rules.text

    names = page.locator("[data-part=red] .name").all_text_contents()
    page.reload()
    expect(page.locator("[data-part=red] .name")).to_have_text(names)
    expect(page.locator("#sheets")).to_have_css("opacity", "1")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
