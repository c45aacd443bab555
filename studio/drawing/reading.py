"""Reads a drawing from JSON that anybody may have written."""

from collections.abc import Mapping

from studio.drawing.choices import VERSION, BadDrawing, Drawing, UnknownPart
from studio.drawing.clashes import mend


def read_drawing(data: object) -> Drawing:
    """Raises `UnknownPart` for what a later version may draw, and `BadDrawing` for anything else amiss."""
    if not isinstance(data, Mapping):
        raise BadDrawing("A drawing must be written in { and }.")
    version = data.get("version", VERSION)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise BadDrawing(f"A drawing’s “version” must be the number {VERSION}.")
    if version > VERSION:
        raise UnknownPart("This was drawn in a newer version of the Studio.")
    return mend(Drawing({key: value for key, value in data.items() if key != "version"}))


def why_unreadable(data: object) -> str:
    """A sentence for the author, or nothing if the maker can open it."""
    try:
        read_drawing(data)
    except BadDrawing as error:
        return str(error)
    return ""
