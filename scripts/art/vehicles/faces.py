"""Eyes, brows, mouths and eyewear."""

from scripts.art.drawing import INK
from scripts.art.vehicles.paint import GLASS, WHITE, WINE
from scripts.art.vehicles.sketch import Point, Sketch, box, dark, fitted, oval

_TONGUE = "#f4738a"
_TALL = 1.12


def eye(
    s: Sketch,
    x: float,
    y: float,
    r: float,
    *,
    look: Point = (0, 0),
    lid: float = 0,
    tilt: float = 0,
    skin: str = GLASS,
    pupil: float = 0.46,
) -> None:
    """`lid` is how far it is shut, from 0 to 1, and `look` is in radii."""
    ball = oval(x, y, r, r * _TALL)
    s.shape(ball, "#ffffff", 5)
    with s.inside(ball):
        px, py, size = x + look[0] * r, y + look[1] * r, r * pupil
        s.flat(oval(px, py, size, size * 1.1), INK)
        s.flat(oval(px - size * 0.35, py - size * 0.35, size * 0.3), "#ffffff")
        if lid:
            with s.tilted(tilt, x, y):
                s.inked(box(x - 2 * r, y - 3 * r, x + 2 * r, y + r * _TALL * (2 * lid - 1), 0), skin, 7)
    s.line(ball)


def eyes(
    s: Sketch,
    x: float,
    y: float,
    r: float = 36,
    *,
    look: Point = (0, 0),
    lid: float = 0,
    tilt: float = 0,
    skin: str = GLASS,
    pupil: float = 0.46,
    gap: float = 1.15,
) -> None:
    """A positive `tilt` is cross, and a negative one is sad."""
    for side in (-1, 1):
        eye(s, x + side * r * gap, y, r, look=look, lid=lid, tilt=-side * tilt, skin=skin, pupil=pupil)


def shut_eye(s: Sketch, x: float, y: float, r: float, sag: float = 0.8) -> None:
    s.line(fitted(f"M-1 0Q0 {sag} 1 0", x, y, r, r), 9)


def lashes(s: Sketch, x: float, y: float, r: float = 36, gap: float = 1.15) -> None:
    for _ in s.both_sides(x):
        s.line(fitted("M1 -0.2L1.4 -0.36M0.9 -0.54L1.28 -0.8M0.7 -0.84L0.96 -1.16", x + r * gap, y, r, r))


def eye_bags(s: Sketch, x: float, y: float, r: float = 36) -> None:
    for side in (-1, 1):
        s.inked(oval(x + side * r * 1.15, y + r * 0.42, r * 0.98, r * 1.05), "#9a86c4", 4)


def brow(s: Sketch, x: float, y: float, tilt: float, half: float = 32, colour: str = INK) -> None:
    with s.moved(x, y, tilt):
        s.inked(fitted("M-1 4Q0 -20 1 2Q1.05 8 0.9 8Q0 -2 -1 4Z", 0, 0, half, 1), colour, 5)


def brows(s: Sketch, x: float, y: float, tilt: float, gap: float = 44, colour: str = INK) -> None:
    for _ in s.both_sides(x):
        brow(s, x - gap, y, tilt, gap * 0.75, colour)


def spectacles(s: Sketch, x: float, y: float, r: float, colour: str) -> None:
    for _ in s.both_sides(x):
        s.tube(f"{oval(x + r + 5, y, r)}M{x + 2 * r + 5} {y - 8}l18 -6", colour, 6)


def sunglasses(s: Sketch, x: float, y: float, half: float, lens: str, frame: str = INK) -> None:
    glass = fitted(
        "M0.08 -0.26Q0.55 -0.36 1 -0.28Q1.04 0.36 0.58 0.36Q0.14 0.34 0.08 -0.26Z", x, y, half, half
    )
    s.tube(f"M{x - half - 6} {y - half * 0.24}H{x + half + 6}", frame, 5)
    for _ in s.both_sides(x):
        s.tube(glass, frame, 7)
        s.flat(glass, lens)
    for left in (-0.72, 0.36):
        s.line(fitted("M0 0.12L0.2 -0.16M0.2 0.14L0.3 0", x + left * half, y, half, half), 6, WHITE)


def _open_mouth(s: Sketch, outline: str, x: float, y: float, half: float, drop: float) -> None:
    path = fitted(outline, x, y, half, drop)
    s.flat(path, dark(WINE, 0.4))
    with s.inside(path):
        s.inked(oval(x + half * 0.12, y + drop, half * 0.52, drop * 0.4), _TONGUE, 4)
        s.inked(box(x - half, y - drop, x + half, y + drop * 0.3, 0), WHITE, 4)
    s.line(path)


