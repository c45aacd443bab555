"""A pack as plain immutable values: what an export holds and what a match plays."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

REMOVED_TILE = "0" * 64
"""In a match, the `image` of someone who was removed for good. No file has this name."""


def new_id() -> str:
    return secrets.token_hex(8)


class _Record:
    """JSON round trips for data that we wrote ourselves. Users' files go through `schema`."""

    __slots__ = ()

    def to_json(self: Any) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{key: tuple(value) if isinstance(value, list) else value for key, value in data.items()})


@dataclass(frozen=True, slots=True)
class Face(_Record):
    id: str
    name: str
    image: str
    """The SHA-256 of its tile, in hex."""
    bio: str = ""
    tags: tuple[str, ...] = ()
    """What is visible."""
    traits: tuple[str, ...] = ()
    """The personality that the picture suggests."""
    fully_tagged: bool = False
    """Whether every missing tag and trait means "no"."""
    reviewed: tuple[str, ...] = ()
    """Words that the author has checked on this face, so that a missing one means "no"."""
    always_dealt: bool = False
    """The guest of honour, who is in every match."""
    drawing: Mapping[str, Any] | None = field(default=None, hash=False)
    """The character maker's choices, if the tile was drawn. This version may not understand them."""


@dataclass(frozen=True, slots=True)
class Card(_Record):
    id: str
    text: str
    suits: tuple[str, ...] = ()
    """It fits a face with any of these traits or tags…"""
    unless: tuple[str, ...] = ()
    """…and none of these."""
    marks: Mapping[str, bool] = field(default_factory=dict, hash=False)
    """The author's own verdicts by face id. They outrank `suits`."""
    rating: str = ""
    """One of `ratings.RATINGS`, or empty for unrated."""
    borrowed: bool = False
    """Taken from another pack, and so dealt only after the author's own."""


@dataclass(frozen=True, slots=True)
class Pack:
    id: str
    name: str
    description: str = ""
    content_note: str = ""
    faces: tuple[Face, ...] = ()
    cards: tuple[Card, ...] = ()
    audience: str = ""
    """The highest rating that its players should meet. Empty until the author has been asked."""
    author: str = ""
    version: str = ""
    licence: str = ""
    cover: tuple[str, ...] = ()
    """The ids of the faces that were chosen to lead its cover."""
    printed_words: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The author's own rules and headings for printing, by the keys of `printed_words.PHRASES`."""

    def cover_first(self) -> list[Face]:
        """Its faces, starting with the chosen ones."""
        places = {face_id: place for place, face_id in enumerate(self.cover)}
        return sorted(self.faces, key=lambda face: places.get(face.id, len(places)))
