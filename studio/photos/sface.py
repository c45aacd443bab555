"""OpenCV's SFace network, which reads a face vector from a tile."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from studio.errors import StudioError
from studio.invocation import to_type
from studio.photos.face_vectors import Vectors, encode_vector
from studio.photos.loading import Loader, face_detector, model_bytes
from studio.photos.models import is_installed, model_path
from studio.photos.pixels import Pixels, brightened, scaled
from studio.photos.values import Photo, Reading

# A face fills about half of its tile, so at this side it is as large as the network's input needs.
_SIDE = 208
# YuNet places its marks best on a smaller copy, with room around a face that fills the tile.
_MARKING_SIDE = 104
_MARGIN = 28
_FAINTEST_SCORE = 0.6
# The network's input, and where it expects the eyes, the nose and the corners of the mouth, as x + yj.
_INPUT_SIDE = 112
_USUAL_MARKS = np.array(
    [38.2946 + 51.6963j, 73.5318 + 51.5014j, 56.0252 + 71.7366j, 41.5493 + 92.3655j, 70.7299 + 92.2041j]
)


class SFace:
    def __init__(self, path: Path, yunet: Path) -> None:
        # Not FaceRecognizerSF, which in OpenCV 4.10 takes only a path.
        self._network = cv2.dnn.readNetFromONNX(model_bytes(path))
        self._marker = face_detector(yunet, _MARKING_SIDE + 2 * _MARGIN, _FAINTEST_SCORE)

    def read(self, tile: bytes) -> Reading | None:
        """None where the tile shows no face."""
        decoded = cv2.imdecode(np.frombuffer(tile, np.uint8), cv2.IMREAD_COLOR)
        if decoded is None:
            return None
        pixels = brightened(scaled(decoded, _SIDE / max(decoded.shape[:2])))
        if (marks := self._marks(pixels)) is None:
            return None
        return Reading(encode_vector(self.vector(pixels, marks)), _facing(marks))

    def vector(self, pixels: Pixels, marks: Vectors) -> Vectors:
        """Of the face in a BGR picture that has this row of YuNet's."""
        self._network.setInput(cv2.dnn.blobFromImage(_aligned(pixels, marks), swapRB=True))
        return np.asarray(self._network.forward()[0], np.float32)

    def _marks(self, pixels: Pixels) -> Vectors | None:
        """YuNet's box, eyes, nose and corners of the mouth, for the face that the tile is of."""
        small = cv2.resize(pixels, (_MARKING_SIDE, _MARKING_SIDE), interpolation=cv2.INTER_AREA)
        rows = self._marker.detect(np.pad(small, [(_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)]))[1]
        if rows is None:
            return None
        rows[:, [0, 1, *range(4, 14)]] -= _MARGIN
        off_centre = np.linalg.norm(rows[:, :2] + rows[:, 2:4] / 2 - _MARKING_SIDE / 2, axis=1)
        nearest = off_centre.argmin()
        if off_centre[nearest] > _MARKING_SIDE / 3:
            return None
        return np.asarray(rows[nearest] * (_SIDE / _MARKING_SIDE), np.float32)


def read_tile(tile: bytes, models: Path) -> Reading | None:
    """Heavy work, meant for a child process. None where the tile shows no face."""
    if (sface := load_sface(models)) is None:
        raise StudioError(
            f"SFace, which tells people apart, is missing or damaged. Run: {to_type('models get sface')}"
        )
    return sface.read(tile)


def read_photo(photo: Photo, models: Path) -> Photo:
    """The photo with a reading for each face, or as it is where SFace is not there yet."""
    if (sface := load_sface(models)) is None:
        return photo
    tiles = (
        replace(tile, reading=sface.read(tile.data)) if tile.face_found else tile for tile in photo.tiles
    )
    return replace(photo, tiles=tuple(tiles))


LOADER = Loader("sface", lambda models: SFace(model_path("sface", models), model_path("yunet", models)))


def load_sface(models: Path) -> SFace | None:
    """None where it or YuNet is absent or cannot be used."""
    return LOADER.load_or_complain(models) if is_installed("yunet", models) else None


def _aligned(pixels: Pixels, marks: Vectors) -> Pixels:
    """The face, turned, scaled and moved so that its marks lie nearest to the usual ones."""
    points = marks[4:14].reshape(5, 2) @ np.array([1, 1j])
    spread = points - points.mean()
    turn = np.vdot(spread, _USUAL_MARKS) / np.vdot(spread, spread)
    shift = _USUAL_MARKS.mean() - turn * points.mean()
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return cv2.warpAffine(pixels, matrix, (_INPUT_SIDE, _INPUT_SIDE))


def _facing(marks: Vectors) -> float:
    """As a head turns, its nose moves from between the eyes to beyond one of them."""
    left, right, nose = marks[4:10].reshape(3, 2)
    across = right - left
    along = float((nose - left) @ across / max(across @ across, 1))
    return round(max(0.0, 1 - abs(along - 0.5) / 0.6), 2)
