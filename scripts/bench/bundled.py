"""What the bundled packs add to a first and a later start, beside importing them as anyone's files."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from studio.library.bundled import install_bundled
from studio.library.packs import list_packs
from studio.library.transfer import import_file
from studio.settings import BUNDLED_PACKS, Settings
from studio.storage.store import Store
from studio.workers import Workers

ROUNDS = 5
GOAL_SECONDS = 2


def timed(work: Callable[[Store], object], store: Store) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work(store)
    return time.perf_counter() - wall, time.process_time() - cpu


def install(store: Store) -> None:
    if warnings := install_bundled(store):
        raise SystemExit("\n".join(warnings))


def import_as_files(store: Store) -> None:
    for manifest in store.settings.bundled.glob("*/pack.json"):
        import_file(store, Workers(0), manifest.parent, "keep both")


def main(packs: Path = BUNDLED_PACKS) -> None:
    times: dict[str, list[tuple[float, float]]] = {"First start": [], "Later start": [], "Import": []}
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            with Store(Settings(Path(folder, "bundled"), Path(folder), bundled=packs)) as store:
                times["First start"].append(timed(install, store))
                times["Later start"].append(timed(install, store))
                with store.db.read() as session:
                    sizes = [pack.readiness for pack in list_packs(session)]
            with Store(Settings(Path(folder, "imported"), Path(folder), bundled=packs)) as store:
                times["Import"].append(timed(import_as_files, store))
    faces, cards = sum(size.faces for size in sizes), sum(size.cards for size in sizes)
    print(f"{len(sizes)} packs, {faces} faces, {cards} cards. Goal for a first start: {GOAL_SECONDS} s.")
    first_cpu = median(cpu for _, cpu in times["First start"])
    for name, rounds in times.items():
        wall, cpu = map(median, zip(*rounds, strict=True))
        print(f"{name:<12} {wall:6.3f} s elapsed {cpu:6.3f} s CPU {cpu / first_cpu:6.2f} of a first start")


if __name__ == "__main__":
    main()
