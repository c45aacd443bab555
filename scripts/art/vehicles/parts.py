"""Wheels, glass, lamps and other things that come from the factory."""

import math

from scripts.art.drawing import INK
from scripts.art.vehicles.paint import CHROME, GLASS, LAMP, RUBBER, STEEL, WHITE
from scripts.art.vehicles.sketch import Point, Sketch, behind, box, dark, light, oval, rounded

GROUND = 470


def road(s: Sketch, left: float = 40, right: float = 350, depth: float = 0.16) -> None:
    """The shadow under a vehicle seen from three quarters."""
    corners = (left - 30, GROUND + 8), (right + 60, GROUND + 8), behind((right + 36, GROUND), depth)
    s.flat(rounded(46, *corners, (left + 20, GROUND - 70)), dark(s.background, 0.2))


def ground(s: Sketch, half: float = 226) -> None:
    """The shadow under a vehicle seen from the front or the side."""
    s.flat(oval(256, GROUND + 2, half, 20), dark(s.background, 0.2))


def wheel(
    s: Sketch, x: float, r: float = 52, depth: float = 0.035, hub: str = CHROME, *, knobbly: bool = False
) -> None:
    """A wheel on the road, seen from three quarters, with its outer wall at `x`."""
    y, rx, thick = GROUND - r, r * 0.58, r * 0.52
    tread = f"M{x} {y - r}h{-thick}a{rx} {r} 0 0 0 0 {2 * r}h{thick}Z"
    with s.further(depth):
        s.inked(tread, dark(RUBBER, 0.1), 6)
        if knobbly:
            for step in range(1, 9):
                turn = math.pi * step / 9
                s.line(f"M{x - rx * math.sin(turn) - thick - 2} {y - r * math.cos(turn)}l{thick * 0.7} 4", 8)
        s.inked(oval(x, y, rx, r), light(RUBBER, 0.1), 6)
        s.shape(oval(x + 2, y, rx * 0.56, r * 0.58), hub, 5, 5)
        s.flat(oval(x + 4, y, rx * 0.18, r * 0.19), INK)


def far_wheel(s: Sketch, x: float, r: float) -> None:
    """The front wheel on the other side, of which only the tread shows."""
    with s.further(0.02):
        s.shape(box(x - r, GROUND - 2 * r, x + r * 0.3, GROUND, r * 0.6), RUBBER)


def wheels(
    s: Sketch, x: float, r: float = 52, depth: float = 0.13, hub: str = CHROME, *, knobbly: bool = False
) -> None:
    wheel(s, x, r, depth, hub, knobbly=knobbly)
    wheel(s, x, r, 0.035, hub, knobbly=knobbly)


def tyre(s: Sketch, left: float, right: float, top: float) -> None:
    """A tyre seen head on."""
    outline, middle = box(left, top, right, GROUND, (right - left) * 0.36), (left + right) / 2
    s.shape(outline, light(RUBBER, 0.08))
    with s.inside(outline):
        for y in range(int(top) + 14, GROUND, 24):
            s.line(f"M{left} {y}L{middle - 8} {y + 10}M{right} {y + 10}L{middle + 8} {y + 20}", 6)


def cycle_wheel(s: Sketch, x: float, r: float, rim: str, depth: float = 8, spokes: int = 12) -> None:
    """A spoked wheel on the road, seen from the side; `depth` is the rim's."""
    y = GROUND - r
    for step in range(spokes):
        turn = math.tau * (step + 0.3) / spokes
        s.line(f"M{x} {y}l{(r - 12) * math.cos(turn):.1f} {(r - 12) * math.sin(turn):.1f}", 3)
    s.tube(oval(x, y, r - 12 - depth / 2), rim, depth)
    s.tube(oval(x, y, r - 6), RUBBER, 6)
    s.inked(oval(x, y, 11), CHROME)


def windscreen(s: Sketch, path: str, colour: str = GLASS) -> None:
    s.flat(path, colour)
    with s.inside(path):
        s.flat("M0 420L330 0H384L54 420ZM74 420L404 0H420L90 420Z", "#ffffff", 0.28)
    s.line(path)


def lamps(s: Sketch, x: float, y: float, gap: float, r: float = 24, colour: str = LAMP) -> None:
    for side in (-1, 1):
        lamp(s, x + side * gap, y, r, colour)


def lamp(s: Sketch, x: float, y: float, r: float, colour: str = LAMP) -> None:
    s.inked(oval(x, y, r), CHROME)
    s.shape(oval(x, y, r * 0.72), colour, 4, 3)
    s.flat(oval(x - r * 0.24, y - r * 0.26, r * 0.2), "#ffffff")


def bumper(s: Sketch, left: float, right: float, y: float, colour: str = CHROME, height: float = 28) -> None:
    s.shape(box(left, y, right, y + height, 14), colour)
    gleam(s, f"M{left + 18} {y + 9}h44m14 0h8", colour)


def gleam(s: Sketch, path: str, colour: str) -> None:
    s.line(path, 6, light(colour, 0.6))


def mirror(s: Sketch, at: Point, colour: str, reach: float = -26) -> None:
    s.tube(f"M{at[0]} {at[1]}l{reach} -10", STEEL, 4)
    s.shape(oval(at[0] + reach, at[1] - 16, 19, 15), colour, 5)


def beacon(s: Sketch, x: float, y: float, colour: str) -> None:
    """A flashing light that stands on `y`."""
    with s.moved(x, y):
        s.shape("M-24 0V-20C-24 -50 24 -50 24 -20V0Z", colour)
        s.line("M-11 -14Q-13 -26 -4 -30", 5, WHITE)
        s.inked(box(-30, -6, 30, 6, 5), CHROME)
        s.line("M-36 -34l-14 -8M0 -54v-14M36 -34l14 -8", 6)
