"""Paints the bundled people with the Studio's own kit."""

from scripts.art.character import read_cast
from scripts.art.drawing import Drawing
from studio.drawing.choices import drawing_of
from studio.drawing.pictures import svg
from studio.drawing.portrait import Portrait

__all__ = ["Portrait", "drawings"]


def drawings(slug: str) -> list[Drawing]:
    """Each is painted from its choices, so the maker cannot draw it differently."""
    cast = [(who, drawing_of(who)) for who in read_cast(slug)]
    return [
        Drawing(who.id, svg(choices), choices.character().tags(), choices.to_json()) for who, choices in cast
    ]
