"""OpenCV's YuNet network as a face finder."""

import math
from dataclasses import replace
from pathlib import Path

import cv2

from studio.photos.face_detector import Detection
from studio.photos.haar import confirm
from studio.photos.loading import Loader, face_detector
from studio.photos.models import model_path
from studio.photos.pixels import Pixels, brightened, cut, point_in, scaled
from studio.photos.values import Crop, Finder

_FAINTEST_SCORE = 0.35
_LIKELY_SCORE = 0.78
_CERTAIN_SCORE = 0.87
_SCORE_NOISE = 0.03
# The network is reliable for faces from this many pixels to about ten times as many.
_SMALLEST_FACE = 16
_CLOSE_UP_SIDE = 128
_CLOSE_UP_FACES = 2.0
_TURNS = (0, -22, 22)
# Someone lying down, or a sideways scan.
_RARE_TURNS = (-45, 45, -90, 90, -68, 68, 180)
_SECOND_OPINION = 0.3
_NUDGES = ((0.8, -10), (1.3, 10))
# A wider look at a face that fills its picture would show little but smeared edges.
_CLOSE_NUDGES = ((0.8, -10), (0.8, 10))
_FILLING_SHARE = 0.85


class YuNet:
    name: Finder = "yunet"
    # No less than usual: a large face that the network doubts is often a pet's.
    portrait_strength = 1.0

    def __init__(self, path: Path) -> None:
        # Changing a network's input size rebuilds its buffers, so close-ups have their own.
        self._wide, self._close = (face_detector(path, _CLOSE_UP_SIDE, _FAINTEST_SCORE) for _ in range(2))

    def scan(self, pixels: Pixels, smallest: float, largest: float) -> list[Crop]:
        scale = min(2.0, _SMALLEST_FACE / smallest)
        detections = _detect(self._wide, brightened(scaled(pixels, scale)))
        return [face.scaled(1 / scale) for face, _ in detections]

    def examine(self, pixels: Pixels, guess: Crop, *, upright: bool = False) -> Detection | None:
        seen = self._look(pixels, guess)
        face, score = seen or (guess, 0.0)
        if levelled := self._levelled(pixels, face, score, _TURNS if upright else _TURNS + _RARE_TURNS):
            return levelled
        if not seen:
            return None
        # A profile or a half-hidden face has no second opinion. Unlike a chance pattern, it holds steady.
        nudges = _CLOSE_NUDGES if face.size > _FILLING_SHARE * min(pixels.shape[:2]) else _NUDGES
        others = [
            self._look(pixels, replace(face, size=face.size * zoom, angle=turn)) for zoom, turn in nudges
        ]
        scores = [score, *(other[1] if other else 0 for other in others)]
        return Detection(face, sum(scores) / len(scores) / _CERTAIN_SCORE)

    def _levelled(self, pixels: Pixels, face: Crop, score: float, turns: tuple[int, ...]) -> Detection | None:
        """The network's eye marks follow only a fifth of a head's tilt, so the cascades measure it."""
        agreed = []
        for turn in turns:
            opinion = confirm(pixels, replace(face, angle=face.angle + turn))
            if opinion and opinion.strength >= (_SECOND_OPINION if turn in _TURNS else 1):
                again = self._look(pixels, replace(face, angle=opinion.face.angle))
                if again and again[1] >= max(_LIKELY_SCORE, score - _SCORE_NOISE):
                    agreed.append(Detection(again[0], 1 + again[1]))
                    if opinion.strength >= 1 and again[1] >= _CERTAIN_SCORE:
                        break
        return max(agreed, key=lambda detection: detection.strength, default=None)

    def _look(self, pixels: Pixels, guess: Crop) -> tuple[Crop, float] | None:
        """The face in the middle of a levelled, evenly lit close-up, placed back on the photo."""
        view = replace(guess, size=guess.size * _CLOSE_UP_FACES)
        for face, score in _detect(self._close, brightened(cut(pixels, view, _CLOSE_UP_SIDE))):
            right, down = face.x / _CLOSE_UP_SIDE - 0.5, face.y / _CLOSE_UP_SIDE - 0.5
            size = face.size / _CLOSE_UP_SIDE * view.size
            if math.hypot(right, down) < 0.2 and size > guess.size / 2:
                return Crop(*point_in(view, right, down), size, view.angle), score
        return None


LOADER = Loader("yunet", lambda models: YuNet(model_path("yunet", models)))


def load_yunet(models: Path) -> YuNet | None:
    """None where the model is absent or cannot be used."""
    return LOADER.load_or_complain(models)


def _detect(network: cv2.FaceDetectorYN, pixels: Pixels) -> list[tuple[Crop, float]]:
    """Faces and their scores, best first."""
    # The network needs a few cells of its coarsest grid.
    below, beside = (max(0, 64 - length) for length in pixels.shape[:2])
    padded = cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_CONSTANT)
    network.setInputSize(padded.shape[1::-1])
    rows = network.detect(cv2.cvtColor(padded, cv2.COLOR_RGB2BGR))[1]
    return [
        (Crop(left + width / 2, top + height / 2, max(width, height)), score)
        for left, top, width, height, *_, score in ([] if rows is None else rows.tolist())
        if max(width, height) >= 4
    ]
