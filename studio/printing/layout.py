"""Cards on a portrait sheet. Lengths are millimetres from its top left, and turns are degrees clockwise."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from studio.errors import StudioError

MARGIN = 7.0
"""Printers cannot reach the edge, and cut marks need room."""
SMALLEST_SIDE = 15.0

_MARK_GAP, _MARK_LENGTH, _CROSS_ARM = 0.8, 5.0, 0.9
# So that cards which fill the room exactly are not lost to rounding.
_SLACK = 1e-9

Line = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: float

    def __str__(self) -> str:
        return f"{self.width:g} × {self.height:g} mm"


PAPERS = {"A4": Size(210, 297), "Letter": Size(215.9, 279.4)}
CARD_SIZES = {"poker": Size(63, 88), "mini": Size(44, 63)}


class Flip(StrEnum):
    """The edge that a duplex printer turns the sheet over."""

    LONG = "long"
    SHORT = "short"


@dataclass(frozen=True, slots=True)
class Place:
    """A card's middle, and how it is turned about it."""

    x: float
    y: float
    turn: int = 0


@dataclass(frozen=True, slots=True)
class Grid:
    """Cards that share their edges, so that one cut serves two, in the middle of the paper."""

    paper: Size
    cell: Size
    columns: int
    rows: int
    turn: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def sheets_for(self, cards: int) -> int:
        return math.ceil(cards / self.capacity)

    def places(self) -> list[Place]:
        cells = (divmod(index, self.columns) for index in range(self.capacity))
        return [Place(*self._point(column + 0.5, row + 0.5), self.turn) for row, column in cells]

    def cut_marks(self, cards: int) -> list[Line]:
        """Ticks around the first so many cards, and a cross at each corner for when the margin is off."""
        columns, rows = min(cards, self.columns), math.ceil(cards / self.columns)
        (left, top), (right, bottom) = self._point(0, 0), self._point(columns, rows)
        xs = [self._point(column, 0)[0] for column in range(columns + 1)]
        ys = [self._point(0, row)[1] for row in range(rows + 1)]
        near, far, arm = _MARK_GAP, _MARK_GAP + _MARK_LENGTH, _CROSS_ARM
        return [
            *((x, y + way * near, x, y + way * far) for x in xs for y, way in ((top, -1), (bottom, 1))),
            *((x + way * near, y, x + way * far, y) for y in ys for x, way in ((left, -1), (right, 1))),
            *((x - arm, y, x + arm, y) for x in xs for y in ys),
            *((x, y - arm, x, y + arm) for x in xs for y in ys),
        ]

    def _point(self, column: float, row: float) -> tuple[float, float]:
        return (
            self.paper.width / 2 + (column - self.columns / 2) * self.cell.width,
            self.paper.height / 2 + (row - self.rows / 2) * self.cell.height,
        )


def grid_for(paper: Size, card: Size, cards: int) -> Grid:
    """Cards lie on their sides only where that saves a sheet."""
    if not all(math.isfinite(side) and side >= SMALLEST_SIDE for side in (card.width, card.height)):
        raise StudioError(f"Each side of a card must be {SMALLEST_SIDE:g} mm or more.")
    room = Size(paper.width - 2 * MARGIN, paper.height - 2 * MARGIN)
    grids = [
        Grid(
            paper, cell, int(room.width / cell.width + _SLACK), int(room.height / cell.height + _SLACK), turn
        )
        for cell, turn in ((card, 0), (Size(card.height, card.width), 90))
    ]
    fitting = [grid for grid in grids if grid.capacity]
    if not fitting:
        raise StudioError(f"A card of {card} does not fit on this paper, which has room for {room}.")
    return min(fitting, key=lambda grid: grid.sheets_for(cards))


def behind(place: Place, paper: Size, flip: Flip) -> Place:
    """Where to print on the next page to land on this card's back, with its top at the same edge."""
    if flip is Flip.LONG:
        return replace(place, x=paper.width - place.x, turn=-place.turn % 360)
    return replace(place, y=paper.height - place.y, turn=(180 - place.turn) % 360)
