"""The designs that fill a sheet: the rules, the cover on their back, and a player's board."""

import math
import re
from collections.abc import Sequence
from itertools import groupby

from studio.pack.values import Face
from studio.printing.kit import Choices, Kit, Part
from studio.printing.layers import (
    INK,
    MUTED,
    WHITE,
    Art,
    Box,
    Design,
    Layer,
    Paragraph,
    Words,
    inset,
    is_rtl,
    line,
    paragraph,
    rectangle,
    rule,
)
from studio.printing.layout import Size
from studio.printing.look import COLOURS, SUN, Look, logo

MARGIN = 14.0
"""In millimetres, all round."""
_WIDTH = 720
_RULER_MM = 50
_FAN = ((-12, 22), (-6, 5), (0, 0), (6, 5), (12, 22))
_TWISTS = {"twist_1": "#ffe1d8", "twist_2": "#dcedfd", "twist_3": "#d9f5e6"}
_LEAD = re.compile("(.{1,40}?(?:: |：))(.*)")


def _blank(paper: Size) -> Design:
    scale = (paper.width - 2 * MARGIN) / _WIDTH
    return Design(_WIDTH, (paper.height - 2 * MARGIN) / scale, scale)


def _with_lead(text: str, marker: str = "") -> Paragraph:
    """A few words before a colon are bold."""
    parts = _LEAD.fullmatch(text)
    return paragraph(parts[2], parts[1], marker) if parts else paragraph(text, marker=marker)


def _prose(box: Box, largest: float, paragraphs: Sequence[Paragraph]) -> Words:
    return Words(
        "rules", box, largest, tuple(paragraphs), 400, align="start", from_top=True, line_height=1.32
    )


def _titles(look: Look, top: float) -> list[Layer]:
    return [
        Words("game", (32, top, _WIDTH - 64, 26), 19, line(look.capitals("game"))),
        Words("title", (32, top + 26, _WIDTH - 64, 88), 72, line(look.name)),
    ]


def _columns(choices: Choices, look: Look) -> list[tuple[str, list[Paragraph]]]:
    """Each heading with its text, from left to right."""

    faces = "choose_faces" if choices.seed is None else "take_faces"
    steps = look.said(
        *(("take_boards",) if choices.boards else (faces, "lay_out")), "take_secret", "deal_cards"
    )
    set_up = [paragraph(step, marker=f"{number}.") for number, step in enumerate(steps, 1)]
    moves = look.said("play", "invent", "guess")
    turn = [_with_lead(move, "•") for move in moves]
    columns = [(look.words["set_up"], set_up), (look.words["turn"], turn)]
    return columns[::-1] if is_rtl(*look.said("set_up", "turn"), *steps, *moves) else columns


def _contents(kit: Kit, choices: Choices, look: Look) -> str:
    counts = {"face_count": len(kit.faces), "question_count": len(kit.cards), "deal": choices.seed}
    facts = [f"{look.words[key]}: {n}" for key, n in counts.items() if n is not None and look.words[key]]
    return " · ".join(filter(None, (*facts, look.words["credit"])))


def rules(kit: Kit, cover_faces: Sequence[Face], choices: Choices, look: Look) -> Design:
    design = _blank(choices.paper)
    layers, bottom = design.layers, design.height
    shadow = rectangle((0, 7, _WIDTH, 292), 26, look.fill(INK))
    layers.append(Art(shadow + look.panel((0, 0, _WIDTH, 292), 26, SUN)))
    for place, (face, (turn, drop)) in enumerate(zip(cover_faces, _FAN, strict=False)):
        layers += look.portrait((53 + 124 * place, 24 + drop, 118, 118), 16, face.image, turn)
    layers += _titles(look, 168)
    intro = line(look.words["intro"])
    layers.append(Words("intro", (14, 312, _WIDTH - 28, 84), 19, intro, 600, line_height=1.32))

    room = bottom - 636
    largest = min(18, room / 20.5)
    for x, (heading, paragraphs) in zip((6, 376), _columns(choices, look), strict=True):
        if heading:
            layers.append(Words("heading", (x, 406, 338, 34), 25, line(heading), align="start"))
            layers.append(Art(rule(x, 442, 338, look.border(4), COLOURS[Part.RED])))
        if paragraphs:
            layers.append(_prose((x, 456, 338, 0.7 * room), largest, paragraphs))
    notes = look.said("answer", "cross_off" if choices.boards else "turn_down", "swap")
    box = (6, 462 + 0.7 * room, _WIDTH - 12, 0.3 * room)
    if notes:
        layers.append(_prose(box, largest, [paragraph(" ".join(run)) for _, run in groupby(notes, is_rtl)]))

    layers += _twists(look, bottom - 172)
    layers += _small_print(_contents(kit, choices, look), look, bottom, _RULER_MM / design.scale)
    return design


