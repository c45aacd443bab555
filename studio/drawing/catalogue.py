"""Everything that a drawing can choose, in the groups that the maker shows."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from studio.drawing.palette import FAMILY, PAINTS, SKINS
from studio.drawing.style import BACKGROUNDS

Value = str | float

SLOTS = (
    *("hair", "beard", "moustache", "cheeks", "mark", "effect", "hearing", "hat", "headgear", "eyewear"),
    *("top", "coat", "extra", "neckwear", "necklace", "earrings", "piercing", "in_mouth", "prop", "gesture"),
)
"""The keys that each hold one worn part, innermost first."""

NATURAL_HAIR = (
    "black",
    "cocoa",
    "brown",
    "auburn",
    "ginger",
    "tan",
    "blond",
    "steel",
    "grey",
    "silver",
    "white",
)
DYED_HAIR = ("wine", "red", "pink", "purple", "lilac", "blue", "aqua", "green")
_PAINT_LABELS = {"cocoa": "Dark brown", "steel": "Dark grey", "ice": "Pale blue", "blush": "Pale pink"}


@dataclass(frozen=True)
class Choice:
    value: Value
    label: str
    swatch: str = ""
    """Its colour as #rrggbb, if it is shown as a colour and not as a thumbnail."""


@dataclass(frozen=True)
class Control:
    """One key of a drawing."""

    key: str
    label: str
    kind: Literal["picture", "colour", "number"]
    choices: tuple[Choice, ...]
    """A number may also lie anywhere between its first choice and its last."""
    default: Value
    """What a drawing without this key has. Stored drawings rely on it, so it never changes."""

    @cached_property
    def labels(self) -> dict[Value, str]:
        return {choice.value: choice.label for choice in self.choices}


@dataclass(frozen=True)
class Group:
    key: str
    label: str
    controls: tuple[Control, ...]


@cache
def table(name: str) -> dict[str, Any]:
    """One of the TOML files beside this module."""
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def _pictures(key: str, label: str, labels: Mapping[str, str], default: str) -> Control:
    return Control(key, label, "picture", tuple(Choice(*each) for each in labels.items()), default)


def _one_of(key: str, label: str, default: str) -> Control:
    return _pictures(key, label, table("catalogue")[key], default)


def _optional(key: str, label: str, none: str = "None", parts: str = "") -> Control:
    return _pictures(key, label, {"": none} | table("catalogue")[parts or key], "")


def _colours(key: str, label: str, paints: Iterable[str], default: str = "", none: str = "") -> Control:
    choices = [Choice(name, _PAINT_LABELS.get(name, name.capitalize()), PAINTS[name]) for name in paints]
    return Control(key, label, "colour", (*([Choice("", none)] if none else []), *choices), default)


def _paint(key: str, label: str) -> Control:
    return _colours(key, label, FAMILY, none="Its own colour")


def _number(key: str, label: str, default: float, stops: Mapping[float, str]) -> Control:
    return Control(key, label, "number", tuple(Choice(*each) for each in stops.items()), default)


def _size(key: str, label: str, *stops: float) -> Control:
    below = stops.index(1)
    words = (*("Smallest", "Smaller")[2 - below :], "Medium", "Bigger", "Biggest")
    return _number(key, label, 1, dict(zip(stops, words, strict=False)))


_AGES = {
    "child": "Child",
    "teen": "Teenager",
    "young": "Young adult",
    "middle-aged": "Middle-aged",
    "old": "Old",
}
_SKINS = tuple(Choice(name, f"Skin tone {n} of {len(SKINS)}", SKINS[name]) for n, name in enumerate(SKINS, 1))
_GROUNDS = tuple(Choice(name, name.capitalize(), colour) for name, colour in BACKGROUNDS.items())
_TILTS = {-13.0: "Far back", -6: "Back", 0: "Upright", 6: "Forward", 13: "Far forward"}
_WEIGHTS = {0.7: "Fine", 1: "Medium", 1.4: "Thick", 1.8: "Bushy", 2.1: "Very bushy"}