def laugh(s: Sketch, x: float, y: float, half: float, drop: float) -> None:
    _open_mouth(s, "M-1 -0.06Q0 0.16 1 -0.06C0.9 1.34 -0.9 1.34 -1 -0.06Z", x, y, half, drop)


def shout(s: Sketch, x: float, y: float, half: float, drop: float) -> None:
    _open_mouth(
        s, "M-1 0.85C-1 -0.3 1 -0.3 1 0.85Q1 1.08 0.7 1Q0 0.88 -0.7 1Q-1 1.08 -1 0.85Z", x, y, half, drop
    )


def _teeth(s: Sketch, outline: str, bite: str, x: float, y: float, half: float, drop: float) -> None:
    path = fitted(outline, x, y, half, drop)
    s.shape(path, "#ffffff", 5)
    gaps = "".join(f"M{across} -1L{across} 2" for across in (-0.6, -0.2, 0.2, 0.6))
    with s.inside(path):
        s.line(fitted(gaps + bite, x, y, half, drop), 3.5)
    s.line(path)


def grin(s: Sketch, x: float, y: float, half: float, drop: float) -> None:
    _teeth(s, "M-1 0Q0 0.3 1 -0.25C0.9 1.3 -0.8 1.3 -1 0Z", "", x, y, half, drop)


def grimace(s: Sketch, x: float, y: float, half: float, drop: float) -> None:
    outline = "M-0.8 0.1Q0 -0.14 0.8 0.1C1.1 0.2 1.1 1.1 0.8 1Q0 0.76 -0.8 1C-1.1 1.1 -1.1 0.2 -0.8 0.1Z"
    _teeth(s, outline, "M-1 0.62Q0 0.24 1 0.62", x, y, half, drop)


def smile(s: Sketch, x: float, y: float, half: float) -> None:
    s.line(fitted("M-1 0Q0 0.85 1 0M-1.14 0.08L-0.9 -0.12M1.14 0.08L0.9 -0.12", x, y, half, half), 7)


def smirk(s: Sketch, x: float, y: float, half: float) -> None:
    s.line(fitted("M-1 0.1Q0.3 0.45 1 -0.2M0.82 -0.34Q1.08 -0.3 1.15 -0.06", x, y, half, half), 7)


def frown(s: Sketch, x: float, y: float, half: float) -> None:
    s.line(fitted("M-1 0.34Q0 -0.4 1 0.34", x, y, half, half), 8)
    s.line(fitted("M-0.28 0.3Q0 0.2 0.28 0.3", x, y, half, half), 5)


def wobble(s: Sketch, x: float, y: float, half: float) -> None:
    s.line(
        fitted("M-1 0.2Q-0.75 -0.2 -0.5 0Q-0.25 0.2 0 0Q0.25 -0.2 0.5 0Q0.75 0.2 1 0.1", x, y, half, half), 7
    )


def lips(s: Sketch, x: float, y: float, half: float, colour: str, lift: float = 0.2) -> None:
    """`lift` raises the corners; below zero they turn down."""
    left, right = f"-1 {-lift}", f"1 {-lift}"
    outline = f"M{left}Q-0.6 -0.2 -0.3 -0.42Q-0.12 -0.48 0 -0.3Q0.12 -0.48 0.3 -0.42Q0.6 -0.2 {right}"
    s.shape(fitted(f"{outline}C0.6 0.7 -0.6 0.7 {left}Z", x, y, half, half), colour, 5, 5)
    s.line(fitted(f"M{left}Q0 {lift} {right}", x, y, half, half), 5)
    s.line(fitted("M-0.3 0.24L-0.05 0.28", x, y, half, half), 4, WHITE)


def moustache(s: Sketch, x: float, y: float, half: float, colour: str, *, curled: bool = False) -> None:
    walrus = "M0 -0.18C0.4 -0.42 0.9 -0.1 1 0.42Q0.8 0.4 0.7 0.3Q0.55 0.4 0.42 0.26Q0.15 0.34 0 0.14Z"
    handlebar = "M0 -0.1C0.35 -0.42 0.6 0.2 0.98 -0.34C1.06 0.3 0.3 0.36 0 0.08Z"
    for _ in s.both_sides(x):
        s.shape(fitted(handlebar if curled else walrus, x, y, half, half), colour, 5, 5)


def blush(s: Sketch, x: float, y: float, gap: float, r: float = 20) -> None:
    for side in (-1, 1):
        s.flat(oval(x + side * gap, y, r, r * 0.62), "#f4587c", 0.65)
