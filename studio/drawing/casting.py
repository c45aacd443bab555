"""Draws a cast: people who are easy to tell apart, each with a name, tags and traits."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from random import Random

from studio.drawing.catalogue import Value, table
from studio.drawing.choices import Drawing
from studio.drawing.likeness import Look
from studio.drawing.palette import SKINS
from studio.drawing.presets import is_personal, values_of
from studio.drawing.shuffling import clear_grounds, made_up, types_for
from studio.drawing.words import tags_of, traits_of

_CANDIDATES = 10
# Headscarves and turbans hide the hair, so that many in one cast are hard to tell apart.
_COVERED_SHARE = 0.15


@dataclass(frozen=True)
class Member:
    name: str
    drawing: Drawing
    tags: tuple[str, ...]
    traits: tuple[str, ...]


def _unlikely_names(drawing: Drawing) -> list[str]:
    if drawing["hat"] in table("names"):
        return []
    groups = table("names")["only"]
    return [
        name
        for each in groups
        if drawing["skin"] not in each["skin"].split()
        for name in each["names"].split()
    ]


def suggest_name(drawing: Drawing, taken: Collection[str], seed: int) -> str:
    """A name for this age and gender that is not taken, with an initial of its own if one is left."""
    rng, names = Random(seed), table("names")
    lists = [
        names.get(str(drawing["hat"])) or names[str(drawing["age"])],
        names["young"],
        names["middle-aged"],
    ]
    used = {name.casefold() for name in taken}
    initials = {name[:1] for name in used}
    used |= {name.casefold() for name in _unlikely_names(drawing)}
    pools: list[list[str]] = [each.get(drawing["gender"], names["neither"]).split() for each in lists]
    for pool in pools:
        if free := [name for name in pool if name.casefold() not in used]:
            return rng.choice([name for name in free if name[0].casefold() not in initials] or free)
    name = rng.choice(pools[0])
    return next(f"{name} {number}" for number in count(2) if f"{name} {number}".casefold() not in used)


def _rarest(options: Sequence[str], held: Sequence[Value], rng: Random) -> str:
    counts = Counter(held)
    return min(rng.sample(options, len(options)), key=counts.__getitem__)


def _kind(cast: Sequence[Drawing], rng: Random, age: Value) -> str:
    """A type whose props have been seen least."""
    held = Counter(each["prop"] for each in cast)

    def seen(kind: str) -> int:
        options = table("presets")["types"][kind]["prop"].split()
        return sum(held[prop] for prop in {values_of("prop", word)["prop"] for word in options})

    kinds = types_for(age)
    return min(rng.sample(kinds, len(kinds)), key=seen)


@lru_cache(maxsize=256)
def _traits(drawing: Drawing) -> frozenset[str]:
    return frozenset(traits_of(drawing))


def _repeats(drawing: Drawing, cast: Sequence[Drawing]) -> int:
    """How many have the same traits, and so suit the same cards, or the same sweat, tear or temper."""
    effect = drawing["effect"] or None
    return sum(_traits(each) == _traits(drawing) or each["effect"] == effect for each in cast)


def _unlike(looks: Sequence[Look], rng: Random, fixed: dict[str, Value]) -> Look:
    """Type, skin and gender are settled apart from each other first, so the search cannot pair them."""
    cast = [look.drawing for look in looks]
    kind = _kind(cast, rng, fixed.get("age", ""))
    fixed = {
        "skin": _rarest(list(SKINS), [each["skin"] for each in cast], rng),
        "gender": _rarest(["woman", "man"], [each["gender"] for each in cast], rng),
    } | fixed
    grounds = [each["background"] for each in cast]
    # Left to the search, whatever is rare would win, and half of every cast would have it.
    first = made_up(rng, kind, fixed)
    crowded = sum(is_personal(each, "hat") for each in cast) > len(cast) * _COVERED_SHARE
    while crowded and is_personal(first, "hat"):
        first = made_up(rng, kind, fixed)
    covered = is_personal(first, "hat")
    fixed |= {key: first[key] for key in ("age", "eyewear", *(("hat", "hat_colour") if covered else ()))}
    more = (made_up(rng, kind, fixed) for _ in range(_CANDIDATES - 1))
    drawn = [first, *(each for each in more if is_personal(each, "hat") == covered)]
    fewest = min(repeats := [_repeats(each, cast) for each in drawn])
    drawn = [each for each, repeated in zip(drawn, repeats, strict=True) if repeated == fewest]
    candidates = [Look.of(each.but(background=_rarest(clear_grounds(each), grounds, rng))) for each in drawn]
    return max(candidates, key=lambda one: min((one.distance(other) for other in looks), default=0))


def draw_cast(
    number: int, seed: int, others: Sequence[Drawing] = (), names: Collection[str] = (), age: str = ""
) -> list[Member]:
    """People unlike each other and the `others`, with none of the `names`, and all of one age if given.

    To reroll one, draw a cast of one with everybody among the others, the unwanted one included.
    """
    rng, looks, taken = Random(seed), [Look.of(each) for each in others], set(names)
    fixed: dict[str, Value] = {"age": Drawing({"age": age})["age"]} if age else {}
    cast = []
    for _ in range(number):
        looks.append(_unlike(looks, rng, fixed))
        drawing = looks[-1].drawing
        taken.add(name := suggest_name(drawing, taken, rng.randrange(2**32)))
        cast.append(Member(name, drawing, tags_of(drawing), traits_of(drawing)))
    return cast
