"""What the character maker asks of the kit. Each function is a job for a child process."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from studio.drawing import pictures
from studio.drawing.casting import suggest_name
from studio.drawing.catalogue import CONTROLS, GROUPS, SLOTS, paint_keys
from studio.drawing.choices import BadDrawing, Drawing
from studio.drawing.clashes import choose
from studio.drawing.presets import MOODS, TYPES, apply_preset
from studio.drawing.reading import read_drawing
from studio.drawing.shuffling import shuffle
from studio.drawing.style import BACKGROUNDS
from studio.drawing.words import tags_of, traits_of

ACTIONS = ("pick", "preset", "shuffle", "plain")
PRESET = "preset"
"""In place of a control's key, it asks for the thumbnail of a mood or a type."""

_PERSON = (
    *("age", "gender", "head", "ear_size", "hearing", "build"),
    *("skin", "hair", "hair_colour", "iris", "background"),
)
_CAST_PIXELS = 256
# The face in a tile, as shares of its side.
_FACE = (0.18, 0.15, 0.86, 0.83)
_MODELS_HAIR = ("parted", "bob", "afro", "ponytail", "buzz")


def menu() -> dict[str, Any]:
    """All that can be picked, for the page."""
    return {
        "groups": [asdict(group) for group in GROUPS],
        "paints": {slot: paint_keys(slot) for slot in SLOTS},
        "moods": [asdict(each) for each in MOODS],
        "types": [asdict(each) for each in TYPES],
    }


def preview(data: object, actions: Sequence[Mapping[str, Any]], name_seed: int | None = None) -> bytes:
    """The page's answer as gzipped JSON, which leaves the server nothing to do but send it.

    `drawings` has the one given, then one after each action. The rest is about the last of them.
    With `name_seed` it has tags, traits and a name too.
    """
    drawings = [read_drawing(data)]
    removed: list[str] = []
    for action in actions:
        drawing, gone = _after(drawings[-1], action)
        drawings.append(drawing)
        removed += gone
    last = drawings[-1]
    answer: dict[str, Any] = {
        "drawings": [dict(each) for each in drawings],
        "svg": pictures.light_svg(last),
        "paintable": last.paintable(),
        "removed": removed,
    }
    if name_seed is not None:
        answer |= {
            "tags": tags_of(last),
            "traits": traits_of(last),
            "name": suggest_name(last, (), name_seed),
        }
    return gzip.compress(json.dumps(answer).encode(), compresslevel=3)


def _after(drawing: Drawing, action: Mapping[str, Any]) -> tuple[Drawing, Sequence[str]]:
    """With the labels of what had to come off."""
    if action["do"] == "pick":
        mended = choose(drawing, action["key"], action["value"])
        return mended.drawing, mended.removed
    if action["do"] == "preset":
        return apply_preset(drawing, action["key"], action["seed"]), ()
    if action["do"] == "shuffle":
        return shuffle(drawing, action["locked"], action["seed"]), ()
    return read_drawing({key: drawing[key] for key in _PERSON}), ()


def thumbnail(key: str, value: str, skin: str, hair_colour: str) -> bytes:
    """`value` is text, as it is in an address."""
    if key == PRESET:
        return _preset_thumbnail(value, Drawing({"skin": skin, "hair_colour": hair_colour}))
    choices = CONTROLS[key].labels if key in CONTROLS else ()
    for choice in choices:
        if value == (choice if isinstance(choice, str) else f"{choice:g}"):
            return pictures.thumbnail(key, choice, skin, hair_colour)
    raise BadDrawing("The character maker has no such choice.")


def _preset_thumbnail(key: str, model: Drawing) -> bytes:
    """The models differ, so that no mood or type seems meant for one kind of person."""
    place = {each.key: n for n, each in enumerate((*MOODS, *TYPES))}.get(key, 0)
    grounds = list(BACKGROUNDS)
    model = model.but(hair=_MODELS_HAIR[place % len(_MODELS_HAIR)], background=grounds[place % len(grounds)])
    markup, side = pictures.light_svg(apply_preset(model, key)), pictures.THUMBNAIL_PIXELS
    if all(key != mood.key for mood in MOODS):
        return pictures.webp(pictures.rendered(markup, side))
    whole = round(side / (_FACE[2] - _FACE[0]))
    left, top, right, bottom = (whole * share for share in _FACE)
    return pictures.webp(pictures.rendered(markup, whole).crop((left, top, right, bottom)))


def small_picture(data: object) -> str:
    """A `data:` address, for one of a cast that is not in a pack yet."""
    picture = pictures.webp(pictures.rendered(pictures.light_svg(read_drawing(data)), _CAST_PIXELS))
    return f"data:image/webp;base64,{base64.b64encode(picture).decode()}"
