"""A host and eight phones on plain HTTP."""

import re

from playwright.sync_api import expect

from studio.web import guest_limits
from tests.support.browser import PHONE
from tests.support.faces import Author, empty_pack
from tests.support.pages import assert_usable
from tests.support.pictures import group_shot, portrait

NAMES = ["Ada", "Ben", "Cleo", "Dot", "Eli", "Zoë <b>", "שרה", "美咲"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_eight_guests_contribute_at_once_and_nothing_is_lost(page, new_page, live, store, owner, monkeypatch):
    # Fewer places than phones, so that some are turned away and must try again by themselves.
    monkeypatch.setattr(guest_limits, "MOST_AT_ONCE", 2)
    live.services.network.listen = None
    author = Author(owner, empty_pack(store).slug)
    page.goto(f"{live.url}/packs/{author.slug}/party")
    press(page, "Invite guests")
    press(page, "Let nearby devices join")
    link = page.get_by_label("Link for guests", exact=True).input_value()
    assert link.startswith(f"{live.guest_url}/party/")
    expect(page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)

    phones = {name: new_page(**PHONE) for name in NAMES}
    jokes = {name: f"This person owes {name} money." for name in NAMES}
    ada, ben, cleo, *_ = phones.values()
    for name, phone in phones.items():
        phone.goto(link)
        phone.get_by_label("Your joke").fill(jokes[name])
    # The server's worker is held up until every phone has sent its photo and its joke.
    with live.services.guest_lane.decoding:
        for number, phone in enumerate(phones.values()):
            photo = group_shot(number) if phone is ada else portrait(number)
            phone.set_input_files("#photo", {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo})
            phone.get_by_label("Your joke").press("Enter")
        expect(page.locator("#tray-count")).to_have_text("8 jokes waiting")

    for name, phone in phones.items():
        phone.get_by_label("Name").fill(name)
    press(ada, "Send my face")
    expect(ada.get_by_text("Tap your face first.")).to_be_visible()
    ada.get_by_label("Person 3").check()
    press(ada, "Adjust the crop")
    press(ada, "Turn left")
    press(ada, "Save crop")
    assert_usable(ada)
    with live.services.guest_lane.decoding:
        for phone in phones.values():
            phone.get_by_label("Name").press("Enter")
    expect(page.locator("#tray-count")).to_have_text("8 faces and 8 jokes waiting")
    assert_usable(page)

    press(ben, f"Withdraw {jokes['Ben']}")
    press(page, f"Reject {jokes['Cleo']}")
    press(page, "Accept Dot")
    expect(page.locator("#tray-count")).to_have_text("7 faces and 6 jokes waiting")
    press(page, "Accept all")
    expect(page.locator("#gauge-faces")).to_contain_text("8 of 16 faces")
    expect(cleo.locator("#sent li")).to_have_text([re.compile("^CleoAccepted"), re.compile("Not this time")])
    assert sorted(author.names) == sorted(NAMES) and len({face["image"] for face in author.faces}) == 8
    kept = {joke for name, joke in jokes.items() if name not in ("Ben", "Cleo")}
    assert {card["text"] for card in author.state["cards"].values()} == kept
    [crop] = [face["source"]["crop"] for face in author.faces if face["name"] == "Ada"]
    assert crop["x"] > 480 and 70 < crop["angle"] < 110

    page.locator("#undo").click()
    expect(page.locator("#tray-count")).to_have_text("7 faces and 6 jokes waiting")
    press(page, "Close the link")
    expect(ada.get_by_text("The host has closed this link.")).to_be_visible()
    expect(ada.get_by_label("Your joke")).to_be_hidden()
