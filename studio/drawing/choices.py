"""A drawing: one checked value for each key of the catalogue."""

from collections.abc import ItemsView, Iterator, Mapping
from typing import Any

from studio.drawing.catalogue import CONTROLS, SLOTS, Control, Value, paint_keys
from studio.drawing.character import Character, find_part
from studio.drawing.shelves import Part
from studio.errors import StudioError
from studio.pack.wording import quoted

VERSION = 1

_FIELDS = {"head": "skull", "background": "ground"} | {
    key: key
    for key in (
        *("gender", "age", "skin", "build", "hair_colour", "nose", "mouth", "iris", "lipstick", "eyeshadow"),
        *("tilt", "nod", "lean", "gaze_x", "gaze_y"),
        *("eye_size", "eye_gap", "brow_weight", "nose_size", "mouth_size", "ear_size"),
    )
}
"""The keys that are fields of `Character` as they stand."""
PAIRS = {"eyes": "other_eye", "brows": "other_brow"}


class BadDrawing(StudioError):
    """The data is not a drawing."""


class UnknownPart(BadDrawing):
    """The drawing asks for something that this version cannot draw, and a later one may."""


def _checked(key: object, value: object) -> Value:
    if not isinstance(key, str):
        raise BadDrawing("A drawing’s keys must be text.")
    if key not in CONTROLS:
        raise UnknownPart(f"This version of the Studio cannot draw {quoted(key)}.")
    control = CONTROLS[key]
    if control.kind == "number":
        return _checked_number(control, value)
    if not isinstance(value, str):
        raise BadDrawing(f"A drawing’s {quoted(key)} must be the name of a choice.")
    if value not in control.labels:
        raise UnknownPart(f"This version of the Studio has no {quoted(value)} for a drawing’s {quoted(key)}.")
    return value


def _checked_number(control: Control, value: object) -> float:
    least, most = float(control.choices[0].value), float(control.choices[-1].value)
    # NaN fails the comparison too.
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise BadDrawing(f"A drawing’s {quoted(control.key)} must be a number from {least:g} to {most:g}.")
    return int(value) if value == int(value) else round(value, 2)


class Drawing(Mapping[str, Value]):
    """Immutable, and checked as it is made, so that only the catalogue's own words reach the painter."""

    def __init__(self, choices: Mapping[str, object] | None = None) -> None:
        given = {key: _checked(key, value) for key, value in (choices or {}).items()}
        self._values = {key: given.get(key, control.default) for key, control in CONTROLS.items()}

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def items(self) -> ItemsView[str, Value]:
        return self._values.items()

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __repr__(self) -> str:
        return f"Drawing({self._changed()})"

    def _changed(self) -> dict[str, Value]:
        return {key: value for key, value in self._values.items() if value != CONTROLS[key].default}

    def to_json(self) -> dict[str, Any]:
        """As packs store it, without the keys that are at their defaults."""
        return {"version": VERSION, **self._changed()}

    def but(self, **changes: object) -> "Drawing":
        """With other values, whether or not they clash. `clashes.choose` mends as well."""
        other = Drawing.__new__(Drawing)
        other._values = self._values | {key: _checked(key, value) for key, value in changes.items()}
        return other

    def part(self, slot: str) -> Part | None:
        found = find_part(str(self[slot]))
        return found[1] if found else None

    def paintable(self) -> list[str]:
        """The keys of the colours group that have something to colour."""
        worn = ((slot, self.part(slot)) for slot in SLOTS)
        return [key for slot, part in worn if part for key in paint_keys(slot)[: len(part.colours)]]

    def _worn(self, slot: str, part: Part) -> str:
        paints = (str(self[key] or own) for key, own in zip(paint_keys(slot), part.colours, strict=False))
        return ":".join((str(self[slot]), *paints))

    def character(self) -> Character:
        fields: dict[str, Any] = {field: self[key] for key, field in _FIELDS.items()}
        fields |= {key: f"{self[key]}/{self[other] or self[key]}" for key, other in PAIRS.items()}
        wears = " ".join(self._worn(slot, part) for slot in SLOTS if (part := self.part(slot)))
        return Character(id="", wears=wears, faces_left=self["facing"] == "left", **fields)


def wearing(slot: str, word: str) -> dict[str, Value]:
    """The keys that `name:paint:paint` sets in a slot."""
    name, *paints = word.split(":")
    return dict(zip((slot, *paint_keys(slot)), (name, *paints, "", ""), strict=False))


def drawing_of(who: Character) -> Drawing:
    """The choices that draw a member of a bundled cast."""
    values: dict[str, object] = {key: getattr(who, field) for key, field in _FIELDS.items()}
    for key, other in PAIRS.items():
        values[key], _, values[other] = getattr(who, key).partition("/")
    for word in who.wears.split():
        name = word.partition(":")[0]
        slot = next((slot for slot in SLOTS if name in CONTROLS[slot].labels), None)
        if slot is None or slot in values:
            raise BadDrawing(f"{who.id} wears {quoted(name)}, which has no free place in a drawing.")
        values |= wearing(slot, word)
    return Drawing({"top": ""} | values | {"facing": "left" if who.faces_left else "right"})
