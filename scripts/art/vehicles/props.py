"""Hats, luggage and lettering. Each prop stands on the point that it is given."""

from scripts.art.drawing import INK
from scripts.art.vehicles.paint import BROWN, CREAM, GOLD, GREEN, ORANGE, RED, TAN, WHITE, YELLOW
from scripts.art.vehicles.sketch import Sketch, box, dark, fitted, light, oval, star

# Strokes on a grid two wide and four tall.
_LETTERS = {
    "A": "M0 4L1 0L2 4M0.4 2.8L1.6 2.8",
    "I": "M1 0L1 4M0.4 0L1.6 0M0.4 4L1.6 4",
    "L": "M0 0L0 4L2 4",
    "O": "M1 0C-0.4 0 -0.4 4 1 4C2.4 4 2.4 0 1 0",
    "P": "M0 4L0 0C2.6 -0.2 2.6 2.5 0 2.3",
    "S": "M1.9 0.4C0 -0.9 -0.7 1.5 1 2C2.7 2.5 2 4.9 0.1 3.6",
    "T": "M0 0L2 0M1 0L1 4",
    "X": "M0 0L2 4M2 0L0 4",
    "Z": "M0 0L2.6 0L0 4L2.6 4",
    "$": "M1.9 0.6C0 -0.6 -0.7 1.5 1 2C2.7 2.5 2 4.6 0.1 3.4M1 -0.5L1 4.5",
}


def lettering(s: Sketch, text: str, x: float, y: float, height: float, colour: str = INK) -> None:
    """Centred on the point."""
    unit = height / 4
    left = x - (len(text) * 3.2 - 1.2) * unit / 2
    for place, letter in enumerate(text):
        s.line(
            fitted(_LETTERS[letter], left + place * 3.2 * unit, y - height / 2, unit, unit),
            unit * 0.8,
            colour,
        )


def sparkle(s: Sketch, x: float, y: float, r: float = 22) -> None:
    s.inked(star(x, y, r, r * 0.32, 4), "#ffffff", 3.5)


def sweat(s: Sketch, x: float, y: float, turn: float = 0) -> None:
    with s.moved(x, y, turn):
        s.shape("M0 -24C22 6 14 16 0 16C-14 16 -22 6 0 -24Z", "#c9f1ff", 4, 4.5)


def heart(s: Sketch, x: float, y: float, r: float, colour: str = RED) -> None:
    s.shape(fitted("M0 -0.5C0.6 -1.4 1.9 -0.3 0 1C-1.9 -0.3 -0.6 -1.4 0 -0.5Z", x, y, r, r), colour, 5, 5)


def flower(s: Sketch, x: float, y: float, r: float, colour: str) -> None:
    petals = ((0, -1), (0.95, -0.3), (0.6, 0.8), (-0.6, 0.8), (-0.95, -0.3))
    s.puff(colour, *((x + across * r * 0.58, y + down * r * 0.58, r * 0.42) for across, down in petals))
    s.inked(oval(x, y, r * 0.32), YELLOW, 4)


def note(s: Sketch, x: float, y: float) -> None:
    s.line(f"M{x + 9} {y}v-38l26 -7v38M{x + 9} {y - 30}l26 -7")
    s.flat(oval(x, y, 12, 9) + oval(x + 26, y - 7, 12, 9), INK)


def smoke(s: Sketch, x: float, y: float, r: float, colour: str = "#8d869a") -> None:
    s.puff(colour, (x - r * 0.8, y + r * 0.3, r * 0.62), (x, y, r), (x + r * 0.9, y + r * 0.2, r * 0.66))


def coffee(s: Sketch, x: float, y: float, turn: float = 0, scale: float = 1) -> None:
    with s.moved(x, y, turn, scale):
        s.line("M-8 -92q-9 -9 0 -17t0 -17M12 -92q-9 -9 0 -17", 5, WHITE)
        s.shape(box(-21, -68, 21, 0, 5, -8), WHITE)
        s.inked(box(-24, -48, 24, -20, 2, -3), BROWN)
        s.inked(box(-34, -82, 34, -66, 6, 4), dark(BROWN, 0.5))
        s.flat(oval(0, -34, 8), CREAM)


def cocktail(s: Sketch, x: float, y: float, turn: float, colour: str) -> None:
    with s.moved(x, y, turn):
        s.tube("M0 -40V-4M-18 -3H18", WHITE, 4)
        s.line("M4 -70L22 -104", 5)
        s.inked(oval(20, -98, 10), GREEN, 4)
        s.inked("M-40 -84H40L0 -36Z", WHITE)
        s.inked("M-29 -71H29L0 -36Z", colour, 4)


def cone(s: Sketch, x: float, y: float, turn: float = 0, scale: float = 1) -> None:
    with s.moved(x, y, turn, scale):
        s.shape(box(-36, -104, 36, -6, 8, 28), ORANGE)
        s.inked("M-17 -70H17L24 -44H-24Z", WHITE, 4)
        s.shape(box(-50, -12, 50, 2, 6), ORANGE, 4)


def parcel(s: Sketch, x: float, y: float, half: float, turn: float = 0) -> None:
    with s.moved(x, y, turn):
        s.shape(box(-half, -half * 1.4, half, 0, 4), TAN)
        s.inked(box(-8, -half * 1.4, 8, -half * 0.8, 1), CREAM, 3.5)
        s.line(f"M{half * 0.25} {-half * 0.35}h{half * 0.45}", 5)


def cap(s: Sketch, x: float, y: float, turn: float, colour: str, front: str, scale: float = 1) -> None:
    with s.moved(x, y, turn, scale):
        s.inked(oval(4, -78, 11, 8), colour)
        s.shape("M-84 0C-92 -102 96 -102 90 0Z", colour)
        s.inked("M-68 -4C-68 -84 44 -84 40 -4Z", front, 4)
        s.inked(star(-14, -38, 19, 9), GOLD, 4)
        s.shape("M56 -2C0 -24 -90 -26 -138 14C-80 6 -10 18 56 -2Z", colour, 6)


def brimmed_hat(s: Sketch, x: float, y: float, turn: float, colour: str, band: str, scale: float = 1) -> None:
    with s.moved(x, y, turn, scale):
        s.shape("M-122 4C-100 -34 100 -34 122 4C90 24 -90 24 -122 4Z", colour)
        s.shape("M-64 -10C-70 -96 70 -96 64 -10Q0 8 -64 -10Z", colour)
        s.inked("M-64 -10L-62 -30Q0 -14 62 -30L64 -10Q0 8 -64 -10Z", band)
        s.line("M-38 -50Q-28 -62 -12 -64", 5, light(colour, 0.6))


def bow_tie(s: Sketch, x: float, y: float, colour: str) -> None:
    for _ in s.both_sides(x):
        s.shape(f"M{x} {y}l46 -26q12 26 0 52Z", colour, 5)
    s.inked(oval(x, y, 12, 14), colour)


def beads(s: Sketch, x: float, y: float, half: float, sag: float, colour: str) -> None:
    for step in range(-6, 7):
        s.shape(oval(x + half * step / 6, y + sag * (1 - (step / 6) ** 2), 12), colour, 4, 4)
