"""The things that a drawing of a person shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from studio.drawing.catalogue import NATURAL_HAIR, SLOTS, paint_keys
from studio.drawing.character import Character, find_part
from studio.drawing.choices import Drawing
from studio.drawing.clashes import visible
from studio.drawing.palette import FAMILY
from studio.drawing.shelves import shelf
from studio.opponent.describing.notes import NOTHING, every_word, finished, notes, rules
from studio.opponent.reading.meaning import Thing

SHUT_EYES = ("eyes closed", "winking")
_GARMENTS = ("top", "coat")
_GROWN = ("hair", "beard", "moustache")
_UNDER_A_HAT = ("bald", "balding", "buzz cut", "quiff", "flat top", "parting")
_ALWAYS_THERE = ("face", "head", "nose", "mouth", "neck", "chin", "cheeks", "shoulders")
_HAIR_SHADES = {"ginger": "ginger red", "auburn": "ginger red", "blond": "blond gold", "brown": "dark"}
_HAIR_SHADES |= {"grey": "silver", "steel": "silver"}
# Where a number starts to show.
_GLANCE, _TILT, _BUSHY, _FINE = 0.6, 9, 1.4, 0.8


def things_drawn(drawing: Drawing) -> tuple[Thing, ...]:
    drawing = visible(drawing)
    who = drawing.character()
    in_slots = [thing for slot in SLOTS for thing in finished(things_in(slot, drawing))]
    if "covers hair" in who.notes():
        showing = (thing for thing in in_slots if not every_word().is_a(thing.kind, *_UNDER_A_HAT))
        in_slots = [replace(thing, qualities=thing.qualities - {"spiky"}) for thing in showing]
    return (*in_slots, *finished([*_features(drawing, who), *_by_rule(drawing)]))


def things_in(slot: str, drawing: Drawing) -> list[Thing]:
    """What the part in one slot shows."""
    name = _style_showing(drawing) if slot == "hair" else str(drawing[slot])
    if not (found := find_part(name)):
        return []
    part = found[1]
    things = notes("parts.txt").get((slot, name), NOTHING).beside(part.tags)
    paints = [str(drawing[key] or own) for key, own in zip(paint_keys(slot), part.colours, strict=False)]
    if slot in _GROWN:
        return _grown(things, _hair_shades(str(drawing["hair_colour"])))
    main = _shades(*paints[:1])
    trims = [Thing("trim", _shades(paint), frozenset({"worn"})) for paint in paints[1:]]
    if slot in _GARMENTS:
        return _garments(things, paints, covered=slot == "top" and _is_covered(drawing)) + trims
    things = _with(things, main, "item")
    if slot == "prop":
        held = frozenset({"hand", "carried", str(drawing["facing"])})
        things = [
            replace(each, places=held) if every_word().is_a(each.kind, "item") else each for each in things
        ]
        return [*things, Thing("object", main, held)]
    return things + trims


def _style_showing(drawing: Drawing) -> str:
    """A hat may hide the hair, or let it down."""
    worn = [each.part for each in drawing.character().worn()]
    return next((name for name, part in shelf("hair").items() if any(part is each for each in worn)), "")


def _shades(*paints: str) -> frozenset[str]:
    written = (
        thing for paint in paints for thing in notes("parts.txt").get(("paint", paint), NOTHING).things
    )
    return frozenset(map(FAMILY.__getitem__, paints)).union(*(thing.qualities for thing in written))


def _hair_shades(paint: str) -> frozenset[str]:
    dyed = [] if paint in NATURAL_HAIR else ["dyed", "bright"]
    return _shades(paint).union(_HAIR_SHADES.get(paint, "").split(), dyed)


def _with(things: Iterable[Thing], qualities: frozenset[str], *kinds: str) -> list[Thing]:
    """The things, with more qualities for those of some kinds."""
    return [each.given(qualities) if every_word().is_a(each.kind, *kinds) else each for each in things]


def _qualities_of(things: Iterable[Thing], kind: str) -> frozenset[str]:
    return frozenset[str]().union(*(thing.qualities for thing in things if thing.kind == kind))


def _grown(things: list[Thing], shades: frozenset[str]) -> list[Thing]:
    """A ponytail is as long and as blond as the hair."""
    return _with(things, shades | _qualities_of(things, "hair"), "hair", "facial hair")


def _is_covered(drawing: Drawing) -> bool:
    coat = drawing.part("coat")
    return coat is not None and "partial" not in coat.notes


def _garments(things: list[Thing], paints: list[str], *, covered: bool) -> list[Thing]:
    """A white shirt under a black suit is a white shirt, but the clothes are black."""
    cloth = _qualities_of(things, "clothes")
    patterned = any("patterned" in every_word().implied(quality) for quality in cloth)
    colours = _shades(*paints[: 2 if "striped" in cloth else 1])
    garments = _with(things, cloth | colours | (set() if patterned else {"plain"}), "garment")
    return (
        garments if covered else [*garments, Thing("clothes", colours | (set() if patterned else {"plain"}))]
    )


def _features(drawing: Drawing, who: Character) -> Iterator[Thing]:
    """The face and body, which are in no slot."""
    words, hidden = every_word(), who.notes()
    worn = {tag for each in who.worn() for tag in each.part.tags}
    tags = set(who.tags()) - worn
    mouth = notes("parts.txt").get(("mouth", who.mouth), NOTHING)
    yield from (
        thing for thing in mouth.beside(tags) if not words.is_a(thing.kind, "hair", "clothes", "item")
    )
    yield from map(Thing, _ALWAYS_THERE)
    yield Thing("eyebrows", _hair_shades(who.hair_colour))
    for key in ("age", "head", "build", "nose", "background"):
        yield from notes("parts.txt").get((key, str(drawing[key])), NOTHING).things
    if "mouth open" not in tags:
        yield Thing("mouth", frozenset({"closed"}))
    yield Thing("lips", _shades(who.lipstick) if who.lipstick else frozenset())
    for kind in ("lipstick", "eyeshadow"):
        if kind in tags:
            yield Thing(kind, _shades(str(drawing[kind])))
    if "hides eyes" not in hidden:
        colour = frozenset() if "eyes closed" in tags else _shades(who.iris)
        colour |= {"dark" if colour & {"brown", "black"} else "light"} if colour else set()
        yield Thing("eyes", colour).given(["open"] if tags.isdisjoint(SHUT_EYES) else [])
    if "hides ears" not in hidden:
        yield Thing("ears")
    if hands := [slot for slot in ("prop", "gesture") if drawing[slot]]:
        yield Thing("hand", frozenset({"two"} if len(hands) > 1 else ()))


def _by_rule(drawing: Drawing) -> Iterator[Thing]:
    """What only several choices show together, such as a mood."""
    who = drawing.character()
    choices = dict(drawing) | {
        "gaze_x": "aside" if abs(who.gaze_x) >= _GLANCE else "ahead",
        "gaze_y": "level" if abs(who.gaze_y) < _GLANCE else "up" if who.gaze_y < 0 else "down",
        "tilt": "tilted" if abs(who.tilt) >= _TILT else "",
        "brow_weight": "bushy" if who.brow_weight >= _BUSHY else "fine" if who.brow_weight <= _FINE else "",
    }
    if "hides eyes" in who.notes():
        choices |= {"eyes": "", "gaze_x": "", "gaze_y": ""}
    elif "eyes closed" in who.tags():
        choices |= {"gaze_x": "", "gaze_y": ""}
    for note, conditions in rules():
        if all(choices[key] in values for key, values in conditions.items()):
            yield from note.things
