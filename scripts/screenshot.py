"""Take the README's pictures from real games with the Original pack: python -m scripts.screenshot"""

import io
import tempfile
import threading
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from scripts.chromium import find_chromium
from studio.library.bundled import install_bundled
from studio.library.transfer import stored_pack
from studio.pack.fits import card_fits
from studio.pack.values import Pack, new_id
from studio.rooms import avatars, drop_in, play
from studio.rooms.matches import Match
from studio.rooms.room_store import LockedRoom
from studio.settings import MANUAL, Settings
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.web.server import StudioServer
from studio.web.services import Services

SEED = 1
HOT_SEAT_SEED = 3
PLAYERS = 6
SLIPS = 0.1
"""How often a guesser judges a face against the pack's own verdict."""


def match_table(page: Page, services: Services) -> None:
    """The table on the second turn, the first having been played honestly."""
    services.rooms.rng = Random(SEED)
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
            for face_id in _ruled_out(services, page):
                page.locator(f'[data-face="{face_id}"]').click()
            confirm.click()


def _match(services: Services, page: Page) -> Match:
    match = services.rooms.snapshot(_room_id(page)).match
    assert match is not None
    return match


def _room_id(page: Page) -> str:
    return page.url.rpartition("/")[2]


def _ruled_out(services: Services, page: Page) -> list[str]:
    state = _match(services, page).state
    asked = state.history[-1]
    return [face.id for face in state.deal.faces if card_fits(asked.card, face) != asked.answer]


def hot_seat_tv(page: Page, services: Services) -> None:
    """The TV at the first answer, in a room of the pack's own characters."""
    rooms, pack, rng = services.rooms, stored_pack(services.store, "original"), Random(HOT_SEAT_SEED)
    rooms.rng = rng
    # Only the invite shows this address: the server stays on loopback.
    services.network.find_address, services.network.shared = lambda: "192.168.1.20", True
    page.goto(f"{services.network.local_url}/packs/original/cards")
    page.get_by_role("button", name="Play with friends").click()
    page.wait_for_url("**/rooms/*")
    room_id, now = _room_id(page), rooms.clock()
    rooms.clock = lambda: now
    for face in rng.sample(pack.faces, PLAYERS):
        with rooms.changing(room_id) as table:
            drop_in.join(table, face.id, face.name)
            avatars.choose(table.session, table.room, face.id, True, face.id)
        services.presence.arrive(room_id, face.id)
    with rooms.changing(room_id) as table:
        play.start(table)
    while _match(services, page).state.phase.value != "answer":
        with rooms.changing(room_id) as table:
            _play_hot_seat(table, pack, rng)
    page.goto(f"{page.url}/tv")
    page.get_by_role("button", name="Turn on sound").click()


def _play_hot_seat(table: LockedRoom, pack: Pack, rng: Random) -> None:
    """The next move of whoever is awaited, or else the host's Move on."""
    match = table.match
    assert match is not None
    shown: Json = dict(match.driver.show(match.state, []))
    moment = {"step": shown["step"], "round": shown["round"]}
    if not shown["waiting_for"]:
        play.direct(table, match.id, new_id(), {"type": "next", **moment})
        return
    seat = shown["waiting_for"][0]
    own_view: Json = dict(match.driver.show(match.state, [seat]))
    me = own_view["me"]
    move: Json = {"type": me["todo"], "card": 0, **moment}
    if shown["card"]:
        card = next(card for card in pack.cards if card.text == shown["card"]["text"])
        faces = {face.name: face for face in pack.faces}
        fits = [bool(card_fits(card, faces[face["name"]])) for face in shown["faces"]]
        if me["todo"] == "answer":
            move["yes"] = fits[me["secret"]]
        else:
            move["fits"] = [place for place, fit in enumerate(fits) if fit != (rng.random() < SLIPS)]
    member = next(member for member in table.room.members if seat in match.seats_of(member))
    play.submit(table, member, match.id, seat, new_id(), move, table.now)


def photograph(services: Services) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for name, stage in {"screenshot": match_table, "hot-seat": hot_seat_tv}.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.25)
            stage(page, services)
            page.mouse.move(0, 0)
            page.wait_for_timeout(3000)
            Image.open(io.BytesIO(page.screenshot())).save(MANUAL / f"{name}.webp", quality=80, method=6)
            page.close()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Settings(Path(folder), Path(folder), offline=True)) as store,
        Services(store, inline=True) as services,
    ):
        install_bundled(store)
        ready = threading.Event()
        server = StudioServer(services, 0, ready.set)
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            ready.wait()
            photograph(services)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
