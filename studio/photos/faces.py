"""Finding the faces in a photo: large ones first, and smaller ones for as long as they could matter."""

import math
from pathlib import Path

from studio.photos.haar import Haar
from studio.photos.pixels import Pixels, cut, point_in
from studio.photos.sighting import FaceFinder, Sighting
from studio.photos.values import Crop
from studio.photos.yunet import load_yunet

# The smallest face of each pass, as a share of the photo's mean side. The last is 65 px at 12 megapixels.
_PASSES = (0.15, 0.075, 0.0375, 0.01875)
_SMALLEST_FACE_PIXELS = 16
# The search ends once it has covered faces this many times smaller than the smallest so far. That
# takes in the friends behind whoever holds the phone, and leaves out passers-by.
_LOOK_SMALLER = 4
# A tap says that someone is there, so less evidence will do.
_TAPPED_STRENGTH = 0.45
_TAP_VIEW_SIDE = 160


def best_finder(models: Path) -> FaceFinder:
    return load_yunet(models) or Haar()


def find_faces(pixels: Pixels, finder: FaceFinder) -> list[Crop]:
    height, width = pixels.shape[:2]
    found: list[Sighting] = []
    largest = math.inf
    for share in _PASSES:
        smallest = max(_SMALLEST_FACE_PIXELS, share * math.sqrt(width * height))
        for guess in finder.scan(pixels, smallest, largest):
            if _is_on(pixels, guess) and not any(_same_face(guess, known.face) for known in found):
                sighting = finder.examine(pixels, guess)
                if sighting and sighting.strength >= 1 and _is_on(pixels, sighting.face):
                    found.append(sighting)
        found = _strongest(found)
        covered = found and smallest * _LOOK_SMALLER <= min(known.face.size for known in found)
        if covered or smallest == _SMALLEST_FACE_PIXELS:
            break
        largest = smallest
    return [known.face for known in found]


def find_face_at(pixels: Pixels, x: float, y: float, finder: FaceFinder) -> Crop | None:
    """The likeliest face under a point, of any size, trying more tilts than `find_faces` does."""
    sightings: list[Sighting] = []
    size = float(_SMALLEST_FACE_PIXELS)
    while size < min(pixels.shape[:2]):
        for angle in (0, -40, 40):
            view = Crop(x, y, size * 4, angle)
            for seen in finder.scan(
                cut(pixels, view, _TAP_VIEW_SIDE), _TAP_VIEW_SIDE / 5, _TAP_VIEW_SIDE / 2
            ):
                share = seen.scaled(1 / _TAP_VIEW_SIDE)
                centre = point_in(view, share.x - 0.5, share.y - 0.5)
                guess = Crop(*centre, share.size * view.size, angle + seen.angle)
                known = any(s.strength >= 1 and _same_face(guess, s.face) for s in sightings)
                if _is_on(pixels, guess) and _is_under(guess, x, y) and not known:
                    sightings += filter(None, [finder.examine(pixels, guess)])
        size *= 2
    likely = [s for s in _strongest(sightings) if s.strength >= _TAPPED_STRENGTH and _is_under(s.face, x, y)]
    nearest = min(
        likely, key=lambda s: (s.strength < 1, math.dist((x, y), (s.face.x, s.face.y))), default=None
    )
    return nearest.face if nearest else None


def _strongest(sightings: list[Sighting]) -> list[Sighting]:
    """One sighting for each face."""
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: -sighting.strength):
        if not any(_overlap(sighting.face, other.face) for other in kept):
            kept.append(sighting)
    return kept


def _same_face(a: Crop, b: Crop) -> bool:
    return _overlap(a, b) and max(a.size, b.size) < 2 * min(a.size, b.size)


def _overlap(a: Crop, b: Crop) -> bool:
    return math.dist((a.x, a.y), (b.x, b.y)) < 0.42 * max(a.size, b.size)


def _is_under(face: Crop, x: float, y: float) -> bool:
    return math.dist((x, y), (face.x, face.y)) < 0.8 * face.size


def _is_on(pixels: Pixels, face: Crop) -> bool:
    return bool(0 <= face.x < pixels.shape[1] and 0 <= face.y < pixels.shape[0])
