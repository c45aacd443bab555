"""The designs of the cards that are cut out: faces, questions and their backs."""

from studio.printing.kit import Part
from studio.printing.layers import (
    ACCENT,
    CREAM,
    INK,
    Art,
    Box,
    Design,
    Words,
    attributes,
    inset,
    line,
    rectangle,
    rule,
)
from studio.printing.layout import Size
from studio.printing.look import COLOURS, SUN, Look, logo

_SHORT_SIDE = 300
_EDGE = 13
"""This much white around the frame hides a cut or a back that is a little off."""
_RADIUS = 20
_WIDE_FROM = 1.25

# Each set has its own pattern as well as its own colour, for printers that have only black.
_RAYS = "".join(f'<path d="M0 0L-13 -150H13z" transform="rotate({20 * ray})"/>' for ray in range(18))
_RINGS = "".join(f"M0 -{r}a{r} {r} 0 0 0 0 {2 * r}a{r} {r} 0 0 0 0 -{2 * r}z" for r in range(9, 150, 9))
_DIAMONDS = "".join(f"M{x} {y}l12 20-12 20-12-20z" for y in range(-120, 101, 40) for x in range(-96, 97, 24))
_ZIGZAGS = "".join(f"M-112 {y}{'l14 12 14-12' * 8}v11{'l-14 12-14-12' * 8}z" for y in range(-110, 111, 22))
_PATTERNS = {
    Part.RED: f'<g fill="#ff8b70">{_RAYS}</g>',
    Part.BLUE: f'<path fill="#9ccdfb" fill-rule="evenodd" d="{_RINGS}"/>',
    Part.SECRETS: f'<path fill="#54405e" d="{_DIAMONDS}"/>',
    Part.QUESTIONS: f'<path fill="#ffde80" d="{_ZIGZAGS}"/>',
}


def _blank(card: Size) -> tuple[Design, Box]:
    scale = min(card.width, card.height) / _SHORT_SIDE
    design = Design(card.width / scale, card.height / scale, scale)
    return design, inset((0, 0, design.width, design.height), _EDGE)


def face_card(card: Size, part: Part, look: Look) -> Design:
    design, frame = _blank(card)
    x, y, width, height = inset(frame, 12)
    if card.width / card.height >= _WIDE_FROM:
        side = min(0.56 * width, 270)
        portrait, plate = (x, y, side, height), (x + side + 8, y, width - side - 8, height)
    else:
        side = min(0.74 * height, 280)
        portrait, plate = (x, y, width, side), (x, y + side + 6, width, height - side - 4)
    colour = SUN if part is Part.SECRETS and not look.low_ink else INK
    badge = (x - 3, y - 3, 84 if part is Part.SECRETS else 70, 27)
    design.layers.extend(
        [
            Art(look.panel(frame, _RADIUS, COLOURS[part])),
            *look.portrait(portrait, 11),
            Words("name", plate, 44, colour=colour),
            Art(look.panel(badge, 10, COLOURS[part], 3)),
            Words("number", inset(badge, 4), 15, colour=colour),
        ]
    )
    return design


def question_card(card: Size, look: Look) -> Design:
    design, frame = _blank(card)
    x, y, width, height = frame
    art = [
        rectangle(frame, _RADIUS, look.fill(CREAM)),
        rectangle((x, y, width, 54), _RADIUS, look.fill(COLOURS[Part.QUESTIONS])),
        rule(x + 1, y + 27, width - 2, 27, look.fill(COLOURS[Part.QUESTIONS])),
        rule(x + 1, y + 52, width - 2, look.border(4)),
        rectangle(frame, _RADIUS, border=look.border(4)),
        logo(x + 12, y + 8, 40),
    ]
    question, imprint = (x + 20, y + 66, width - 40, height - 104), (x + 20, y + height - 34, width - 40, 22)
    design.layers.extend(
        [
            Art("".join(art)),
            Words("ask", (x + 56, y + 8, width - 112, 40), 19, line(look.words["ask"])),
            Words("question", question, 36, weight=700, align="start"),
            Words("imprint", imprint, 14, line(look.name), colour=ACCENT, align="start"),
        ]
    )
    return design


def card_back(card: Size, part: Part, look: Look) -> Design:
    design, frame = _blank(card)
    x, y = design.width / 2, design.height / 2 - 106
    art = [look.panel(frame, _RADIUS, COLOURS[part])]
    if not look.low_ink:
        fitting = 'viewBox="-100 -100 200 200" preserveAspectRatio="xMidYMid slice"'
        art.append(f"<svg {attributes(inset(frame, 14))} {fitting}>{_PATTERNS[part]}</svg>")
        art.append(rectangle(inset(frame, 12), 8, border=3, colour=CREAM))
    art += [
        look.panel((x - 68, y, 136, 136), 68, CREAM),
        logo(x - 48, y + 20, 96),
        look.panel((x - 106, y + 122, 212, 90), 14, INK),
        rectangle((x - 102, y + 126, 204, 60), 10, look.fill(CREAM)),
    ]
    set_name, colour = line(look.capitals(part)), INK if look.low_ink else CREAM
    design.layers.extend(
        [
            Art("".join(art)),
            Words("edition", (x - 94, y + 129, 188, 54), 28, line(look.name)),
            Words("set", (x - 94, y + 187, 188, 22), 16, set_name, colour=colour),
        ]
    )
    return design
