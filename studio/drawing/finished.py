"""Drawings made ready for a pack. Each function is a job for a child process, and takes plain JSON."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from studio.drawing.casting import draw_cast
from studio.drawing.choices import BadDrawing, Drawing
from studio.drawing.pictures import tile
from studio.drawing.reading import read_drawing
from studio.drawing.values import Described, Named
from studio.drawing.words import tags_of, traits_of

# A newcomer is compared with this many others at most, so that a big pack is no slower.
_COMPARED = 100
_CAST_BATCH = 50


def describe(data: object) -> Described:
    drawing = read_drawing(data)
    return Described(drawing.to_json(), tags_of(drawing), traits_of(drawing))


def finish(data: object) -> tuple[Described, bytes]:
    """With its tile."""
    return describe(data), tile(read_drawing(data))


def invent_cast(
    number: int, seed: int, others: Sequence[object], names: Collection[str], age: str = ""
) -> list[Named]:
    """People who are unlike each other and the latest of `others`, and have none of the `names`."""
    seen, taken = list(_readable(others[-_COMPARED:])), set(names)
    cast: list[Named] = []
    for done in range(0, number, _CAST_BATCH):
        for member in draw_cast(min(_CAST_BATCH, number - done), seed + done, seen[-_COMPARED:], taken, age):
            seen.append(member.drawing)
            taken.add(member.name)
            cast.append(Named(member.name, member.drawing.to_json()))
    return cast


def _readable(drawings: Sequence[object]) -> Iterator[Drawing]:
    for each in drawings:
        with suppress(BadDrawing):
            yield read_drawing(each)
