"""Drawn people: `python -m scripts.bench.drawing [speed|faults|casts|fairness|traits] [--sheets DIR]`."""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean, median

import numpy as np
from PIL import Image

from scripts.art.faults import LIMITS, at_random, measure
from scripts.draw_packs import PACKS, contact_sheet
from studio.drawing import pictures
from studio.drawing.casting import draw_cast
from studio.drawing.choices import Drawing
from studio.drawing.clashes import choose
from studio.drawing.palette import SKINS
from studio.drawing.presets import is_personal
from studio.drawing.reading import read_drawing
from studio.drawing.shuffling import shuffle
from studio.drawing.words import traits_of
from studio.pack.vocabulary import TRAITS

CAST = 16
SMALL = 80


def bundled(*slugs: str) -> list[tuple[Drawing, set[str]]]:
    faces = [
        face for slug in slugs for face in json.loads((PACKS / slug / "pack.json").read_bytes())["faces"]
    ]
    return [(read_drawing(face["drawing"]), set(face["traits"])) for face in faces]


def small(drawing: Drawing) -> Image.Image:
    return pictures.rendered(pictures.svg(drawing), SMALL)


def nearest_pair(cast: Sequence[Drawing], others: Sequence[Drawing] = ()) -> float:
    """The mean difference, of 255, between the two most alike 80 px tiles, blurred as if seen from afar."""
    new, old = (
        [np.asarray(small(each).reduce(5), dtype=float) for each in group] for group in (cast, others)
    )
    pairs = [*combinations(new, 2), *((a, b) for a in new for b in old)]
    return min(float(np.abs(a - b).mean()) for a, b in pairs)


def speed() -> None:
    people = [shuffle(Drawing(), (), seed) for seed in range(60)]
    pictures.svg(people[0])
    steps: dict[str, Callable[[Drawing], object]] = {
        "a pick and its preview": lambda each: pictures.light_svg(
            choose(read_drawing(each.to_json()), "hat", "cap").drawing
        ),
        "a thumbnail": lambda each: pictures.thumbnail("hair", each["hair"]),
        "a tile": pictures.tile,
        "one more for a cast of 60": lambda each: draw_cast(1, 1, people),
    }
    for name, step in steps.items():
        times = []
        for each in people:
            start = time.process_time()
            step(each)
            times.append(1000 * (time.process_time() - start))
        print(f"{name}: median {median(times):.0f} ms of processor time, slowest {max(times):.0f} ms")


def faults() -> None:
    drawn = [measure(at_random(seed)) for seed in range(200_000, 202_000)]
    shipped = [measure(drawing) for drawing, _ in bundled("original", "political", "countries")]
    for name, limit in LIMITS.items():
        worst = [max(each[name] for each in group) for group in (drawn, shipped)]
        over = sum(each[name] > limit for each in drawn)
        print(f"{name}: worst {worst[0]:.2f} (bundled {worst[1]:.2f}), {over} of {len(drawn)} over {limit}")


def casts() -> None:
    original = [drawing for drawing, _ in bundled("original")]
    everybody = [drawing for drawing, _ in bundled("original", "political", "countries")]
    ways: dict[str, Callable[[int], list[Drawing]]] = {
        "cast": lambda seed: [each.drawing for each in draw_cast(CAST, seed)],
        "shuffles": lambda seed: [shuffle(Drawing(), (), seed * CAST + n) for n in range(CAST)],
        "bundled": lambda seed: everybody[seed % 8 * CAST :][:CAST],
    }
    for name, make in ways.items():
        groups = [make(seed) for seed in range(1000, 1008)]
        plain = [[each.but(background="sky") for each in group] for group in groups]
        for label, found in (("as drawn", groups), ("on one background", plain)):
            pairs = [nearest_pair(group) for group in found]
            print(f"{name}, {label}: nearest pair median {median(pairs):.1f}, least {min(pairs):.1f}")
    added = [
        nearest_pair([each.drawing for each in draw_cast(8, seed, original)], original) for seed in range(4)
    ]
    print(f"8 added to Original: least {min(added):.1f}; Original itself {nearest_pair(original):.1f}")


def fairness() -> None:
    people = [each for seed in range(125) for each in draw_cast(CAST, seed)]
    darker = set(list(SKINS)[len(SKINS) // 2 :])
    splits: dict[str, Callable[[Drawing], bool]] = {
        "darker skin": lambda each: each["skin"] in darker,
        "women": lambda each: each["gender"] == "woman",
        "head covering": lambda each: is_personal(each, "hat"),
    }
    for name, holds in splits.items():
        sides = [[each for each in people if holds(each.drawing) == side] for side in (True, False)]
        rates = {
            trait: [100 * mean(trait in each.traits for each in side) for side in sides] for trait in TRAITS
        }
        ranked = sorted(rates, key=lambda trait: rates[trait][1] - rates[trait][0])
        ends = ", ".join(f"{t} {rates[t][0]:.1f}% v {rates[t][1]:.1f}%" for t in (*ranked[:2], *ranked[-2:]))
        print(f"{name} ({len(sides[0])} of {len(people)}): {ends}")


def traits() -> None:
    people = bundled("political", "countries")
    given = [(trait, labels) for drawing, labels in people for trait in traits_of(drawing)]
    chance = mean(mean(trait in labels for _, labels in people) for trait, _ in given)
    agreed = mean(trait in labels for trait, labels in given)
    print(f"{agreed:.0%} of {len(given)} traits are the pack's own; chance {chance:.0%}")


def sheets(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    groups = {
        "random": [at_random(seed) for seed in range(120)],
        "cast": [each.drawing for each in draw_cast(120, 0)],
    }
    for name, people in groups.items():
        tiles = [pictures.rendered(pictures.svg(each), 2 * SMALL) for each in people]
        contact_sheet(tiles, 2 * SMALL, 12).save(folder / f"{name}.png")


def main() -> None:
    parts = {each.__name__: each for each in (speed, faults, casts, fairness, traits)}
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.drawing", description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(parts), help="default: all")
    parser.add_argument("--sheets", type=Path, metavar="DIR", help="write contact sheets here instead")
    options = parser.parse_args()
    if options.sheets:
        sheets(options.sheets)
        return
    for name in [options.part] if options.part else parts:
        parts[name]()


if __name__ == "__main__":
    main()
