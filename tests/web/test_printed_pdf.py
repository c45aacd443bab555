"""The PDF to download, measured and read."""

import io
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from studio.library.packs import bin_pack, insert_pack
from studio.pack.printed_words import PHRASES
from studio.printing import pdf
from studio.printing.fonts import preferences
from studio.web.views import printing
from studio.workers import Workers
from tests.support.library import act
from tests.support.packs import make_pack
from tests.support.pdf import PIXELS_PER_MM, letters_of, read_pdf
from tests.support.printing import NO_FONT, add_awkward_pack, check_kit
from tests.support.studio import add_pack, tile


@pytest.fixture
def download(owner):
    return lambda **choices: owner.post("/api/packs/test-pack/print.pdf", choices)


def add_cards(store, *texts):
    pack = make_pack()
    faces = tuple(replace(face, image=store.images.put(tile(0))) for face in pack.faces)
    cards = tuple(replace(card, text=text) for card, text in zip(pack.cards, texts, strict=False))
    with store.db.write() as session:
        insert_pack(session, replace(pack, faces=faces, cards=cards + pack.cards[len(cards) :]))


def across(card, letter):
    return next(x for each, x, _ in card.letters if each == letter)


@pytest.mark.parametrize(
    ("choices", "cell", "sheets"),
    [
        ({"paper": "A4", "size": "poker", "flip": "long"}, (63, 88), (2, 3)),
        ({"paper": "Letter", "size": "mini", "flip": "short"}, (44, 63), (1, 2)),
        # These lie on their sides, which saves a sheet.
        ({"paper": "A4", "size": "custom", "width": 28, "height": 96, "flip": "long"}, (96, 28), (1, 1)),
    ],
)
def test_every_card_is_whole_at_its_size_with_its_back_behind_it(store, download, choices, cell, sheets):
    _, names, texts = add_awkward_pack(store)
    check_kit(read_pdf(download(**choices).data), names, texts, choices, cell, sheets)


def test_a_long_pdf_is_made_in_batches_and_looks_and_reads_the_same(store, download, monkeypatch):
    add_cards(store, "🐸 שלום", *(f"Card {number}" for number in range(18)), "🐸 这个人")

    def pages():
        with closing(pypdfium2.PdfDocument(download(parts=["questions"], flip="long").data)) as document:
            assert document.get_metadata_value("Title") == "Test Pack"
            return [
                (page.get_textpage().get_text_range(), page.render().to_numpy() * 1.0) for page in document
            ]

    whole = pages()
    monkeypatch.setattr(pdf, "_FIRST_BATCH_PAGES", 1)
    monkeypatch.setattr(pdf, "_BATCH_PAGES", 3)
    for (text, picture), (same_text, same_picture) in zip(whole, pages(), strict=True):
        assert letters_of(text) == letters_of(same_text)
        assert np.abs(picture - same_picture).mean() < 0.1


def test_scripts_run_their_own_way_and_are_shaped_and_emoji_are_in_colour(store, download):
    add_cards(store, "אב!", "سسس", "س س س", "कि", "🐸", "คนนี้มาสายเสมอ" * 12)
    document = download(parts=["questions"]).data
    hebrew, joined, apart, hindi, frog, thai, *_ = (sheet := read_pdf(document)[0]).shapes
    assert across(hebrew, "א") > across(hebrew, "ב") > across(hebrew, "!") > hebrew.middle[0]

    def inked_columns(card):
        left, top, right, bottom = (round(side * PIXELS_PER_MM) for side in card.box)
        return (sheet.grey[top + 100 : bottom - 100, left + 12 : right - 12] < 128).any(axis=0)

    strokes = [np.count_nonzero(np.diff(inked_columns(card).astype(int)) == 1) for card in (joined, apart)]
    assert strokes == [1, 3]
    assert "क" in hindi.text and thai.text.count("ค") == 12
    with closing(pypdfium2.PdfDocument(document)) as pages:
        picture = pages[0].render(scale=25.4 / 72 * PIXELS_PER_MM).to_pil().convert("RGB")
    red, green, _ = np.array(picture.crop([side * PIXELS_PER_MM for side in frog.box])).astype(int).T
    assert np.count_nonzero(green > red + 20) > 200


