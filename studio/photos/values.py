"""What the photo pipeline returns. Everything here can be pickled, and nothing here imports OpenCV."""

from dataclasses import dataclass
from typing import Literal

from studio.errors import StudioError

Finder = Literal["yunet", "haar"]


class UnreadablePhoto(StudioError):
    """The file cannot be used as a photo. The message names the cause; the caller names the file."""


@dataclass(frozen=True)
class Crop:
    """A square on the working copy: its centre and side in pixels, turned `angle` degrees clockwise."""

    x: float
    y: float
    size: float
    angle: float = 0.0

    def scaled(self, factor: float) -> "Crop":
        """The same square on a copy of the photo that is `factor` times as wide."""
        return Crop(self.x * factor, self.y * factor, self.size * factor, self.angle)


@dataclass(frozen=True)
class Tile:
    """One face of a pack: a square WebP, and where it was cut."""

    crop: Crop
    data: bytes
    face_found: bool
    likeness: str


@dataclass(frozen=True)
class Photo:
    """An upright sRGB JPEG without metadata, its size, and a tile for each person in reading order."""

    working_copy: bytes
    width: int
    height: int
    fingerprint: str
    finder: Finder
    tiles: tuple[Tile, ...]
