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


@cache
def _by_keys(kind: str) -> dict[tuple[str, str], set[tuple[Value, Value]]]:
    found: dict[tuple[str, str], set[tuple[Value, Value]]] = {}
    for (one, value), (other, other_value) in sorted(_pairs(kind)):
        found.setdefault((one, other), set()).add((value, other_value))
    return found


def _meeting(drawing: Drawing, kind: str) -> list[tuple[str, str]]:
    return [(a, b) for (a, b), values in _by_keys(kind).items() if (drawing[a], drawing[b]) in values]


def clashes(drawing: Drawing) -> list[tuple[str, str]]:
    """The pairs of keys whose choices cannot be drawn together."""
    return _meeting(drawing, "clash")


def _opponents(drawing: Drawing, key: str) -> set[str]:
    return {each for pair in clashes(drawing) if key in pair for each in pair} - {key}


def _replaced(drawing: Drawing, key: str, settled: Collection[str]) -> Drawing:
    """With the plainest other choice for a key that suits the settled keys, and if possible all the rest."""
    control = CONTROLS[key]
    paints = dict.fromkeys(() if key == "top" else paint_keys(key), "")
    values = [table("clashes")["instead"].get(key, control.default), *control.labels]
    tolerable = []
    for other in (drawing.but(**paints, **{key: value}) for value in values if value != drawing[key]):
        if not (opponents := _opponents(other, key)):
            return other
        if opponents.isdisjoint(settled):
            tolerable.append(other)
    return tolerable[0]


def mend(drawing: Drawing, keep: Collection[str] = ()) -> Drawing:
    """Without clashes. The keys in `keep` win, then those of the person, then the inner parts."""
    if not clashes(drawing):
        return drawing
    settled: list[str] = []
    for key in sorted(("age", *SLOTS), key=lambda key: key not in keep):
        if not _opponents(drawing, key).isdisjoint(settled):
            drawing = _replaced(drawing, key, settled)
        settled.append(key)
    return drawing


def choose(drawing: Drawing, key: str, value: object) -> Mended:
    """Pick one value. It wins over anything that it clashes with or that would hide it."""
    chosen = Drawing({key: value})[key]
    changes: dict[str, Value] = {key: chosen}
    if key in PAIRS:
        changes[PAIRS[key]] = ""
    # People keep their colour from top to top, but a pink phone should not become a pink cat.
    if key in SLOTS and key != "top" and chosen != drawing[key]:
        changes |= dict.fromkeys(paint_keys(key), "")
    after = drawing.but(**changes)
    for cover, covered in _meeting(after, "cover"):
        if covered == key:
            after = after.but(**dict.fromkeys((cover, *paint_keys(cover)), ""))
    after = mend(after, keep=[key])
    gone = [each for each in ("age", *SLOTS) if each != key and drawing[each] not in ("", after[each])]
    return Mended(after, tuple(CONTROLS[each].labels[drawing[each]] for each in gone))


def visible(drawing: Drawing) -> Drawing:
    """What is painted and tagged: mended, and without the parts that are covered."""
    drawing = mend(drawing)
    # There is no choice of no hair. `Character` leaves out what a hat hides.
    return drawing.but(**{key: "" for _, key in _meeting(drawing, "cover") if key != "hair"})
