"""Noticing the same photo twice, and tiles that would be hard to tell apart."""

import base64
import io

import numpy as np
from PIL import Image

# A hash of a few bits cannot tell two shots of one scene apart, so a fingerprint is a tiny thumbnail.
_SIDE = 32
_MAX_CELL_DIFFERENCE = 6
_HASH_SIDE = 16
_MAX_BITS_APART = 56


def photo_fingerprint(picture: Image.Image) -> str:
    cells = picture.convert("L").resize((_SIDE, _SIDE), Image.Resampling.BILINEAR)
    return base64.b64encode(cells.tobytes()).decode()


def same_photo(a: str, b: str) -> bool:
    """Whether two fingerprints are of one photo, perhaps recompressed or resized."""
    first, second = (np.frombuffer(base64.b64decode(text), np.uint8).astype(int) for text in (a, b))
    return len(first) == len(second) > 0 and bool(np.abs(first - second).max() <= _MAX_CELL_DIFFERENCE)


def tile_likeness(tile: bytes) -> str:
    """A perceptual hash of a tile: 64 hexadecimal digits."""
    with Image.open(io.BytesIO(tile)) as image:
        grey = np.asarray(image.convert("L").resize((64, 64), Image.Resampling.BOX), np.float64)
    basis = np.cos(np.pi * np.outer(np.arange(_HASH_SIDE), np.arange(64) + 0.5) / 64)
    waves = basis @ grey @ basis.T
    return np.packbits(waves > np.median(waves)).tobytes().hex()


def look_alike(a: str, b: str) -> bool:
    return bool(a and b) and (int(a, 16) ^ int(b, 16)).bit_count() <= _MAX_BITS_APART
