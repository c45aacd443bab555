"""A workbook's round trip at 500 and 5,000 cards, beside openpyxl reading the same file and nothing more."""

import io
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from openpyxl import load_workbook

from studio.library.editing import undo
from studio.library.packs import insert_pack
from studio.library.workbook_snapshot import snapshot_of
from studio.library.workbook_updates import apply_plan
from studio.pack.rewording import is_rewrite
from studio.pack.schema import load_manifest
from studio.pack.values import Pack
from studio.pack.workbooks.comparing import plan_file
from studio.pack.workbooks.plan import Answers, Plan
from studio.pack.workbooks.writing import write_workbook
from studio.settings import BUNDLED_PACKS, Settings
from studio.storage.store import Store

ROUNDS = 3
SIZES = (500, 5_000)
EDITS: dict[str, tuple[int | None, Callable[[str], str]]] = {
    "30 rewrites": (30, lambda text: f"Owns a yacht. {text}"),
    "every card touched up": (None, lambda text: f"{text}!"),
    "every card rewritten": (None, lambda text: f"Owns a yacht. {text}"),
}


def pack_of(size: int) -> Pack:
    """Political, with its cards numbered and repeated."""
    pack = load_manifest((BUNDLED_PACKS / "political" / "pack.json").read_bytes()).pack
    models = (pack.cards[number % len(pack.cards)] for number in range(size))
    cards = (
        replace(card, id=f"card-{n:05}", text=f"{n}: {card.text[:150]}") for n, card in enumerate(models)
    )
    return replace(pack, cards=tuple(cards))


def cpu_of(work: Callable[[], object], between: Callable[[], object] = lambda: None) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
        between()
    return median(times)


def edited(data: bytes, rows: int | None, edit: Callable[[str], str], path: Path) -> None:
    book = load_workbook(io.BytesIO(data))
    for (cell,) in book["Cards"].iter_rows(2, rows and rows + 1, 2, 2):
        cell.value = edit(str(cell.value))
    book.save(path)


def measure(store: Store, pack: Pack, path: Path) -> dict[str, float]:
    def bare_read() -> object:
        return [list(sheet.values) for sheet in load_workbook(io.BytesIO(data), read_only=True)]

    def preview() -> None:
        # Otherwise every round but the first would remember which cards were rewritten.
        is_rewrite.cache_clear()
        with store.db.read() as session:
            now = snapshot_of(session, pack.id)
        plans[:] = [(plan_file(path, path.name, now.pack, now.fitted), now.revision)]

    def update() -> None:
        preview()
        [(plan, revision)] = plans
        assert plan and plan.changed and not plan.left_out
        with store.db.write() as session:
            apply_plan(session, pack.id, plan, Answers(), revision)

    def take_back() -> None:
        with store.db.write() as session:
            undo(session, pack.id)

    plans: list[tuple[Plan | None, int]] = []
    data = write_workbook(pack)
    times = {"openpyxl, reading": cpu_of(bare_read), "Export": cpu_of(lambda: write_workbook(pack))}
    for name, (rows, edit) in EDITS.items():
        edited(data, rows, edit, path)
        times[f"Preview, {name}"] = cpu_of(preview)
        times[f"Update, {name}"] = cpu_of(update, take_back)
    return times


def main() -> None:
    results = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, Store(Settings(Path(folder), Path(folder))) as store:
            with store.db.write() as session:
                insert_pack(session, pack := pack_of(size))
            results.append(measure(store, pack, Path(folder, "cards.xlsx")))
    small, large = results
    print(f"| CPU time | {SIZES[0]} cards | {SIZES[1]:,} cards | Growth | Beside openpyxl |")
    for name, seconds in large.items():
        ratios = f"{seconds / small[name]:.1f} | {seconds / large['openpyxl, reading']:.1f}"
        print(f"| {name} | {small[name]:.2f} s | {seconds:.2f} s | {ratios} |")


if __name__ == "__main__":
    main()
