"""Does broadening the cards that the report puts first shorten matches more than broadening others?

Each chosen card gains random faces until it fits half of them, so only the choice of cards differs.
"""

import argparse
import statistics
from collections.abc import Collection
from dataclasses import replace
from random import Random

from scripts.bench.report import ROOT
from scripts.blind_sheets import SLUGS
from studio.library.bundled import read_shipped
from studio.opponent.evidence import Evidence
from studio.pack.fits import card_fits
from studio.pack.values import Card, Pack
from studio.playtest.findings import Kind
from studio.playtest.report import build_report
from studio.playtest.simulate import simulate


def broadened(pack: Pack, ids: Collection[str], rng: Random) -> Pack:
    def halving(card: Card) -> Card:
        missed = [face.id for face in pack.faces if not card_fits(card, face)]
        return replace(
            card, marks=dict.fromkeys(rng.sample(missed, max(0, len(missed) - len(pack.faces) // 2)), True)
        )

    return replace(pack, cards=tuple(halving(card) if card.id in ids else card for card in pack.cards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--cards", type=int, default=100, help="how many of Political's to broaden")
    options = parser.parse_args()
    packs = {slug: read_shipped(ROOT / "packs" / slug).pack for slug in SLUGS}
    reports = {slug: build_report(pack, Evidence(pack.cards)) for slug, pack in packs.items()}
    for slug, report in reports.items():
        counts = f"{report.cards_judged} | {report.cards_fair} | {report.cards_even}"
        print(f"| {slug} | {counts} | {report.grade} |")
    ranked, count = reports["political"].cards_by_kind[Kind.TOO_NARROW], options.cards
    for name, ids in {"none": [], "first": ranked[:count], "last": ranked[-count:]}.items():
        pack = broadened(packs["political"], set(ids), Random(0))
        turns = [
            n
            for n, times in simulate(pack, options.matches, 0, cards_only=True).turns.items()
            for _ in range(times)
        ]
        error = statistics.stdev(turns) / len(turns) ** 0.5
        print(f"| {name} | {statistics.mean(turns):.2f} ± {error:.2f} |")


if __name__ == "__main__":
    main()
