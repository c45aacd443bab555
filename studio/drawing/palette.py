"""The colours of skin, hair and cloth, each under the word that a player would use for it."""

from collections.abc import Mapping

from studio.drawing.style import INK, WHITE, highlight, mix, shadow

SKINS = {
    "porcelain": "#fde0cc",
    "pink": "#f9c4ab",
    "peach": "#f8cda4",
    "golden": "#eebc86",
    "olive": "#dca873",
    "tan": "#cf9060",
    "bronze": "#b8784c",
    "umber": "#9c6240",
    "deep": "#80503a",
    "ebony": "#68412f",
}

FAMILIES = {
    "red": {"red": "#dd3b3b", "wine": "#a02a40"},
    "orange": {"orange": "#f5822a", "ginger": "#d9622b", "auburn": "#a8482a"},
    "yellow": {"yellow": "#fbcb32", "gold": "#eeb22f", "blond": "#f5d06c"},
    "green": {"green": "#43a85c", "forest": "#2e7350", "moss": "#7c9040", "lime": "#a5d63f"},
    "blue": {"blue": "#3579d8", "navy": "#32457f", "denim": "#5482b5", "ice": "#b5def5", "aqua": "#2fb5d6"},
    "purple": {"purple": "#7d49b8", "lilac": "#b493e0"},
    "pink": {"pink": "#f0579f", "blush": "#f9a8c2"},
    "brown": {"brown": "#7a4a2e", "cocoa": "#573829", "tan": "#c08c52", "khaki": "#c9ab76"},
    "black": {"black": "#383040"},
    "white": {"white": WHITE, "cream": "#f8ecd0"},
    "grey": {"grey": "#9c9ca8", "steel": "#6c7080", "silver": "#c9ced8"},
}
FAMILY = {name: family for family, members in FAMILIES.items() for name in members}
PAINTS = {"ink": INK, "maw": "#5a1c30", "tongue": "#ee7080"} | {
    name: colour for members in FAMILIES.values() for name, colour in members.items()
}
_HAIR_WORDS = {"yellow": "blond", "orange": "red"}


def hair_tag(paint: str) -> str:
    return f"{_HAIR_WORDS.get(FAMILY[paint], FAMILY[paint])} hair"


def shade(colour: str) -> str:
    """Skin takes a warmer shadow than cloth: plum alone makes it look ill."""
    if colour in SKINS.values():
        return mix(mix(colour, "#c8402c", 0.17), INK, 0.13)
    return mix(shadow(colour, 0.17), INK, 0.06)


def resolve(word: str, slots: Mapping[str, str]) -> str:
    """A paint or slot by name. A trailing - gives its shadow, -- its line colour and + its highlight."""
    name = word.rstrip("+-")
    colour = slots.get(name) or PAINTS[name]
    tones = {"": colour, "-": shade(colour), "--": mix(shade(colour), INK, 0.5), "+": highlight(colour, 0.28)}
    return tones[word[len(name) :]]
