"""Finds a face's description, and says whether it shows a thing that was asked about."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

from studio.drawing.choices import BadDrawing
from studio.drawing.reading import read_drawing
from studio.drawing.words import tags_of
from studio.opponent.describing.drawn import SHUT_EYES, things_drawn
from studio.opponent.describing.notes import NOTHING, ever_said, every_word, finished, notes
from studio.opponent.reading.lexicon import VISIBLE_WORDS
from studio.opponent.reading.meaning import Thing
from studio.pack.values import Face
from studio.pack.vocabulary import COLOURS
from studio.settings import BUNDLED_PACKS

_SHADES = frozenset({*COLOURS, "dark", "light", "bright", "warm", "cool"})
_SAID_IF_SHOWING = (
    "upper garment",
    "hair",
    "eyes",
    "eyebrows",
    "ears",
    "hand",
    "roof",
    "windows",
    "bumper",
    "headlights",
)


@dataclass(frozen=True, slots=True)
class Description:
    subject: str
    """Either "people" or "vehicles"."""
    things: tuple[Thing, ...]
    tags: frozenset[str]
    """Those that the art gave. Where the face's own differ, its author has overruled the art."""

    def shows(self, asked: Thing) -> bool | None:
        """`None` where a thing of that kind is there, but no description says what is asked of it."""
        if asked == Thing(asked.kind) and asked.kind in every_word().parts.difference(_SAID_IF_SHOWING):
            return None  # Everybody has a face, so the question must have meant more.
        if every_word().is_any_colour(asked):  # Only main colours are described, so no "no" is safe.
            return any(asked.qualities <= thing.qualities for thing in self.things) or None
        kind = "facial hair" if self._only_whiskers_show(asked) else asked.kind
        verdicts = {self._agrees(asked, thing) for thing in self.things if _is_one(thing, kind)}
        if not verdicts and not _would_be_described(asked, self.subject):
            return None
        return True if True in verdicts else None if None in verdicts else False

    def _only_whiskers_show(self, asked: Thing) -> bool:
        """Whether it asks the colour of hair that a hat hides, which people then take from the beard."""
        if asked.kind != "hair" or not asked.qualities or not all(map(every_word().is_hue, asked.qualities)):
            return False
        return not any(thing.kind in ("hair", "bald") for thing in self.things)

    def _agrees(self, asked: Thing, thing: Thing) -> bool | None:
        if asked.kind == "glasses" and "head" in thing.places and asked.places <= {"worn"}:
            return False  # Pushed up, they are not what "wearing glasses" asks.
        verdicts = {self._has(asked, thing, quality) for quality in asked.qualities}
        for place in asked.places:
            there = any(every_word().is_a(each, place) for each in thing.places)
            verdicts.add(there or (False if _is_ever_at(asked.kind, place, self.subject) else None))
        return False if False in verdicts else None if None in verdicts else True

    def _has(self, asked: Thing, thing: Thing, quality: str) -> bool | None:
        if quality in thing.qualities:
            return True
        if thing.kind != "eyes" and not _SHADES.isdisjoint(every_word().implied(quality)):
            coloured = not _SHADES.isdisjoint(thing.qualities) or every_word().is_a(thing.kind, "item")
            if coloured or thing.kind in ("lips", "clothes"):
                return False
        return (
            False if _is_ever(Thing(asked.kind, frozenset({quality}), asked.places), self.subject) else None
        )


def _is_one(thing: Thing, kind: str) -> bool:
    """Parts are inside one another without being kinds of one another: a nose is no face."""
    words = every_word()
    return thing.kind == kind if thing.kind in words.parts else words.is_a(thing.kind, kind)


def _alike(kind: str, subject: str) -> Iterable[Thing]:
    return (said for said in ever_said(subject) if _is_one(said, kind) or _is_one(Thing(kind), said.kind))


@lru_cache(maxsize=1024)
def _is_ever(asked: Thing, subject: str) -> bool:
    return any(
        asked.qualities <= said.qualities
        and (asked.places <= said.places or asked.kind not in ("item", "object"))
        for said in _alike(asked.kind, subject)
    )


@lru_cache(maxsize=1024)
def _is_ever_at(kind: str, place: str, subject: str) -> bool:
    """Where on the body an item is, is always said. Other places are known only of kinds described there."""
    words = every_word()
    places = {each for said in _alike(kind, subject) for each in said.places} | words.usual(kind)
    places.update(*(usual for each, usual in words.places.items() if words.is_a(each, kind)))
    if words.is_a(kind, "item") and kind != "item" and place in words.parts - {"clothes"}:
        return True
    return place in ("hand", "carried", "worn") or any(words.is_a(each, place) for each in places)


def _would_be_described(asked: Thing, subject: str) -> bool:
    """Whether its absence from a description means that it is not in the picture."""
    words, kind = every_word(), asked.kind
    if kind in _SAID_IF_SHOWING and not asked.qualities:
        return True
    is_tagged = words.is_a(kind, "item", "vehicle", *VISIBLE_WORDS) and not words.is_a(kind, "person")
    if kind not in words.parts and (subject == "people" or is_tagged):
        return not words.is_a(kind, "world")
    return any(_is_one(said, kind) for said in ever_said(subject))


@cache
def _bundled() -> dict[str, tuple[str, Mapping[str, Any]]]:
    """The pack and the entry of each bundled face, by its tile, so that a new picture has no description."""
    return {
        sha256((manifest.parent / face["image"]).read_bytes()).hexdigest(): (manifest.parent.name, face)
        for manifest in sorted(BUNDLED_PACKS.glob("*/pack.json"))
        for face in json.loads(manifest.read_text(encoding="utf-8"))["faces"]
    }


def is_bundled(face: Face) -> bool:
    return face.image in _bundled()


def bundled_drawing(face: Face) -> Mapping[str, Any] | None:
    """The kit's choices for a bundled face, which a match does not carry."""
    return _bundled()[face.image][1].get("drawing") if is_bundled(face) else None


@cache
def _of_bundled(image: str) -> Description:
    pack, face = _bundled()[image]
    note = notes("casts.txt").get((pack, face["id"].removeprefix(f"{pack}-")), NOTHING)
    tags = frozenset(face["tags"])
    if "drawing" in face:
        return Description(
            "people", things_drawn(read_drawing(face["drawing"])) + finished(note.things), tags
        )
    plain = [Thing("vehicle"), Thing("face"), Thing("wheels")]
    if "mouth open" not in tags:
        plain.append(Thing("mouth", frozenset({"closed"})))
    if "sunglasses" not in tags:
        plain.append(Thing("eyes", frozenset({"open"} if tags.isdisjoint(SHUT_EYES) else ())))
    if tags.isdisjoint(("open top", "bike", "scooter")):
        plain += map(Thing, ("roof", "windows", "bumper"))
    return Description("vehicles", finished([*note.beside(tags), *plain]), tags)


@lru_cache(maxsize=512)
def _of_drawing(stored: str) -> Description | None:
    try:
        drawing = read_drawing(json.loads(stored))
    except BadDrawing:
        return None
    return Description("people", things_drawn(drawing), frozenset(tags_of(drawing)))


def description_of(face: Face) -> Description | None:
    """`None` for a photo, and for a drawing that this version cannot read."""
    if is_bundled(face):
        return _of_bundled(face.image)
    return _of_drawing(json.dumps(dict(face.drawing))) if face.drawing else None
