"""The cards page in Chromium: a small pack beside a full one, and a small chat beside one of 10 MB.

python -m scripts.bench.cards_page [--many]

`--many` measures the list, selections, and find and replace instead. Times are the CPU time of the page's own
thread, so other work on the machine hardly shows, except where they say "wall".
"""

import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random

from playwright.sync_api import Page, expect, sync_playwright

from scripts.chromium import find_chromium
from studio.library.bundled import read_shipped
from studio.library.cards import add_cards
from studio.library.packs import create_pack, insert_pack
from studio.pack.limits import MAX_CARD_LIST_BYTES, MAX_CARDS
from studio.pack.ratings import RATINGS
from studio.pack.values import Card, new_id
from studio.pack.vocabulary import TRAITS
from studio.settings import BUNDLED_PACKS, Settings
from studio.storage.store import Store
from studio.web.server import StudioServer, collect_garbage_less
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
        # As `studio serve` does.
        collect_garbage_less()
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


def judged_pack(store: Store, cards: int) -> str:
    """Political's 50 faces, and so many rated cards with three fit words each. Gives its slug."""
    shipped = read_shipped(BUNDLED_PACKS / "political")
    shipped.store_tiles(store.images)
    made = (
        Card(f"c{n}", f"This person {sentence(6)}", tuple(RNG.sample(TRAITS, 3)), rating=RNG.choice(RATINGS))
        for n in range(cards)
    )
    with store.db.write() as session:
        return insert_pack(session, replace(shipped.pack, id=new_id(), cards=tuple(made))).slug


def measure_many(page: Page, address: str) -> dict[str, float]:
    page.goto(address)
    lap = page_clock(page)
    times = {}

    @contextmanager
    def timed(label: str, *, wall: bool = False, repeats: int = 1) -> Iterator[None]:
        # Long enough for the page to take the next press as a new one.
        page.wait_for_timeout(400)
        lap()
        start = time.perf_counter()
        yield
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        spent = 1000 * (time.perf_counter() - start) if wall else lap()
        times[f"{label}, wall" if wall else label] = spent / repeats

    def press(selector: str) -> None:
        page.locator(selector).last.evaluate("(button) => button.click()")

    def says(words: str) -> None:
        expect(page.locator(".toast").last).to_contain_text(words)

    with timed("Show the list"):
        press("#show-list")
    for label, sort in (("Sort by share fitted", "most"), ("Sort A to Z", "text")):
        with timed(label):
            page.select_option("#sort", sort)
    page.locator(".list-row textarea").first.focus()
    with timed("Edit a row and move on", repeats=TYPED):
        for _ in range(TYPED):
            page.keyboard.type("!\n")
            expect(page.locator("#save-state")).to_have_text("Saved")
    for label, sort in (("Sort by changes", "changed"), ("Sort by findings", "findings")):
        with timed(label, wall=True):
            page.select_option("#sort", sort)
            expect(page.locator("#arranging-note")).to_be_empty()
    page.select_option("#sort", "newest")
    press("#open-filters")
    with timed("Filter by share fitted"):
        press("[value='fits even']")
    for selector in ("[value='fits even']", "dialog[open] .primary", "#open-replacing"):
        press(selector)
    page.fill("[name=replacement]", "legend")
    with timed("Preview a replacement in all"):
        page.fill("[name=find]", "person")
    with timed("Replace in all, asked once", wall=True):
        press("#replace")
        press(".answers .primary")
        says("Replaced")
    press(".card-tick input")
    with timed("Select all"):
        press("#select-all")
    with timed("Rate all", wall=True):
        page.select_option("#rate-selected", "family")
        says("Rated")
    press("#tag-selected")
    page.fill(".word-form input", "nosy")
    with timed("Tag all", wall=True):
        press("dialog[open] .primary")
        says("Added")
    press("#send-selected")
    page.fill(".new-target .input", "Moved")
    with timed("Move all to a new pack", wall=True):
        press("dialog[open] .dialog-foot .button:not(.primary)")
        says("Moved")
    with timed("Undo that", wall=True):
        press("#undo")
        says("Undone")
    return times


def main() -> None:
    expect.set_options(timeout=300_000)
    many = "--many" in sys.argv[1:]
    messages = range(0 if many else 200_000)
    chat = "".join(f"2/4/23, 10:35 PM - Friend {n % 9}: {sentence(1)}\n" for n in messages).encode()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        (folder / "none").mkdir()
        settings = Settings(folder / "data", folder / "none", bundled=folder / "none", offline=True)
        browser = playwright.chromium.launch(executable_path=find_chromium())
        results = []
        with Store(settings) as store, serving(store) as url:
            for share in (50, 1):
                page = browser.new_page()
                if many:
                    slug = judged_pack(store, MAX_CARDS // share)
                    results.append(measure_many(page, f"{url}/packs/{slug}/cards"))
                else:
                    with store.db.write() as session:
                        pack = create_pack(session, "Bench")
                        add_cards(session, pack.id, (sentence(6) for _ in range(MAX_CARDS // share - TYPED)))
                    (folder / "chat.txt").write_bytes(chat[: MAX_CARD_LIST_BYTES // share])
                    results.append(measure(page, f"{url}/packs/{pack.slug}/cards", folder / "chat.txt"))
                page.close()
        browser.close()
    small, full = results
    sizes = ("100 cards", "5,000 cards") if many else ("100 cards, 0.2 MB", "5,000 cards, 10 MB")
    print(f"{'':36}{sizes[0]:>19}{sizes[1]:>21}   ratio")
    for label in small:
        print(f"{label:36}{small[label]:16,.0f} ms{full[label]:18,.0f} ms{full[label] / small[label]:8.1f}")


if __name__ == "__main__":
    main()
