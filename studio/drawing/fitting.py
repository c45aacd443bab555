"""Sizes a character's features for their age, and keeps them from crowding each other."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from studio.drawing import curves
from studio.drawing.anatomy import CHILD_EYE_DROP, EYE_OFFSET, TURN, Skull
from studio.drawing.character import Character
from studio.drawing.curves import Points
from studio.drawing.shelves import shelf

NOSE_SCALE = 1.08
_SHRINK = 0.96
_MOST_SHRINKS = 12
# Shares of an eye or of the lips.
_EYE_BEHIND_NOSE = 0.33
# A round nose can stand in front of an eye, where a long bridge would seem to cut through it.
_EYE_BEHIND_ROUND_NOSE = 0.54
_LIP_DEPTH = 8
_LIP_PAST_CHIN, _YAWN_PAST_CHIN = 0.04, 0.24
_TALLEST_EYE_BEHIND_SHADES = 38


def _shrunk(size: float, is_too_big: Callable[[float], bool]) -> float:
    for _ in range(_MOST_SHRINKS):
        if not is_too_big(size):
            break
        size *= _SHRINK
    return size


def _far_eye(who: Character, youth: float) -> Points:
    """Points spread over it, on the standard head."""
    eye = np.vstack(
        [stroke.points for stroke in who.pair("eyes")[1].strokes if stroke.verb == "eyeball"]
        or [curves.oval(0, 0, 20, 8)]
    )
    middle = eye.mean(axis=0)
    # Rings of equal area, and narrower because the head is turned.
    spread = np.vstack(
        [middle + (eye - middle) * (share * 0.91, share) for share in (0.35, 0.61, 0.79, 0.94)]
    )
    return np.asarray(
        spread * who.eye_size + (TURN + EYE_OFFSET * who.eye_gap * 0.96, who.nod + CHILD_EYE_DROP * youth)
    )


def _nose_size(who: Character, skull: Skull, youth: float) -> float:
    nose, eye = shelf("noses")[who.nose], _far_eye(who, youth)
    place = np.array([TURN + 3, skull.nose + who.nod * 1.2])
    allowed = _EYE_BEHIND_ROUND_NOSE if "round" in nose.notes else _EYE_BEHIND_NOSE
    outline = nose.strokes[0].points * NOSE_SCALE
    inked = np.array([2, -2])
    return _shrunk(
        who.nose_size, lambda size: curves.inside(eye - inked, outline * size + place).mean() > allowed
    )


def _mouth_size(who: Character, skull: Skull) -> float:
    mouth, face = shelf("mouths")[who.mouth], skull.outline
    lips = mouth.strokes[0].points + np.array([0, _LIP_DEPTH])
    place = np.array([TURN + 1, skull.mouth + who.nod * 0.9])
    least = 1 - (_YAWN_PAST_CHIN if "drops jaw" in mouth.notes else _LIP_PAST_CHIN)
    return _shrunk(who.mouth_size, lambda size: curves.inside(lips * size + place, face).mean() < least)


def fitted(who: Character, skull: Skull, youth: float) -> Character:
    """A nose that would hide the far eye, or a mouth that would pass the chin, is made smaller.

    So are eyes that would show around sunglasses.
    """
    who = replace(
        who,
        eye_size=min(who.eye_size * (1 + 0.1 * youth), 1.18),
        nose_size=who.nose_size * (1 - 0.3 * youth),
        mouth_size=who.mouth_size * (1 - 0.2 * youth),
        brow_weight=who.brow_weight * (1 - 0.25 * youth),
    )
    tallest = max(np.ptp(eye.strokes[0].points[:, 1]) for eye in who.pair("eyes")) * who.eye_size
    if "hides eyes" in who.notes() and tallest > _TALLEST_EYE_BEHIND_SHADES:
        who = replace(who, eyes="narrow", eye_size=1)
    return replace(who, nose_size=_nose_size(who, skull, youth), mouth_size=_mouth_size(who, skull))
