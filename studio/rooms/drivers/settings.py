"""A game's settings: switches, and choices among a few named values."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from marshmallow import ValidationError, fields

from studio.errors import StudioError
from studio.pack.ratings import AUDIENCE, LIMIT_CHOICES
from studio.storage.rows.base import Json


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    label: str
    hint: str
    default: bool | str
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value with its label. A switch has none."""
    about_computers: bool = False
    """The set-up page and the lobby leave it out while no computer has a seat."""
    about_guests: bool = False
    """They leave it out of a room that is not online."""

    def read(self, value: object) -> bool | str:
        if not self.choices:
            with suppress(ValidationError):
                return bool(fields.Boolean().deserialize(value))
        elif isinstance(value, str) and value in self.choices:
            return value
        raise StudioError(f"“{self.label}” can be {' or '.join(self.choices or ('on', 'off'))}.")


RATING_LIMIT = Setting("rating", "Cards to deal", "By how rude they are.", AUDIENCE, LIMIT_CHOICES)
"""A game that lists this is handed the pack without the cards that it leaves out."""


def chosen_settings(settings: Iterable[Setting], chosen: Json) -> Json:
    """Every setting's value: the chosen one, or else its default."""
    known = {setting.name: setting for setting in settings}
    for name in chosen.keys() - known.keys():
        kind = "on-off setting" if isinstance(chosen[name], bool) else "setting"
        raise StudioError(f"This game has no {kind} called {name!a}.")
    return {name: each.read(chosen.get(name, each.default)) for name, each in known.items()}


def switches(defaults: Any, chosen: Json) -> Json:
    """`chosen_settings`, for a dataclass whose fields are all switches."""
    return chosen_settings((Setting(name, name, "", on) for name, on in asdict(defaults).items()), chosen)
