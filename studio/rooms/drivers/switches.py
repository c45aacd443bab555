"""Both games' settings are on-off switches."""

from dataclasses import asdict
from typing import Any

from studio.errors import StudioError
from studio.storage.rows.base import Json


def switches(defaults: Any, chosen: Json) -> Json:
    """The fields of a settings dataclass, with the chosen values in place of its own."""
    known = asdict(defaults)
    for name, value in chosen.items():
        if name not in known or not isinstance(value, bool):
            raise StudioError(f"This game has no on-off setting called {name!a}.")
    return known | chosen
