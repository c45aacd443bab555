"""Loading the face models from their bytes, since OpenCV cannot open a path with accents on Windows."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from studio.errors import StudioError
from studio.hashing import file_hash
from studio.invocation import to_type
from studio.photos.memory import says_out_of_memory
from studio.photos.models import MODELS, model_path, version_of

log = logging.getLogger(__name__)

Network = TypeVar("Network")

_DAMAGED = "Its file is damaged."


class Unusable(StudioError):
    """Why a model's file, which is there, cannot be used."""


def model_bytes(path: Path) -> NDArray[np.uint8]:
    return np.frombuffer(path.read_bytes(), np.uint8)


def face_detector(path: Path, side: int, faintest_score: float) -> cv2.FaceDetectorYN:
    no_config = np.empty(0, np.uint8)
    return cv2.FaceDetectorYN.create("onnx", model_bytes(path), no_config, (side, side), faintest_score)


class Loader(Generic[Network]):
    """A process's one copy of a model. It is loaded again when its file changes."""

    def __init__(self, name: str, make: Callable[[Path], Network]) -> None:
        """`make` takes the models' folder."""
        self._name, self._make = name, make
        self._loaded: tuple[object, Network] | None = None
        self._complained_of: object = None

    def load(self, models: Path) -> Network | None:
        """None where it is absent. Raises `Unusable`."""
        if (version := version_of(self._name, models)) is None:
            return None
        if not self._loaded or self._loaded[0] != version:
            self._loaded = version, self._checked(models)
        return self._loaded[1]

    def load_or_complain(self, models: Path) -> Network | None:
        """For work that can go on without it. The terminal is told why, once."""
        try:
            return self.load(models)
        except Unusable as error:
            if (version := version_of(self._name, models)) != self._complained_of:
                self._complained_of = version
                title = MODELS[self._name].title
                log.warning(
                    "%s, cannot be used. %s Try: %s", title, error, to_type(f"models get {self._name}")
                )
            return None

    def _checked(self, models: Path) -> Network:
        model = MODELS[self._name]
        try:
            # Damaged weights would load, and answer nonsense.
            digest = file_hash(model_path(self._name, models))
            if digest not in [build.sha256 for build in (*model.files, *model.other_builds)]:
                raise Unusable(_DAMAGED)
            return self._make(models)
        except OSError as error:
            raise Unusable(f"Its file cannot be read: {error.strerror}.") from error
        except cv2.error as error:
            if says_out_of_memory(error):
                raise MemoryError from error
            said = " ".join(str(error).rpartition("error: ")[2].replace("\n>", " ").split())[:160]
            raise Unusable(f"OpenCV {cv2.__version__} could not load it: {said}.") from error
