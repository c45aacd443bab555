"""Skulls and builds, and how parts drawn for a standard figure are bent to fit each.

The standard head has its origin between the eyes, is 100 to each side, 130 to the crown and 140 to the chin,
and looks to the right. The standard body has its origin at the base of a neck that is 40 to each side.
"""

from dataclasses import astuple, dataclass, replace
from functools import cached_property

import numpy as np

from studio.drawing import curves
from studio.drawing.curves import Points
from studio.drawing.shelves import knots

TURN = 17
"""How far the middle of the face lies from the middle of the skull, in this three-quarter view."""
HEAVY_JAW = 1.15
EYE_OFFSET = 41
CHILD_EYE_DROP = 10
YOUTH = {"child": 1.0, "teen": 0.45}


@dataclass(frozen=True)
class Skull:
    crown: float
    """Its width at the top, against the standard."""
    height: float
    nose: float
    mouth: float
    jaw: str
    """The right half, from the temple to the chin."""

    @cached_property
    def _half(self) -> list[curves.Knot]:
        return knots(self.jaw.split())

    @property
    def temple(self) -> float:
        return self._half[0][0]

    @property
    def chin(self) -> float:
        return self._half[-1][1]

    def younger(self, youth: float) -> "Skull":
        """With a shorter, softer jaw and the features closer together. A child's youth is 1."""
        if not youth:
            return self
        x, y = np.array([knot[:2] for knot in self._half]).T
        share = youth * 0.7
        soft = np.interp(y / self.chin, [0, 0.35, 0.7, 0.93, 1], [101, 104, 84, 42, 0])
        chin = self.chin + (124 - self.chin) * share
        jaw = zip(x + (soft - x) * share, y * chin / self.chin, strict=True)
        now = np.array([self.crown, self.height, self.nose, self.mouth])
        crown, height, nose, mouth = (now + (np.array([1.05, 1, 45, 75]) - now) * share).tolist()
        return Skull(crown, height, nose, mouth, " ".join(f"{a:.1f},{b:.1f}" for a, b in jaw))

    def _scaled(self, points: Points) -> Points:
        x, y = points.T
        rise = 0.5 - 0.5 * np.cos(np.pi * np.clip(-y / 150, 0, 1))
        width = self.temple / 100 * (1 - rise) + self.crown * rise
        return np.column_stack([x * width, y + np.minimum(y + 45, 0) * (self.height - 1)])

    def _jutted(self, points: Points) -> Points:
        x, y = points.T
        return np.column_stack([x + TURN * 0.9 * np.clip(y / self.chin, 0, 1.3) ** 1.5, y])

    @cached_property
    def _front_view(self) -> Points:
        dome = self._scaled(np.array([(0.0, -130), (48, -121), (84, -92), (99, -48)]))
        return curves.spline(curves.mirrored([*((x, y, False) for x, y in dome), *self._half]), closed=True)

    @property
    def outline(self) -> Points:
        return self._jutted(self._front_view)

    def fit_scalp(self, points: Points) -> Points:
        turned = TURN * 0.8 * np.maximum(0, 1 - (points[:, 0] / 104) ** 2)
        turned *= np.interp(points[:, 1], [-160, -90], [0.2, 1])
        return self._scaled(points + np.column_stack([turned, np.zeros(len(points))]))

    def around_jaw(self, points: Points) -> Points:
        """Widen long hair or a scarf below the ears, where a heavy jaw would stick out of it."""
        spread = max(knot[0] for knot in self._half) / self.temple
        if spread < HEAVY_JAW:
            return points
        x, y = points.T
        down = 0.5 - 0.5 * np.cos(np.pi * np.clip((y + 60) / 190, 0, 1))
        return np.column_stack([x * (1 + (spread - 1.06) * down) + TURN * 0.5 * down, y])

    def nodded(self, points: Points, nod: float) -> Points:
        """Features slide down the skull when the chin is lowered, and up when the nose is in the air."""
        x, y = points.T
        front = np.maximum(0, 1 - (x / self.temple / 1.1) ** 2)
        slide = np.interp(y, [-150, -70, self.mouth, self.chin], [0, 1, 1, 0])
        return np.column_stack([x, y + nod * front * slide])

    def fit_jaw(self, points: Points) -> Points:
        edge = self._front_view
        bearings = np.arctan2(edge[:, 0] / self.temple, edge[:, 1] / self.chin)
        reach = np.hypot(edge[:, 0] / self.temple, edge[:, 1] / self.chin)
        unit = points / (100, 140)
        stretch = np.interp(np.arctan2(unit[:, 0], unit[:, 1]), bearings, reach, period=2 * np.pi)
        return self._jutted(unit * stretch[:, None] * (self.temple, self.chin))


