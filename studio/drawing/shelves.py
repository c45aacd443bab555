"""Reads the parts in parts/*.txt. docs/art.md describes their notation."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from studio.drawing import curves
from studio.drawing.curves import Knot, Points

OPEN_VERBS = frozenset({"line", "wire", "tube", "beads", "plait", "form", "lips", "brow"})
RUFFLES = {"curly": (32, False), "frizzy": (17, False), "shaggy": (24, True)}


@dataclass(frozen=True)
class Stroke:
    layer: str
    verb: str
    colour: str
    width: float
    flags: frozenset[str]
    points: Points


@dataclass
class Part:
    colours: list[str]
    """The default paints of its slots a, b and c."""
    tags: list[str]
    notes: list[str]
    """What it asks of the rest of the portrait, such as a hand to hold it."""
    strokes: list[Stroke] = field(default_factory=list)


def knots(words: list[str], all_corners: bool = False) -> list[Knot]:
    pairs = [(word.rstrip("!").split(","), word.endswith("!")) for word in words]
    return [(float(x), float(y), corner or all_corners) for (x, y), corner in pairs]


def _outline(verb: str, flags: frozenset[str], words: list[str]) -> Points:
    if "oval" in flags or "box" in flags:
        points = (curves.oval if "oval" in flags else curves.box)(*map(float, words[0].split(",")))
        if verb in OPEN_VERBS:
            points = np.vstack([points, points[:1]])
    else:
        through = knots(words, "poly" in flags)
        through = curves.mirrored(through) if "sym" in flags else through
        points = curves.spline(through, closed=verb not in OPEN_VERBS)
    for flag in flags & RUFFLES.keys():
        points = curves.ruffled(points, *RUFFLES[flag])
    return points


def _strokes(layer: str, line: str) -> list[Stroke]:
    first, *others = line.split(" / ")
    verb, colour, *rest = first.split()
    flags = frozenset(word for word in rest if word.isalpha())
    width = next((float(word) for word in rest if "," not in word and word not in flags), 0)
    paths = [[word for word in rest if "," in word], *(other.split() for other in others)]
    outlines = [_outline(verb, flags, path) for path in paths if path] or [curves.oval(0, 0, 1)]
    sides = (1, -1) if "both" in flags else (1,)
    return [
        Stroke(layer, verb, colour, width, flags, each * (side, 1)) for each in outlines for side in sides
    ]


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


@cache
def shelf(kind: str) -> dict[str, Part]:
    """The parts of one kind, by name."""
    parts: dict[str, Part] = {}
    part, layer = Part([], [], []), kind
    for line in (Path(__file__).parent / "parts" / f"{kind}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            title, tags, notes = [*line[3:].split("|"), "", ""][:3]
            name, *colours = title.split()
            part = parts[name] = Part(colours, _listed(tags), _listed(notes))
            layer = kind
        elif line.startswith("@"):
            layer = line[1:]
        elif line.startswith("use "):
            part.strokes += parts[line[4:]].strokes
            layer = part.strokes[-1].layer
        elif line and not line.startswith("#"):
            part.strokes += _strokes(layer, line)
    return parts