def _twists(look: Look, top: float) -> list[Layer]:
    """Their heading says that they are optional, since they contradict the rules above."""
    twists = [(_with_lead(look.words[key]), colour) for key, colour in _TWISTS.items() if look.words[key]]
    if not twists:
        return []
    heading = line(look.words["twists"])
    layers: list[Layer] = [Words("heading", (6, top, _WIDTH - 12, 28), 20, heading, align="start")]
    step = (_WIDTH + 14) / len(twists)
    for place, (twist, colour) in enumerate(twists[::-1] if is_rtl(*look.said(*_TWISTS)) else twists):
        box = (place * step, top + 32, step - 14, 106)
        layers += Art(look.panel(box, 16, colour, 3)), _prose(inset(box, 13), 15, [twist])
    return layers


def _small_print(contents: str, look: Look, bottom: float, ruler: float) -> list[Layer]:
    left = _WIDTH - ruler
    return [
        Words("contents", (0, bottom - 22, left - 16, 22), 13, line(contents), 400, MUTED, "start"),
        Art(
            rule(left, bottom - 2, ruler, 2)
            + "".join(rule(x, bottom - 12, 1, 12) for x in (left, _WIDTH - 1))
        ),
        Words("ruler", (left + 4, bottom - 22, ruler - 8, 20), 13, line(look.words["ruler"]), 400, MUTED),
    ]


def _line_to_write_on(label: str, x: float, y: float, width: float) -> list[Layer]:
    return [
        Words("label", (x, y - 30, width, 28), 20, line(label), align="start"),
        Art(rule(x, y, width, 1.5)),
    ]


def cover(faces: Sequence[Face], paper: Size, look: Look) -> Design:
    design = _blank(paper)
    gap = (design.height - 814) / 4
    design.layers.extend([Art(look.panel((0, 0, _WIDTH, design.height), 26, SUN)), *_titles(look, gap + 8)])
    for place, face in enumerate(faces):
        row, column = divmod(place, 4)
        box = (52 + 158 * column, 2 * gap + 114 + 158 * row, 142, 142)
        design.layers.extend(look.portrait(box, 16, face.image, 2.5 if (row + column) % 2 else -2))
    top = design.height - gap - 84
    lefts = (374, 76) if is_rtl(*look.said("for", "from")) else (76, 374)
    if labels := [
        (look.words[key], x) for key, x in zip(("for", "from"), lefts, strict=True) if look.words[key]
    ]:
        design.layers.append(Art(look.panel((52, top, 616, 76), 16, WHITE)))
    for label, x in labels:
        design.layers.extend(_line_to_write_on(label, x, top + 56, 270))
    return design


def board(faces: Sequence[Face], part: Part, paper: Size, look: Look) -> Design:
    design = _blank(paper)
    layers = design.layers
    layers += [
        Art(look.panel((0, 0, _WIDTH, 92), 22, COLOURS[part]) + logo(14, 14, 64)),
        Words("set", (88, 11, 370, 22), 16, line(look.capitals(part)), align="start"),
        Words("title", (88, 31, 370, 52), 40, line(look.name), align="start"),
    ]
    if look.words["player"]:
        layers.append(Art(look.panel((470, 14, 236, 64), 12, WHITE, 3)))
        layers.append(Words("label", (482, 19, 212, 20), 14, line(look.words["player"]), align="start"))
    layers.append(Words("hint", (0, design.height - 26, _WIDTH, 26), 16, line(look.words["cross_off"]), 600))

    columns = math.ceil(math.sqrt(len(faces)))
    gap = 56 / columns
    across, down = (_WIDTH + gap) / columns, (design.height - 142 + gap) / math.ceil(len(faces) / columns)
    width, height = across - gap, down - gap
    side = min(width, 0.8 * height)
    for place, face in enumerate(faces):
        row, column = divmod(place, columns)
        x, y = column * across, 108 + row * down
        layers += look.portrait((x + (width - side) / 2, y, side, side), side / 11, face.image)
        plate = (x, y + side + 2, width, min(height - side - 2, 0.26 * side))
        layers.append(Words("name", plate, side / 7, line(face.name)))
    return design
