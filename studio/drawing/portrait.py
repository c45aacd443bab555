"""Poses a character and paints their parts, from the back to the front."""

from functools import cached_property, partial

import numpy as np

from studio.drawing import curves
from studio.drawing.anatomy import BUILDS, CHILD_EYE_DROP, EYE_OFFSET, SKULLS, TURN, YOUTH
from studio.drawing.canvas import Canvas, Pen
from studio.drawing.character import Character, Worn
from studio.drawing.curves import Points
from studio.drawing.fitting import NOSE_SCALE, fitted
from studio.drawing.palette import PAINTS, SKINS, resolve, shade
from studio.drawing.shelves import Part, Stroke, shelf
from studio.drawing.style import BACKGROUNDS, INK, SIZE, WHITE, document, mix

MARGIN = 14
REACH = SIZE / 2 - MARGIN
DEEPEST_SINK = 20
LOWEST_COLLAR = 408
HAND_SIZE = 1.1
LONG_PROP = 190
LARGEST_HEAD = 1.24
BARE_CROWN = -126
USUAL_HAIR_TOP = -146
SCALP_LAYERS = ("back", "hair", "hats")


def _under_hat(points: Points) -> Points:
    """Press hair down onto the scalp, where a hat covers it."""
    beyond = np.maximum(np.hypot(points[:, 0] / 106, points[:, 1] / 120), 1)
    pressed = np.interp(points[:, 1], [-85, -25], [1, 0])
    return np.asarray(points / (1 + (beyond - 1) * pressed)[:, None])


