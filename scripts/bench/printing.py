"""What a PDF costs for a match and for large packs, and how soon moves show while one is made.

The server is a child of this script, on loopback. Linux only.
"""

import asyncio
import os
import resource
import tempfile
from collections import defaultdict
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path

from scripts.bench.rooms import Floor, percentile
from scripts.bench.rooms_devices import Device, Table
from scripts.bench.workbook import pack_of
from scripts.server_process import ServerProcess
from studio.library.bundled import read_shipped
from studio.library.packs import insert_pack
from studio.pack.values import Pack
from studio.printing.kit import Choices, make_kit
from studio.printing.layout import CARD_SIZES, PAPERS, Flip
from studio.printing.pdf_job import pdf_in_child
from studio.printing.printout import lay_out
from studio.settings import BUNDLED_PACKS, Settings
from studio.storage.store import Store
from studio.workers import Workers

KITS = {"one match": (100, 1), "500 cards": (500, None), "5,000 cards": (5_000, None)}
ROOMS, MOVES_A_SECOND, ROUNDS, QUIET_SECONDS, PREVIEWS = 20, 20, 3, 10, 5


def print_cost(name: str, pack: Pack, seed: int | None, tiles: dict[str, bytes]) -> None:
    poker = CARD_SIZES["poker"]
    choices = Choices(PAPERS["A4"], poker, poker, Flip.LONG, seed, rating="adult")
    printout = lay_out(pack, make_kit(pack, choices), choices)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder, Workers(1) as child:
        needed = {digest: tiles[digest] for digest in printout.images()}
        document = child.run(pdf_in_child, printout, needed, Path(folder))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"{name}: {len(printout.pages)} pages, {len(document) / 1e6:.1f} MB, {cpu:.1f} s of CPU,"
        f" {after.ru_maxrss // 1024} MB of memory"
    )


async def time_moves(port: int, slug: str) -> dict[str, list[float]]:
    """The cases take turns, so that other work on the machine falls on them alike."""
    owner, floor = await Device(port).arrive(), Floor()
    for _ in range(ROOMS):
        table = await Table.online(owner, "pack=original", 2)
        await table.dealt()
        floor.tables.put_nowait(table)

    async def ask(route: str, times: int) -> None:
        author = await Device(port).arrive()
        for _ in range(times):
            await author.request("POST", f"/api/packs/{slug}/{route}", b'{"flip": "long", "rating": "adult"}')
            await asyncio.sleep(times > 1)
        await author.leave()

    cases: dict[str, Callable[[], Coroutine[None, None, None]]] = {
        "nothing else": lambda: asyncio.sleep(QUIET_SECONDS),
        "a PDF": lambda: ask("print.pdf", 1),
        "a preview every second": lambda: ask("printout", PREVIEWS),
    }
    delays: dict[str, list[float]] = defaultdict(list)
    for name, start in [*cases.items()] * ROUNDS:
        work = asyncio.create_task(start())
        while not work.done():
            delays[name] += await floor.steady(MOVES_A_SECOND, 1)
        await work
    if floor.lost:
        raise SystemExit(f"{floor.lost} moves were lost.")
    return delays


def print_moves(pack: Pack, tiles: dict[str, bytes]) -> None:
    with tempfile.TemporaryDirectory() as data:
        settings = replace(Settings.load(Path(data)), database_url=None)
        with Store(settings) as store:
            for tile in tiles.values():
                store.images.put(tile)
            with store.db.write() as session:
                slug = insert_pack(session, replace(pack, id="large", name="Large")).slug
        with ServerProcess(settings) as server:
            timed = asyncio.run(time_moves(server.port, slug))
    for name, delays in timed.items():
        figures = ", ".join(f"p{each} {percentile(delays, each):.1f} ms" for each in (50, 99, 100))
        print(f"{len(delays)} moves beside {name}: {figures}")
    print("Load averages: {:.1f}, {:.1f}, {:.1f}".format(*os.getloadavg()))


def main() -> None:
    shipped = read_shipped(BUNDLED_PACKS / "political")
    for name, (cards, seed) in KITS.items():
        pack = replace(pack_of(cards), faces=shipped.pack.faces)
        print_cost(name, pack, seed, shipped.tiles)
    print_moves(pack, shipped.tiles)


if __name__ == "__main__":
    main()
