"""What a blind labeller may see of the bundled packs, and reading their labels back.

They get pictures, names and card texts, and no bio, tag, trait or fit.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from studio.pack.values import Card, Face
from studio.settings import BUNDLED_PACKS
from studio.web.views.assets import FONT

SLUGS = ("original", "political", "vehicles", "countries")
_TILE, _CAPTION, _COLUMNS, _ROWS = 256, 30, 5, 3


def read(slug: str) -> tuple[list[Face], list[Card]]:
    """Each face's `image` is its path in the pack's folder."""
    pack = json.loads((BUNDLED_PACKS / slug / "pack.json").read_text(encoding="utf-8"))
    return [*map(Face.from_json, pack["faces"])], [*map(Card.from_json, pack["cards"])]


def write_sheets(folder: Path, slug: str, texts: Mapping[str, str], rng: Random) -> None:
    """Contact sheets in a fresh order, the names, and these cards by id."""
    folder.mkdir(parents=True, exist_ok=True)
    faces, _ = read(slug)
    rng.shuffle(faces)
    lines = [f"{card_id}: {text}\n" for card_id, text in texts.items()]
    (folder / f"{slug}-cards.txt").write_text("".join(lines), encoding="utf-8")
    for number, start in enumerate(range(0, len(faces), _COLUMNS * _ROWS), start=1):
        _sheet(slug, faces[start : start + _COLUMNS * _ROWS]).save(folder / f"{slug}-{number}.png")
    (folder / f"{slug}-names.txt").write_text("\n".join(face.name for face in faces), encoding="utf-8")


def read_labels(folder: Path, slug: str, names: Collection[str]) -> dict[str, frozenset[str]]:
    """Whom each card fits, by its text. SLUG-labels.txt has lines like `original-003: Dot; Raven`."""
    texts = _by_id(folder / f"{slug}-cards.txt")
    fitting = {
        card_id: frozenset(filter(None, map(str.strip, listed.split(";"))))
        for card_id, listed in _by_id(folder / f"{slug}-labels.txt").items()
    }
    if wrong := texts.keys() ^ fitting.keys() or frozenset().union(*fitting.values()).difference(names):
        raise SystemExit(f"The labels of {slug} in {folder} lack or mistake {', '.join(sorted(wrong))}.")
    return {texts[card_id]: listed for card_id, listed in fitting.items()}


def _by_id(path: Path) -> dict[str, str]:
    parts = (line.partition(":") for line in path.read_text(encoding="utf-8").splitlines() if line.strip())
    return {card_id.strip(): rest.strip() for card_id, _, rest in parts}


def _sheet(slug: str, faces: Sequence[Face]) -> Image.Image:
    sheet = Image.new("RGB", (_COLUMNS * _TILE, _ROWS * (_TILE + _CAPTION)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(str(FONT), 20)
    for index, face in enumerate(faces):
        x, y = index % _COLUMNS * _TILE, index // _COLUMNS * (_TILE + _CAPTION)
        with Image.open(BUNDLED_PACKS / slug / face.image) as tile:
            sheet.paste(tile.resize((_TILE - 4, _TILE - 4)), (x + 2, y + 2))
        pen.text((x + _TILE / 2, y + _TILE + 12), face.name, "black", font, "mm")
    return sheet
