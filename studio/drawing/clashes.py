"""Which choices cannot be drawn together, and how a drawing is mended when they meet.

The rules are in clashes.toml. Two parts either clash, and one goes, or one covers the other, which is kept
out of sight until the cover comes off.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from studio.drawing.catalogue import CONTROLS, SLOTS, Value, paint_keys, table
from studio.drawing.character import find_part
from studio.drawing.choices import PAIRS, Drawing

Pick = tuple[str, Value]
"""A key and its value."""


@dataclass(frozen=True)
class Mended:
    drawing: Drawing
    removed: tuple[str, ...]
    """The labels of the choices that had to go."""


def _picks(selectors: Mapping[str, str]) -> Iterator[Pick]:
    """For each key: names, `none`, `*` for any part, `@note` for those with a note, `-name` for all but."""
    for key, text in selectors.items():
        words = text.split()
        if "none" in words:
            words.remove("none")
            yield key, ""
        notes = {word[1:].replace("_", " ") for word in words if word.startswith("@")}
        if unknown := {word.lstrip("-") for word in words if word[0] not in "*@"} - set(CONTROLS[key].labels):
            raise ValueError(f"clashes.toml names {sorted(unknown)}, which {key} does not offer.")
        for value in filter(None, CONTROLS[key].labels):
            found = find_part(str(value))
            named = "*" in words or value in words or (found and notes.intersection(found[1].notes))
            if named and f"-{value}" not in words:
                yield key, value


@cache
def _pairs(kind: str) -> frozenset[tuple[Pick, Pick]]:
    rules = table("clashes")[kind]
    return frozenset((a, b) for rule in rules for a in _picks(rule["these"]) for b in _picks(rule["those"]))


@cache
def _rivals() -> dict[Pick, dict[str, set[Value]]]:
    """What has to go when something is picked: all that it clashes with, and all that would cover it."""
    rivals: dict[Pick, dict[str, set[Value]]] = {}
    for picked, (key, value) in _pairs("clash") | {(b, a) for a, b in _pairs("clash") | _pairs("cover")}:
        rivals.setdefault(picked, {}).setdefault(key, set()).add(value)
    return rivals


def displaced(drawing: Drawing, key: str, value: Value) -> list[str]:
    """The keys whose choices would go if this one were picked."""
    rivals = _rivals().get((key, value), {})
    return sorted(other for other, values in rivals.items() if drawing[other] in values)


def _without(drawing: Drawing, key: str) -> Drawing:
    """With the plainest choice for that key which clashes with nothing."""
    control = CONTROLS[key]
    plainest = [table("clashes")["instead"].get(key, control.default), *control.labels]
    fitting = (value for value in plainest if value != drawing[key] and not _clashing(drawing, key, value))
    paints = () if key == "top" else paint_keys(key)
    return drawing.but(**dict.fromkeys(paints, "") | {key: next(fitting, plainest[0])})


def _clashing(drawing: Drawing, key: str, value: Value) -> bool:
    pairs = (((key, value), (other, drawing[other])) for other in displaced(drawing, key, value))
    return any(pair in _pairs("clash") or pair[::-1] in _pairs("clash") for pair in pairs)


def choose(drawing: Drawing, key: str, value: object) -> Mended:
    """Pick one value. It wins over anything that it clashes with or that would hide it."""
    chosen = Drawing({key: value})[key]
    changes: dict[str, Value] = {key: chosen}
    if key in PAIRS:
        changes[PAIRS[key]] = ""
    # People keep their colour from top to top, but a pink phone should not become a pink cat.
    if key in SLOTS and key != "top" and chosen != drawing[key]:
        changes |= dict.fromkeys(paint_keys(key), "")
    gone = displaced(drawing, key, chosen)
    labels = tuple(CONTROLS[each].labels[drawing[each]] for each in gone)
    drawing = drawing.but(**changes)
    for each in gone:
        drawing = _without(drawing, each)
    return Mended(mend(drawing, keep=[key]), labels)


def _covers_or_clashes(drawing: Drawing, kind: str) -> Iterator[tuple[str, str]]:
    for key, value in drawing.items():
        for other in displaced(drawing, key, value) if (key, value) in _rivals() else ():
            if ((other, drawing[other]), (key, value)) in _pairs(kind):
                yield other, key


def clashes(drawing: Drawing) -> list[tuple[str, str]]:
    """The pairs of keys that cannot be drawn together. The first of each is the one that `mend` keeps."""
    return list(_covers_or_clashes(drawing, "clash"))


def mend(drawing: Drawing, keep: Collection[str] = ()) -> Drawing:
    """Without clashes, when no choice is newer than another. The keys in `keep` win where they can."""
    while found := clashes(drawing):
        first, second = found[0]
        drawing = _without(drawing, first if second in keep and first not in keep else second)
    return drawing


def visible(drawing: Drawing) -> Drawing:
    """What is painted and tagged: mended, and without the parts that are covered."""
    drawing = mend(drawing)
    covered = [key for _, key in _covers_or_clashes(drawing, "cover") if key != "hair"]
    return drawing.but(**dict.fromkeys(covered, "")) if covered else drawing
