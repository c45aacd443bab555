"""Whole cards. They stand upright on a screen, so one big index replaces the usual two small ones."""

from scripts.playing_cards.courts import JACK, court
from scripts.playing_cards.marks import (
    GOLD,
    HEIGHT,
    HOT,
    INK,
    PAPER,
    RANK_PATHS,
    SUIT_COLOURS,
    SUIT_PATHS,
    WIDTH,
    dot,
    line,
    pip,
    shape,
)

# For two to ten: the size of a pip, the steps across and down, and the pips in each row.
_PIPS = {
    2: (1.65, 0, 41, (1, 1)),
    3: (1.55, 42, 39, (1, 2)),
    4: (1.5, 40, 40, (2, 2)),
    5: (1.25, 50, 25, (2, 1, 2)),
    6: (1.18, 28, 33, (3, 3)),
    7: (1.1, 28, 27, (2, 3, 2)),
    8: (1.1, 28, 27, (3, 2, 3)),
    9: (1.05, 28, 27, (3, 3, 3)),
    10: (0.88, 21.5, 27, (3, 4, 3)),
}
_PIPS_CENTRE = 91


def face(rank: int, suit: int) -> str:
    colour = SUIT_COLOURS[suit]
    index = f'<g transform="translate(13 12)">{line(RANK_PATHS[rank], colour, 6.5)}</g>'
    picture = court(rank, suit) + pip(77, 24, 1.15) if rank >= JACK else _pips(rank + 1)
    return _card(
        f'<defs><path id="suit" d="{SUIT_PATHS[suit]}"/></defs><g fill="{colour}">{index}{picture}</g>'
    )


def back() -> str:
    spots = "".join(
        f"M{14 + 12 * column + row % 2 * 6} {14 + 8 * row}v.01"
        for row in range(15)
        for column in range(7 - row % 2)
    )
    burst = "M50 34l7 15 15-8-2 17 16 3-12 11 10 13-16 1-1 17-14-9-10 13-5-16-17 5 6-16-14-9 16-6-5-16 17 4Z"
    return _card(
        f'<rect x="7" y="7" width="86" height="126" rx="6" fill="{HOT}"/>{line(spots, PAPER, 2.6)}'
        f'<g stroke="{INK}" stroke-width="2.5">{shape(burst, GOLD)}'
        f"{shape('M55 53 39 74h10l-3 15 16-22H52Z', PAPER)}</g>"
    )


def _card(content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" stroke-linecap="round" '
        f'stroke-linejoin="round"><rect x="1.5" y="1.5" width="{WIDTH - 3}" height="{HEIGHT - 3}" rx="10" '
        f'fill="{PAPER}" stroke="{INK}" stroke-width="3"/>{content}</svg>\n'
    )


def _ace() -> str:
    return dot(50, _PIPS_CENTRE - 1, 39, "#ffeab0") + pip(50, _PIPS_CENTRE - 1, 2.7)


def _pips(count: int) -> str:
    if count == 1:
        return _ace()
    scale, across, down, rows = _PIPS[count]
    return "".join(
        pip(50 + (column - (wide - 1) / 2) * across, _PIPS_CENTRE + (row - (len(rows) - 1) / 2) * down, scale)
        for row, wide in enumerate(rows)
        for column in range(wide)
    )
