"""Inks strokes as SVG: outline, flat colour, one shadow tone."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, product

import numpy as np

from studio.drawing import curves
from studio.drawing.curves import Points
from studio.drawing.palette import resolve, shade
from studio.drawing.shelves import Stroke
from studio.drawing.style import INK, INNER_LINE, OUTLINE, SIZE, WHITE, highlight, mix


@dataclass(frozen=True)
class Pen:
    """Maps a part's own coordinates onto the tile."""

    place: Callable[[Points], Points]
    scale: float

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0, side: float = 1) -> "Pen":
        def place(points: Points) -> Points:
            return self.place(curves.rotated(points * (scale * side, scale), degrees) + np.array([x, y]))

        return Pen(place, self.scale * scale)

    def bent(self, bend: Callable[[Points], Points]) -> "Pen":
        return Pen(lambda points: self.place(bend(points)), self.scale)


def _motifs(flags: frozenset[str], size: float) -> Iterator[Points]:
    """The shapes of a pattern, over an area that covers any part."""
    stops = np.arange(-260, 260, size).tolist()
    if flags & {"bands", "plaid"}:
        for y in stops:
            band = curves.spline([(-260, y - 14, False), (0, y, False), (260, y - 14, False)], closed=False)
            yield curves.ribbon(band, np.full(len(band), size * 0.42))
    if flags & {"pinstripes", "plaid"}:
        yield from (curves.box(x, 0, size * 0.4 if "plaid" in flags else 2.5, 520, 1, -x / 40) for x in stops)
    for (column, x), (row, y) in product(enumerate(stops), repeat=2):
        x += size / 2 * (row % 2) + size / 6 * np.sin(row * 5 + column * 3)
        y += size / 6 * np.cos(row * 2 + column * 7)
        if "dots" in flags:
            yield curves.oval(x, y, size / 7)[::2]
        if "coils" in flags:
            yield curves.brush(curves.oval(x, y, size / 4, size / 4, row * 70 + column * 50)[:17], 3.4)
        if "flowers" in flags:
            for angle in np.arange(5) * 2 * np.pi / 5 + row:
                yield curves.oval(x + size / 5 * np.cos(angle), y + size / 5 * np.sin(angle), size / 8)[::2]


@cache
def _pattern(flags: frozenset[str], size: float) -> tuple[Points, list[int]]:
    """All of a pattern's points, and where each motif starts and the last one ends."""
    motifs = list(_motifs(flags, size))
    return np.vstack(motifs), [0, *accumulate(map(len, motifs))]


