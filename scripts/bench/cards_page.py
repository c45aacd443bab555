"""The cards page in Chromium: a small pack beside a full one, and a small chat beside one of 10 MB.

python -m scripts.bench.cards_page

Times are the CPU time of the page's own thread, so other work on the machine hardly shows.
"""

import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from random import Random

from playwright.sync_api import Page, expect, sync_playwright

from scripts.chromium import find_chromium
from studio.library.cards import add_cards
from studio.library.packs import create_pack
from studio.pack.limits import MAX_CARD_LIST_BYTES, MAX_CARDS
from studio.settings import Settings
from studio.storage.store import Store
from studio.web.server import StudioServer
from studio.web.services import Services

TYPED = 10
RNG = Random(1)
WORDS = ["".join(RNG.choices("etaoinshrdlucmfwyp", k=RNG.randint(2, 8))) for _ in range(20_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def sentence(least: int) -> str:
    return " ".join(RNG.choices(WORDS, cum_weights=ZIPF, k=RNG.randint(least, 12)))


@contextmanager
def serving(store: Store) -> Iterator[str]:
    ready = threading.Event()
    with Services(store) as services:
        services.workers.run(sentence, 1)
        server = StudioServer(services, 0, ready.set)
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            ready.wait(30)
            yield f"http://127.0.0.1:{services.network.port}"
        finally:
            server.should_exit = True
            thread.join()


def page_clock(page: Page) -> Callable[[], float]:
    """Each call gives the milliseconds that the page has worked since the last."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    last = 0.0

    def lap() -> float:
        nonlocal last
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        spent, last = metrics["TaskDuration"] - last, metrics["TaskDuration"]
        return float(1000 * spent)

    return lap


def measure(page: Page, address: str, chat: Path) -> dict[str, float]:
    page.goto(address)
    lap = page_clock(page)
    times = {}
    lap()
    for number in range(TYPED):
        page.fill("#new-card", f"Typed card {number}")
        page.keyboard.press("Enter")
        expect(page.locator("#save-state")).to_have_text("Saved")
    times["Add a typed card"] = lap() / TYPED
    page.fill("#search", "typed card")
    times["Search the cards"] = lap()

    start = time.perf_counter()
    page.set_input_files("#list-file", chat)
    expect(page.locator(".line").first).to_be_visible()
    times["Preview, wall time with the reading"] = 1000 * (time.perf_counter() - start)
    lap()
    page.locator(".line input:enabled").first.click()
    times["Tick a message"] = lap()
    for label, word in (("Search the chat", "zzz"), ("Search it again", "")):
        page.get_by_label("Search the messages").fill(word)
        expect(page.locator(".line")).to_have_count(0 if word else 50)
        times[label] = lap()
    return times


def main() -> None:
    expect.set_options(timeout=300_000)
    chat = "".join(f"2/4/23, 10:35 PM - Friend {n % 9}: {sentence(1)}\n" for n in range(200_000)).encode()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        (folder / "none").mkdir()
        settings = Settings(folder / "data", folder / "none", bundled=folder / "none", offline=True)
        browser = playwright.chromium.launch(executable_path=find_chromium())
        results = []
        with Store(settings) as store, serving(store) as url:
            for share in (50, 1):
                with store.db.write() as session:
                    pack = create_pack(session, "Bench")
                    add_cards(session, pack.id, (sentence(6) for _ in range(MAX_CARDS // share - TYPED)))
                (folder / "chat.txt").write_bytes(chat[: MAX_CARD_LIST_BYTES // share])
                page = browser.new_page()
                results.append(measure(page, f"{url}/packs/{pack.slug}/cards", folder / "chat.txt"))
                page.close()
        browser.close()
    small, full = results
    print(f"{'':36}  100 cards, 0.2 MB   5,000 cards, 10 MB   ratio")
    for label in small:
        print(f"{label:36}{small[label]:16,.0f} ms{full[label]:18,.0f} ms{full[label] / small[label]:8.1f}")


if __name__ == "__main__":
    main()
