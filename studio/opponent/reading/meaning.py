"""What a question asks, as a small tree of immutable values."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from studio.pack.values import Card


@dataclass(frozen=True, slots=True)
class Has:
    """A tag or a trait."""

    word: str


@dataclass(frozen=True, slots=True)
class Thing:
    """Something in a picture, as a description has it or as a question asks for it."""

    kind: str
    qualities: frozenset[str] = frozenset()
    """Its colours, shape, pattern and the like."""
    places: frozenset[str] = frozenset()
    """Such as "worn", "hand", "head" or "background"."""
    said: str = field(default="", compare=False)
    """The player's own words for it."""

    def given(self, qualities: Iterable[str]) -> "Thing":
        return replace(self, qualities=self.qualities.union(qualities))


@dataclass(frozen=True, slots=True)
class Named:
    """A test of the name or the homeland, already applied to the board."""

    label: str
    ids: frozenset[str]

    @property
    def is_person(self) -> bool:
        """Whether it names a face, and does not test the spelling."""
        return self.label.startswith("is ")


@dataclass(frozen=True, slots=True)
class Seen:
    """Something visible that no tag covers, such as "wearing a green hat". Never negated."""

    phrase: str


@dataclass(frozen=True, slots=True)
class Line:
    """A roast line, and whatever it was matched to."""

    text: str
    suits: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    like: Card | None = None
    bios: frozenset[str] = frozenset()
    """The faces whose bio says much the same."""
    exact: bool = False
    """Whether its traits were written for it, and not guessed from its words."""
    leaning: tuple[str, ...] = field(default=(), compare=False)
    """Traits that its words only hint at. They steer a hunch, and are not evidence."""


@dataclass(frozen=True, slots=True)
class Not:
    part: "Meaning"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Meaning", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Meaning", ...]


Atom = Has | Thing | Named | Seen | Line
Meaning = Atom | Not | AllOf | AnyOf


def negated(meaning: Meaning) -> Meaning:
    return meaning.part if isinstance(meaning, Not) else Not(meaning)


def _joined(kind: type[AllOf] | type[AnyOf], parts: Iterable[Meaning]) -> Meaning:
    flat: list[Meaning] = []
    for part in parts:
        flat.extend(part.parts if isinstance(part, kind) else [part])
    unique = tuple(dict.fromkeys(flat))
    return unique[0] if len(unique) == 1 else kind(unique)


def all_of(parts: Iterable[Meaning]) -> Meaning:
    return _joined(AllOf, parts)


def any_of(parts: Iterable[Meaning]) -> Meaning:
    return _joined(AnyOf, parts)


def atoms(meaning: Meaning) -> Iterator[Atom]:
    if isinstance(meaning, Not):
        yield from atoms(meaning.part)
    elif isinstance(meaning, AllOf | AnyOf):
        for part in meaning.parts:
            yield from atoms(part)
    else:
        yield meaning


def with_things(meaning: Meaning, change: Callable[[Thing], Meaning]) -> Meaning:
    """The same logic, with each thing changed."""
    if isinstance(meaning, Not):
        return negated(with_things(meaning.part, change))
    if isinstance(meaning, AllOf | AnyOf):
        return _joined(type(meaning), (with_things(part, change) for part in meaning.parts))
    return change(meaning) if isinstance(meaning, Thing) else meaning
