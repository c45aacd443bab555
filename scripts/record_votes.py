"""Keep the votes on the bundled cards in step with packs/: `python -m scripts.record_votes [FOLDER…]`.

Each folder holds one blind labeller's labels. With none, it only notes today's tiles and fit words.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

from scripts.blind_sheets import SLUGS, read, read_labels, write_sheets
from studio.pack.votes import FOLDER, KEY_CHARS, LABELLERS, text_key
from studio.settings import BUNDLED_PACKS
from studio.storage.images import digest_of
from studio.storage.rows.base import Json


def _stored(slug: str) -> Json:
    path = FOLDER / f"{slug}.json"
    stored: Json = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {"cards": {}}
    return stored


def unjudged(slug: str) -> dict[str, str]:
    """Texts by id."""
    known = _stored(slug)["cards"]
    return {card.id: card.text for card in read(slug)[1] if text_key(card.text) not in known}


def record(slug: str, folders: Sequence[Path]) -> None:
    """An earlier wording keeps its votes, without its id, for the libraries that still have it."""
    faces, cards = read(slug)
    stored = _stored(slug)
    if list(stored.get("faces", [face.id for face in faces])) != [face.id for face in faces]:
        raise SystemExit(
            f"The cast of {slug} has changed. Delete its votes, and have every card judged again."
        )
    names = [face.name for face in faces]
    labels = [read_labels(folder, slug, names) for folder in folders]
    rows = {key: ["", *rest] for key, (_, *rest) in stored["cards"].items()}
    for card in cards:
        key = text_key(card.text)
        if labels and all(card.text in each for each in labels):
            rows[key] = ["", "".join(str(sum(name in each[card.text] for each in labels)) for name in names)]
        if key in rows:
            rows[key] = [card.id, rows[key][1], card.suits, card.unless]
    tiles = {
        face.id: digest_of((BUNDLED_PACKS / slug / face.image).read_bytes())[:KEY_CHARS] for face in faces
    }
    lines = ",\n".join(f'"{key}":{json.dumps(row, separators=(",", ":"))}' for key, row in rows.items())
    text = f'{{"faces": {json.dumps(tiles)},\n"cards": {{\n{lines}\n}}}}\n'
    (FOLDER / f"{slug}.json").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--blind", action="store_true", help="write the cards that lack votes to each folder")
    options = parser.parse_args()
    if len(options.folders) not in (0, LABELLERS):
        parser.error(f"give {LABELLERS} folders, one for each labeller")
    for slug in SLUGS:
        if options.blind:
            for folder in options.folders:
                write_sheets(folder, slug, unjudged(slug), Random(f"{slug} {folder.name}"))
        else:
            record(slug, options.folders)
        print(f"{slug}: {len(unjudged(slug))} cards lack votes")


if __name__ == "__main__":
    main()
