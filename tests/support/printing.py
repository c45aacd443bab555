"""A pack of awkward texts, and the checks that its printed kit must pass however it was made."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from studio.library.packs import insert_pack
from tests.support.packs import make_pack
from tests.support.pdf import letters_of
from tests.support.studio import tile

TEXTS = [
    "W" * 200,
    "Donaudampfschifffahrt" * 9 + "gesellschaf",
    ("This person would explain the offside rule at a funeral, " * 4)[:199] + "!",
    "<b>bold</b> &amp; <img src=x onerror=alert(1)> {{ 7 * 7 }}",
    "Crème brûlée für Łukasz, Nguyễn và Søren",
    "האדם הזה תמיד מאחר לכל מסיבה " * 6 + "שלנו",
    "هذا الشخص يتكلم كثيرا",
    "这个人总是迟到还说自己马上就到了请稍等啊" * 10,
    '#panic() $x$ *bold* \\u{41} // "quoted" -- ~ @label',
    "".join(Random(1).choices("🎉🍕🦆🙈", k=200)),
    "มา" + "ก" * 198,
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
NO_FONT = "\U0003fff0"
"""Unicode has not assigned it."""


def add_awkward_pack(store):
    pack = make_pack()
    names = NAMES + [face.name for face in pack.faces[len(NAMES) :]]
    texts = TEXTS + [card.text for card in pack.cards[len(TEXTS) :]]
    faces = [replace(f, name=names[n], image=store.images.put(tile(n))) for n, f in enumerate(pack.faces)]
    cards = [replace(card, text=text) for card, text in zip(pack.cards, texts, strict=True)]
    with store.db.write() as session:
        slug = insert_pack(session, replace(pack, faces=tuple(faces), cards=tuple(cards))).slug
    return slug, names, texts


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


def check_kit(printed, names, texts, choices, cell, sheets):
    """Every card is whole and at its size, with its back behind it. `sheets` counts faces and questions."""
    rules, cover, *pages = printed
    assert len(pages) == 2 * (3 * sheets[0] + sheets[1])
    assert "Onyourturn" in rules.text and "Putther" in rules.text
    assert letters_of(cover.text) == letters_of("SNAP JUDGMENTS Test Pack For From")
    for sheet in (rules, cover, *pages):
        assert sheet.size == pytest.approx(PAPERS[choices["paper"]], abs=0.4)
        assert sheet.grey[:3].min() == sheet.grey[-3:].min() == 255

    badges = {"RED": "Red", "BLUE": "Blue", "SECRET": "Secret"}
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
