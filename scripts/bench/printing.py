"""What a PDF costs for a match and for large packs, and how late the server's threads wake meanwhile."""

import resource
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path
from statistics import quantiles

from scripts.bench.workbook import pack_of
from studio.library.bundled import read_shipped
from studio.printing.kit import Choices, make_kit
from studio.printing.layout import CARD_SIZES, PAPERS, Flip
from studio.printing.pdf import make_pdf
from studio.printing.printout import lay_out
from studio.settings import BUNDLED_PACKS
from studio.workers import Workers

KITS = {"one match": (100, 1), "500 cards": (500, None), "5,000 cards": (5_000, None)}
NAP_SECONDS = 0.005


def naps_until(done: threading.Event, lateness: list[float]) -> None:
    while not done.is_set():
        start = time.perf_counter()
        time.sleep(NAP_SECONDS)
        lateness.append(time.perf_counter() - start - NAP_SECONDS)


def main() -> None:
    shipped, poker = read_shipped(BUNDLED_PACKS / "political"), CARD_SIZES["poker"]
    for name, (cards, seed) in KITS.items():
        pack = replace(pack_of(cards), faces=shipped.pack.faces)
        choices = Choices(PAPERS["A4"], poker, poker, Flip.LONG, seed, rating="adult")
        busy: list[float] = []
        idle: list[float] = []
        threading.Timer(1, (done := threading.Event()).set).start()
        naps_until(done, idle)
        threading.Thread(target=naps_until, args=(done := threading.Event(), busy)).start()
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        try:
            printout = lay_out(pack, make_kit(pack, choices), choices)
            tiles = {digest: shipped.tiles[digest] for digest in printout.images()}
            with tempfile.TemporaryDirectory() as folder, Workers(1) as child:
                document = child.run(make_pdf, printout, tiles, Path(folder))
        finally:
            done.set()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        late = [1000 * quantiles(each, n=100, method="inclusive")[-1] for each in (busy, idle)]
        print(
            f"{name}: {len(printout.pages)} pages, {len(document) / 1e6:.1f} MB, {cpu:.1f} s of CPU,"
            f" {after.ru_maxrss // 1024} MB of memory;"
            f" p99 lateness {late[0]:.1f} ms against {late[1]:.1f} idle"
        )


if __name__ == "__main__":
    main()
