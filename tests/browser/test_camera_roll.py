"""The headline: forty mixed photos and a group chat become a match."""

from playwright.sync_api import expect

from tests.support.cards_page import expect_saved, press
from tests.support.packs import LINES
from tests.support.pictures import group_shot, picture, portrait


def camera_roll():
    files = {f"IMG_{4800 + n}.JPG": portrait(n, size=(180, 220)) for n in range(4)}
    files |= {f"IMG_{4900 + n}.HEIC": portrait(f"iphone {n}", "HEIC", (180, 220)) for n in range(3)}
    files |= {f"PXL_{n}.jpg": group_shot(n, 3) for n in range(2)}
    files |= {
        f"Pet {letter}.png": picture(letter, "PNG", (64, 48)) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜÉ"
    }
    return files | {"broken.jpg": portrait("broken")[:1500]}


def test_from_a_camera_roll_and_a_chat_to_a_match(live, page, author, tmp_path):
    roll = tmp_path / "roll"
    roll.mkdir()
    for name, data in camera_roll().items():
        (roll / name).write_bytes(data)
    chat = tmp_path / "WhatsApp Chat.txt"
    chat.write_text("".join(f"02/04/23, 10:35 - Al: {line}\n" for line in LINES[:24]), encoding="utf-8")

    page.goto(f"{live.url}/packs/{author.slug}/faces")
    page.set_input_files("#pick-photos", sorted(roll.iterdir()))
    expect(page.locator("#uploads-summary")).to_contain_text(
        "Added 43 faces from 39 photos.", timeout=180_000
    )
    expect(page.locator("#uploads-trouble")).to_contain_text("broken.jpg This photo is cut short")
    expect(page.locator(".people-review .person")).to_have_count(43)
    page.locator(".people-review").get_by_text("Done").click()
    expect_saved(page)

    page.get_by_role("link", name="Name 13 faces").click()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    guests = [f"Guest {number}" for number in range(13)]
    page.keyboard.type("".join(f"{name}\n" for name in guests))
    # No wait for the saves: leaving the page must not lose them.
    page.get_by_role("link", name="On to the cards").click()
    expect_saved(page)

    page.locator("#list-file").set_input_files(chat)
    press(page, "Tick all 24")
    press(page, "Add 24 cards")
    expect(page.locator("#gauge-cards")).to_contain_text("24 cards")
    press(page, "Play the computer")
    press(page, "Play anyway")
    expect(page.locator(".slot")).to_have_count(16)
    assert set(guests) < set(author.names)