def test_a_character_without_a_font_is_named_with_its_card_only_if_that_is_printed(store, download):
    add_cards(
        store,
        "Fine 👨‍👩‍👧 ❤️ 1️⃣ 🇬🇧 می‌خواهم e\u0301\u0323",
        f"Hums {NO_FONT} all day",
        "No one font has both: ก\u20e3",
    )
    refusal = download().json
    assert refusal["no_font"] and f"(U+3FFF0), in the card “Hums {NO_FONT} all day”" in refusal["error"]
    assert "1 more text" in refusal["error"]
    assert download(parts=["red"]).mimetype == "application/pdf"


@pytest.mark.parametrize(
    ("emoji", "chinese", "japanese", "ornate"),
    [
        ("Segoe UI Emoji", "Microsoft YaHei", "Yu Gothic", "LiSu"),
        ("Apple Color Emoji", "Hiragino Sans GB", "Hiragino Sans", "PingFang SC"),
    ],
)
def test_windows_and_macos_fonts_follow_ours(emoji, chinese, japanese, ornate):
    ours = "Bricolage Grotesque 96pt"
    assert preferences(sorted([ours, emoji, chinese, japanese, ornate])) == {
        "usual": [ours, emoji, chinese, japanese],
        "japanese": [ours, emoji, japanese, chinese],
    }


def test_a_board_is_one_page_with_every_face_and_the_rules_on_its_back(store, download):
    add_pack(store, faces=20)
    reply = download(boards=True, flip="long", parts=["red", "blue"], paper="Letter")
    red, back, blue, _ = read_pdf(reply.data)
    for board in (red, blue):
        assert len(board.shapes) == 1 + 20
        assert all(face.name.replace(" ", "") in board.text for face in make_pack(faces=20).faces)
    assert "takesaboardandapencil" in back.text and "Turndown" not in back.text


def test_twists_have_a_heading_unless_there_are_none(store, owner, download):
    add_pack(store)
    assert "tryatwist" in read_pdf(download(parts=["rules"]).data)[0].text
    owner.patch("/api/packs/test-pack/printed-words", {"set": {f"twist_{n}": "" for n in (1, 2, 3)}})
    assert "twist" not in read_pdf(download(parts=["rules"]).data)[0].text


def test_low_ink_has_the_same_words_in_far_less_ink(store, download):
    add_pack(store)
    choices = {"parts": ["rules", "secrets"], "size": "mini", "flip": "long"}
    usual, light = (read_pdf(download(low_ink=low, **choices).data) for low in (False, True))
    for one, other in zip(usual, light, strict=True):
        assert letters_of(one.text) == letters_of(other.text)
        assert (255 - other.grey).mean() < 0.7 * (255 - one.grey).mean()


def test_the_authors_words_replace_every_one_of_ours(store, owner, download):
    add_pack(store)
    owner.patch("/api/packs/test-pack/printed-words", {"set": dict.fromkeys(PHRASES, "ж") | {"twist_1": ""}})
    pack = make_pack()
    theirs = [pack.name, *(face.name for face in pack.faces), *(card.text for card in pack.cards)]
    for boards in (False, True):
        reply = download(boards=boards, flip="long", size="custom", width=30, height=40)
        with closing(pypdfium2.PdfDocument(reply.data)) as pages:
            text = "".join("".join(page.get_textpage().get_text_bounded() for page in pages).split())
        for each in sorted(theirs, key=len, reverse=True):
            text = text.replace(each.replace(" ", ""), "")
        assert set(filter(str.isalpha, text)) == {"ж"}


def test_it_is_made_in_a_child_and_named_safely(store, services, owner, download):
    add_pack(store)
    name = '../"Zoë"\\ #x; 🎉'
    owner.patch("/api/packs/test-pack", {"set": {"name": name}})
    services.workers = Workers(1)
    reply = download(parts=["rules"], match=True, seed=7)
    assert reply.headers["Content-Disposition"] == "attachment; filename=test-pack-deal-7.pdf"
    with closing(pypdfium2.PdfDocument(io.BytesIO(reply.data))) as document:
        assert document.get_metadata_value("Title") == name
    assert not list(store.folder.rglob("*.jpg"))


def test_a_pdf_that_waited_its_turn_is_of_the_pack_as_it_is_then(store, download, monkeypatch):
    @contextmanager
    def binned_meanwhile():
        act(store, "test-pack", bin_pack)
        yield

    add_pack(store)
    monkeypatch.setattr(printing, "_ONE_PDF_AT_A_TIME", binned_meanwhile())
    assert download(parts=["rules"]).status_code == 404


def test_a_lost_picture_is_named(store, owner, download):
    add_pack(store)
    store.images.path(store.images.put(tile(3))).unlink()
    assert f"“{make_pack().faces[3].name}” is missing" in download().json["error"]
