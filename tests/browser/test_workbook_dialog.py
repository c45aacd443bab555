"""Bringing a workbook back in the browser, and a big pack's whole edit from workbook to family match."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from studio.library.bundled import install_bundled
from studio.library.cards import change_card
from studio.library.transfer import stored_pack
from studio.pack.fits import card_fits
from studio.pack.text import repeat_key
from studio.pack.workbooks.writing import write_workbook
from studio.settings import BUNDLED_PACKS
from studio.storage.rows import LessonRow
from studio.storage.store import Store
from tests.support.browser import PHONE
from tests.support.library import act, shelve, tiled_pack
from tests.support.packs import LINES
from tests.support.pages import assert_usable, button
from tests.support.pictures import portrait
from tests.support.table import ask_card, guess, state_of, wait_for_my_turn
from tests.support.workbooks import Spreadsheet

YACHT = "This person owns a yacht."


def as_file(data, name="cards.xlsx"):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_questions_same_jokes_and_deletions_on_a_phone_with_another_tab_and_a_lost_reply(
    live, store, new_page
):
    shelve(store, pack := tiled_pack("Club", cards=80))
    book = Spreadsheet(write_workbook(pack))
    for card in pack.cards[10:]:
        book.set(card.id, Rating="family")
    for card_id, text in {"c0": YACHT, "c1": "Says sorry to bread", "c2": "<i>Hums</i>"}.items():
        book.set(card_id, Text=text)
    book.remove("c3", "c4")
    act(store, "club", change_card, "c2", {"text": "Naps"})
    page = new_page(**PHONE, color_scheme="dark")
    page.goto(f"{live.url}/packs/club/cards")
    page.set_input_files("#list-file", as_file(book.saved()))
    dialog = page.get_by_role("dialog", name="Update from the workbook")
    expect(dialog).to_contain_text("1 to decide · 72 changed · 2 missing")

    button(dialog, "Update the pack").click(force=True)
    expect(dialog.get_by_role("radio", name="Keep the Studio’s")).to_be_focused()
    dialog.get_by_role("radio", name="<i>Hums</i>").check()
    dialog.locator("li", has_text="Says sorry").get_by_label("Same joke").check()
    dialog.get_by_label(f"Delete {pack.cards[3].text}").check()
    button(dialog, "Show more (32 left)").click()
    expect(dialog.locator("li", has_text=pack.cards[-1].text)).to_have_count(1)
    assert_usable(page)

    # Another tab's edit stops the update. Only the answer about its row is asked for again.
    act(store, "club", change_card, "c2", {"text": "Snores"})
    button(dialog, "Update the pack").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Nothing was updated")
    expect(dialog).to_contain_text("1 question to answer")
    dialog.get_by_role("radio", name="Snores").check()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/workbook/*", lose_the_reply, times=1)
    button(dialog, "Update the pack").click()
    button(dialog, "Check again").click()
    expect(dialog).to_contain_text("1 to decide · 1 missing")
    cards = stored_pack(store, "club").cards
    assert [(card.text, bool(card.suits)) for card in cards[:4]] == [
        (YACHT, False),
        ("Says sorry to bread", True),
        ("Snores", False),
        (pack.cards[4].text, True),
    ]


class TestPolitical:
    @pytest.fixture
    def store(self, settings):
        with Store(replace(settings, bundled=BUNDLED_PACKS)) as store:
            install_bundled(store)
            yield store

    def test_it_is_rewritten_recast_played_as_a_family_copy_and_reset(self, live, store, page):
        original = stored_pack(store, "political")
        rewritten = {card.id: f"{line}." for card, line in zip(original.cards[:30], LINES, strict=False)}
        swapped = [face.id for face in original.faces[:5]]
        # Picks and lessons about a rewritten card, about a swapped face, and about neither.
        first, last, stays = original.cards[0], original.cards[-1], original.faces[-1].id
        for card in (first, last):
            act(store, "political", change_card, card.id, {"marks": {swapped[0]: True, stays: True}})
            with store.db.write() as session:
                about = {"pack_id": original.id, "question_key": repeat_key(card.text), "question": card.text}
                session.add_all(LessonRow(**about, face_id=each, yes=3, no=0) for each in (swapped[0], stays))

        page.goto(f"{live.url}/packs/political/cards")
        button(page, "Tools").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the workbook").click()
        book = Spreadsheet(download.value.path().read_bytes())
        for number, (card_id, text) in enumerate(rewritten.items()):
            book.set(card_id, Text=text, Rating="family", **({"Suits": "glasses"} if number % 2 else {}))
        heading, *rows = book.rows()
        book.write([heading, *sorted(rows, key=lambda row: row[1])])
        button(page, "Tools").click()
        with page.expect_file_chooser() as chooser:
            button(page, "Bring the workbook back").click()
        chooser.value.set_files(as_file(book.saved()))
        expect(page.locator(".workbook-tally")).to_have_text("30 changed · 357 unchanged")
        button(page, "Update the pack").click()
        report = page.get_by_role("dialog", name="The pack is updated")
        expect(report.get_by_role("listitem")).to_have_text(
            ["Updated 30 cards.", "Cleared the old fits of 30 rewritten cards."]
        )
        button(report, "Done").click()

        page.goto(f"{live.url}/packs/political/faces")
        for number, face in enumerate(original.faces[:5]):
            button(page, face.name).first.click()
            page.locator(".face-dialog [type=file]").set_input_files(as_file(portrait(number), "IMG_1.jpg"))
            button(page, "Someone else").click()
            expect(page.locator(".face-name")).to_be_focused()
            page.locator(".face-name").fill(f"Cousin {'ABCDE'[number]}")
            button(page.locator(".face-dialog"), "Close").click()
            expect(button(page, f"Cousin {'ABCDE'[number]}")).to_be_visible()

        page.get_by_role("link", name="Pack", exact=True).click()
        page.get_by_role("link", name="Make a copy").click()
        page.get_by_label("Family only").check()
        page.get_by_label("Name of the copy").fill("Family politics")
        button(page, "Make the copy").click()
        page.wait_for_url("**/family-politics/about")
        edited, family = stored_pack(store, "political"), stored_pack(store, "family-politics")
        assert [card.id for card in edited.cards] == [card.id for card in original.cards]
        assert family.cards == tuple(card for card in edited.cards if card.rating == "family")
        for pack in (edited, family):
            newcomers = pack.faces[:5]
            assert [face.name for face in newcomers] == [f"Cousin {letter}" for letter in "ABCDE"]
            assert {card_fits(card, face) for card in pack.cards for face in newcomers} == {None}
            assert [(card.text, card.suits, card.unless, card.marks) for card in pack.cards[:30]] == [
                (text, ("glasses",) if number % 2 else (), (), {})
                for number, text in enumerate(rewritten.values())
            ]
        assert edited.cards[30:] == (*original.cards[30:-1], replace(last, marks={stays: True}))
        with store.db.read() as session:
            assert session.execute(select(LessonRow.question, LessonRow.face_id)).all() == [
                (last.text, stays)
            ]

        button(page, "Play the computer").click()
        wait_for_my_turn(page)
        dealt = state_of(live, page).deal
        assert {card.text for card in dealt.cards} <= {card.text for card in family.cards}
        assert ask_card(page) in {card.text for card in family.cards}
        button(page, "Confirm").click()
        wait_for_my_turn(page)
        guess(live, page, 0, right=True)
        expect(page.get_by_role("heading", name="You win!")).to_be_visible()

        page.goto(f"{live.url}/packs/political/about")
        button(page, "Reset to original").click()
        expect(page.get_by_text("Back to the original.")).to_be_visible()
        assert (stored_pack(store, "political"), stored_pack(store, "family-politics")) == (original, family)
