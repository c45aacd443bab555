"""How different two drawn people look on a small tile, judged from their choices without painting them."""

import math
from dataclasses import dataclass
from functools import cache

from studio.drawing.choices import Drawing
from studio.drawing.clashes import visible
from studio.drawing.palette import PAINTS, SKINS
from studio.drawing.style import BACKGROUNDS

_PLAINLY_DIFFERENT = 200
"""The colour distance beyond which more makes no difference."""
_COLOUR_WEIGHTS = {"background": 2.0, "crown": 2.5, "clothes": 1.5, "skin": 2.0}
_SHAPE_WEIGHTS = {
    "hair": 1.5,
    "hat": 1.0,
    "beard": 0.7,
    "eyewear": 0.5,
    "prop": 0.7,
    "head": 0.4,
    "facing": 0.5,
}


@cache
def colour_distance(one: str, other: str) -> float:
    """From 0 to 765, with green counting most, as it does for the eye."""
    pairs = zip((2.5, 4, 2.5), bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return math.sqrt(sum(weight * (a - b) ** 2 for weight, a, b in pairs))


def _paint(drawing: Drawing, slot: str) -> str:
    part = drawing.part(slot)
    return PAINTS[str(drawing[f"{slot}_colour"] or part.colours[0])] if part and part.colours else ""


def main_colours(drawing: Drawing) -> dict[str, str]:
    """The colours of the largest patches of the figure."""
    skin = SKINS[str(drawing["skin"])]
    hair = skin if drawing["hair"] == "bald" else PAINTS[str(drawing["hair_colour"])]
    clothes = _paint(drawing, "coat") or _paint(drawing, "top")
    return {"skin": skin, "crown": _paint(drawing, "hat") or hair, "clothes": clothes}


@dataclass(frozen=True)
class Look:
    """What can still be seen of a drawing at 80 px."""

    colours: dict[str, str]
    drawing: Drawing

    @classmethod
    def of(cls, drawing: Drawing) -> "Look":
        shown = visible(drawing)
        return cls(main_colours(shown) | {"background": BACKGROUNDS[str(shown["background"])]}, shown)

    def distance(self, other: "Look") -> float:
        colours = sum(
            weight * min(1, colour_distance(self.colours[key], other.colours[key]) / _PLAINLY_DIFFERENT)
            for key, weight in _COLOUR_WEIGHTS.items()
        )
        return colours + sum(
            w for key, w in _SHAPE_WEIGHTS.items() if self.drawing[key] != other.drawing[key]
        )
