"""A drawing as a preview, a tile or the thumbnail of one choice."""

import io

import resvg_py
from PIL import Image

from studio.drawing.catalogue import Value
from studio.drawing.choices import Drawing
from studio.drawing.clashes import choose, visible
from studio.drawing.light_canvas import LightCanvas
from studio.drawing.portrait import Portrait
from studio.drawing.style import SIZE, document

THUMBNAIL_PIXELS = 144
_QUALITY = 86
_THUMBNAIL_GROUND = "#f3e9d6"

# The square that a thumbnail shows: what its centre is measured from, that centre, and its side.
_EYES, _MOUTH = ("head", 17, -14, 190), ("head", 16, 84, 160)
_FACE, _CHEST, _EAR = ("head", 6, 24, 290), ("body", 0, 0, 290), ("head", -100, 10, 180)
_CLOSE_UPS = {
    **dict.fromkeys(("eyes", "other_eye", "eye_size", "eye_gap", "gaze_x", "gaze_y"), _EYES),
    **dict.fromkeys(("brows", "other_brow", "brow_weight"), _EYES),
    **dict.fromkeys(("nose", "nose_size", "piercing"), ("head", 22, 28, 130)),
    **dict.fromkeys(("mouth", "mouth_size"), _MOUTH),
    **dict.fromkeys(("cheeks", "mark", "eyewear", "ear_size", "nod"), _FACE),
    **dict.fromkeys(("beard", "moustache", "in_mouth"), ("head", 0, 66, 280)),
    **dict.fromkeys(("top", "coat", "neckwear", "necklace"), _CHEST),
    "extra": ("body", -30, 0, 290),
    **dict.fromkeys(("earrings", "hearing"), _EAR),
    **dict.fromkeys(("prop", "gesture", "lean"), ("hand", 0, -70, 250)),
}
_SETTINGS: dict[str, dict[str, Value]] = {
    "coat": {"top": "shirt", "top_colour": "white"},
    "neckwear": {"top": "shirt", "top_colour": "ice"},
    "extra": {"top": "tank", "top_colour": "ice"},
    "lean": {"gesture": "wave"},
    "head": {"hair": "buzz"},
    "top": {"top_colour": ""},
}
"""What else the model wears, so that the choice can be seen."""
_HINTS = {
    ("age", "child"): {"hair": "mop", "top": "star-tee", "mouth": "milk-teeth"},
    ("age", "teen"): {"hair": "curtains", "top": "hoodie"},
    ("age", "middle-aged"): {"hair_colour": "steel", "top": "shirt"},
    ("age", "old"): {"hair_colour": "white", "coat": "cardigan"},
    ("gender", "woman"): {"hair": "lob"},
    ("gender", "man"): {"hair": "crew-cut"},
    ("gender", ""): {"hair": "mop"},
}
"""The same, for choices that change too little to be told apart in a thumbnail."""


def svg(drawing: Drawing) -> str:
    """A whole document with viewBox 0 0 512 512. It holds nothing but paths and the palette's colours."""
    return Portrait(visible(drawing).character()).paint()


def light_svg(drawing: Drawing) -> str:
    """The same to the eye, and quicker to paint."""
    return Portrait(visible(drawing).character(), LightCanvas()).paint()


def rendered(markup: str, pixels: int = SIZE) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=markup, width=pixels, height=pixels, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def webp(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "WEBP", quality=_QUALITY, method=5)
    return output.getvalue()


def tile(drawing: Drawing) -> bytes:
    """A 512 px WebP, made as the bundled tiles are."""
    return webp(rendered(svg(drawing)))


def thumbnail_svg(key: str, value: object, skin: str = "tan", hair_colour: str = "brown") -> str:
    """One choice, close up, on a plain model of this colouring."""
    plain = {"skin": skin, "hair_colour": hair_colour, "hair": "parted", "top_colour": "ice", "build": "slim"}
    plain |= _HINTS.get((key, str(value)), {})
    model = choose(Drawing(plain | _SETTINGS.get(key, {})), key, value).drawing
    portrait = Portrait(visible(model).character(), LightCanvas())
    if key in ("prop", "gesture") and value:
        portrait.paint_hands()
    else:
        portrait.paint()
    body = portrait.canvas.markup()
    if key in _CLOSE_UPS and (value or key not in ("prop", "gesture")):
        left, top, side = portrait.square(*_CLOSE_UPS[key])
        body = f'<g transform="scale({SIZE / side:.3f}) translate({-left:.1f} {-top:.1f})">{body}</g>'
    return document(body, _THUMBNAIL_GROUND)


def thumbnail(key: str, value: object, skin: str = "tan", hair_colour: str = "brown") -> bytes:
    """The same as a small WebP, which is a twentieth of the size."""
    return webp(rendered(thumbnail_svg(key, value, skin, hair_colour), THUMBNAIL_PIXELS))
