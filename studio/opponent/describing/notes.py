"""The written parts of descriptions, from data/, and what they show can be known."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from studio.opponent.reading.lexicon import Lexicon, lexicon_for, written_thing
from studio.opponent.reading.meaning import Thing
from studio.opponent.reading.phrases import data_lines


@dataclass(frozen=True, slots=True)
class Note:
    """What to add to the things that some tags stand for, and what to take away."""

    things: tuple[Thing, ...] = ()
    without: frozenset[str] = frozenset()

    @classmethod
    def of(cls, text: str) -> "Note":
        entries = text.split(", ")
        things = (written_thing(entry) for entry in entries if not entry.startswith("!"))
        return cls(tuple(things), frozenset(entry[1:] for entry in entries if entry.startswith("!")))

    def beside(self, tags: Iterable[str]) -> list[Thing]:
        """A tag that only gives another thing's category is left out, as it would say less of its place."""
        words = every_word()
        tagged = [thing for thing in map(words.thing, sorted(tags)) if thing.kind not in self.without]
        kinds = {thing.kind for thing in (*tagged, *self.things)} - words.parts
        categories = {each for kind in kinds for each in words.broader(kind) - {kind}} - words.parts
        return [*(thing for thing in tagged if thing.qualities or thing.kind not in categories), *self.things]


NOTHING = Note()


def every_word() -> Lexicon:
    """A vehicle may wear anything that a person can, so its lexicon has every kind."""
    return lexicon_for("vehicles")


@cache
def notes(name: str) -> dict[tuple[str, str], Note]:
    """By section and key."""
    lines = data_lines(name, __package__)
    return {(section, left): Note.of(right) for section, left, right in lines if section != "when"}


@cache
def rules() -> list[tuple[Note, dict[str, list[str]]]]:
    """What a drawing shows if each of some keys has one of some values."""
    return [
        (Note.of(left), {key: values.split("|") for key, values in (c.split(":") for c in option.split())})
        for section, left, right in data_lines("parts.txt", __package__)
        if section == "when"
        for option in right.split(", ")
    ]


def finished(things: Iterable[Thing]) -> tuple[Thing, ...]:
    """One thing of each kind and place, with all its qualities. Without a place, it is in its usual ones."""
    listed = list(things)
    placed = {thing.kind: thing.places for thing in listed if thing.places}
    qualities: dict[Thing, frozenset[str]] = {}
    for thing in listed:
        key = Thing(
            thing.kind, places=thing.places or placed.get(thing.kind) or every_word().usual(thing.kind)
        )
        qualities[key] = qualities.get(key, frozenset()).union(*map(every_word().implied, thing.qualities))
    return tuple(replace(key, qualities=each) for key, each in qualities.items())


@cache
def ever_said(subject: str) -> tuple[Thing, ...]:
    """Every thing that a description of "people" or of "vehicles" may hold."""
    return tuple(thing for note in _notes_on(subject) for thing in finished(note.things))


def _notes_on(subject: str) -> Iterator[Note]:
    yield notes("parts.txt")["also", subject]
    yield from (
        note
        for (pack, _), note in notes("casts.txt").items()
        if (pack == "vehicles") == (subject == "vehicles")
    )
    if subject != "vehicles":
        yield from (note for (section, _), note in notes("parts.txt").items() if section != "also")
        yield from (note for note, _ in rules())
