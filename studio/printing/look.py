"""What every printed piece shares: the pack's words, the sets' colours, and how much ink it may use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from studio.pack.printed_words import PHRASES
from studio.printing.kit import Part
from studio.printing.layers import INK, WHITE, Art, Box, Layer, Picture, attributes, rectangle

SUN = "#ffd04d"
COLOURS = {Part.RED: "#ff6a48", Part.BLUE: "#5fb0f5", Part.SECRETS: "#3d2b45", Part.QUESTIONS: "#ffc629"}
_LOW_INK_VEIL = 0.35


@dataclass(frozen=True, slots=True)
class Look:
    name: str
    words: Mapping[str, str]
    low_ink: bool

    def said(self, *keys: str) -> list[str]:
        """Without those that the author has emptied."""
        return [self.words[key] for key in keys if self.words[key]]

    def capitals(self, key: str) -> str:
        """An author's text stays as typed: `upper` misspells Turkish, Greek and Georgian."""
        text = self.words[key]
        return text.upper() if text == PHRASES[key].ours else text

    def fill(self, colour: str) -> str:
        return WHITE if self.low_ink else colour

    def border(self, width: float) -> float:
        return width / 2 if self.low_ink else width

    def panel(self, box: Box, radius: float, colour: str, border: float = 4) -> str:
        return rectangle(box, radius, self.fill(colour), self.border(border))

    def portrait(self, box: Box, radius: float, image: str = "", turn: float = 0) -> list[Layer]:
        """With low ink, a veil of white lightens it."""
        x, y, width, height = box
        veil = f'<g opacity="{_LOW_INK_VEIL}">{rectangle(box, radius, WHITE)}</g>' if self.low_ink else ""
        frame = rectangle(box, radius, border=self.border(3), colour=INK)
        turned = f'<g transform="rotate({turn:g} {x + width / 2:g} {y + height / 2:g})">{veil}{frame}</g>'
        return [Picture(box, image, radius, turn), Art(turned)]


def logo(x: float, y: float, side: float) -> str:
    return _logo().replace("<svg", f"<svg {attributes((x, y, side, side))}", 1)


@cache
def _logo() -> str:
    return (files("studio") / "web" / "static" / "logo.svg").read_text("utf-8")
