"""Faces whose tiles are nearly the same picture."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image

from studio.pack.limits import MAX_FACES
from studio.pack.values import Face
from studio.photos.fingerprint import look_alike, tile_likeness
from studio.storage.images import ImageStore


def look_alikes(faces: Sequence[Face], images: ImageStore) -> list[tuple[str, str]]:
    """Each face is paired with the first that it resembles, so ten copies make nine pairs."""
    firsts: dict[str, str] = {}
    pairs = []
    for face in faces:
        try:
            likeness = _likeness(images.path(face.image))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            continue  # A lost or damaged tile resembles nothing.
        twin = next((first for first, theirs in firsts.items() if look_alike(likeness, theirs)), None)
        if twin is None:
            firsts[face.id] = likeness
        else:
            pairs.append((twin, face.id))
    return pairs


@lru_cache(maxsize=2 * MAX_FACES)
def _likeness(tile: Path) -> str:
    """A tile is named by its contents, so the answer never goes stale."""
    return tile_likeness(tile.read_bytes())
