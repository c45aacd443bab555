import base64
import re
from dataclasses import replace
from types import SimpleNamespace

from playwright.sync_api import expect

from studio.library.bundled import install_bundled
from studio.library.packs import BUNDLED_ORDER
from studio.library.transfer import stored_pack
from studio.settings import BUNDLED_PACKS
from studio.storage.store import Store
from studio.web.services import Services
from tests.support.browser import PHONE
from tests.support.library import archive_of, distinct_pack, shelve, ship, slugs, tiled_pack
from tests.support.pages import assert_usable
from tests.support.studio import serving
from tests.support.table import ask_card, guess, wait_for_my_turn

DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (char) => char.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def install_classic(store):
    pack = ship(store.settings, "original", distinct_pack("Classic", faces=18, cards=24))
    install_bundled(store)
    return pack


def test_a_phone_makes_a_pack_borrows_the_rest_and_starts_a_match(live, store, new_page):
    install_classic(store)
    page = new_page(**PHONE)
    page.goto(live.url)
    assert_usable(page)
    page.get_by_label("Name your pack").fill("Friday crew")
    press(page, "Make a pack")
    page.wait_for_url("**/packs/friday-crew/faces")

    page.goto(f"{live.url}/packs/friday-crew/borrow")
    press(page, "Dot of Classic")
    page.get_by_role("radio", name="Cards").check()
    page.get_by_label("Search").fill("marry the toaster")
    page.locator("#offer button").click()
    assert_usable(page)
    press(page, "Borrow 1 face and 1 card")
    expect(page.locator("#offer button")).to_be_disabled()
    press(page, "Borrow 15 faces and 19 cards")
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()
    assert stored_pack(store, "friday-crew").faces[0].name == "Dot of Classic"

    page.goto(live.url)
    press(page, "Play Snap Judgments")
    page.wait_for_url("**/rooms/*")
    room = page.url
    page.goto(live.url)
    page.get_by_role("link", name="Resume").click()
    page.wait_for_url(room)
    page.goto(live.url)
    press(page, "Classic Snap")
    page.wait_for_url("**/rooms/*")
    assert page.url != room


def test_importing_exporting_and_the_bin(live, store, new_page):
    page, archive = new_page(color_scheme="dark"), archive_of(tiled_pack("Club"))
    page.goto(live.url)
    page.evaluate(DROP, ["broken.snappack", base64.b64encode(archive[:500]).decode()])
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    press(page, "OK")

    def pick():
        with page.expect_file_chooser() as chooser:
            press(page, "Import a pack")
        chooser.value.set_files({"name": "club.snappack", "mimeType": "application/zip", "buffer": archive})

    pick()
    expect(page.get_by_role("dialog", name="Imported")).to_contain_text("Club has 16 faces and 20 cards")
    with page.expect_event("load"):
        press(page, "Done")
    pick()
    press(page, "Keep both")
    with page.expect_event("load"):
        press(page, "Done")
    expect(page.locator(".pack")).to_have_count(2)
    assert_usable(page)

    press(page.locator("#pack-club"), "More for Club")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
        "club.snappack",
        archive,
    )

    def delete(slug):
        press(page.locator(f"#pack-{slug}"), "More for Club")
        with page.expect_event("load"):
            press(page, "Delete")

    delete("club")
    with page.expect_event("load"):
        press(page, "Undo")
    delete("club-2")
    page.get_by_role("link", name="Bin (1)").click()
    page.wait_for_url("**/bin")
    assert_usable(page)
    press(page, "Empty the bin")
    press(page, "Delete for ever")
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    assert (slugs(store), slugs(store, binned=True)) == (["club"], [])


