"""The palette, the suits and the ranks. Ranks are pen strokes, so no font is needed."""

PAPER = "#fffaf0"
INK = "#2a1f2d"
HOT = "#e8431f"
GOLD = "#ffc53d"

WIDTH = 100
HEIGHT = 140

SUIT_COLOURS = (INK, HOT, HOT, INK)

# Spades, hearts, diamonds, clubs: each about 20 across, centred on the origin.
SUIT_PATHS = (
    "M0-11C3-6 10-3 10 2.5c0 5-6 6.5-8.7 2.7Q1.7 9 4.5 11h-9Q-1.7 9-1.3 5.2"
    "C-4 9-10 7.5-10 2.5-10-3-3-6 0-11Z",
    "M0 10.5C-3 6-10.5 2-10.5-4c0-7 8.5-8 10.5-1.5C2-12 10.5-11 10.5-4 10.5 2 3 6 0 10.5Z",
    "M0-11.5Q4-5 9.5 0 4 5 0 11.5-4 5-9.5 0-4-5 0-11.5Z",
    "M-3.4-2.2a5.1 5.1 0 1 1 6.8 0 5.1 5.1 0 1 1-2.2 7.4Q1.7 9 4.5 11h-9"
    "Q-1.7 9-1.2 5.2A5.1 5.1 0 1 1-3.4-2.2Z",
)

# Ace to king: each about 20 wide and 28 tall, from its top left corner.
RANK_PATHS = (
    "M0 28 10 0l10 28M4 20h12",
    "M1 7C2-3 19-2 19 8c0 7-11 12-18 20h19",
    "M2 4C7-3 18 0 18 7q0 6-9 6.5Q19 13 19 21c0 8-14 10-18 2",
    "M15 28V0L0 20h21",
    "M18 0H4L2 13c7-5 17-2 17 6.5C19 29 6 31 1 24",
    "M16 1C6-2 1 7 1 19a9 9 0 0 0 18 0A9 8.5 0 0 0 1 19",
    "M0 0h19Q10 12 7 28",
    "M10 13a7.5 6.5 0 0 1 0-13 7.5 6.5 0 0 1 0 13 9 7.5 0 0 0 0 15 9 7.5 0 0 0 0-15",
    "M4 27C14 30 19 21 19 9A9 9 0 0 0 1 9a9 8.5 0 0 0 18 0",
    "M-1 5 5 0v28M25 0c-11 0-11 28 0 28s11-28 0-28",
    "M8 0h10v19C18 31 2 31 1 21",
    "M11 0c-15 0-15 28 0 28s15-28 0-28M13.5 19.5l10 8",
    "M1 0v28M19 0 1 17M8 11l12 17",
)


def pip(x: float, y: float, scale: float, colour: str | None = None) -> str:
    """The suit of the card that this is drawn on."""
    fill = f' fill="{colour}"' if colour else ""
    return f'<use href="#suit" transform="translate({x:g} {y:g}) scale({scale:g})" stroke="none"{fill}/>'


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str = INK, width: float = 2) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def dot(x: float, y: float, radius: float, fill: str, outlined: bool = False) -> str:
    stroke = "" if outlined else ' stroke="none"'
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"{stroke}/>'