class Canvas:
    def __init__(self) -> None:
        self.elements: list[str] = []
        self.last_shape = ""
        self._last_outline: Points = np.zeros((1, 2))

    def markup(self) -> str:
        return "".join(self.elements)

    def _data(self, points: Points) -> str:
        # One format for the whole path is several times quicker than one for each point.
        return "M" + ("%.1f,%.1f " * len(points) % tuple(points.ravel().tolist()))[:-1]

    def _path(self, attributes: str, clip: str) -> None:
        extra = f' clip-path="url(#{clip})"' if clip else ""
        self.elements.append(f"<path {attributes}{extra}/>")

    def fill(self, points: Points, colour: str, clip: str = "", opacity: float = 1) -> None:
        self._path(f'd="{self._data(points)}Z" fill="{colour}" fill-opacity="{opacity}"', clip)

    def wire(self, points: Points, colour: str, width: float, clip: str = "") -> None:
        self._path(f'd="{self._data(points)}" fill="none" stroke="{colour}" stroke-width="{width:.1f}"', clip)

    def clip_to(self, points: Points) -> str:
        self.last_shape, self._last_outline = f"c{len(self.elements)}", points
        self.elements.append(f'<clipPath id="{self.last_shape}"><path d="{self._data(points)}Z"/></clipPath>')
        return self.last_shape

    def shape(self, points: Points, colour: str, outline: float = OUTLINE) -> str:
        """The ink lies outside the colour, and is heavier on the side away from the light."""
        self.wire(np.vstack([points, points[:1]]) + outline * 0.16, INK, outline * 1.7)
        depth = min(21.0, float(np.ptp(points, axis=0).min()) * 0.13)
        self.fill(points, shade(colour))
        clip = self.clip_to(points)
        self.fill(points - (depth, depth * 0.6), colour, clip)
        return clip

    def tube(self, points: Points, colour: str, width: float) -> None:
        self.wire(points + 0.6, INK, width + 2 * INNER_LINE + 1)
        self.wire(points, shade(colour), width)
        self.wire(points - width * 0.1, colour, width * 0.72)

    def draw(self, stroke: Stroke, pen: Pen, slots: Mapping[str, str], within: str = "") -> None:
        points, colour = pen.place(stroke.points), resolve(stroke.colour, slots)
        clip = self.last_shape if "in" in stroke.flags else within
        opacity = 0.35 if "faint" in stroke.flags else 1
        width = stroke.width * pen.scale
        match stroke.verb:
            case "shape":
                self.shape(points, colour)
            case "thin":
                self.shape(points, colour, INNER_LINE + 0.5)
            case "flat":
                self.fill(points, colour, clip, opacity)
            case "line":
                self.fill(curves.brush(points, width or INNER_LINE + 0.5), colour, clip, opacity)
            case "wire":
                self.wire(points, colour, width or INNER_LINE, clip)
            case "tube":
                self.tube(points, colour, width)
            case "rim":
                self.tube(np.vstack([points, points[:1]]), colour, width)
            case "beads":
                for x, y in curves.spaced(points, width * 1.05).tolist():
                    self.shape(curves.oval(x, y, width / 2), colour, 2.8)
            case "plait":
                self._plait(points, colour, width)
            case "form":
                self._form(points, colour)
            case "pattern":
                self._repeat(stroke, pen, colour, min(opacity * 1.3, 0.9))
            case _:
                raise ValueError(f"There is no way to draw “{stroke.verb}”.")

    def _repeat(self, stroke: Stroke, pen: Pen, colour: str, opacity: float) -> None:
        """A pattern on the last shape. Most motifs would be clipped away, and are left out."""
        points, starts = _pattern(stroke.flags, stroke.width)
        points = pen.place(points)
        least = np.maximum(self._last_outline.min(axis=0), 0) - 2
        most = np.minimum(self._last_outline.max(axis=0), SIZE) + 2
        lows, highs = np.minimum.reduceat(points, starts[:-1]), np.maximum.reduceat(points, starts[:-1])
        for index in np.flatnonzero(((highs > least) & (lows < most)).all(axis=1)).tolist():
            self.fill(points[starts[index] : starts[index + 1]], colour, self.last_shape, opacity)

    def _plait(self, points: Points, colour: str, width: float) -> None:
        for index, (start, end) in enumerate(pairwise(curves.spaced(points, width * 0.42))):
            (x, y), (across, down) = start.tolist(), (end - start).tolist()
            side = 1 if index % 2 else -1
            aside = np.array([-down, across]) * side * 0.42
            degrees = float(np.degrees(np.arctan2(down, across))) + side * 32
            lock = curves.oval(x, y, width * 0.52, width * 0.28, degrees) + aside
            self.wire(np.vstack([lock, lock[:1]]), INK, 5.5)
            self.fill(lock, colour)
            self.fill(curves.oval(x, y, width * 0.26, width * 0.06, degrees) + aside, highlight(colour, 0.2))

    def _form(self, points: Points, skin: str) -> None:
        """Flesh that grows out of other flesh, such as a nose: its outline is left open."""
        self.fill(points, shade(skin))
        self.fill(points - (0, 7), skin, self.clip_to(points))
        self.fill(curves.brush(points, OUTLINE), INK)

    def eyeball(self, outline: Points, pupil: Points, radius: float, iris: str) -> None:
        x, y = pupil.tolist()
        self.wire(np.vstack([outline, outline[:1]]), INK, OUTLINE)
        self.fill(outline, mix(WHITE, "#8f86b8", 0.35))
        clip = self.clip_to(outline)
        self.fill(outline + np.array([0, 5]), WHITE, clip)
        for share, colour in ((1, INK), (0.84, iris), (0.52, INK)):
            self.fill(curves.oval(x, y, radius * share), colour, clip)
        self.fill(curves.oval(x - radius * 0.36, y - radius * 0.3, radius * 0.26), WHITE, clip)
