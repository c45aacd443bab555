"""What a question asks, as a small tree of immutable values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from studio.pack.values import Card


@dataclass(frozen=True, slots=True)
class Has:
    """A tag or a trait."""

    word: str


@dataclass(frozen=True, slots=True)
class Named:
    """A test of the name, already applied to the board."""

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


Atom = Has | Named | Seen | Line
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
