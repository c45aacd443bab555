"""How often the computer's verdicts on the bundled cards agree with a fresh blind reader.

`--blind DIR` writes what that reader may see, and `--record DIR` keeps their labels in data/.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, median

from scripts.blind_sheets import SLUGS, read, read_labels, write_sheets
from studio.games import judgments
from studio.library.bundled import read_shipped
from studio.pack.fits import card_fits, fit_by_words
from studio.pack.values import Card, Face
from studio.pack.votes import text_key
from studio.settings import BUNDLED_PACKS

READER = Path(__file__).parent / "data" / "fresh_reader.json"
GOAL = 0.75
ANSWERS = 4


def record(folder: Path) -> None:
    """By pack and text key, a digit for each face."""
    kept = {}
    for slug in SLUGS:
        names = [face.name for face in read(slug)[0]]
        kept[slug] = {
            text_key(text): "".join(str(int(name in fitting)) for name in names)
            for text, fitting in read_labels(folder, slug, names).items()
        }
    READER.write_text(json.dumps(kept, indent=0) + "\n", encoding="utf-8")


def figures(slug: str, deals: int) -> dict[str, float]:
    """A match is a deal, a secret and four of its cards. The reader flips by their own labels."""
    pack, labels = read_shipped(BUNDLED_PACKS / slug).pack, json.loads(READER.read_text("utf-8"))[slug]
    pack = replace(pack, cards=tuple(card for card in pack.cards if text_key(card.text) in labels))
    read_as: dict[str, str] = {card.id: labels[text_key(card.text)] for card in pack.cards}
    places = {face.id: place for place, face in enumerate(pack.faces)}

    def reader(card: Card, face: Face) -> bool:
        return read_as[card.id][places[face.id]] == "1"

    pairs = [(card, face) for card in pack.cards for face in pack.faces]
    found = {
        "Reader says yes": fmean(reader(*pair) for pair in pairs),
        "Words agree": fmean(fit_by_words(*pair) == reader(*pair) for pair in pairs),
        "Votes agree": fmean(card_fits(*pair) == reader(*pair) for pair in pairs),
    }
    for name, splitting in (("plain", False), ("weighted", True)):
        rng = Random(slug)
        survived: list[bool] = []
        sizes: dict[str, list[int]] = {"votes": [], "reader": []}
        for _ in range(deals):
            deal = judgments.deal(pack, judgments.Settings(), rng, splitting=splitting)
            survived += [
                all(card_fits(card, face) == reader(card, face) for card in deal.cards[:ANSWERS])
                for face in deal.faces
            ]
            for card in deal.cards:
                sizes["votes"].append(sum(bool(card_fits(card, face)) for face in deal.faces))
                sizes["reader"].append(sum(reader(card, face) for face in deal.faces))
        found[f"Survives, {name}"] = fmean(survived)
        found |= {f"Faces a card by {whom}, {name}": median(each) for whom, each in sizes.items()}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blind", type=Path, metavar="DIR")
    parser.add_argument("--record", type=Path, metavar="DIR")
    options = parser.parse_args()
    if options.blind:
        for slug in SLUGS:
            cards, rng = read(slug)[1], Random(f"{slug} fresh")
            write_sheets(options.blind, slug, {c.id: c.text for c in rng.sample(cards, len(cards))}, rng)
        return
    if options.record:
        record(options.record)
    rows = {slug: figures(slug, 500) for slug in SLUGS}
    print(f"| Measure | {' | '.join(rows)} |\n" + "| --- " * (len(rows) + 1) + "|")
    for measure in rows[SLUGS[0]]:
        form = "g" if measure.startswith("Faces") else ".1%"
        print(f"| {measure} | {' | '.join(format(row[measure], form) for row in rows.values())} |")
    missed = [slug for slug, row in rows.items() if row["Survives, weighted"] < GOAL]
    raise SystemExit(f"Goal missed on {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
