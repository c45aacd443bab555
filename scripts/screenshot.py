"""Take the README's picture from a real match: python -m scripts.screenshot"""

import io
import tempfile
import threading
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.chromium import find_chromium
from studio.library.bundled import install_bundled
from studio.pack.fits import card_fits
from studio.settings import MANUAL, Settings
from studio.storage.store import Store
from studio.web.server import StudioServer
from studio.web.services import Services

SEED = 4


def photograph(services: Services) -> bytes:
    """The table on the second turn, the first having been played honestly."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1280, "height": 740}, device_scale_factor=1.5)
        page.goto(services.network.local_url)
        page.get_by_role("button", name="Play Snap Judgments").click()
        for turn in (1, 2):
            page.locator(".hand, .to-answer").wait_for()
            if page.locator(".to-answer").count():
                page.get_by_role("button", name="No", exact=True).click()
            page.locator(".hand").wait_for()
            if turn == 1:
                page.locator(".hand .card").first.click()
                page.get_by_role("button", name="Ask this card").click()
                confirm = page.get_by_role("button", name="Confirm")
                confirm.wait_for()
                for face_id in _ruled_out(services, page.url.rpartition("/")[2]):
                    page.locator(f'[data-face="{face_id}"]').click()
                confirm.click()
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        return page.screenshot()


def _ruled_out(services: Services, room_id: str) -> list[str]:
    match = services.rooms.snapshot(room_id).match
    assert match is not None
    asked = match.state.history[-1]
    return [face.id for face in match.state.deal.faces if card_fits(asked.card, face) != asked.answer]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Settings(Path(folder), Path(folder), offline=True)) as store,
        Services(store, inline=True) as services,
    ):
        install_bundled(store)
        services.rooms.rng, ready = Random(SEED), threading.Event()
        server = StudioServer(services, 0, ready.set)
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            ready.wait()
            Image.open(io.BytesIO(photograph(services))).save(MANUAL / "screenshot.webp", quality=85)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
