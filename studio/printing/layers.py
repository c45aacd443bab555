"""What a printed piece is made of. `pdf.typ` and `js/printing/pieces.js` each draw these."""

import unicodedata
from dataclasses import dataclass, field
from typing import Literal

INK, CREAM, WHITE, MUTED, ACCENT = "#2a1f2d", "#fffaf0", "#ffffff", "#66566a", "#b52c0c"

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    rtl: bool = False
    lead: str = ""
    """Bold words before the text."""
    marker: str = ""
    """A list's number or bullet."""


@dataclass(frozen=True, slots=True)
class Art:
    """Our own SVG, in the design's units. It never holds users' text."""

    svg: str
    kind: Literal["art"] = "art"


@dataclass(frozen=True, slots=True)
class Picture:
    """A tile that covers its box. Without an `image`, it is each piece's own."""

    box: Box
    image: str = ""
    radius: float = 0
    turn: float = 0
    kind: Literal["picture"] = "picture"


@dataclass(frozen=True, slots=True)
class Words:
    """Text in the largest type that fits its box. Without `paragraphs`, each piece has its own."""

    name: str
    box: Box
    largest: float
    paragraphs: tuple[Paragraph, ...] = ()
    weight: int = 800
    colour: str = INK
    align: Literal["start", "center"] = "center"
    from_top: bool = False
    line_height: float = 1.16
    kind: Literal["words"] = "words"


Layer = Art | Picture | Words


@dataclass(frozen=True, slots=True)
class Design:
    """Layers from the bottom up, drawn at one size and scaled onto the paper."""

    width: float
    height: float
    scale: float
    """Millimetres to one of its units."""
    layers: list[Layer] = field(default_factory=list)


def is_rtl(*texts: str) -> bool:
    """Whether their first word runs from right to left, or most do, as after a name in Latin letters."""
    text = " ".join(texts)
    if text.isascii():
        return False
    ways = [way for word in text.split() if (way := _way_of(word))]
    return bool(ways) and (ways[0] != "L" or 2 * ways.count("L") < len(ways))


def _way_of(word: str) -> str | None:
    return next((way for way in map(unicodedata.bidirectional, word) if way in ("L", "R", "AL")), None)


def paragraph(text: str, lead: str = "", marker: str = "") -> Paragraph:
    return Paragraph(text, is_rtl(lead, text), lead, marker)


def line(text: str) -> tuple[Paragraph]:
    return (paragraph(text),)


def inset(box: Box, by: float) -> Box:
    x, y, width, height = box
    return x + by, y + by, width - 2 * by, height - 2 * by


def attributes(box: Box) -> str:
    return 'x="{:g}" y="{:g}" width="{:g}" height="{:g}"'.format(*box)


def rectangle(box: Box, radius: float, fill: str = "none", border: float = 0, colour: str = INK) -> str:
    """Its border lies inside the box."""
    paint = f'fill="{fill}" stroke="{colour}" stroke-width="{border:g}"'
    return f'<rect {attributes(inset(box, border / 2))} rx="{max(0, radius - border / 2):g}" {paint}/>'


def rule(x: float, y: float, width: float, thickness: float, colour: str = INK) -> str:
    return rectangle((x, y, width, thickness), 0, colour)
