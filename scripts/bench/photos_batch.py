"""400 photos against 40, through the worker pool and into the image store."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from scripts.bench.photos_options import parser_with_models
from scripts.bench.photos_sets import encode, phone_portrait
from studio.pack.limits import MB
from studio.photos.pipeline import process_photo
from studio.storage.images import ImageStore
from studio.workers import Workers

DIFFERENT_PHOTOS = 8
FEW, MANY = 40, 400
TIME_TARGET = 11
FLAT_MEMORY = 1.15


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    peak: int


def family() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children()]


def cpu_seconds() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family())


def add_photos(photos: list[Path], count: int, models: Path, store: ImageStore) -> Run:
    """The clock starts once the pool is warm: start-up would flatter the ratio."""
    with Workers(niceness=0) as workers:

        def add(number: int) -> None:
            photo = workers.run(process_photo, photos[number % len(photos)], models)
            for data in (photo.working_copy, *(tile.data for tile in photo.tiles)):
                # The store skips what it already holds, so each copy is made different.
                store.put(data + f"{count} {number}".encode())

        for _, outcome in workers.each(add, range(-2 * workers.size, 0)):
            outcome.result()
        wall, cpu, peak = time.perf_counter(), cpu_seconds(), 0
        for _, outcome in workers.each(add, range(count)):
            outcome.result()
            peak = max(peak, sum(process.memory_info().rss for process in family()))
        return Run(time.perf_counter() - wall, cpu_seconds() - cpu, peak)


def write_photo(seed: int, folder: Path) -> Path:
    path = folder / f"{seed}.jpg"
    path.write_bytes(encode(phone_portrait(seed), "JPEG", 92))
    return path


def main() -> None:
    models = parser_with_models(__doc__).parse_args().models
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Composed in a child, whose memory is gone before the measuring starts.
        with Workers(1, niceness=0) as composer:
            photos = [composer.run(write_photo, seed, folder) for seed in range(DIFFERENT_PHOTOS)]
        few, many = (
            add_photos(photos, count, models, ImageStore(folder / "images")) for count in (FEW, MANY)
        )

    print("| Photos | CPU | Clock | Peak memory of all processes |\n" + "| --- " * 4 + "|")
    for count, run in ((FEW, few), (MANY, many)):
        print(f"| {count} | {run.cpu:.1f} s | {run.wall:.1f} s | {run.peak / MB:.0f} MB |")
    print(f"| Ratio | {many.cpu / few.cpu:.1f} | {many.wall / few.wall:.1f} | {many.peak / few.peak:.2f} |")
    met = many.cpu <= TIME_TARGET * few.cpu and many.peak <= FLAT_MEMORY * few.peak
    print(f"At most {TIME_TARGET} times the CPU time, with flat memory: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
