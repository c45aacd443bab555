"""Finding the faces in a photo."""

import math
from functools import cache, lru_cache
from pathlib import Path

import cv2

from studio.photos.models import is_installed, model_path
from studio.photos.pixels import Pixels, scaled
from studio.photos.values import Crop, Finder


@lru_cache(maxsize=1)
def _yunet(path: Path) -> cv2.FaceDetectorYN:
    return cv2.FaceDetectorYN.create(str(path), "", (320, 320), 0.8)


@cache
def _haar() -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(str(Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_alt2.xml"))


def find_faces(pixels: Pixels, models: Path) -> tuple[Finder, list[Crop]]:
    scale = min(1, 800 / max(pixels.shape))
    small = scaled(pixels, scale)
    if is_installed("yunet", models):
        net = _yunet(model_path("yunet", models))
        net.setInputSize(small.shape[1::-1])
        rows = net.detect(cv2.cvtColor(small, cv2.COLOR_RGB2BGR))[1]
        return "yunet", [
            Crop(r[0] + r[2] / 2, r[1] + r[3] / 2, r[3], math.degrees(math.atan2(r[7] - r[5], r[6] - r[4])))
            for r in ([] if rows is None else (rows / scale).tolist())
        ]
    boxes = _haar().detectMultiScale(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), 1.1, 5)
    return "haar", [
        Crop(float(x + w / 2) / scale, float(y + h / 2) / scale, float(h) / scale) for x, y, w, h in boxes
    ]
