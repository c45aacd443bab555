"""The house style: ink, line weights, backgrounds and shading."""

from functools import lru_cache

SIZE = 512
INK = "#2a1f2d"
OUTLINE = 6.0
INNER_LINE = 3.5
WHITE = "#fffaf2"

BACKGROUNDS = {
    "butter": "#fbd96d",
    "apricot": "#f9b572",
    "coral": "#f58f7c",
    "rose": "#f6b3c5",
    "lilac": "#c6aee8",
    "periwinkle": "#9fb2f0",
    "sky": "#93d0f0",
    "teal": "#62c4bd",
    "mint": "#a9e2c0",
    "lime": "#c8dc78",
    "sand": "#ecd9b4",
    "slate": "#a9bccb",
}


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, amount: float) -> str:
    """Move one #rrggbb colour towards another, by an amount from 0 to 1."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * amount) for start, end in pairs).hex()


def shadow(colour: str, amount: float = 0.22) -> str:
    """The shadow tone. It leans to plum, because black makes colours muddy. Light falls from the top left."""
    return mix(colour, "#4a1942", amount)


def highlight(colour: str, amount: float = 0.3) -> str:
    return mix(colour, WHITE, amount)


def document(body: str, background: str) -> str:
    """A tile: SVG elements on a flat #rrggbb ground, with round line ends and joins."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}"'
        ' stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="{SIZE}" height="{SIZE}" fill="{background}"/>{body}</svg>'
    )
