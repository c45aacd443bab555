"""The main jobs in the two other engines. The guest is on a plain-HTTP origin, as on a party's network."""

import pytest

from tests.support.faces import empty_pack
from tests.support.party import Host
from tests.support.pdf import read_pdf
from tests.support.pictures import portrait
from tests.support.printing import PAPERS, check_cuts, pinned_through
from tests.support.studio import add_pack, eventually
from tests.support.table import state_of

ENTER = "\ue007"
BOARD_IS_WHOLE = """[...document.querySelectorAll(".slot img")].filter((face) => {
    const { top, left, right, bottom, width, height } = face.getBoundingClientRect();
    return face.naturalWidth && Math.min(width, height) > 50 && Math.min(top, left) >= 0
        && right <= innerWidth && bottom <= innerHeight;
}).length === 16"""


@pytest.fixture(scope="module")
def windows(other_browser):
    host, guest = other_browser.window, other_browser.new_window()
    host.resize(1280, 800)
    guest.resize(500, 844)
    return host, guest


@pytest.fixture
def devices(windows, live):
    """The host's window and the guest's."""
    live.services.network.shared = True
    yield windows
    for window in windows:
        window.goto("about:blank")


def test_a_host_and_a_guest_play_a_match(devices, live, store):
    host, guest = devices
    host.goto(f"{live.url}/play?mode=online&pack={add_pack(store).slug}")
    host.press("Open the room")
    host.find(".lobby")
    guest.goto(host.url.replace(live.url, live.guest_url))
    assert not guest.run("return isSecureContext")
    for window, name in ((host, "Ada"), (guest, "Bo")):
        window.find("#my-name")
        window.type("#my-name", name + ENTER)
        window.until("!document.querySelector('#my-name')?.offsetParent")
        window.press("Sit here")
        window.press("I’m ready")
        window.find("button", "Not ready after all")
    host.press("Start")
    for window in devices:
        window.until(BOARD_IS_WHOLE)

    seat = state_of(live, host).turn
    asker, other = devices[seat], devices[1 - seat]
    asker.click(".hand .card")
    text = asker.run("return document.querySelector('.hand [aria-pressed=true]').textContent")
    asker.press("Ask this card")
    other.find(".to-answer", text)
    other.press("Yes")
    asker.find("button", "Confirm: 16 standing")
    asker.click(".slot")
    asker.press("Confirm: 15 standing")
    other.find("button", "Write one")
    other.click(f'.slot[data-face="{state_of(live, host).players[seat].secret}"]')
    other.find("dialog")
    assert other.run(
        "const box = document.querySelector('dialog'); return box.scrollWidth <= box.clientWidth"
    )
    other.press("Final guess")
    other.find(".headline", "You win!")
    asker.find(".headline", "You lose")


def test_the_owner_and_a_guest_each_upload_a_photo(devices, live, app, owner, store, tmp_path):
    host, guest = devices
    party = Host(app, owner, empty_pack(store).slug)
    for number, name in enumerate(["Zoë.jpg", "selfie.jpg"]):
        (tmp_path / name).write_bytes(portrait(number))
    host.goto(f"{live.url}/packs/{party.slug}/faces")
    host.type("#pick-photos", tmp_path / "Zoë.jpg")
    guest.goto(live.guest_url + party.party["path"])
    guest.type("#photo", tmp_path / "selfie.jpg")
    guest.find("#name")
    guest.type("#name", "Ida" + ENTER)
    guest.find("#sent", "Ida")
    host.until("document.querySelector('#faces img')?.naturalWidth")
    party.settle("accept")
    assert sorted(face["name"] for face in party.faces) == ["Ida", "Zoë"]


def test_a_print_has_a_page_for_each_side_and_cards_of_the_right_size(other_browser, live, store):
    url = f"{live.url}/packs/{add_pack(store).slug}/print?paper=A4&flip=long&parts=red"
    pages = read_pdf(other_browser.pdf(url, 'document.querySelector("#print:enabled")'))
    assert [len(page.shapes) for page in pages] == [9, 9, 7, 7]
    for front, back in (pages[:2], pages[2:]):
        assert front.size == pytest.approx(PAPERS["A4"], abs=0.4)
        check_cuts(front, (63, 88))
        # Firefox prints letters as outlines, so only the cards' places can be compared.
        for card in front.shapes:
            hole = pinned_through(card.middle, front, "long")
            assert any(abs(reverse.middle - hole).max() < 0.5 for reverse in back.shapes)


def test_short_edge_backs_meet_their_fronts_on_paper_too_short_for_wide_margins(other_browser, live, store):
    url = f"{live.url}/packs/{add_pack(store).slug}/print?paper=Letter&flip=short&parts=red"
    pages = read_pdf(other_browser.pdf(url, 'document.querySelector("#print:enabled")', "Letter"))
    assert [len(page.shapes) for page in pages] == [9, 9, 7, 7]
    for card in pages[2].shapes:
        hole = pinned_through(card.middle, pages[2], "short")
        assert any(abs(reverse.middle - hole).max() < 0.7 for reverse in pages[3].shapes)


def test_the_pdf_is_saved_under_its_name(other_browser, live, store):
    other_browser.window.goto(f"{live.url}/packs/{add_pack(store).slug}/print?parts=red")
    other_browser.window.press("Download PDF")

    def saved():
        places = (other_browser.folder / each / "test-pack.pdf" for each in ("", "Downloads"))
        files = (place.read_bytes() for place in places if place.is_file())
        return next((each for each in files if each.rstrip().endswith(b"%%EOF")), None)

    assert [len(page.shapes) for page in read_pdf(eventually(saved, "the download"))] == [9, 7]
