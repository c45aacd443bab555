"""Where to put a tile's square, so that every face is framed alike."""

import math
from dataclasses import replace

from studio.errors import StudioError
from studio.photos.pixels import point_in, reach
from studio.photos.values import Crop

# In face sizes: a face's square runs from mid-forehead to chin.
_ROOMY = 1.85
_TIGHT = 1.62
_HEAD_ABOVE_FACE = 0.1
_SLIDE = 0.1
# A slight lean is how people hold their heads, and is within the finders' error.
_NATURAL_LEAN = 8.0
# A head that is turned aside seems more tilted than it is.
_LEAN_KEPT = 0.12
_MAX_CROP_TO_PHOTO = 4


def frame_face(face: Crop, width: int, height: int) -> Crop:
    """Hair and chin in, eyes level. Near an edge the square slides and tightens, then hangs over."""
    x, y = point_in(face, 0, -_HEAD_ABOVE_FACE)
    ideal = Crop(x, y, face.size * _ROOMY, _levelling(face.angle))
    slide = face.size * _SLIDE
    room = min(width / 2, height / 2, min(x, y, width - x, height - y) + slide)
    crop = replace(ideal, size=max(face.size * _TIGHT, ideal.size * min(1, room / reach(ideal))))
    x += max(-slide, min(slide, _inside(x, reach(crop), width) - x))
    y += max(-slide, min(slide, _inside(y, reach(crop), height) - y))
    return _rounded(Crop(_inside(x, 0, width), _inside(y, 0, height), crop.size, crop.angle))


def frame_whole(width: int, height: int) -> Crop:
    return Crop(width / 2, height / 2, float(min(width, height)))


def frame_point(x: float, y: float, size: float, width: int, height: int) -> Crop:
    """An upright square around a point, wholly on the photo."""
    size = max(1.0, min(size, width, height))
    return _rounded(Crop(_inside(x, size / 2, width), _inside(y, size / 2, height), size))


def check_point(x: float, y: float, width: int, height: int) -> None:
    if not (0 <= x <= width and 0 <= y <= height):
        raise StudioError("That spot is outside the photo.")


def checked_crop(crop: Crop, width: int, height: int) -> Crop:
    """The author's crop, with its angle between -180 and 180."""
    if not all(math.isfinite(value) for value in (crop.x, crop.y, crop.size, crop.angle)):
        raise StudioError("A crop's position, size and angle must be numbers.")
    if not (0 <= crop.x <= width and 0 <= crop.y <= height):
        raise StudioError("The middle of the crop is outside the photo.")
    if crop.size < 1:
        raise StudioError("The crop is too small. Zoom out a little.")
    if crop.size > _MAX_CROP_TO_PHOTO * max(width, height):
        raise StudioError("The crop is far larger than the photo. Zoom in a little.")
    return replace(crop, angle=math.remainder(crop.angle, 360))


def reading_order(faces: list[Crop]) -> list[Crop]:
    """Row by row from the top, and each row from the left."""
    rows: list[list[Crop]] = []
    for face in sorted(faces, key=lambda face: face.y):
        # People in one row differ in height, so a row ends at a gap, or where one stands below another.
        row = rows[-1] if rows else []
        near = row and face.y - row[-1].y < 0.9 * max(face.size, row[-1].size)
        if near and all(abs(face.x - other.x) > 0.6 * min(face.size, other.size) for other in row):
            row.append(face)
        else:
            rows.append([face])
    return [face for row in rows for face in sorted(row, key=lambda face: face.x)]


def _levelling(tilt: float) -> float:
    lean = math.remainder(tilt, 90)
    return tilt - lean * (1 if abs(lean) <= _NATURAL_LEAN else _LEAN_KEPT)


def _inside(centre: float, half: float, length: int) -> float:
    return length / 2 if 2 * half >= length else max(half, min(length - half, centre))


def _rounded(crop: Crop) -> Crop:
    return Crop(*(round(float(value), 1) for value in (crop.x, crop.y, crop.size, crop.angle)))
