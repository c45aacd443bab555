"""Can a stranger read the bundled packs? Their fits against labels made from pictures and names alone.

`--blind DIR --seed N` writes what a labeller may see: contact sheets and 25 random cards a pack.
Without it, the labels in data/fit_labels.json are scored: {slug: {card id: [names of faces that fit]}}.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from studio.pack.fits import card_fits
from studio.pack.values import Card, Face
from studio.settings import BUNDLED_PACKS
from studio.web.views.assets import FONT

LABELS = Path(__file__).parent / "data" / "fit_labels.json"
SLUGS = ("original", "political", "vehicles", "countries")
CARDS = 25
GOAL = 0.75
_TILE, _CAPTION, _COLUMNS, _ROWS = 256, 30, 5, 3


def read(slug: str) -> tuple[list[Face], list[Card]]:
    pack = json.loads((BUNDLED_PACKS / slug / "pack.json").read_text(encoding="utf-8"))
    return [*map(Face.from_json, pack["faces"])], [*map(Card.from_json, pack["cards"])]


def auc(scores: Sequence[float], labels: Sequence[bool]) -> float:
    """The chance that a pair labelled yes outscores a pair labelled no; ties count half."""
    values, yes = np.array(scores, float), np.array(labels)
    gaps = values[yes][:, None] - values[~yes][None, :]
    return float((gaps > 0).mean() + (gaps == 0).mean() / 2)


def write_blind(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    used = json.loads(LABELS.read_text(encoding="utf-8")) if LABELS.exists() else {}
    for slug in SLUGS:
        faces, cards = read(slug)
        rng = Random(f"{slug} {seed}")
        fresh = rng.sample([card for card in cards if card.id not in used.get(slug, {})], CARDS)
        lines = [f"{card.id}: {card.text}\n" for card in fresh]
        (folder / f"{slug}-cards.txt").write_text("".join(lines), encoding="utf-8")
        rng.shuffle(faces)
        for number, start in enumerate(range(0, len(faces), _COLUMNS * _ROWS), start=1):
            _sheet(slug, faces[start : start + _COLUMNS * _ROWS]).save(folder / f"{slug}-{number}.png")
        (folder / f"{slug}-names.txt").write_text("\n".join(face.name for face in faces), encoding="utf-8")


def _sheet(slug: str, faces: Sequence[Face]) -> Image.Image:
    sheet = Image.new("RGB", (_COLUMNS * _TILE, _ROWS * (_TILE + _CAPTION)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(str(FONT), 20)
    for index, face in enumerate(faces):
        x, y = index % _COLUMNS * _TILE, index // _COLUMNS * (_TILE + _CAPTION)
        with Image.open(BUNDLED_PACKS / slug / face.image) as tile:
            sheet.paste(tile.resize((_TILE - 4, _TILE - 4)), (x + 2, y + 2))
        pen.text((x + _TILE / 2, y + _TILE + 12), face.name, "black", font, "mm")
    return sheet


def score() -> bool:
    print("| Pack | Pairs | Labelled yes | Fits say yes | AUC |\n" + "| --- " * 5 + "|")
    met = True
    for slug, fitting in json.loads(LABELS.read_text(encoding="utf-8")).items():
        faces, cards = read(slug)
        pairs = [(card, face) for card in cards if card.id in fitting for face in faces]
        labels = [face.name in fitting[card.id] for card, face in pairs]
        ours = [bool(card_fits(card, face)) for card, face in pairs]
        area = auc(ours, labels)
        print(f"| {slug} | {len(pairs):,} | {np.mean(labels):.0%} | {np.mean(ours):.0%} | {area:.3f} |")
        met = met and area >= GOAL
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blind", type=Path, metavar="DIR")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.blind:
        write_blind(arguments.blind, arguments.seed)
    else:
        raise SystemExit(0 if score() else 1)
