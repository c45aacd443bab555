"""How soon the character maker shows a change, and what drawing costs a live match.

The server is a child of this script, on loopback. Linux only, as the rooms benchmark is.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import psutil
from playwright.sync_api import Page, sync_playwright

from scripts.bench.rooms import Floor, percentile
from scripts.bench.rooms_devices import Device, Refused, Table, during
from scripts.chromium import find_chromium
from scripts.server_process import ServerProcess
from studio.drawing.catalogue import CONTROLS
from studio.settings import Settings

GOAL_MS = 150
TABS = ("Mood", "Hair", "Eyes", "Mouth", "Hat", "Clothes", "Prop", "Type")
ROOMS, MOVES_A_SECOND, GUESTS = 20, 20, 12
_PICKS = [(key, choice.value) for key in ("hair", "hat", "top", "prop") for choice in CONTROLS[key].choices]
_BUTTONS = {
    "A pick, mood or type": ".picture input:not(:checked), button.maker-choice",
    "Shuffle": "#maker-shuffle",
}
_TIMED_TAP = """async ([kind, place]) => {
    const choices = document.querySelectorAll(kind);
    const choice = choices[Math.floor(place * choices.length)];
    choice.scrollIntoView({ block: "nearest" });
    const frame = document.querySelector("#maker-frame");
    const swapped = new Promise((done) => new MutationObserver(done).observe(frame, { childList: true }));
    const started = performance.now();
    choice.click();
    await swapped;
    // The second frame starts once the first has been painted.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return performance.now() - started;
}"""

Load = Callable[[int], Awaitable[object]]


def cpu_for_a_pick(page: Page, taps: int) -> float:
    """In ms, of the server, its children and the browser together. It holds on a busy machine too."""

    def spent() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in processes)

    # Colours need no thumbnails.
    page.get_by_role("tab", name="Background").click()
    processes, swatches = psutil.Process().children(recursive=True), page.get_by_role("radio").count()
    before = spent()
    for number in range(taps):
        page.evaluate(_TIMED_TAP, [".colour input:not(:checked)", number % swatches / swatches])
    return 1000 * (spent() - before) / taps


def time_previews(port: int, taps: int) -> tuple[dict[str, list[float]], float]:
    """From a tap to the frame after the new picture, while no thumbnail has been drawn before."""
    rng, times = Random(1), {kind: list[float]() for kind in _BUTTONS}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.goto(f"http://127.0.0.1:{port}/packs/original/faces/draw")
        page.get_by_role("img", name="Your drawing").wait_for(timeout=120_000)
        for tab in TABS:
            page.get_by_role("tab", name=tab, exact=True).click()
            for kind in ["Shuffle", *["A pick, mood or type"] * taps]:
                page.wait_for_timeout(300)
                times[kind].append(page.evaluate(_TIMED_TAP, [_BUTTONS[kind], rng.random()]))
        return times, cpu_for_a_pick(page, 4 * taps)


async def keep_drawing(device: Device, preview: str, thumbnails: str, pause: float, seconds: int) -> None:
    """A pick, then two thumbnails that are unlikely to have been drawn yet."""
    rng = Random()
    device.headers["Accept-Encoding"] = "gzip"
    for _ in during(seconds):
        await asyncio.sleep(pause * 2 * rng.random())
        key, value = rng.choice(_PICKS)
        body = {"drawing": {}, "actions": [{"do": "pick", "key": key, "value": value}]}
        try:
            await device.request("POST", preview, json.dumps(body).encode())
            for key, value in rng.sample(_PICKS, 2):
                skin = rng.choice(CONTROLS["skin"].choices).value
                await device.request("GET", f"{thumbnails}/{key}?value={value}&skin={skin}")
        except Refused as refusal:
            if refusal.status != 429:
                raise


async def keep_casting(owner: Device, seconds: int) -> None:
    """Like the page, it asks only for the rows that have changed."""
    api, revision = "/api/packs/vehicles/cast", -1
    for _ in during(seconds):
        cast = (await owner.post(f"{api}/proposal", count=4, seed=time.time_ns() % 2**32))["cast"]
        cast = [{"name": each["name"], "drawing": each["drawing"]} for each in cast]
        revision = (await owner.post(f"{api}?since={revision}", cast=cast))["pack"]["revision"]


async def time_moves(port: int, rounds: int, seconds: int) -> dict[str, list[float]]:
    """The loads take turns, so that each meets the same machine."""
    owner, floor = await Device(port).arrive(), Floor()
    for _ in range(ROOMS):
        table = await Table.online(owner, "pack=original", 2)
        await table.dealt()
        floor.tables.put_nowait(table)
    token = (await owner.post("/api/packs/vehicles/party/open"))["party"]["path"].rpartition("/")[2]
    theirs = f"/api/party/{token}/drawing/preview", f"/api/guests/{token}/drawing/thumbnails"

    async def the_owner(seconds: int) -> None:
        artist = await Device(port).arrive()
        await keep_drawing(artist, "/api/drawing/preview", "/api/drawing/thumbnails", 0.25, seconds)

    async def guests(seconds: int) -> None:
        crowd = [await Device.guest(port) for _ in range(GUESTS)]
        await asyncio.gather(*(keep_drawing(each, *theirs, 1, seconds) for each in crowd))

    async def casts(seconds: int) -> None:
        await keep_casting(await Device(port).arrive(), seconds)

    loads: dict[str, Load] = {
        "Nobody drawing": asyncio.sleep,
        "The owner drawing": the_owner,
        "Casts being drawn and added": casts,
        f"{GUESTS} guests drawing": guests,
    }
    delays: dict[str, list[float]] = {name: [] for name in loads}
    for _ in range(rounds):
        for name, load in loads.items():
            moves, _ = await asyncio.gather(floor.steady(MOVES_A_SECOND, seconds), load(seconds))
            delays[name] += moves
    if floor.lost:
        raise SystemExit(f"{floor.lost} moves were lost.")
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("taps", 8), ("rounds", 3), ("seconds", 5)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        settings = replace(Settings.load(Path(data)), database_url=None)
        with ServerProcess(settings, None) as server:
            previews, cpu = time_previews(server.port, options.taps)
            # A pause to collect garbage here would be counted against the server.
            gc.disable()
            moves = asyncio.run(time_moves(server.port, options.rounds, options.seconds))
    print(f"CPU for a pick, from tap to paint: {cpu:.0f} ms\n")
    print("| Change | Taps | Median, ms | p90, ms |\n| --- | --- | --- | --- |")
    for name, times in previews.items():
        print(f"| {name} | {len(times)} | {np.median(times):.0f} | {np.percentile(times, 90):.0f} |")
    print(
        "\n| Beside the moves | Moves | Median, ms | p99, ms | Median ÷ nobody drawing |\n"
        + "| --- " * 5
        + "|"
    )
    quiet = percentile(moves["Nobody drawing"], 50)
    for name, delays in moves.items():
        median, worst = percentile(delays, 50), percentile(delays, 99)
        print(f"| {name} | {len(delays)} | {median:.1f} | {worst:.1f} | {median / quiet:.2f} |")
    if (median := float(np.median([each for times in previews.values() for each in times]))) > GOAL_MS:
        raise SystemExit(f"Goal missed: a change takes {median:.0f} ms to show, over {GOAL_MS}.")


if __name__ == "__main__":
    main()
