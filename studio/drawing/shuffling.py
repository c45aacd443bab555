"""Makes up a coherent person, around whatever has been locked."""

from collections.abc import Collection, Mapping
from random import Random

from studio.drawing.catalogue import GROUPS, SLOTS, Value, paint_keys, table
from studio.drawing.choices import BadDrawing, Drawing
from studio.drawing.clashes import mend, visible
from studio.drawing.likeness import colour_distance, main_colours
from studio.drawing.presets import apply_preset, values_of
from studio.drawing.style import BACKGROUNDS
from studio.pack.wording import quoted

_CLEAR_GROUNDS = 6
_MODEST, _SLEEVELESS = ("hijab", "dupatta"), ("tank", "gown", "sundress")


def _weighted(text: str, rng: Random) -> str:
    options = [word.partition("*") for word in text.split()]
    return rng.choices([name for name, _, _ in options], [int(weight or 1) for _, _, weight in options])[0]


def _person(rng: Random, fixed: Mapping[str, Value]) -> Drawing:
    values = dict(fixed)
    for rule in table("people")["people"]:
        if all((values.get(key) or "-") in words.split() for key, words in rule.get("when", {}).items()):
            for key, text in rule.items():
                if key != "when" and key not in fixed:
                    values |= values_of(key, _weighted(text, rng))
    return _around(Drawing(values), fixed)


def _around(drawing: Drawing, fixed: Mapping[str, Value]) -> Drawing:
    """With the fixed values, which win any clash."""
    return mend(drawing.but(**fixed), keep=fixed.keys())


def clear_grounds(drawing: Drawing) -> list[str]:
    """The backgrounds that this person stands out from best."""
    colours = main_colours(visible(drawing)).values()

    def contrast(name: str) -> float:
        return min(colour_distance(BACKGROUNDS[name], colour) for colour in colours)

    return sorted(BACKGROUNDS, key=contrast, reverse=True)[:_CLEAR_GROUNDS]


def types_for(age: Value) -> list[str]:
    """The types that somebody of this age is made up as. With no age, all of them."""
    ages = {key: each.get("drawn", {}).get("age", "") for key, each in table("presets")["types"].items()}
    return [key for key, usual in ages.items() if not usual or str(age) in usual]


def made_up(rng: Random, kind: str, fixed: Mapping[str, Value]) -> Drawing:
    """Somebody of one of the types. Who they are is drawn without regard to the type, but for its `drawn`."""
    usual: dict[str, Value] = {}
    for key, text in table("presets")["types"][kind].get("drawn", {}).items():
        usual |= values_of(key, _weighted(text, rng))
    outfit = rng.randrange(1, 2**32)
    person = _person(rng, usual | dict(fixed))
    drawing = apply_preset(person, kind, outfit)
    # A cook in a headwrap is an old racist caricature, so chance never draws one.
    if drawing["hat"] == "headwrap" and (drawing["coat"] == "apron" or drawing["top"] == "whites"):
        drawing = apply_preset(person.but(hat=""), kind, outfit)
    drawing = drawing.but(lipstick=drawing["lipstick"] or person["lipstick"])
    if drawing["hat"] in _MODEST and drawing["top"] in _SLEEVELESS:
        drawing = drawing.but(top="sweater")
    drawing = _around(drawing, fixed)
    return drawing.but(background=fixed.get("background") or rng.choice(clear_grounds(drawing)))


def shuffle(drawing: Drawing, locked: Collection[str], seed: int) -> Drawing:
    """Somebody else, who has the same choices in the locked groups. A locked part keeps its colours."""
    groups = {group.key: group for group in GROUPS}
    if unknown := [name for name in locked if name not in groups]:
        raise BadDrawing(f"There is no group called {quoted(str(unknown[0]))} to lock.")
    keys = [control.key for name in locked for control in groups[name].controls]
    keys += [paint for key in keys if key in SLOTS for paint in paint_keys(key)]
    rng, fixed = Random(seed), {key: drawing[key] for key in keys}
    return made_up(rng, rng.choice(types_for(fixed.get("age", ""))), fixed)
