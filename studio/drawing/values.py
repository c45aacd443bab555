"""What child processes say of a drawing. These can be imported without reading the kit's parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_LOOKS = ("gender", "age", "head", "skin", "nose", "hair", "hair_colour")
"""The choices that say who it is, whatever they wear."""


@dataclass(frozen=True, slots=True)
class Described:
    choices: dict[str, Any]
    """As a face stores them."""
    tags: tuple[str, ...]
    traits: tuple[str, ...]

    def may_be_another(self, other: "Described") -> bool:
        """A new haircut in a new colour is not yet someone else."""
        differing = [key for key in _LOOKS if self.choices.get(key) != other.choices.get(key)]
        return "gender" in differing or len(differing) > 2


@dataclass(frozen=True, slots=True)
class Named:
    name: str
    drawing: Mapping[str, Any]
