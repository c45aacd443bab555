"""A game that the Studio has never heard of needs only its object and its folder."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.lowest import BROWSER_CODE
from tests.support.pages import assert_usable, button
from tests.support.table import sit_and_ready, state_of


def test_it_is_played_from_the_set_up_page_through_the_lobby_to_its_end(lowest, live, new_page):
    live.services.network.shared = True
    host, phone = new_page(), new_page(**PHONE)
    for page in (host, phone):
        page.route(
            "**/static/js/room/lowest/*",
            lambda route: route.fulfill(path=BROWSER_CODE / route.request.url.partition("/room/")[2]),
        )
    host.goto(f"{live.url}/play")
    host.get_by_role("link", name="Lowest").click()
    expect(host.locator(".ways b")).to_have_text(["Against computers", "Online or nearby"])
    expect(host.get_by_label("Computer players")).to_have_value("3")
    host.get_by_label("Online or nearby").check()
    host.get_by_label("Numbers", exact=False).last.select_option("Up to 3")
    assert_usable(host)
    button(host, "Open the room").click()

    phone.goto(host.get_by_label("Invite link", exact=True).input_value())
    expect(phone.locator("[data-key=highest]")).to_have_value("3")
    expect(phone.get_by_text("Pack: Just numbers")).to_be_visible()
    host.locator("[data-key=highest]").select_option("Up to 5")
    expect(phone.locator("[data-key=highest]")).to_have_value("5")
    sit_and_ready(host, "Ada")
    sit_and_ready(phone, "Bo")
    expect(host.locator(".seat-name bdi")).to_have_text(["Ada", "Bo"])
    expect(host.get_by_text("Waiting for 3 players")).to_be_visible()
    expect(button(host, "Someone on this device")).to_have_count(0)
    button(host, "Add a computer").click()
    button(host, "Easy").click()
    assert_usable(host)
    button(host, "Start", exact=True).click()

    expect(host.get_by_role("heading", name="Waiting for Ada and Bo", exact=True)).to_be_visible()
    expect(host.locator(".lowest")).to_have_css("text-align", "center")
    computers = state_of(live, host).picks[2]
    button(phone, f"Pick {computers}").click()
    button(host, f"Pick {computers % 5 + 1}").click()
    expect(phone.get_by_role("heading", name="Won by Ada")).to_be_visible()
    expect(phone.locator(".standings tbody tr")).to_have_text(["Ada 11", "Bo01", "Computer01"])
    button(host, "Change game or settings").click()
    expect(phone.get_by_role("heading", name="Seats")).to_be_visible()
