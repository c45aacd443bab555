"""Which of a person's photos is the best, and who is only in the background of one."""

from collections.abc import Mapping

from studio.library.people.person import source_of
from studio.library.tile_sources import quality_of
from studio.photos.values import Photo, Quality, Reading
from studio.storage.rows import FaceRow

_LARGE_FACE_PIXELS = 240
_WELL_LIT = 0.7
# For what was never measured.
_MIDDLING = 0.7
_FACE_TO_CROP = 0.5
# A face this much smaller than the largest in its photo is about twice as far away.
_BACKGROUND_SHARE = 0.5
_SMALL_SHARE = 0.15


def merit(row: FaceRow, facing: float | None) -> float:
    """From 0 to 1: large, sharp, facing the camera, well lit and alone in the tile."""
    source = source_of(row)
    size = source["crop"]["size"] * _FACE_TO_CROP if "crop" in source else _LARGE_FACE_PIXELS
    quality = quality_of(source) or Quality(round(size), _MIDDLING, _MIDDLING, 0)
    return float(
        min(1, quality.face_pixels / _LARGE_FACE_PIXELS) ** 0.5
        * (0.2 + 0.8 * quality.sharpness)
        * (0.3 + 0.7 * (_MIDDLING if facing is None else facing))
        * (0.4 + 0.6 * min(1, quality.light / _WELL_LIT))
        * (1 - 0.6 * quality.intrusion)
    )


def merit_by(readings: Mapping[str, Reading], row: FaceRow) -> float:
    return merit(row, readings[row.image].facing if row.image in readings else None)


def in_background(photo: Photo) -> list[bool]:
    """For each tile: whether the face is small, both in the photo and beside the largest."""
    sizes = [tile.face.size if tile.face else tile.crop.size for tile in photo.tiles]
    return [
        size < min(_BACKGROUND_SHARE * max(sizes), _SMALL_SHARE * (photo.width * photo.height) ** 0.5)
        for size in sizes
    ]
