"""Paints the bundled people with the Studio's own kit."""

from scripts.art.character import read_cast
from scripts.art.drawing import Drawing
from studio.drawing.portrait import Portrait


def drawings(slug: str) -> list[Drawing]:
    return [Drawing(who.id, Portrait(who).paint(), who.tags()) for who in read_cast(slug)]
