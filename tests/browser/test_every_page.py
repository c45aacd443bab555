"""Every page passes axe, light on a desktop and dark on a phone, with a clean console."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from studio.library.bundled import install_bundled
from studio.settings import BUNDLED_PACKS
from tests.support.browser import DESKTOP, PHONE
from tests.support.pages import assert_usable, button, page_paths
from tests.support.party import Host
from tests.support.studio import add_pack
from tests.support.table import ask_card, flip, guess, sit_and_ready, wait_for_my_turn


@pytest.fixture
def settings(settings):
    return replace(settings, bundled=BUNDLED_PACKS)


def check(page):
    for scheme, device in (("dark", PHONE), ("light", DESKTOP)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(device["viewport"])
        assert_usable(page)


def test_every_page_of_the_studio(live, app, owner, store, page):
    install_bundled(store)
    slug = add_pack(store).slug
    token = Host(app, owner, slug).party["path"].rpartition("/")[2]
    paths = page_paths(app, slug, token)
    extras = [f"/packs/{slug}/faces/tag", "/packs/vehicles/changes", "/play?game=snap&mode=local", "/nowhere"]
    for address in [*(live.url + path for path in paths + extras), f"{live.guest_url}/sign-in"]:
        page.goto(address, wait_until="networkidle")
        check(page)


def test_every_stage_of_a_room(live, store, page):
    live.services.network.shared = True
    page.goto(f"{live.url}/play?mode=online&pack={add_pack(store).slug}")
    page.get_by_label("Wrong final guess loses").uncheck()
    button(page, "Open the room").click()
    page.locator(".lobby").wait_for()
    check(page)
    sit_and_ready(page, "Ada")
    expect(page.get_by_label("AI must ask new questions")).to_have_count(0)
    button(page, "Add a computer").click()
    button(page, "Easy").click()
    expect(page.get_by_label("AI must ask new questions")).to_be_visible()
    expect(button(page, "Start", exact=True)).to_be_enabled()
    check(page)
    button(page, "Start", exact=True).click()
    wait_for_my_turn(page)
    check(page)
    for opener in ("Write one", "Guess", "Menu"):
        button(page, opener, exact=True).click()
        check(page)
        page.keyboard.press("Escape")
    ask_card(page)
    flip(page, 0)
    check(page)
    button(page, "Confirm").click()
    page.locator(".to-answer").wait_for()
    check(page)
    room = page.url
    page.goto(f"{room}/tv")
    page.locator(".match").wait_for()
    check(page)
    page.goto(room)
    wait_for_my_turn(page)
    guess(live, page, 0, right=True)
    page.locator(".turn-review").first.wait_for()
    check(page)
    page.goto(f"{live.url}/play?mode=local&pack=test-pack")
    button(page, "Deal").click()
    page.locator(".hand-over").wait_for()
    check(page)
