"""A kit as finished pages, from which both the PDF and the browser's preview are drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from studio.games.judgments.state import BOARD_FACES
from studio.pack.printed_words import in_full
from studio.pack.values import Face, Pack
from studio.printing import whole_sheets
from studio.printing.cards import card_back, face_card, question_card
from studio.printing.kit import Choices, Kit, Part, Run
from studio.printing.layers import Design, Paragraph, Picture, Words, paragraph
from studio.printing.layout import Line, Place, Size
from studio.printing.look import Look

TITLES = {
    Part.RULES: "Rules",
    Part.RED: "Red faces",
    Part.BLUE: "Blue faces",
    Part.SECRETS: "Secret cards",
    Part.QUESTIONS: "Question cards",
}
_SHORTEST_TICK = 2.0


@dataclass(frozen=True, slots=True)
class Piece:
    place: Place
    image: str = ""
    words: dict[str, Paragraph] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Page:
    part: Part
    caption: str
    design: int
    """Its place among the printout's designs."""
    pieces: list[Piece]
    cut_marks: str = ""
    """An SVG path, in millimetres."""


@dataclass(frozen=True, slots=True)
class Printout:
    title: str
    paper: Size
    needs: Size
    """The middle of the paper that must be printed. All pages share it, so the ruler speaks for all."""
    designs: list[Design]
    pages: list[Page]

    def images(self) -> set[str]:
        fixed = {each.image for design in self.designs for each in design.layers if isinstance(each, Picture)}
        return (fixed | {piece.image for page in self.pages for piece in page.pieces}) - {""}

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each with the name of its box."""
        for page in self.pages:
            for piece in page.pieces:
                yield from ((name, each.text) for name, each in piece.words.items())
        for design in self.designs:
            for layer in design.layers:
                if isinstance(layer, Words):
                    yield from ((layer.name, each.lead + each.text) for each in layer.paragraphs)


def cover_faces(pack: Pack, kit: Kit) -> list[Face]:
    return replace(pack, faces=kit.faces).cover_first()[:BOARD_FACES]


def lay_out(pack: Pack, kit: Kit, choices: Choices) -> Printout:
    look = Look(pack.name, in_full(pack.printed_words), choices.low_ink)
    printout = Printout(pack.name, choices.paper, _needs(kit.runs, choices.paper), [], [])
    for run in kit.runs:
        front, back = _designs(run.part, run.card, pack, kit, choices, look)
        first = len(printout.designs)
        printout.designs.extend((front, back) if run.backs else (front,))
        for sheet in range(run.sheets):
            numbers = range(run.count)[sheet * len(run.fronts) :]
            pieces = [
                Piece(place) if choices.fills_a_sheet(run.part) else _card(place, run.part, number, kit, look)
                for place, number in zip(run.fronts, numbers, strict=False)
            ]
            caption = TITLES[run.part] + (f", {sheet + 1} of {run.sheets}" if run.sheets > 1 else "")
            marks = _path(run.marks if sheet + 1 < run.sheets else run.last_marks)
            printout.pages.append(Page(run.part, caption, first, pieces, marks))
            if backs := [Piece(place) for place in run.backs[: len(pieces)]]:
                printout.pages.append(Page(run.part, f"{caption}: back", first + 1, backs))
    return printout


def _designs(
    part: Part, card: Size, pack: Pack, kit: Kit, choices: Choices, look: Look
) -> tuple[Design, Design]:
    """A front and a back. A board has the rules on its back."""
    if not choices.fills_a_sheet(part):
        front = question_card(card, look) if part is Part.QUESTIONS else face_card(card, part, look)
        return front, card_back(card, part, look)
    leading = cover_faces(pack, kit)
    rules = whole_sheets.rules(kit, leading, choices, look)
    if part is Part.RULES:
        return rules, whole_sheets.cover(leading, choices.paper, look)
    return whole_sheets.board(kit.faces, part, choices.paper, look), rules


def _card(place: Place, part: Part, number: int, kit: Kit, look: Look) -> Piece:
    if part is Part.QUESTIONS:
        return Piece(place, words={"question": paragraph(kit.cards[number].text)})
    face, badge = kit.faces[number], f"{look.words[part]} {number + 1}".strip()
    return Piece(place, face.image, {"name": paragraph(face.name), "number": paragraph(badge)})


def _needs(runs: list[Run], paper: Size) -> Size:
    def margins(run: Run) -> tuple[float, float]:
        if not run.marks:
            return whole_sheets.MARGIN, whole_sheets.MARGIN
        first = run.fronts[0]
        cell = Size(run.card.height, run.card.width) if first.turn else run.card
        return first.x - cell.width / 2 - _SHORTEST_TICK, first.y - cell.height / 2 - _SHORTEST_TICK

    sides, tops = zip(*map(margins, runs), strict=True)
    return Size(paper.width - 2 * min(sides), paper.height - 2 * min(tops))


def _path(lines: list[Line]) -> str:
    return "".join("M{:g} {:g}L{:g} {:g}".format(*each) for each in lines)
