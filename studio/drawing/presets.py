"""One-tap moods, which set the expression, and types, which set the outfit as well."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from studio.drawing.anatomy import YOUTH
from studio.drawing.catalogue import CONTROLS, SLOTS, Value, table
from studio.drawing.choices import BadDrawing, Drawing, wearing
from studio.drawing.clashes import choose, displaced
from studio.pack.wording import quoted

_EXPRESSION = ("other_eye", "other_brow", "effect", "tilt", "nod", "gaze_x", "gaze_y")
_OUTFIT = (
    *("coat", "neckwear", "necklace", "extra", "hat", "headgear", "in_mouth", "prop", "gesture"),
    *("piercing", "lipstick", "eyeshadow"),
)
_NOT_CHOICES = ("label", "mood", "drawn")


@dataclass(frozen=True)
class Preset:
    key: str
    label: str
    kind: Literal["mood", "type"]


MOODS = tuple(Preset(key, key.capitalize(), "mood") for key in table("presets")["moods"])
TYPES = tuple(Preset(key, each["label"], "type") for key, each in table("presets")["types"].items())


def is_personal(drawing: Drawing, key: str) -> bool:
    """Whether that key holds something that is part of who they are, such as a turban."""
    part = drawing.part(key) if key in SLOTS else None
    return bool(part and "personal" in part.notes)


def values_of(key: str, word: str) -> dict[str, Value]:
    """What one option in a table sets."""
    if CONTROLS[key].kind == "number":
        return {key: float(word)}
    word = "" if word == "-" else word
    return wearing(key, word) if key in SLOTS else {key: word}


def _dressed(drawing: Drawing, options: Mapping[str, Any], rng: Random | None) -> Drawing:
    for key, text in options.items():
        if key in _NOT_CHOICES or is_personal(drawing, key):
            continue
        words = text.split()
        for word in rng.sample(words, len(words)) if rng else words:
            values = values_of(key, word)
            rivals = displaced(drawing, key, values[key])
            # A preset gives way to the person: it neither ages a child nor takes off a hijab.
            if not any(each in ("age", "hair") or is_personal(drawing, each) for each in rivals):
                drawing = choose(drawing, key, values[key]).drawing.but(**values)
                break
    return drawing


def _cleared(drawing: Drawing, keys: tuple[str, ...]) -> Drawing:
    for key in keys:
        if drawing[key] != CONTROLS[key].default and not is_personal(drawing, key):
            drawing = choose(drawing, key, CONTROLS[key].default).drawing
    return drawing


def apply_preset(drawing: Drawing, key: str, seed: int = 0) -> Drawing:
    """The same person in a mood or as a type. Seed 0 gives the typical one, and others give variations."""
    rng = Random(seed) if seed else None
    moods, types = table("presets")["moods"], table("presets")["types"]
    if key in types:
        drawing = _dressed(_cleared(drawing, _OUTFIT), types[key], rng)
        grown_up = drawing["age"] not in YOUTH
        usual = [mood for mood in types[key]["mood"].split() if grown_up or mood != "flirty"]
        key = rng.choice(usual) if rng else usual[0]
    if key not in moods:
        raise BadDrawing(f"There is no mood or type called {quoted(key)}.")
    return _dressed(_cleared(drawing, _EXPRESSION), moods[key], rng)
