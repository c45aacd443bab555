"""How a pack differs from an earlier version of itself, in words for its author."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from studio.pack.printed_words import PHRASES, in_full
from studio.pack.values import Card, Face, Pack

Part = TypeVar("Part", Face, Card)


@dataclass(frozen=True, slots=True)
class Difference:
    what: str
    gone: str
    come: str


@dataclass(frozen=True, slots=True)
class Altered(Generic[Part]):
    before: Part
    after: Part
    differences: tuple[Difference, ...]


@dataclass(frozen=True, slots=True)
class ListChanges(Generic[Part]):
    added: tuple[Part, ...]
    removed: tuple[Part, ...]
    altered: tuple[Altered[Part], ...]
    reordered: bool

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.altered) + self.reordered


@dataclass(frozen=True, slots=True)
class Changes:
    details: tuple[Difference, ...]
    faces: ListChanges[Face]
    cards: ListChanges[Card]

    def __len__(self) -> int:
        return len(self.details) + len(self.faces) + len(self.cards)


def compare(before: Pack, after: Pack) -> Changes:
    labels = {
        "name": "Name",
        "description": "Description",
        "content_note": "Content note",
        "audience": "Audience",
        "author": "Author",
        "version": "Version",
        "licence": "Licence",
    }
    names = {face.id: face.name for face in after.faces}
    return Changes(
        (
            *_texts(before, after, labels),
            *_cover_differences(before, after),
            *_print_differences(before, after),
        ),
        _compare_lists(before.faces, after.faces, _face_differences),
        _compare_lists(before.cards, after.cards, lambda old, new: _card_differences(old, new, names)),
    )


def _compare_lists(
    before: Sequence[Part], after: Sequence[Part], differences: Callable[[Part, Part], Iterator[Difference]]
) -> ListChanges[Part]:
    old, new = {part.id: part for part in before}, {part.id: part for part in after}
    kept = [key for key in new if key in old]
    pairs = (Altered(old[key], new[key], tuple(differences(old[key], new[key]))) for key in kept)
    return ListChanges(
        tuple(part for part in after if part.id not in old),
        tuple(part for part in before if part.id not in new),
        tuple(pair for pair in pairs if pair.differences),
        kept != [key for key in old if key in new],
    )


def _cover_differences(old: Pack, new: Pack) -> Iterator[Difference]:
    if old.cover != new.cover:
        gone, come = ([face.name for face in each.cover_first()[: len(each.cover)]] for each in (old, new))
        yield Difference("Cover", ", ".join(gone), ", ".join(come))


def _print_differences(old: Pack, new: Pack) -> Iterator[Difference]:
    was, now = in_full(old.printed_words), in_full(new.printed_words)
    for key, phrase in PHRASES.items():
        if was[key] != now[key]:
            yield Difference(f"In print, {phrase.label.lower()}", was[key], now[key])


def _face_differences(old: Face, new: Face) -> Iterator[Difference]:
    if old.image != new.image:
        yield Difference("Picture", "", "redrawn" if new.drawing not in (None, old.drawing) else "a new one")
    elif old.drawing and new.drawing and old.drawing != new.drawing:
        yield Difference("Drawing", "", "other choices that look the same")
    yield from _texts(old, new, {"name": "Name", "bio": "Bio"})
    yield from _words(old, new, {"tags": "Tags", "traits": "Personality", "reviewed": "Checked for"})
    if old.fully_tagged != new.fully_tagged:
        yield Difference("Fully tagged", _yes_or_no(old.fully_tagged), _yes_or_no(new.fully_tagged))
    if old.always_dealt != new.always_dealt:
        yield Difference("Always dealt", _yes_or_no(old.always_dealt), _yes_or_no(new.always_dealt))


def _card_differences(old: Card, new: Card, names: Mapping[str, str]) -> Iterator[Difference]:
    yield from _texts(old, new, {"text": "Text", "rating": "Rating"})
    yield from _words(old, new, {"suits": "Suits", "unless": "Unless"})
    # The marks of a removed face went with it, and are no change to the card.
    for face_id in (each for each in {**old.marks, **new.marks} if each in names):
        if (was := old.marks.get(face_id)) != (now := new.marks.get(face_id)):
            yield Difference(f"Fits {names[face_id]}", _yes_or_no(was), _yes_or_no(now))


def _texts(old: object, new: object, labels: Mapping[str, str]) -> Iterator[Difference]:
    for key, label in labels.items():
        if getattr(old, key) != getattr(new, key):
            yield Difference(label, getattr(old, key), getattr(new, key))


def _words(old: object, new: object, labels: Mapping[str, str]) -> Iterator[Difference]:
    for key, label in labels.items():
        was, now = getattr(old, key), getattr(new, key)
        if was != now:
            gone, come = [word for word in was if word not in now], [word for word in now if word not in was]
            yield Difference(label, ", ".join(gone), ", ".join(come) if gone or come else "in a new order")


def _yes_or_no(verdict: bool | None) -> str:
    return {True: "yes", False: "no", None: ""}[verdict]