SKULLS = {
    "oval": Skull(0.98, 1, 48, 84, "96,0 95,48 74,102 36,134 0,141"),
    "round": Skull(0.98, 0.88, 42, 78, "108,0 118,50 102,104 56,134 0,141"),
    "moon": Skull(1.04, 0.88, 38, 72, "108,0 113,44 92,96 48,121 0,126"),
    "pear": Skull(0.78, 0.92, 46, 84, "91,0 109,50 126,102 104,150 50,170 0,173"),
    "lantern": Skull(0.82, 0.8, 44, 86, "88,0 94,45 108,104 102,134 60,170 26,180 0,176"),
    "block": Skull(1.08, 0.78, 44, 84, "102,0 104,50 106,108 88,140 42,150 0,151"),
    "long": Skull(0.92, 1.02, 64, 104, "90,0 89,55 77,118 46,160 0,171"),
    "heart": Skull(1.06, 1, 42, 76, "101,0 96,40 62,94 22,130 0,136"),
    "bulb": Skull(1.24, 1.3, 42, 74, "98,0 84,42 62,84 32,118 0,126"),
    "gaunt": Skull(1, 1.02, 56, 96, "93,0 102,32 82,72 68,120 36,154 0,160"),
    "chinless": Skull(0.92, 1.08, 54, 90, "92,0 93,48 72,94 42,122 0,131"),
    "jut": Skull(0.94, 0.92, 48, 86, "94,0 96,42 78,96 58,134 46,168 0,183"),
    "apple": Skull(0.94, 0.95, 42, 76, "96,0 108,46 96,90 58,121 26,136 0,139"),
    "diamond": Skull(0.92, 1, 50, 86, "95,0 104,32 78,86 34,140 0,153"),
    "bulldog": Skull(0.92, 0.8, 42, 86, "100,0 113,50 122,106 96,142 56,140 32,152 0,156"),
    "square": Skull(0.98, 0.95, 48, 86, "94,0 96,48 90,100 58,134 28,149 0,151"),
}


@dataclass(frozen=True)
class Build:
    neck: float
    shoulder: float
    shrug: float
    """How far the shoulders rise above the standard slope."""
    chin_at: float
    collar_at: float

    def younger(self, youth: float) -> "Build":
        if not youth:
            return self
        now, child = np.array(astuple(self)), np.array([23, 112, -4, 404, 412])
        return Build(*(now + (child - now) * youth * 0.75).tolist())

    def wrapped(self) -> "Build":
        """What a headscarf hangs on. It is loose, so it follows neither a thin neck nor huge shoulders."""
        return replace(self, neck=min(max(self.neck, 33), 50), shoulder=min(max(self.shoulder, 165), 200))

    def fit(self, points: Points) -> Points:
        x, y = points.T
        neck = np.interp(y, [0, 130], [self.neck, (self.neck + 40) / 2])
        reach = np.abs(x)
        across = np.where(reach < 40, reach * neck / 40, neck + (reach - 40) * (self.shoulder - neck) / 150)
        return np.column_stack([np.sign(x) * across, y - self.shrug * np.clip((reach - 40) / 120, 0, 1)])


BUILDS = {
    "average": Build(42, 196, 0, 380, 390),
    "slim": Build(33, 165, -4, 372, 394),
    "swan": Build(29, 156, -14, 368, 406),
    "stout": Build(64, 240, 0, 398, 376),
    "hulk": Build(76, 280, 20, 396, 366),
    "hunched": Build(38, 178, 44, 408, 388),
    "tiny": Build(29, 128, 2, 398, 408),
    "padded": Build(34, 215, 26, 372, 394),
}
