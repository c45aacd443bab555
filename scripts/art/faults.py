"""Measures what can go wrong in a drawn person: features covered, off the face, or cut by the tile's edge."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from studio.drawing.canvas import Canvas, Pen
from studio.drawing.catalogue import CONTROLS, SLOTS
from studio.drawing.choices import Drawing
from studio.drawing.clashes import choose, visible
from studio.drawing.curves import Points
from studio.drawing.portrait import Portrait
from studio.drawing.shelves import Part, Stroke, shelf
from studio.drawing.style import SIZE

Mask = NDArray[np.bool_]
LIMITS = {
    "eye covered": 0.05,
    "eye under the nose": 0.6,
    "eye off the face": 0.0,
    "mouth covered": 0.2,
    "mouth under the nose": 0.25,
    "mouth off the face": 0.1,
    "face behind the hand": 0.1,
    "cut off": 0.0,
}
"""The most of each that still looks meant. A headset's microphone or a long nose may touch the mouth."""
_SHRINK = 2
_OVER_THE_FACE = ("hair", "hats", "hand", "air", "mouth item")


class _Recorder(Canvas):
    """Keeps the solid outlines of each piece of the portrait, in place of SVG."""

    def __init__(self) -> None:
        super().__init__()
        self.piece = ""
        self.outlines: dict[str, list[tuple[Points, float]]] = defaultdict(list)

    def fill(self, points: Points, colour: str, clip: str = "", opacity: float = 1) -> None:
        if not clip and opacity == 1:
            self.outlines[self.piece].append((points, 0))

    def wire(self, points: Points, colour: str, width: float, clip: str = "") -> None:
        if not clip and not np.array_equal(points[0], points[-1]):
            self.outlines[self.piece].append((points, width))

    def eyeball(self, outline: Points, pupil: Points, radius: float, iris: str) -> None:
        self.outlines["far eye" if self.outlines["near eye"] else "near eye"].append((outline, 0))

    def mask(self, *pieces: str) -> Mask:
        image = Image.new("1", (SIZE // _SHRINK,) * 2)
        pen = ImageDraw.Draw(image)
        for points, width in (each for piece in pieces for each in self.outlines[piece]):
            path = (points / _SHRINK).ravel().tolist()
            if width:
                pen.line(path, 1, round(width / _SHRINK))
            else:
                pen.polygon(path, 1)
        return np.asarray(image)


class _Measured(Portrait):
    canvas: _Recorder

    def __init__(self, drawing: Drawing) -> None:
        super().__init__(visible(drawing).character())
        self.canvas = _Recorder()
        self.paint()
        self.canvas.outlines["skull"].append((self.head.place(self.skull.outline), 0))

    @contextmanager
    def _piece(self, name: str) -> Iterator[None]:
        before = self.canvas.piece
        self.canvas.piece = before or name
        yield
        self.canvas.piece = before

    def _scalp_layer(self, layer: str, face: str = "") -> None:
        with self._piece(layer):
            super()._scalp_layer(layer, face)

    def _layer(self, layer: str, pen: Pen, within: str = "") -> None:
        with self._piece("mouth item" if layer == "mouth" else layer):
            super()._layer(layer, pen, within)

    def _part(self, part: Part, pen: Pen) -> None:
        names = {id(shelf("noses")[self.who.nose]): "nose", id(shelf("figure")["ear"]): "ear"}
        names |= {id(shelf("figure")[name]): "arm" for name in ("forearm", "cuff")}
        before = self.canvas.piece
        self.canvas.piece = names.get(id(part), before)
        super()._part(part, pen)
        self.canvas.piece = before

    def _lips(self, stroke: Stroke, pen: Pen) -> None:
        with self._piece("lips"):
            super()._lips(stroke, pen)

    def _hand(self, hand: Part, pen: Pen, holds: bool) -> None:
        with self._piece("hand"):
            super()._hand(hand, pen, holds)


def _share(part: Mask, within: Mask) -> float:
    return float((part & within).sum() / max(1, part.sum()))


def measure(drawing: Drawing) -> dict[str, float]:
    """Shares of a feature's area, but for "cut off", which is in pixels past the top or a side."""
    canvas = _Measured(drawing).canvas
    eyes, lips, skull = (
        [canvas.mask("near eye"), canvas.mask("far eye")],
        canvas.mask("lips"),
        canvas.mask("skull"),
    )
    over, nose = canvas.mask(*_OVER_THE_FACE), canvas.mask("nose")
    whole = ("skull", "back", "ear", "lobe", "eyewear", "jaw", *_OVER_THE_FACE)
    x, y = np.vstack([points for piece in whole for points, _ in canvas.outlines[piece]]).T
    return {
        "eye covered": max(_share(eye, over) for eye in eyes),
        "eye under the nose": max(_share(eye, nose) for eye in eyes),
        "eye off the face": max(_share(eye, ~skull) for eye in eyes),
        "mouth covered": _share(lips, canvas.mask("hand", "hair", "hats")),
        "mouth under the nose": _share(lips, nose),
        "mouth off the face": _share(lips, ~skull),
        "face behind the hand": _share(skull, canvas.mask("hand")),
        "cut off": float(max(0, -y.min(), -x[y < SIZE].min(), x[y < SIZE].max() - SIZE)),
    }


def at_random(seed: int, worn: float = 0.4) -> Drawing:
    """Picks with no taste at all, as somebody tapping at random would. `worn` is each slot's chance."""
    rng, drawing = Random(seed), Drawing()
    for key in rng.sample(list(CONTROLS), len(CONTROLS)):
        optional = CONTROLS[key].default == "" and key != "gender"
        if not optional or rng.random() < (worn if key in SLOTS else worn / 2):
            drawing = choose(drawing, key, rng.choice(CONTROLS[key].choices).value).drawing
    return drawing
