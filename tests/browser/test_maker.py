"""The character maker and Draw a cast, for the owner and for a guest."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from studio.library.bundled import install_bundled
from studio.library.transfer import stored_pack
from studio.settings import Settings
from studio.storage.store import Store
from studio.web.services import Services
from tests.support.browser import PHONE
from tests.support.databases import sqlite_only
from tests.support.drawing import IN_A_HAT, draw, redraw
from tests.support.faces import empty_pack
from tests.support.library import shelve, tiled_pack
from tests.support.old_browser import as_old_browser
from tests.support.pages import assert_usable, button
from tests.support.party import Host
from tests.support.presses import double_press
from tests.support.studio import LiveStudio

BLANK = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def choice(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def pick(page, tab, name):
    page.get_by_role("tab", name=tab, exact=True).click()
    choice(page, name).check()


def shows(page, tag, *, present=True):
    expect(page.get_by_role("img", name=re.compile(rf"Your drawing:.*\b{tag}\b"))).to_have_count(int(present))


def open_in_maker(page, url, slug, name):
    page.goto(f"{url}/packs/{slug}/faces")
    button(page, name, exact=True).click()
    button(page, "Change drawing").click()


def save(page, news, label="Save"):
    button(page, label, exact=True).click()
    expect(page.get_by_text(news)).to_be_visible()


def face_called(store, slug, name):
    return next(face for face in stored_pack(store, slug).faces if face.name == name)


@pytest.fixture
def elsewhere(settings, tmp_path):
    """Another library, with no bundled packs."""
    theirs = replace(settings, data=tmp_path / "theirs", bundled=tmp_path / "none")
    with Store(theirs) as store, Services(store, inline=True) as services:
        studio = LiveStudio(services)
        yield studio
        studio.stop()


@sqlite_only
def test_a_pack_with_no_photo_and_gary_in_a_hat_are_edited_again_elsewhere(
    page, live, store, settings, elsewhere, tmp_path
):
    shutil.copytree(Settings(Path(), Path()).bundled / "original", settings.bundled / "original")
    install_bundled(store)
    slug = shelve(store, tiled_pack("Class", faces=0))
    # Drawing them is slow, and the other tests do it.
    page.route("**/thumbnails/**", lambda route: route.fulfill(body=BLANK, content_type="image/svg+xml"))
    page.goto(f"{live.url}/packs/{slug}/faces")
    page.get_by_role("link", name="Draw one").click()
    button(page, "Plain").click()
    pick(page, "Eyewear", "Monocle")
    page.get_by_label("Name", exact=True).fill("Ida")
    save(page, "Added Ida.", "Add")

    button(page, "Draw a cast").click()
    add = button(page, "Add 15 faces")
    expect(add).to_be_enabled()
    name = page.locator(".cast input").first
    unwanted = name.input_value()
    button(page, f"Reroll {unwanted}", exact=True).click()
    expect(name).not_to_have_value(unwanted)
    page.locator(".cast input").last.fill("Teacher")
    page.reload()
    assert_usable(page)
    # The Studio cannot add them while the library is being written to.
    with store.db.write():
        add.click()
        expect(button(page, "Adding…")).to_be_disabled()
    expect(page.locator("#undo")).to_have_attribute("title", "Undo draw 15 faces")
    names = [face.name for face in stored_pack(store, slug).faces]
    assert len(set(names)) == 16 and names[-1] == "Teacher" and unwanted not in names
    button(page, "Draw a cast").click()
    expect(button(page, "Add 4 faces")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Play the computer").click()
    expect(page.locator("[data-face]")).to_have_count(16)

    open_in_maker(page, live.url, "original", "Gary")
    pick(page, "Hat", "Beret")
    save(page, "Saved Gary.")

    for each, who, worn in ((slug, "Ida", "monocle"), ("original", "Gary", "beret")):
        page.goto(f"{live.url}/packs/{each}/faces")
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        download.value.save_as(file := tmp_path / f"{each}.snappack")
        page.goto(elsewhere.url)
        with page.expect_response("**/api/imports?*"):
            page.set_input_files("#import-file", file)
        open_in_maker(page, elsewhere.url, each, who)
        shows(page, worn)
        pick(page, "Prop", "Binoculars")
        save(page, f"Saved {who}.")
        before, after = (face_called(library, each, who) for library in (store, elsewhere.services.store))
        assert {worn, "binoculars"} <= set(after.tags) and after.image != before.image


def test_work_outlasts_a_reload_back_and_a_lost_connection(new_page, live, author):
    page = new_page(**PHONE, color_scheme="dark")
    page.goto(f"{live.url}/packs/{author.slug}/faces")
    page.get_by_role("link", name="Draw one").click()
    pick(page, "Hat", "Beret")
    button(page, "Lock hat").click()
    button(page, "Shuffle").click()
    page.get_by_label("Name", exact=True).fill("Ida")
    page.go_back()
    page.go_forward()
    expect(page.locator("#maker-frame")).to_have_attribute("aria-busy", "false")
    expect(choice(page, "Beret")).to_be_checked()
    assert_usable(page)

    page.route("**/preview", lambda route: route.abort())
    choice(page, "Top hat").check()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/preview")
    shows(page, "top hat")
    page.keyboard.press("Control+z")
    shows(page, "beret")
    button(page, "Redo").click()
    double_press(page, button(page, "Add"), "touch", between=lambda: page.wait_for_url("**/faces"))
    assert [(face["name"], face["drawing"]["hat"]) for face in author.faces] == [("Ida", "top-hat")]
    page.get_by_role("link", name="Draw one").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")


def test_it_works_by_keyboard_and_asks_before_overwriting_another_tab(page, live, author):
    face = draw(author)
    open_in_maker(page, live.url, author.slug, "Ida")
    shows(page, "glasses")
    page.get_by_role("tab", name="Mood").focus()
    for key in ("End", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(button(page, "Undo")).to_be_enabled()
    redraw(author, face, IN_A_HAT)
    page.get_by_label("Name", exact=True).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("changed somewhere else")
    save(page, "Saved Ida.", "Use mine")
    assert author.face(face)["drawing"].keys() & {"hat", "background"} == {"background"}
    button(page, "Undo", exact=True).last.click()
    expect(page.get_by_text("Undone: redraw Ida")).to_be_visible()
    assert author.face(face)["drawing"] == IN_A_HAT

    author.change(face, bio="Cycles.")
    open_in_maker(page, live.url, author.slug, "Ida")
    pick(page, "Head", "Man or boy")
    save(page, "Is this still “Ida”?")
    button(page, "Someone else").click()
    page.wait_for_url("**/faces")
    assert author.face(face)["bio"] == "" and author.names[0] not in ("Ida", "Face 1")


def test_a_guest_on_an_old_phone_draws_themselves(new_page, live, app, owner, store):
    live.services.network.shared = True
    host = Host(app, owner, empty_pack(store).slug)
    page = as_old_browser(new_page(**PHONE))
    page.goto(live.guest_url + host.party["path"])
    page.get_by_role("link", name="Draw myself").click()
    pick(page, "Hair", "Afro")
    save(page, "Type a name first.", "Send")
    page.get_by_label("Name", exact=True).fill("<b>Ida</b>")
    save(page, "Drawing sent.", "Send")
    expect(page.locator("#sent")).to_contain_text("<b>Ida</b>")
    host.settle("accept")
    assert host.faces[0]["drawing"]["hair"] == "afro"