def test_a_bundled_pack_is_edited_compared_and_reset_and_a_draft_is_not_exported(live, store, page):
    original = install_classic(store)
    page.goto(f"{live.url}/packs/original/about")
    assert_usable(page)
    page.get_by_label("Content note").fill("Mild peril")
    page.get_by_role("link", name="See what changed").click()
    expect(page.locator("ins")).to_contain_text("Mild peril")
    assert_usable(page)
    press(page, "Reset to original")
    expect(page.get_by_text("Just as it came")).to_be_visible()
    assert stored_pack(store, "original") == original
    press(page.locator("#toasts"), "Undo")
    expect(page.locator("ins")).to_contain_text("Mild peril")

    page.goto(f"{live.url}/packs/{shelve(store, tiled_pack('Draft', faces=15))}/about")
    page.get_by_role("link", name="Export the pack").click(force=True)
    expect(page.get_by_role("dialog")).to_contain_text("needs 1 more face")
    page.keyboard.press("Escape")
    page.get_by_label("Description").fill("Typed just now")
    page.get_by_role("link", name="Make a copy").click()
    press(page, "Make the copy")
    expect(page).to_have_url(re.compile("/packs/draft-copy/about"))
    expect(page.get_by_label("Description")).to_have_value("Typed just now")


def test_each_pack_in_the_box_is_edited_reset_and_played(settings, page):
    with (
        Store(replace(settings, bundled=BUNDLED_PACKS)) as store,
        Services(store, inline=True) as services,
        serving(services),
    ):
        assert install_bundled(store) == []
        assert slugs(store) == list(BUNDLED_ORDER)
        for slug in BUNDLED_ORDER:
            original = stored_pack(store, slug)
            page.goto(f"http://127.0.0.1:{services.network.port}/packs/{slug}/about")
            page.get_by_label("Name", exact=True).fill("Mine")
            press(page, "Reset to original")
            expect(page.get_by_text("Back to the original.")).to_be_visible()
            expect(page.get_by_label("Name", exact=True)).to_have_value(original.name)
            assert stored_pack(store, slug) == original
            press(page, "Play the computer")
            page.wait_for_url("**/rooms/*")
            dealt = page.locator(", ".join(f'img[src$="{face.image}"]' for face in original.faces))
            expect(dealt.nth(15)).to_be_attached()
            wait_for_my_turn(page)
            assert ask_card(page) in {card.text for card in original.cards}
            press(page, "Confirm")
            expect(page.locator(".history-list")).not_to_contain_text("hunch")
            wait_for_my_turn(page)
            guess(SimpleNamespace(services=services), page, 0, right=True)
            expect(page.get_by_role("heading", name="You win!")).to_be_visible()
        page.goto("about:blank")


def test_credits_and_a_cover_are_chosen_and_enter_never_overwrites_them(live, store, new_page):
    shelve(store, pack := tiled_pack("Club"))
    page = new_page(**PHONE)
    page.goto(f"{live.url}/packs/club/about")
    page.get_by_label("Author").fill("Ann")
    press(page, "Choose the cover")
    for name in ("Pia", "Dot", "Ben", "Dot"):
        press(page, name)
    assert_usable(page)
    press(page, "Use this cover")
    expect(page.locator("#cover img").first).to_have_attribute("src", f"/images/{pack.faces[15].image}")
    mine = stored_pack(store, "club")
    assert (mine.author, mine.cover) == ("Ann", ("f15", "f1"))

    page.goto(live.url)
    theirs = archive_of(replace(pack, author="Bo", version="2", licence="CC0 1.0"))
    page.evaluate(DROP, ["club.snappack", base64.b64encode(theirs).decode()])
    question = page.get_by_role("dialog", name="You already have this pack")
    expect(question).to_contain_text("It would undo 2 of your own edits.")
    question.get_by_text("What differs").click()
    assert_usable(page)
    page.keyboard.press("Escape")
    page.evaluate(DROP, ["club.snappack", base64.b64encode(theirs).decode()])
    expect(question.get_by_role("button", name="Keep both")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Kept both")).to_contain_text("version 2, by BoLicence: CC0 1.0")
    assert stored_pack(store, "club") == mine
