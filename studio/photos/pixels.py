"""Resampling that the finders and the tile cutter share."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from studio.photos.values import Crop

# There is one process for each core already.
cv2.setNumThreads(1)

Pixels = NDArray[Any]


def scaled(pixels: Pixels, scale: float) -> Pixels:
    """Resized without aliasing. Halving and then interpolating is much quicker than one area resize."""
    height, width = pixels.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return pixels if pixels.shape[1::-1] == size else cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)


def brightened(pixels: Pixels) -> Pixels:
    """An underexposed picture as if it had been given enough light. Others are returned as they are."""
    highlights = float(np.percentile(pixels[::4, ::4], 98))
    return pixels if highlights > 180 else cv2.convertScaleAbs(pixels, alpha=210 / max(highlights, 24))


def point_in(crop: Crop, right: float, down: float) -> tuple[float, float]:
    """The point that lies so many sides right of and below the crop's centre, as the crop is turned."""
    cos, sin = math.cos(math.radians(crop.angle)), math.sin(math.radians(crop.angle))
    return crop.x + crop.size * (right * cos - down * sin), crop.y + crop.size * (right * sin + down * cos)


def reach(crop: Crop) -> float:
    """How far the turned square extends from its centre, across and down alike."""
    radians = math.radians(crop.angle)
    return crop.size / 2 * (abs(math.cos(radians)) + abs(math.sin(radians)))


def cut(
    pixels: Pixels, crop: Crop, side: int, *, fine: bool = False, border: int = cv2.BORDER_REPLICATE
) -> Pixels:
    """The crop, upright, as a `side` by `side` picture."""
    extent = reach(crop) + 4
    left = min(max(0, int(crop.x - extent)), pixels.shape[1] - 1)
    top = min(max(0, int(crop.y - extent)), pixels.shape[0] - 1)
    region = pixels[top : max(top, int(crop.y + extent)) + 1, left : max(left, int(crop.x + extent)) + 1]
    height, width = region.shape[:2]
    if (scale := side / crop.size) < 0.8:
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        region = cv2.resize(region, size, interpolation=cv2.INTER_AREA) if fine else scaled(region, scale)
    # OpenCV counts from the first pixel's centre, and crops from its corner.
    corners = np.array([point_in(crop, *corner) for corner in ((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5))])
    corners = (corners - (left, top)) * (region.shape[1] / width, region.shape[0] / height) - 0.5
    square = np.array([(0, 0), (side, 0), (0, side)]) - 0.5
    matrix = cv2.getAffineTransform(corners.astype(np.float32), square.astype(np.float32))
    flags = cv2.INTER_CUBIC if fine else cv2.INTER_LINEAR
    return cv2.warpAffine(region, matrix, (side, side), flags=flags, borderMode=border)
