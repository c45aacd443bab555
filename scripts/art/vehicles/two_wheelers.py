"""Bikes and scooters. Each wears its face on an outsized headlamp."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, oval, rounded, star


def _headlamp(s: Sketch, x: float, y: float, r: float, casing: str) -> None:
    s.shape(f"M{x} {y - r}C{x - r * 1.8} {y - r} {x - r * 1.8} {y + r * 0.9} {x} {y + r}Z", casing, 12)
    s.shape(oval(x, y, r), paint.CHROME, 5)
    s.shape(oval(x + 1, y, r - 11), "#fff4c4", 9, 4)


def _pedals(s: Sketch, x: float, y: float, hub_x: float, hub_y: float) -> None:
    s.line(f"M{x} {y - 25}L{hub_x} {hub_y - 10}M{x} {y + 25}L{hub_x} {hub_y + 10}", 5)
    s.shape(star(x, y, 30, 25, 12), paint.CHROME, 5, 4)
    s.tube(f"M{x} {y}l20 42", paint.STEEL, 5)
    s.inked(box(x + 2, y + 38, x + 42, y + 52, 4), paint.BLACK)


def _saddle(s: Sketch, x: float, y: float, colour: str) -> None:
    s.shape(f"M{x - 44} {y - 22}q30 2 88 8q10 12 -6 14q-40 2 -60 12q-30 -4 -22 -34Z", colour, 5)


def jasper() -> Drawing:
    s, body = Sketch("#ecd9b4"), paint.TEAL
    parts.ground(s)
    parts.cycle_wheel(s, 114, 94, paint.ORANGE, 20)
    parts.cycle_wheel(s, 398, 94, paint.WHITE, 20)
    s.tube("M168 250L154 206", paint.CHROME, 8)
    s.tube("M114 376L170 256L232 386ZM170 256H352L232 386M340 220L398 376", body, 13)
    _pedals(s, 232, 386, 114, 376)
    _saddle(s, 150, 208, paint.BROWN)
    props.coffee(s, 134, 188, 4, 1)
    s.tube("M236 236H462", paint.BROWN, 10)
    _headlamp(s, 356, 182, 92, body)
    s.shape("M304 204Q358 190 432 204C440 330 290 330 284 204Z", "#b8622f", 10)
    faces.eyes(s, 358, 168, 27, lid=0.52, skin="#f0dc9c", look=(-0.3, 0.2), gap=1.35)
    for _ in s.both_sides(358):
        s.line(box(364, 138, 430, 198, 14) + "M358 160h6", 10)
    s.line("M344 254q14 -8 28 0M330 272v10M360 278v12M388 270v10", 5)
    faces.moustache(s, 358, 226, 76, "#d47c3c", curled=True)
    with s.moved(346, 120, -8):
        s.shape("M-80 -20C-86 -124 86 -124 80 -20Z", paint.RED)
        s.shape(box(-92, -34, 92, 6, 14), paint.RED)
        s.line("".join(f"M{x} -26v24" for x in range(-72, 80, 18)), 3)
    tags = "bicycle, green paint, two wheels, small, beanie, glasses, beard, moustache, coffee, frowning"
    return s.finish("jasper", tags)


def watts() -> Drawing:
    s, body = Sketch("#f9b572"), paint.YELLOW
    parts.ground(s)
    s.line("M24 130h110M50 164h70M20 250h70", 8, paint.WHITE)
    parts.cycle_wheel(s, 112, 92, paint.BLACK, 56, 0)
    s.line("M62 360a54 54 0 0 1 50 -36M162 396a54 54 0 0 1 -50 36", 10, body)
    parts.cycle_wheel(s, 398, 92, paint.BLACK, 16, 3)
    s.tube("M186 270L170 186", paint.BLACK, 9)
    s.tube("M112 378L188 276L228 390ZM186 252L356 268L228 390M350 250L398 378", body, 17)
    _pedals(s, 228, 390, 112, 378)
    _saddle(s, 168, 186, paint.BLACK)
    with s.moved(252, 340, 44):
        s.inked(box(-7, -70, 7, -52, 3), paint.WHITE)
        s.shape(box(-16, -56, 16, 6, 8), paint.BLUE, 5)
    s.tube("M380 262H452C502 262 498 322 448 318", paint.RED, 11)
    with s.tilted(10, 366, 190):
        _headlamp(s, 366, 190, 88, body)
        faces.grimace(s, 372, 216, 48, 36)
        s.shape("M290 148H456Q460 202 404 202L374 184L346 202Q290 202 290 148Z", "#5a6cf0", 12)
        s.line("M318 184l18 -22M340 182l10 -12M408 186l18 -22", 6, paint.WHITE)
        s.shape("M188 96C280 74 320 52 384 60Q462 74 466 148Q300 160 188 96Z", paint.WHITE, 10)
        s.line("M262 100L330 86M316 120L376 108M366 82L408 90M408 124l28 -2", 11, paint.RED)
    props.sweat(s, 226, 208, 80)
    tags = (
        "bicycle, yellow paint, two wheels, small, shiny, helmet, sunglasses, water bottle, sweat, "
        "teeth showing"
    )
    return s.finish("watts", tags, flip=True)


def daisy() -> Drawing:
    s, body = Sketch("#b7e3f5"), "#f58fb0"
    parts.ground(s)
    for x in (116, 394):
        parts.cycle_wheel(s, x, 84, paint.CREAM, 8, 16)
        s.tube(f"M{x - 92} 378A93 93 0 0 1 {x + 76} 332", body, 9)
    s.tube("M212 310L202 268", paint.CHROME, 8)
    s.tube("M116 386L212 310L236 394ZM236 394Q330 390 350 262M340 230L394 386", body, 13)
    _pedals(s, 236, 394, 116, 386)
    _saddle(s, 206, 268, paint.BROWN)
    s.tube("M82 220L44 112", "#e6ab58", 24)
    s.line("M42 134l14 -8M52 160l14 -8", 4)
    s.line("M116 220V150M140 220L166 170", 7, paint.GREEN)
    for x, y, colour in ((112, 140, paint.WHITE), (166, 168, paint.RED), (122, 188, paint.PURPLE)):
        props.flower(s, x, y, 27, colour)
    s.shape(box(50, 212, 150, 288, 10, -12), paint.TAN)
    s.line("M46 238H154M50 262H150M76 214l4 72M100 214v72M124 214l-4 72", 3)
    s.tube("M340 262Q270 276 248 222M350 262Q450 280 472 226", paint.CHROME, 8)
    _headlamp(s, 358, 186, 88, body)
    faces.eyes(s, 360, 178, 27, pupil=0.62, look=(0.05, 0))
    faces.lashes(s, 360, 178, 27)
    faces.blush(s, 360, 218, 52, 15)
    faces.laugh(s, 360, 222, 28, 30)
    props.brimmed_hat(s, 346, 112, -8, paint.YELLOW, paint.PINK, 1.08)
    props.flower(s, 398, 80, 24, paint.WHITE)
    tags = (
        "bicycle, pink paint, two wheels, small, vintage, basket, flowers, food, sun hat, rosy cheeks, "
        "eyelashes, smiling, mouth open, teeth showing"
    )
    return s.finish("daisy", tags)


def knuckles() -> Drawing:
    s, body = Sketch("#e8674a"), paint.BLACK
    parts.ground(s)
    s.tube("M76 320L46 196", paint.CHROME, 7)
    s.inked(star(46, 188, 24, 11), paint.CHROME)
    s.inked(oval(104, 386, 84), paint.RUBBER, 6)
    s.shape(oval(104, 386, 44), paint.CHROME)
    parts.cycle_wheel(s, 428, 68, paint.CHROME)
    s.tube("M104 386L170 424H290L330 270M26 340Q80 268 170 320", body, 14)
    for x, turn in ((212, -20), (262, 20)):
        with s.moved(x, 366, turn):
            s.shape(box(-24, -44, 24, 34, 8), paint.CHROME)
            s.line("M-24 -26h48M-24 -12h48M-24 2h48", 4)
    s.shape(oval(236, 408, 34, 26), paint.STEEL)
    s.tube("M276 380Q296 440 230 440H60", paint.CHROME, 12)
    s.shape("M72 262Q112 300 176 290V324Q96 326 72 292Z", paint.BROWN)
    s.shape("M150 312C170 236 290 214 316 270Q310 324 150 312Z", body)
    s.inked("M290 256Q240 246 214 268L240 272L186 296L240 292L226 304Q290 304 290 256Z", paint.GOLD, 3)
    s.tube("M340 230L428 402", paint.CHROME, 14)
    for _ in s.both_sides(340):
        s.tube("M290 200Q226 170 234 58L204 50", paint.CHROME, 8)
        s.tube("M214 52L186 46", body, 14)
    s.shape("M266 130l-56 -6l18 24l-24 26l62 -18Z", paint.NAVY, 4)
    _headlamp(s, 342, 166, 86, body)
    s.shape(
        "M264 188Q342 170 422 188Q430 270 384 296L368 284L344 334L322 286L304 298Q256 270 264 188Z",
        paint.CHROME,
        12,
    )
    faces.eyes(s, 344, 160, 26, lid=0.36, tilt=22, skin="#f0dc9c", pupil=0.32, look=(0, 0.2))
    faces.brows(s, 344, 140, 22, 34)
    faces.grimace(s, 344, 226, 30, 24)
    faces.moustache(s, 344, 208, 66, paint.STEEL)
    s.shape("M258 134C266 48 420 48 426 134Q342 104 258 134Z", paint.NAVY)
    s.line("M300 104h1M330 90h1M362 98h1M392 108h1", 9, paint.WHITE)
    tags = (
        "motorcycle, black paint, two wheels, chrome, flames, bandana, beard, moustache, frowning, "
        "teeth showing"
    )
    return s.finish("knuckles", tags)


def gigi() -> Drawing:
    s, body = Sketch("#f6b3c5"), "#8fd9c6"
    parts.ground(s)
    for x in (132, 386):
        s.inked(oval(x, 414, 56), paint.RUBBER, 6)
        s.shape(oval(x, 414, 30), paint.WHITE, 5)
    with s.moved(96, 214, -10):
        s.shape(box(-62, -76, 62, 70, 4), paint.GOLD)
        s.inked(box(-46, -60, 46, 54, 2), paint.WHITE, 4)
        s.inked(oval(-12, -26, 22), paint.RED, 4)
        s.inked("M-34 40L10 -10L36 40Z", paint.BLUE, 4)
    s.shape(
        "M36 406C30 300 110 290 180 296Q232 300 230 380H296Q320 330 306 240H372Q392 340 338 420H210Z",
        body,
        14,
    )
    s.shape(box(104, 272, 240, 306, 18), paint.BROWN)
    s.shape("M322 400C326 326 440 322 456 400Q390 380 322 400Z", body)
    s.line("M76 356h60M72 374h64", 5)
    for x, y, colour in ((176, 340, paint.RED), (196, 376, paint.BLUE), (340, 322, paint.YELLOW)):
        s.inked(star(x, y, 16, 10, 7), colour, 3)
    s.tube("M230 214H456", paint.CREAM, 11)
    s.shape("M296 250C250 240 240 270 190 236L184 266C240 296 260 270 300 276Z", paint.RED, 5)
    s.shape(box(292, 238, 392, 280, 20), paint.RED)
    _headlamp(s, 344, 168, 88, body)
    faces.eyes(s, 346, 162, 27, lid=0.5, tilt=-8, skin=paint.TEAL, look=(0.35, 0.05))
    faces.lashes(s, 346, 162, 27)
    s.tube("M362 218L456 170", paint.TAN, 5)
    s.inked("M450 164Q470 140 492 142Q486 176 460 182Z", paint.BLUE, 4)
    faces.lips(s, 346, 216, 27, paint.RED, 0.05)
    with s.moved(326, 104, -14):
        s.line("M4 -58l6 -18", 10)
        s.shape("M-74 10C-160 -10 -70 -62 8 -62C110 -62 122 -6 76 10Q0 -6 -74 10Z", paint.BLACK)
    tags = (
        "moped, green paint, two wheels, small, vintage, beret, scarf, lipstick, eyeshadow, eyelashes, "
        "painting, cargo"
    )
    return s.finish("gigi", tags, flip=True)


def zip_() -> Drawing:
    s, body = Sketch("#62b8e8"), paint.LIME
    parts.ground(s)
    s.inked("M296 482q0 -14 44 -12t70 2t36 12t-60 10t-90 -12Z", paint.GOLD, 4)
    with s.moved(0, 8), s.tilted(-6, 110, 432):
        for x in (110, 392):
            s.inked(oval(x, 430, 42), paint.RUBBER, 6)
            s.shape(oval(x, 430, 20), paint.ORANGE, 4)
        s.tube("M62 404Q90 362 146 390L160 414", body, 9)
        s.tube("M392 430L352 250", body, 24)
        s.shape(rounded(12, (146, 398), (310, 398), (364, 340), (380, 366), (326, 432), (146, 432)), body)
        s.line("M166 398H300", 13)
        s.tube("M226 284H478", paint.BLACK, 13)
        s.inked(box(338, 300, 390, 352, 6), paint.WHITE)
        s.line("M352 314h6v6h-6ZM372 314h5M352 338h5M368 328v10h9", 6)
        s.shape(box(250, 138, 450, 296, 44), body)
        s.inked(box(266, 154, 434, 280, 32), paint.WHITE)
        for x in (314, 386):
            s.inked(oval(x, 200, 32), "#ffffff")
            s.line(f"M{x} 200a5 5 0 0 1 10 0a11 11 0 0 1 -22 0a16 16 0 0 1 32 0a21 21 0 0 1 -30 19", 5)
        faces.smile(s, 350, 242, 42)
        s.shape("M350 260q18 -2 30 -10c16 50 -34 56 -30 10Z", paint.PINK, 4, 5)
        s.line("M428 166l-16 14l10 6l-10 14", 3)
        props.cone(s, 396, 146, 20, 0.86)
    for x, y, r in ((128, 150, 24), (176, 72, 18), (76, 236, 16)):
        s.inked(star(x, y, r, r * 0.5), paint.YELLOW, 4)
    with s.moved(240, 482, 82):
        s.shape(box(-17, -56, 17, 0, 3, -7), paint.RED, 5, 5)
        s.inked(box(-26, -62, 26, -54, 3), paint.WHITE, 4)
    tags = (
        "kick scooter, green paint, two wheels, small, electric, cracked glass, stickers, traffic cone, "
        "drink, smiling, tongue out"
    )
    return s.finish("zip", tags)


CAST = (jasper, watts, daisy, knuckles, gigi, zip_)
