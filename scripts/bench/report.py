"""CPU time of the pack report on Political and on packs ten times its size, beside an earlier release."""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from PIL import Image

from studio.library.bundled import install_bundled
from studio.library.transfer import stored_pack
from studio.pack.values import Pack
from studio.pack.vocabulary import TRAITS
from studio.playtest.overview import page_report
from studio.settings import Settings
from studio.storage.store import Store

ROOT = Path(__file__).resolve().parents[2]
TIMES = 10
ROUNDS = 3
# A report of a few milliseconds needs many more rounds than that for a steady median.
LEAST_SECONDS = 3
SHAPES = ("Tagged, with tied cards", "Tagged, with untied cards", "Names only")


def grown(store: Store, pack: Pack, times: int, seed: int) -> Pack:
    """Every face gets its own tile and traits, and every card its own ties, so that copies save no work."""
    rng = Random(seed)
    faces, cards = [], []
    for lap in range(times):
        for face in pack.faces:
            with Image.open(io.BytesIO(store.images.read(face.image))) as image:
                image.rotate(rng.uniform(0, 360)).save(tile := io.BytesIO(), "WEBP", quality=80, method=0)
            traits = tuple(rng.sample(TRAITS, len(face.traits)))
            named = replace(face, id=f"{face.id}-{lap}", name=f"{face.name} {lap}", traits=traits)
            faces.append(replace(named, image=store.images.put(tile.getvalue())))
        for card in pack.cards:
            named_card = replace(card, id=f"{card.id}-{lap}", text=f"{card.text} ({seed}, {lap})")
            cards.append(replace(named_card, suits=tuple(rng.sample(TRAITS, len(card.suits)))))
    return replace(pack, faces=tuple(faces), cards=tuple(cards))


def shaped(pack: Pack, shape: str) -> Pack:
    if shape != SHAPES[0]:
        pack = replace(pack, cards=tuple(replace(c, suits=(), unless=(), marks={}) for c in pack.cards))
    if shape == SHAPES[2]:
        bare = (replace(f, tags=(), traits=(), reviewed=(), bio="", fully_tagged=False) for f in pack.faces)
        pack = replace(pack, faces=tuple(bare))
    return pack


def measure() -> dict[str, float]:
    """Seconds, by row and size."""
    results = {}
    with (
        tempfile.TemporaryDirectory() as name,
        Store(Settings(Path(name), Path(name), offline=True)) as store,
    ):
        install_bundled(store)
        political = stored_pack(store, "political")
        page_report(political, {}, store.images)
        for number, shape in enumerate(SHAPES):
            # Each size has its own seed, or the large pack would begin with the small one, already read.
            sizes = enumerate((1, TIMES), 2 * number)
            packs = {times: shaped(grown(store, political, times, seed), shape) for seed, times in sizes}
            seconds: dict[int, list[float]] = {times: [] for times in packs}
            # The sizes take turns, so that a busy spell on the machine slows both.
            while len(seconds[TIMES]) <= ROUNDS or sum(seconds[TIMES][1:]) < LEAST_SECONDS:
                for times, pack in packs.items():
                    started = time.process_time()
                    page_report(pack, {}, store.images)
                    seconds[times].append(time.process_time() - started)
            for times, (first, *later) in seconds.items():
                results[f"{shape} | first:{times}"] = first
                results[f"{shape} | later:{times}"] = statistics.median(later)
    return results


def measured_in(checkout: Path) -> dict[str, float]:
    env = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-B", "-P", __file__, "--measure"]
    results: dict[str, float] = json.loads(subprocess.check_output(command, env=env))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="COMMIT", help="a commit or tag to measure beside today's code")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(json.dumps(measure()))
        return
    # Imported late, because this file also runs on a release that has no such module.
    from scripts.bench.release import checked_out

    runs = [measured_in(ROOT)]
    if options.release:
        with checked_out(options.release) as release:
            runs.append(measured_in(release))
    for row in dict.fromkeys(key.partition(":")[0] for key in runs[0]):
        sizes = [(run[f"{row}:1"], run[f"{row}:{TIMES}"]) for run in runs]
        cells = [f"{1000 * small:,.0f} ms | {1000 * big:,.0f} ms | {big / small:.1f}" for small, big in sizes]
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
