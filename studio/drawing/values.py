"""What child processes say of a drawing. These can be imported without reading the kit's parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Described:
    choices: dict[str, Any]
    """As a face stores them."""
    tags: tuple[str, ...]
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Named:
    name: str
    drawing: Mapping[str, Any]