_CONTROLS: dict[str, tuple[Control, ...]] = {
    "head": (
        _pictures("age", "Age", _AGES, "young"),
        _pictures("gender", "Tagged as", {"woman": "Woman or girl", "man": "Man or boy", "": "Neither"}, ""),
        _one_of("head", "Head shape", "oval"),
        _size("ear_size", "Ears", 0.85, 1, 1.3, 1.55),
        _optional("hearing", "In the ear"),
    ),
    "build": (_one_of("build", "Build", "average"),),
    "skin": (
        Control("skin", "Skin tone", "colour", _SKINS, "tan"),
        _optional("cheeks", "Cheeks"),
        _optional("mark", "Marks"),
    ),
    "hair": (
        _colours("hair_colour", "Hair colour", NATURAL_HAIR + DYED_HAIR, "brown"),
        _one_of("hair", "Hairstyle", "bald"),
    ),
    "eyes": (
        _one_of("eyes", "Eyes", "open"),
        _colours("iris", "Eye colour", ("brown", "cocoa", "tan", "moss", "green", "blue", "grey"), "brown"),
        _optional("other_eye", "Other eye", "The same", parts="eyes"),
        _size("eye_size", "Eye size", 0.8, 0.9, 1, 1.15),
        _number("eye_gap", "Eye spacing", 1, {0.8: "Closest", 0.9: "Closer", 1: "Medium", 1.1: "Wider"}),
        _colours(
            "eyeshadow",
            "Eyeshadow",
            ("gold", "pink", "lilac", "purple", "blue", "aqua", "green", "steel"),
            none="None",
        ),
    ),
    "brows": (
        _one_of("brows", "Eyebrows", "level"),
        _optional("other_brow", "Other eyebrow", "The same", parts="brows"),
        _number("brow_weight", "Thickness", 1, _WEIGHTS),
    ),
    "nose": (
        _one_of("nose", "Nose", "neat"),
        _size("nose_size", "Nose size", 0.85, 1, 1.15, 1.35),
        _optional("piercing", "Piercing"),
    ),
    "mouth": (
        _one_of("mouth", "Mouth", "smile"),
        _size("mouth_size", "Mouth size", 0.65, 0.85, 1, 1.25),
        _colours(
            "lipstick", "Lipstick", ("red", "wine", "pink", "orange", "brown", "purple", "black"), none="None"
        ),
        _optional("in_mouth", "In the mouth"),
    ),
    "whiskers": (_optional("beard", "Beard"), _optional("moustache", "Moustache")),
    "eyewear": (_optional("eyewear", "Eyewear"),),
    "hat": (_optional("hat", "Hat or head covering"), _optional("headgear", "Also on the head")),
    "clothes": (
        _pictures("top", "Top", table("catalogue")["top"] | {"": "Only the jacket"}, "tee"),
        _optional("coat", "Over it"),
        _optional("neckwear", "Tie or scarf"),
        _optional("necklace", "Round the neck"),
        _optional("earrings", "Earrings"),
        _optional("extra", "Extras"),
    ),
    "prop": (_optional("prop", "Holding", "Empty hands"), _optional("gesture", "Gesture")),
    "colours": (
        *(_paint("top_colour", "Top"), _paint("top_trim", "Top’s pattern")),
        *(_paint("coat_colour", "Jacket"), _paint("coat_trim", "Jacket’s pattern")),
        *(_paint("hat_colour", "Hat"), _paint("hat_trim", "Hat’s trim")),
        *(_paint("headgear_colour", "Also on the head"), _paint("headgear_trim", "Its trim")),
        *(_paint("eyewear_colour", "Frames"), _paint("eyewear_trim", "Lenses")),
        *(_paint("neckwear_colour", "Tie or scarf"), _paint("neckwear_trim", "Tie or scarf’s pattern")),
        *(_paint("necklace_colour", "Round the neck"), _paint("necklace_trim", "Second string")),
        *(_paint("extra_colour", "Extra"), _paint("extra_trim", "Extra’s trim")),
        *(_paint("prop_colour", "Prop"), _paint("prop_trim", "Prop’s trim")),
        *(_paint("earrings_colour", "Earrings"), _paint("piercing_colour", "Piercing")),
        *(_paint("hearing_colour", "In the ear"), _paint("in_mouth_colour", "In the mouth")),
    ),
    "pose": (
        _pictures("facing", "Facing", {"left": "Left", "right": "Right"}, "right"),
        _number("tilt", "Head tilt", 0, _TILTS),
        _number("nod", "Chin", 0, {-9: "Up", 0: "Level", 9: "Down"}),
        _number("gaze_x", "Glance", 0, {-1: "Behind", 0: "At you", 1: "Ahead"}),
        _number("gaze_y", "Looking up or down", 0, {-1: "Up", 0: "Level", 1: "Down"}),
        _number("lean", "Hand angle", 4, {-12: "Inwards", 4: "Upright", 18: "Outwards"}),
        _optional("effect", "Effect"),
    ),
    "background": (Control("background", "Background", "colour", _GROUNDS, "sky"),),
}

GROUPS = tuple(Group(key, key.capitalize(), controls) for key, controls in _CONTROLS.items())
CONTROLS = {control.key: control for group in GROUPS for control in group.controls}


def paint_keys(slot: str) -> tuple[str, ...]:
    """The keys that colour the part in a slot: its main colour, then its trim."""
    return tuple(key for key in (f"{slot}_colour", f"{slot}_trim") if key in CONTROLS and slot != "hair")
