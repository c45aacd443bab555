"""Faces whose tiles are nearly the same picture."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image

from studio.pack.limits import MAX_FACES
from studio.pack.values import Face
from studio.photos.fingerprint import earlier_look_alikes, tile_likeness
from studio.storage.images import ImageStore

_CASTS_KEPT = 4


def look_alikes(faces: Sequence[Face], images: ImageStore) -> list[tuple[str, str]]:
    """Each face is paired with the first that it resembles, so ten copies make nine pairs."""
    ids, likenesses = [], []
    for face in faces:
        try:
            likenesses.append(_likeness(images.path(face.image)))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            continue  # A lost or damaged tile resembles nothing.
        ids.append(face.id)
    return [(ids[first], ids[later]) for first, later in _alike_places(tuple(likenesses))]


@lru_cache(maxsize=_CASTS_KEPT)
def _alike_places(likenesses: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    """It compares every pair, so the answer is kept until a photo changes."""
    firsts: set[int] = set()
    pairs = []
    for at, earlier in enumerate(earlier_look_alikes(likenesses)):
        twin = next((place for place in earlier if place in firsts), None)
        if twin is None:
            firsts.add(at)
        else:
            pairs.append((twin, at))
    return tuple(pairs)


@lru_cache(maxsize=2 * MAX_FACES)
def _likeness(tile: Path) -> str:
    """A tile is named by its contents, so the answer never goes stale."""
    return tile_likeness(tile.read_bytes())
