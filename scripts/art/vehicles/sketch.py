"""A sheet to draw on, with ink outlines, cel shading and one-point perspective.

A vehicle is drawn from the front and then swept towards the vanishing point to give it a flank.
Depth is the share of the way to that point: 0.15 is the length of a family car.
"""

import math
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from scripts.art.drawing import INK, OUTLINE, Drawing, document, mix

Point = tuple[float, float]

VANISHING_X, VANISHING_Y = 1150, 190
_SHADOW = "#3b2260"
_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")


def dark(colour: str, share: float = 0.22) -> str:
    return mix(colour, _SHADOW, share)


def light(colour: str, share: float = 0.4) -> str:
    return mix(colour, "#ffffff", share)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    arc = f"a{rx} {ry or rx} 0 1 0"
    return f"M{x - rx} {y}{arc} {2 * rx} 0{arc} {-2 * rx} 0Z"


def rounded(radius: float, *corners: Point) -> str:
    """A polygon with soft corners."""

    def towards(start: Point, end: Point) -> str:
        share = min(0.5, radius / math.dist(start, end))
        return f"{start[0] + (end[0] - start[0]) * share:.1f} {start[1] + (end[1] - start[1]) * share:.1f}"

    turns = zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
    steps = (
        f"{towards(at, before)}Q{at[0]:.1f} {at[1]:.1f} {towards(at, after)}" for before, at, after in turns
    )
    return "M" + "L".join(steps) + "Z"


def box(left: float, top: float, right: float, bottom: float, radius: float = 12, taper: float = 0) -> str:
    """A soft rectangle whose top corners lean in by `taper`."""
    return rounded(radius, (left + taper, top), (right - taper, top), (right, bottom), (left, bottom))


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    spikes = ((math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points))
    return rounded(2, *((x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in spikes))


def fitted(path: str, x: float, y: float, across: float, down: float) -> str:
    """Stretch and move a path of absolute x y pairs, leaving its outline as thick as ever."""
    return _PAIR.sub(lambda at: f"{x + float(at[1]) * across:.1f} {y + float(at[2]) * down:.1f}", path)


def behind(point: Point, depth: float) -> Point:
    return point[0] + (VANISHING_X - point[0]) * depth, point[1] + (VANISHING_Y - point[1]) * depth


def _pushed_back(depth: float) -> str:
    return f"translate({VANISHING_X * depth:.2f} {VANISHING_Y * depth:.2f}) scale({1 - depth:.4f})"


class Sketch:
    def __init__(self, background: str) -> None:
        self.background = background
        self._parts: list[str] = []

    def flat(self, path: str, fill: str, opacity: float = 1) -> None:
        self._parts.append(f'<path d="{path}" fill="{fill}" opacity="{opacity}"/>')

    def line(self, path: str, width: float = OUTLINE, colour: str = INK) -> None:
        self._parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>')

    def inked(self, path: str, fill: str, width: float = 5) -> None:
        self.flat(path, fill)
        self.line(path, width)

    def shape(self, path: str, fill: str, shadow: float = 8, width: float = OUTLINE) -> None:
        """Outlined, with a shadow tone along the lower right."""
        self.flat(path, dark(fill, 0.18))
        with self.inside(path), self.moved(-shadow * 0.6, -shadow):
            self.flat(path, fill)
        self.line(path, width)

    def tube(self, path: str, colour: str, width: float = 10) -> None:
        self.line(path, width + 10)
        self.line(path, width, colour)

    def puff(self, fill: str, *balls: tuple[float, float, float]) -> None:
        """Overlapping balls under one outline: smoke, foliage, a perm."""
        for ball in balls:
            self.line(oval(*ball), 10)
        for ball in balls:
            self.flat(oval(*ball), dark(fill, 0.16))
        for x, y, radius in balls:
            self.flat(oval(x - radius * 0.1, y - radius * 0.14, radius * 0.82), fill)

    def sweep(self, path: str, fill: str, depth: float) -> None:
        """The flank of a solid whose front is `path`."""
        steps = math.ceil(depth * 450)
        slices = "".join(
            f'<path d="{path}" transform="{_pushed_back(depth * step / steps)}"/>'
            for step in range(steps + 1)
        )
        self._parts.append(f'<g stroke="{INK}" stroke-width="{2 * OUTLINE + 1}">{slices}</g>')
        self._parts.append(f'<g fill="{dark(fill)}">{slices}</g>')

    def solid(self, path: str, fill: str, depth: float) -> None:
        self.sweep(path, fill, depth)
        self.shape(path, fill)

    def flank(self, top: Point, bottom: Point, near: float, far: float, fill: str, radius: float = 8) -> None:
        """A window, door or stripe on the side, level with two points on the front's edge."""
        corners = behind(top, near), behind(top, far), behind(bottom, far), behind(bottom, near)
        self.inked(rounded(radius, *corners), fill, 4.5)

    @contextmanager
    def _group(self, attributes: str) -> Iterator[None]:
        self._parts.append(f"<g {attributes}>")
        yield
        self._parts.append("</g>")

    def inside(self, path: str) -> AbstractContextManager[None]:
        name = f"clip{len(self._parts)}"
        self._parts.append(f'<clipPath id="{name}"><path d="{path}"/></clipPath>')
        return self._group(f'clip-path="url(#{name})"')

    def moved(self, x: float, y: float, turn: float = 0, scale: float = 1) -> AbstractContextManager[None]:
        return self._group(f'transform="translate({x} {y}) rotate({turn}) scale({scale})"')

    def tilted(self, turn: float, x: float = 256, y: float = 400) -> AbstractContextManager[None]:
        return self._group(f'transform="rotate({turn} {x} {y})"')

    def further(self, depth: float) -> AbstractContextManager[None]:
        return self._group(f'transform="{_pushed_back(depth)}"')

    def both_sides(self, axis: float) -> Iterator[None]:
        """Runs a loop's body as written, then mirrored about a vertical line."""
        yield
        with self._group(f'transform="matrix(-1 0 0 1 {2 * axis} 0)"'):
            yield

    def finish(self, face_id: str, tags: str, *, flip: bool = False) -> Drawing:
        facing = ' transform="matrix(-1 0 0 1 512 0)"' if flip else ""
        svg = document(f"<g{facing}>{''.join(self._parts)}</g>", self.background)
        return Drawing(face_id, svg, tuple(tags.split(", ")))
