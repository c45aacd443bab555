"""Write the playing cards as SVG files: `python -m scripts.draw_playing_cards`."""

from pathlib import Path

from scripts.playing_cards.cards import back, face
from studio.games.snap import DECK

FOLDER = Path(__file__).parent.parent / "studio" / "web" / "static" / "cards"


def drawings() -> dict[str, str]:
    return {f"{card.rank}-{card.suit}.svg": face(*card) for card in DECK} | {"back.svg": back()}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    files = drawings()
    for name, svg in files.items():
        (FOLDER / name).write_text(svg, encoding="utf-8", newline="\n")
    print(f"Wrote {len(files)} drawings to {FOLDER}")


if __name__ == "__main__":
    main()
