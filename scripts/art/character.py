"""Reads the bundled people from casts/*.toml."""

import tomllib
from pathlib import Path

from studio.drawing.character import Character


def read_cast(slug: str) -> list[Character]:
    text = (Path(__file__).parent / "casts" / f"{slug}.toml").read_text(encoding="utf-8")
    return [
        Character(id=name, **{key: value for group in groups.values() for key, value in group.items()})
        for name, groups in tomllib.loads(text).items()
    ]
