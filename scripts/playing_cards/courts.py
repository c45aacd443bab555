"""Jacks, queens and kings. Children match by picture, so each rank keeps its hat and its colours."""

from scripts.playing_cards.marks import GOLD, HOT, INK, PAPER, dot, line, pip, shape

JACK, QUEEN, KING = 10, 11, 12

_SKINS = ("#f7cfa8", "#b9784c", "#e5a877", "#ffdcc4")
_HAIR = ("#7a4327", "#3d2b35", "#5b3524", "#e08a2e")
_GREEN, _PLUM, _BLUE, _BLUSH = "#2f9e77", "#a257b5", "#3277c9", "#f2836b"
_BACKDROPS = {JACK: "#d3efdc", QUEEN: "#f8dcec", KING: "#d6e8fb"}

_PANEL = "M7 80a43 36 0 0 1 86 0v47q0 6-6 6H13q-6 0-6-6Z"
_SHOULDERS = "M18 133q0-27 32-27t32 27Z"


def court(rank: int, suit: int) -> str:
    figure = {JACK: _jack, QUEEN: _queen, KING: _king}[rank](_SKINS[suit], _HAIR[suit])
    return f'{shape(_PANEL, _BACKDROPS[rank])}<g stroke="{INK}" stroke-width="2">{figure}</g>'


def _head(skin: str) -> str:
    ears = dot(30, 88, 4, skin, outlined=True) + dot(70, 88, 4, skin, outlined=True)
    cheeks = dot(37.5, 92, 3.4, _BLUSH) + dot(62.5, 92, 3.4, _BLUSH)
    return ears + dot(50, 87, 20, skin, outlined=True) + cheeks


def _eye(x: float) -> str:
    return dot(x, 85, 2.6, INK) + dot(x + 0.8, 84.1, 0.8, PAPER)


def _badge() -> str:
    return dot(50, 124, 6.6, PAPER, outlined=True) + pip(50, 124, 0.4)


def _jack(skin: str, hair: str) -> str:
    return "".join(
        (
            shape(_SHOULDERS, _GREEN),
            shape("M34 108l-4 11 11-3 9-6 9 6 11 3-4-11-16-4Z", GOLD),
            _badge(),
            _head(skin),
            shape("M30 84q-3-12 5-16h30q8 4 5 16l-5-8-8 2-3-3-9 3-2-3-8 2Z", hair),
            shape("M60 63Q62 45 85 47 83 63 60 66Z", HOT),
            line("M62 64q6-9 15-12", width=1.4),
            shape("M29 71C14 60 36 49 52 52q19 3 19 19Z", _GREEN),
            shape("M28 68q22-6 44 0v6q-22-6-44 0Z", GOLD),
            _eye(42),
            line("M54.5 86q3.5-4 7 0M49 90q1.5 1.5 3 0"),
            shape("M42 95h16q-1 7-8 7t-8-7Z", PAPER),
        )
    )


def _queen(skin: str, hair: str) -> str:
    return "".join(
        (
            shape(
                "M50 63C30 62 23 74 24 85q-9 7-3 15-5 13 12 14h34q17-1 12-14 6-8-3-15C77 74 70 62 50 63Z",
                hair,
            ),
            shape(_SHOULDERS, _PLUM),
            shape("M37 107q13 16 26 0l-13-4Z", skin),
            *(dot(x, y, 2.7, PAPER, outlined=True) for x, y in ((37, 109), (42, 113), (58, 113), (63, 109))),
            shape("M45 114h10l-5 5Z", GOLD),
            _badge(),
            _head(skin),
            dot(29.5, 95, 2.8, GOLD, outlined=True),
            dot(70.5, 95, 2.8, GOLD, outlined=True),
            shape("M29 86C27 60 73 60 71 86Q56 83 50 73 44 83 29 86Z", hair),
            shape("M36 68 31 54q9 8 13 3l6-8 6 8q4 5 13-3l-5 14q-14-4-28 0Z", GOLD),
            *(dot(x, y, 2.8, PAPER, outlined=True) for x, y in ((31, 53), (50, 48), (69, 53))),
            dot(50, 60.5, 2.4, _PLUM),
            _eye(42),
            _eye(58),
            line("M40 85l-3-1M60 85l3-1M48.5 91q1.5 1.5 3 0", width=1.5),
            shape("M44 96q6 2 12 0-2 6-6 6t-6-6Z", HOT),
        )
    )


def _king(skin: str, _hair: str) -> str:
    return "".join(
        (
            shape(_SHOULDERS, _BLUE),
            shape("M24 116q6-8 18-10l-1 27H30q1-11-6-17ZM76 116q-6-8-18-10l1 27h11q-1-11 6-17Z", PAPER),
            line("M33 116v2M36 125v2M67 116v2M64 125v2"),
            _badge(),
            _head(skin),
            shape("M30 89q3 8 20 7t20-7q5 9-2 14-1 8-9 7-9 8-18 0-8 1-9-7-7-5-2-14Z", PAPER),
            shape("M45 99h10q0 6-5 6t-5-6Z", HOT),
            shape("M50 93q-5-3-9 1-3 3-7 1 4 9 16 3 12 6 16-3-4 2-7-1-4-4-9-1Z", PAPER),
            dot(50, 90.5, 3.2, skin, outlined=True),
            _eye(42),
            _eye(58),
            line("M38 80q4-2 7-.5M62 80q-4-2-7-.5"),
            shape("M30 73 24 50l15 10 11-15 11 15 15-10-6 23Z", GOLD),
            shape("M29 69h42q3 3.5 0 7H29q-3-3.5 0-7Z", HOT),
            shape("M50 55l3.5 5-3.5 5-3.5-5Z", _BLUE),
        )
    )
