"""What every cast hands to the renderer, with the house style that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from studio.drawing.style import (
    BACKGROUNDS,
    INK,
    INNER_LINE,
    OUTLINE,
    SIZE,
    WHITE,
    document,
    highlight,
    mix,
    shadow,
)

__all__ = [
    "BACKGROUNDS",
    "INK",
    "INNER_LINE",
    "OUTLINE",
    "SIZE",
    "WHITE",
    "Drawing",
    "document",
    "highlight",
    "mix",
    "shadow",
]


@dataclass(frozen=True)
class Drawing:
    id: str
    """The slug of the name, such as "dot"."""
    svg: str
    """A whole document with viewBox 0 0 512 512."""
    tags: tuple[str, ...]
    """What is visible. The renderer adds the categories."""
    choices: Mapping[str, Any] | None = None
    """For a person, what the character maker opens: `drawing` in pack.json."""
