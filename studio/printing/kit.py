"""The sets of cards that a table needs, and the sheets that they fill."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from studio.errors import StudioError
from studio.games.judgments import Settings, deal
from studio.pack.ratings import AUDIENCE
from studio.pack.readiness import limited, require_playable
from studio.pack.values import Card, Face, Pack
from studio.printing.layout import Flip, Line, Place, Size, behind, grid_for

MOST_ON_A_BOARD = 64


class Part(StrEnum):
    RULES = "rules"
    RED = "red"
    BLUE = "blue"
    SECRETS = "secrets"
    QUESTIONS = "questions"


@dataclass(frozen=True, slots=True)
class Choices:
    paper: Size
    face_card: Size
    question_card: Size
    flip: Flip | None = None
    """`None` prints no backs."""
    seed: int | None = None
    """`None` prints the whole pack."""
    parts: Collection[Part] = tuple(Part)
    rating: str = AUDIENCE
    """One of `ratings.LIMIT_CHOICES`."""
    boards: bool = False
    """Whether each player's faces are one sheet to cross off, instead of cards."""
    low_ink: bool = False

    def fills_a_sheet(self, part: Part) -> bool:
        return part is Part.RULES or (self.boards and part in (Part.RED, Part.BLUE))


@dataclass(frozen=True, slots=True)
class Run:
    """One part's sheets. Each holds a card at each of `fronts`, but for the last, which may hold fewer."""

    part: Part
    card: Size
    count: int
    sheets: int
    fronts: list[Place]
    backs: list[Place]
    marks: list[Line]
    last_marks: list[Line]


@dataclass(frozen=True, slots=True)
class Kit:
    faces: tuple[Face, ...]
    cards: tuple[Card, ...]
    runs: list[Run]


def make_kit(pack: Pack, choices: Choices) -> Kit:
    require_playable(pack)
    pack = limited(pack, choices.rating)
    if not choices.parts:
        raise StudioError("Tick at least one thing to print.")
    chosen = pack if choices.seed is None else deal(pack, Settings(), Random(choices.seed))
    if choices.boards and {Part.RED, Part.BLUE} & {*choices.parts} and len(chosen.faces) > MOST_ON_A_BOARD:
        raise StudioError(
            f"A board has room for {MOST_ON_A_BOARD} faces, and this pack has {len(chosen.faces):,}."
            " Choose “One match”."
        )
    runs = [
        _run(part, len(chosen.cards if part is Part.QUESTIONS else chosen.faces), choices)
        for part in Part
        if part in choices.parts
    ]
    return Kit(chosen.faces, chosen.cards, runs)


def _run(part: Part, count: int, choices: Choices) -> Run:
    paper = choices.paper

    def backs(fronts: list[Place]) -> list[Place]:
        return [behind(place, paper, choices.flip) for place in fronts] if choices.flip else []

    if choices.fills_a_sheet(part):
        whole_sheet = [Place(paper.width / 2, paper.height / 2)]
        return Run(part, paper, 1, 1, whole_sheet, backs(whole_sheet), [], [])
    card = choices.question_card if part is Part.QUESTIONS else choices.face_card
    grid = grid_for(paper, card, count)
    sheets, fronts = grid.sheets_for(count), grid.places()
    last_marks = grid.cut_marks(count - (sheets - 1) * grid.capacity)
    return Run(part, card, count, sheets, fronts, backs(fronts), grid.cut_marks(grid.capacity), last_marks)
