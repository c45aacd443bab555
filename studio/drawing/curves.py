"""Outlines as arrays of points, so that any part can be bent to fit any skull."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Knot = tuple[float, float, bool]
"""A point that a curve passes through, and whether it is a corner."""

STEP = 4.0
_UNSEEN = 0.15
_FEW_POINTS = 40


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def spline(knots: Sequence[Knot], closed: bool) -> Points:
    points = np.array([knot[:2] for knot in knots], dtype=float)
    count = len(points)
    corner = [knot[2] or (not closed and index in (0, count - 1)) for index, knot in enumerate(knots)]
    heading = _unit(_unit(np.roll(points, -1, 0) - points) + _unit(points - np.roll(points, 1, 0)))
    pieces = []
    for here in range(count if closed else count - 1):
        there = (here + 1) % count
        start, end = points[here], points[there]
        length = float(np.linalg.norm(end - start))
        leave = start if corner[here] else start + heading[here] * length * 0.36
        arrive = end if corner[there] else end - heading[there] * length * 0.36
        if corner[here]:
            leave = (start + arrive) / 2
        if corner[there]:
            arrive = (end + leave) / 2
        t = np.linspace(0, 1, max(4, int(length / STEP)), endpoint=False)[:, None]
        pieces.append((1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * leave + t * arrive) + t**3 * end)
    return np.vstack(pieces if closed else [*pieces, points[-1:]])


def mirrored(half: Sequence[Knot]) -> list[Knot]:
    """A whole outline from its right half."""
    return [*half, *((-x, y, corner) for x, y, corner in reversed(half) if x)]


@lru_cache(maxsize=256)
def _rotation(degrees: float) -> Points:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def rotated(points: Points, degrees: float) -> Points:
    return np.asarray(points @ _rotation(degrees)) if degrees else points


def oval(x: float, y: float, across: float, down: float = 0, degrees: float = 0) -> Points:
    angles = np.linspace(0, 2 * np.pi, max(16, int(across + down)) + 12, endpoint=False)
    ring = np.column_stack([across * np.cos(angles), (down or across) * np.sin(angles)])
    return np.asarray(rotated(ring, degrees) + np.array([x, y]))


def box(x: float, y: float, width: float, height: float, radius: float = 2, degrees: float = 0) -> Points:
    """A rounded rectangle about its centre."""
    corners = []
    for quarter, signs in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        angles = np.linspace(quarter, quarter + 1, 7) * np.pi / 2
        centre = np.array([width / 2 - radius, height / 2 - radius]) * signs
        corners.append(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    return np.asarray(rotated(np.vstack(corners), degrees) + np.array([x, y]))


def inside(points: Points, outline: Points) -> NDArray[np.bool_]:
    """Which points lie within an outline: those with an odd number of its edges to their right."""
    (x, y), (x1, y1), (x2, y2) = points.T[:, :, None], outline.T, np.roll(outline, -1, 0).T
    crossing = ((y1 > y) != (y2 > y)) & (((x2 - x1) * (y - y1) > (x - x1) * (y2 - y1)) == (y2 > y1))
    return np.asarray(crossing.sum(axis=1) % 2 == 1)


def _travelled(points: Points) -> Points:
    return np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])


def spaced(points: Points, spacing: float, unevenness: float = 0) -> Points:
    """Points at about equal distances along a line, with both ends."""
    travelled = _travelled(points)
    steps = 1 + unevenness * np.sin(np.arange(max(2, round(travelled[-1] / spacing))) * 2.4)
    stops = np.concatenate([[0], np.cumsum(steps)]) / steps.sum() * travelled[-1]
    return np.column_stack([np.interp(stops, travelled, axis) for axis in points.T])


def thinned(points: Points) -> Points:
    """With as few as a quarter of the points. None that goes is over 0.3 from the new line."""
    if len(points) < _FEW_POINTS:
        return points
    line = points[:, 0] + 1j * points[:, 1]
    for _ in range(2):
        keep = np.ones(len(line), dtype=bool)
        keep[1:-1:2] = np.abs(line[:-2:2] + line[2::2] - 2 * line[1:-1:2]) > 2 * _UNSEEN
        line = line[keep]
    return line.view(np.float64).reshape(-1, 2)


def ruffled(outline: Points, spacing: float, pointed: bool) -> Points:
    """The outline with an edge of curls, or of tufts."""
    following = np.roll(outline, -1, 0)
    outward = np.sign((outline[:, 0] * following[:, 1] - outline[:, 1] * following[:, 0]).sum())
    t = np.linspace(0, 1, 8, endpoint=False)[:, None]
    lift = 0.42 * np.where(t < 0.8, (t / 0.75) ** 1.5, 0.5) if pointed else 0.3 * np.sin(np.pi * t) ** 0.7
    return np.vstack(
        [
            start + (end - start) * t + (end - start)[::-1] * (outward, -outward) * lift
            for start, end in pairwise(spaced(np.vstack([outline, outline[:1]]), spacing, 0.25))
        ]
    )


def ribbon(points: Points, widths: Points) -> Points:
    """The outline of a line whose width varies."""
    side = _unit(np.gradient(points, axis=0))[:, ::-1] * (1, -1) * widths[:, None] / 2
    return np.vstack([points + side, (points - side)[::-1]])


def tufted(points: Points, width: float) -> Points:
    """The outline of a bushy line: smooth below, with three tufts above that sweep towards its end."""
    along = np.linspace(0, 1, 48)
    spine = np.column_stack([np.interp(along, np.linspace(0, 1, len(points)), axis) for axis in points.T])
    tuft = (along * 3) % 1
    body = np.sqrt(np.clip(np.minimum(along * 9, (1 - along) * 4), 0, 1)) * width
    above = spine + np.column_stack([tuft * 7, -body * (0.3 + 0.5 * tuft**1.5)])
    below = spine + np.column_stack([np.zeros(len(along)), body * 0.45])
    return np.vstack([above, below[::-1]])


def brush(points: Points, width: float) -> Points:
    """The outline of a brush stroke, which swells in the middle."""
    travelled = _travelled(points)
    swell = np.abs(np.sin(np.pi * travelled / travelled[-1])) ** 0.7
    return ribbon(points, width * (0.14 + 0.96 * swell))