class Portrait:
    def __init__(self, who: Character, canvas: Canvas | None = None) -> None:
        self.youth = YOUTH.get(who.age, 0)
        self.skull = SKULLS[who.skull].younger(self.youth)
        self.who, self.worn, self.notes = fitted(who, self.skull, self.youth), who.worn(), who.notes()
        self.canvas = canvas or Canvas()
        self.skin = SKINS[who.skin]
        sleeves = [each.slots["a"] for each in self.worn if "sleeves" in each.part.notes]
        self.slots = {
            "skin": self.skin,
            "flush": mix(self.skin, "#f0384a", 0.6),
            "glow": mix(self.skin, "#f0384a", 0.22),
            "pale": mix(self.skin, "#fff0e4", 0.72),
            "hair": PAINTS[who.hair_colour],
            "sleeve": sleeves[-1] if sleeves else self.skin,
        }
        self._pose()

    def _pose(self) -> None:
        """Make the head as large as the tile allows, with nothing cut off at the top or the sides."""
        who, skull, build = self.who, self.skull, BUILDS[self.who.build].younger(self.youth)
        pivot = np.array([0, skull.chin * 0.6])
        extent = curves.rotated(self._silhouette() - pivot, who.tilt)
        (left, top), (right, _) = extent.min(axis=0).tolist(), extent.max(axis=0).tolist()
        height = skull.chin * 0.4 - top
        # A tall hat costs some chest before it costs any face.
        sink = float(np.clip(height * LARGEST_HEAD * 0.94 + MARGIN - build.chin_at, 0, DEEPEST_SINK))
        scale = min(LARGEST_HEAD, (build.chin_at + sink - MARGIN) / height, 2 * REACH / (right - left))
        # Whoever has a hand up stands aside for it.
        aside = -38 if any(each.kind in ("props", "hands") for each in self.worn) else -6
        middle = float(np.clip(aside, -REACH - left * scale, REACH - right * scale))

        tile = Pen(lambda points: points, 1).at(SIZE / 2, 0, side=-1 if who.faces_left else 1)
        neck = tile.at(middle, build.chin_at + sink - skull.chin * 0.4 * scale, scale, who.tilt)
        self.head = neck.at(0, -pivot[1])
        self.front = self.head.bent(lambda points: skull.nodded(points, who.nod))
        self.eye_line = self.head.at(TURN, who.nod + CHILD_EYE_DROP * self.youth).bent(self._foreshorten)
        collar = min(build.collar_at + sink, LOWEST_COLLAR)
        chest = tile.at(middle + 4, collar, degrees=-who.tilt * 0.3)
        self.body, self.wrap = chest.bent(build.fit), chest.bent(build.wrapped().fit)
        self._place_hands(tile)

    def _place_hands(self, tile: Pen) -> None:
        held = [one.points for each in self.worn if each.kind == "props" for one in each.part.strokes]
        reach = np.vstack([[[60, 0]], *held])
        # Something long would lean across the eyes, and spread fingers out of the tile.
        lean = max(self.who.lean, 2) if reach[:, 1].min() < -LONG_PROP else self.who.lean
        lean = min(lean, 8) if "spread" in self.notes and not held else lean
        overhang = curves.rotated(reach, lean)[:, 0].max() * HAND_SIZE
        self.hand = tile.at(min(176, REACH - overhang), 436, HAND_SIZE, lean)
        self.free_hand = tile.at(-176, 456, 1, -8, side=-1) if held else self.hand

    def _silhouette(self) -> Points:
        outlines = [self.skull.outline]
        for each in self.worn:
            for stroke in each.part.strokes:
                if stroke.layer in SCALP_LAYERS and "in" not in stroke.flags and stroke.verb != "pattern":
                    outlines.append(self._scalp(each, stroke.points) - (0, stroke.width / 2))
                elif stroke.layer == "air":
                    outlines.append(stroke.points)
        return np.vstack(outlines)

    def _scalp(self, worn: Worn, points: Points) -> Points:
        if "hides ears" in worn.part.notes and "flicks out" not in worn.part.notes:
            points = self.skull.around_jaw(points)
        if worn.kind == "hair" and "covers hair" in self.notes:
            points = _under_hat(points)
        elif "on the crown" in worn.part.notes:
            points = points + np.array([0, self._hair_top - USUAL_HAIR_TOP])
        elif "band" in worn.part.notes and self._hair_top == BARE_CROWN and "covers hair" not in self.notes:
            points = points * (1, 0.86)
        return self.skull.fit_scalp(points)

    @cached_property
    def _hair_top(self) -> float:
        """How high the hair stands just behind the crown."""
        strokes = [one for each in self.worn if each.kind == "hair" for one in each.part.strokes]
        solid = [one.points for one in strokes if one.verb in ("shape", "thin")]
        x, y = np.vstack([[[-40, BARE_CROWN]], *solid]).T
        return float(y[np.abs(x + 40) < 12].min())

    @staticmethod
    def _foreshorten(points: Points) -> Points:
        return np.column_stack([points[:, 0] * (1 - points[:, 0] * 0.0011), points[:, 1]])

    def _to_temple(self, points: Points) -> Points:
        """The arm of a pair of glasses stops at the ear."""
        return np.maximum(points, (-self.skull.temple - 4, -np.inf))

    def _part(self, part: Part, pen: Pen) -> None:
        for stroke in part.strokes:
            self.canvas.draw(stroke, pen, self.slots)

    def _layer(self, layer: str, pen: Pen, within: str = "") -> None:
        for each in self.worn:
            for stroke in each.part.strokes:
                if stroke.layer == layer:
                    self.canvas.draw(stroke, pen, self.slots | each.slots, within)

    def _scalp_layer(self, layer: str, face: str = "") -> None:
        """Hair or hats, with the shadow that they throw on the face."""
        for each in self.worn:
            pen = self.front.bent(partial(self._scalp, each))
            strokes = [stroke for stroke in each.part.strokes if stroke.layer == layer]
            for stroke in strokes:
                if face and stroke.verb == "shape":
                    self.canvas.fill(pen.place(stroke.points) + np.array([4, 13]), "#6b1f2e", face, 0.2)
            for stroke in strokes:
                self.canvas.draw(stroke, pen, self.slots | each.slots)

    def _torso(self) -> None:
        self._part(shelf("figure")["torso"], self.body)
        under_chin = self.head.place(self.skull.outline) + np.array([6, 24])
        self.canvas.fill(under_chin, shade(self.skin), self.canvas.last_shape)
        for layer in ("clothes", "tie", "collar", "outer", "wrap", "accessories"):
            self._layer(layer, self.wrap if layer == "wrap" else self.body)

    def _ears(self) -> None:
        for side in (-1, 1):
            self._part(shelf("figure")["ear"], self._ear(side))

    def _ear(self, side: int) -> Pen:
        inset = 3 if side < 0 else 9
        return self.head.at(side * (self.skull.temple - inset), 12, self.who.ear_size, side=side)

    def _hearing(self) -> None:
        """The near ear is painted again, over any hair, so that what it wears can be seen."""
        if "shows ear" in self.notes:
            self._part(shelf("figure")["open-ear"], self._ear(-1))
            self._layer("ear", self._ear(-1))

    def _earrings(self) -> None:
        for side, out in ((-1, 9), (1, 4)):
            x, y = side * (self.skull.temple + out), 12 + 22 * self.who.ear_size
            self._layer("lobe", self.head.at(x, y, side=side))

    def _eyes(self) -> None:
        who = self.who
        for side, part in zip((-1, 1), who.pair("eyes"), strict=True):
            if side < 0 and "hides near eye" in self.notes:
                continue
            pen = self.eye_line.at(side * EYE_OFFSET * who.eye_gap, 0, who.eye_size, side=side)
            if who.age == "old":
                self._part(shelf("figure")["crows-feet"], pen)
            lid = PAINTS[who.eyeshadow] if who.eyeshadow else shade(self.skin)
            if who.eyeshadow:
                self.canvas.fill(pen.place(curves.oval(3, -12, 28, 19, -10)), lid, opacity=0.85)
            for stroke in part.strokes:
                if stroke.verb == "eyeball":
                    pupil = pen.place(np.array([[side * who.gaze_x * 9 - 1, who.gaze_y * 7 + 1]]))[0]
                    radius = stroke.width * pen.scale
                    self.canvas.eyeball(pen.place(stroke.points), pupil, radius, PAINTS[who.iris])
                elif stroke.layer != "lashes" or who.gender == "woman":
                    self.canvas.draw(stroke, pen, self.slots | {"lid": lid})

    def _brows(self) -> None:
        who = self.who
        bushy = who.brow_weight >= 1.7
        pale = who.hair_colour in ("white", "silver")
        colour = resolve("hair" if bushy or pale else "hair--", self.slots)
        for side, part in zip((-1, 1), who.pair("brows"), strict=True):
            pen = self.eye_line.at(side * EYE_OFFSET * who.eye_gap, -14 - 22 * who.eye_size, side=side)
            line = part.strokes[0].points
            taper = np.interp(np.linspace(0, 1, len(line)), [0, 0.1, 0.55, 1], [0.65, 1, 1, 0.3])
            if bushy:
                self.canvas.shape(pen.place(curves.tufted(line, 9 * who.brow_weight)), colour, 3.2)
            elif pale:
                self.canvas.shape(pen.place(curves.ribbon(line, taper * 7 * who.brow_weight)), colour, 2.8)
            else:
                self.canvas.fill(pen.place(curves.ribbon(line, taper * 10 * who.brow_weight)), colour)
            for stroke in part.strokes[1:]:
                self.canvas.draw(stroke, pen, self.slots)

    def _lips(self, stroke: Stroke, pen: Pen) -> None:
        who, line = self.who, stroke.points
        closed = stroke.verb == "lips"
        left, right = line[:, 0].min(), line[:, 0].max()
        across = (2 * line[:, 0] - left - right) / (right - left)
        fullness = (1 - across**2) ** (1.3 if closed else 0.6) * (1 if who.lipstick else 0.72)
        bow = 1 - 0.35 * np.exp(-((across * 6) ** 2))
        upper, lower = line.copy(), line.copy()
        upper[:, 1] -= fullness * bow * (13 if closed else 10)
        lower[:, 1] += fullness * (17 if closed else 13)
        natural = mix(
            shade(self.skin), "#d8485a", 0.35 - 0.15 * self.youth if who.gender == "woman" else 0.08
        )
        colour = PAINTS[who.lipstick] if who.lipstick else natural
        if closed:
            upper, lower = np.vstack([upper, line[::-1]]), np.vstack([lower, line[::-1]])
        self.canvas.fill(pen.place(upper), shade(colour) if who.lipstick else colour)
        self.canvas.fill(pen.place(lower), colour)
        if who.lipstick:
            x, y = lower[lower[:, 1].argmax()].tolist()
            self.canvas.fill(pen.place(curves.oval(x - 4, y - 6, 7, 2.2)), WHITE, opacity=0.6)
        if closed:
            self.canvas.fill(curves.brush(pen.place(line), 6.5), INK)
        else:
            self.canvas.shape(pen.place(line), resolve(stroke.colour, self.slots), 3.8)

    def _mouth(self, pen: Pen) -> None:
        for stroke in shelf("mouths")[self.who.mouth].strokes:
            if stroke.verb in ("lips", "gape"):
                self._lips(stroke, pen)
            elif stroke.layer != "creases" or "hides cheeks" not in self.notes:
                self.canvas.draw(stroke, pen, self.slots)

    def _face(self) -> None:
        who, skull, figure = self.who, self.skull, shelf("figure")
        face = self.canvas.shape(self.head.place(skull.outline), self.skin)
        jaw = self.front.bent(skull.fit_jaw)
        mouth = self.head.at(TURN + 1, skull.mouth + who.nod * 0.9, who.mouth_size, -3)
        nose = self.head.at(TURN + 3, skull.nose + who.nod * 1.2, who.nose_size * NOSE_SCALE)
        for name in (who.age,) if self.youth else ("cheeks", who.age):
            for stroke in figure[name].strokes:
                self.canvas.draw(stroke, self.eye_line, self.slots, face)
        if who.skull in figure and not self.youth:
            self._part(figure[who.skull], self.head.at(TURN * 0.8, 0))
        self._layer("marks", self.eye_line, face)
        self._layer("shave", jaw, face)
        self._layer("scalp", self.front.bent(skull.fit_scalp), face)
        self._layer("jaw", jaw)
        self._layer("muzzle", mouth)
        self._mouth(mouth)
        self._eyes()
        self._layer(
            "lip", self.head.at(TURN + 2, skull.nose * 0.45 + skull.mouth * 0.55 - 4 + who.nod, degrees=-3)
        )
        self._part(shelf("noses")[who.nose], nose)
        self._layer("nostril", nose)
        self._layer("strap", self.eye_line, face)
        self._scalp_layer("hair", face)
        self._hearing()
        self._brows()
        self._earrings()
        self._scalp_layer("hats", face)
        self._layer("eyewear", self.eye_line.bent(self._to_temple).at(0, 0, who.eye_gap))
        self._layer("mouth", mouth)

    def _hand(self, hand: Part, pen: Pen, holds: bool) -> None:
        self._part(shelf("figure")["forearm"], pen)
        for stroke in hand.strokes:
            if stroke.layer == "hands":
                self.canvas.draw(stroke, pen, self.slots)
        if self.slots["sleeve"] != self.skin:
            self._part(shelf("figure")["cuff"], pen)
        if holds:
            self._layer("props", pen)
        for stroke in hand.strokes:
            if stroke.layer == "fingers":
                self.canvas.draw(stroke, pen, self.slots)

    def paint(self) -> str:
        self._layer("behind", self.body)
        self._scalp_layer("back")
        self._torso()
        if "hides ears" not in self.notes:
            self._ears()
        self._face()
        self._layer("air", self.head)
        self.paint_hands()
        return document(self.canvas.markup(), BACKGROUNDS[self.who.ground])

    def paint_hands(self) -> None:
        for each in self.worn:
            if each.kind == "props":
                self._hand(shelf("hands")[each.part.notes[0]], self.hand, holds=True)
            elif each.kind == "hands":
                self._hand(each.part, self.free_hand, holds=False)

    def square(self, on: str, x: float, y: float, side: float) -> tuple[float, float, float]:
        """The left, top and side on the tile of a square about a point of the head, body or hand."""
        pen = {"head": self.head, "body": self.body, "hand": self.hand}[on]
        (across, down), side = pen.place(np.array([[x, y]], dtype=float))[0].tolist(), side * pen.scale
        return across - side / 2, min(down - side / 2, SIZE - side), side
