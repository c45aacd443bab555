"""Pages whose scripts arrive late: what was typed meanwhile stays, and the tests' own presses wait."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import TimeoutError, expect

from tests.support.cards_page import press
from tests.support.studio import add_pack


@contextmanager
def before_script(page, url, script):
    held = []
    page.route(f"**/js/{script}.js", lambda route: held.append(route))
    with page.expect_request(f"**/js/{script}.js"):
        page.goto(url, wait_until="commit")
    yield
    held.pop().continue_()
    page.wait_for_load_state()


@pytest.mark.parametrize(
    ("path", "script", "field"),
    [("copy", "library/copy", "#copy-name"), ("cards", "cards/composer", "#new-card")],
)
def test_early_typing_is_kept(page, live, store, path, script, field):
    add_pack(store)
    with before_script(page, f"{live.url}/packs/test-pack/{path}", script):
        page.locator(field).focus()
        page.keyboard.type("Quick")
    expect(page.locator(field)).to_have_value("Quick")


def test_the_test_browser_waits_to_press_and_to_choose_a_file(page, live, store):
    add_pack(store)
    with before_script(page, f"{live.url}/packs/test-pack/cards", "cards/importing"):
        words = page.get_by_role("heading").first
        words.wait_for()
        with pytest.raises(TimeoutError):
            page.locator("#new-card").fill("Early", timeout=1000)
        with pytest.raises(TimeoutError):
            words.click(timeout=1000)
        page.locator("#list-file").set_input_files(
            {"name": "jokes.txt", "mimeType": "text/plain", "buffer": b"Owns a yacht\nSnores"}
        )
    press(page, "Add 2 cards")
