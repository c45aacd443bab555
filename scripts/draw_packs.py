"""Render the bundled packs' tiles and record what each shows: `python -m scripts.draw_packs [SLUG…]`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from scripts.art import portrait
from scripts.art.drawing import SIZE, WHITE, Drawing
from scripts.art.vehicles import cast as vehicles
from studio.drawing.pictures import rendered, webp
from studio.errors import StudioError
from studio.pack.vocabulary import with_categories

PACKS = Path(__file__).resolve().parent.parent / "packs"
CASTS = ("original", "political", "vehicles", "countries")
# Tile size and columns of each contact sheet.
SHEETS = ((80, 10), (SIZE, 4))
SHEET_ROWS = 6
SHEET_GAP = 6


def cast(slug: str) -> list[Drawing]:
    return vehicles.drawings() if slug == "vehicles" else portrait.drawings(slug)


def render(drawing: Drawing) -> Image.Image:
    return rendered(drawing.svg)


def draw_pack(slug: str, drawings: Sequence[Drawing], folder: Path) -> list[Image.Image]:
    """Write the tiles and the faces' tags and drawings. Everything else in pack.json is its authors'."""
    manifest = folder / "pack.json"
    if not manifest.is_file():
        raise StudioError(f"{manifest} is missing: write the names and bios there first.")
    listed = {face["id"] for face in json.loads(manifest.read_text(encoding="utf-8"))["faces"]}
    by_face = {f"{slug}-{drawing.id}": drawing for drawing in drawings}
    if unmatched := sorted(listed ^ by_face.keys()):
        raise StudioError(f"These need both a drawing and an entry in {manifest}: {', '.join(unmatched)}.")

    (folder / "faces").mkdir(exist_ok=True)
    tiles = [render(drawing) for drawing in drawings]
    for drawing, tile in zip(drawings, tiles, strict=True):
        (folder / "faces" / f"{drawing.id}.webp").write_bytes(webp(tile))

    # Read again, so that an edit made during the slow rendering is kept.
    pack = json.loads(manifest.read_text(encoding="utf-8"))
    for face in pack["faces"]:
        face["tags"] = sorted(with_categories(by_face[face["id"]].tags))
        if choices := by_face[face["id"]].choices:
            face["drawing"] = choices
    manifest.write_text(json.dumps(pack, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    return tiles


def contact_sheet(tiles: Sequence[Image.Image], size: int, columns: int) -> Image.Image:
    step = size + SHEET_GAP
    rows = -(-len(tiles) // columns)
    sheet = Image.new("RGB", (columns * step + SHEET_GAP, rows * step + SHEET_GAP), WHITE)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, columns)
        corner = (SHEET_GAP + column * step, SHEET_GAP + row * step)
        sheet.paste(tile.resize((size, size), Image.Resampling.LANCZOS), corner)
    return sheet


def write_sheets(slug: str, tiles: Sequence[Image.Image], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for size, columns in SHEETS:
        per_sheet = columns * SHEET_ROWS
        for page, start in enumerate(range(0, len(tiles), per_sheet), 1):
            sheet = contact_sheet(tiles[start : start + per_sheet], size, columns)
            sheet.save(folder / f"{slug}-{size}px-{page}.png")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.draw_packs", description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="SLUG", help=f"{', '.join(CASTS)} (default: all)")
    parser.add_argument("--sheets", type=Path, metavar="DIR", help="also write contact sheets here")
    options = parser.parse_args(arguments)
    if unknown := [slug for slug in options.slugs if slug not in CASTS]:
        parser.error(f"there is no pack called {unknown[0]}; choose from {', '.join(CASTS)}")
    for slug in options.slugs or CASTS:
        try:
            tiles = draw_pack(slug, cast(slug), PACKS / slug)
        except StudioError as error:
            parser.exit(1, f"{error}\n")
        if options.sheets:
            write_sheets(slug, tiles, options.sheets)
        print(f"{slug}: {len(tiles)} tiles")


if __name__ == "__main__":
    main()
