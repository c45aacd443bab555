"""What an author does on the cards page."""

from playwright.sync_api import expect

from studio.library.contents import load_pack
from studio.library.packs import find_pack


def open_cards(page, live, rest=""):
    page.goto(f"{live.url}/packs/test-pack/cards{rest}")
    expect(page.locator("#save-state")).not_to_be_empty()
    return page


def type_cards(page, *texts):
    page.get_by_label("New card").focus()
    page.keyboard.type("".join(f"{text}\n" for text in texts))


def paste(page, text):
    page.get_by_label("New card").evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const options = { clipboardData, bubbles: true, cancelable: true };
            field.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def expect_deck(page, *texts):
    """Newest first, as the page shows them."""
    expect(page.locator(".card-text")).to_have_text(list(texts))


def stored_cards(live):
    with live.services.store.db.read() as session:
        return load_pack(session, find_pack(session, "test-pack").id).cards


def stored_texts(live):
    return [card.text for card in stored_cards(live)]
