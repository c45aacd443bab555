"""Vehicles that work for the council."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, dark, light, oval, rounded, star


def sarge() -> Drawing:
    s, body = Sketch("#a9e2c0"), paint.BLACK
    parts.road(s)
    parts.far_wheel(s, 92, 48)
    front = box(34, 282, 346, 412, 30)
    s.sweep(front, body, 0.17)
    s.solid(box(68, 152, 324, 290, 22, 24), paint.WHITE, 0.11)
    s.flank((306, 174), (322, 270), 0.018, 0.095, paint.GLASS)
    s.flank((346, 292), (346, 396), 0.025, 0.115, paint.WHITE)
    s.inked(star(408, 312, 24, 12, 6), paint.GOLD, 4)
    parts.windscreen(s, box(88, 170, 304, 280, 14, 18))
    faces.sunglasses(s, 196, 230, 96, paint.NAVY, paint.GOLD)
    faces.brows(s, 196, 188, 12, 50)
    s.shape(front, light(body, 0.06))
    parts.wheels(s, 350, 48, 0.14, paint.STEEL)
    parts.beacon(s, 150, 144, paint.RED)
    parts.beacon(s, 270, 144, paint.BLUE)
    s.inked(box(182, 126, 238, 150, 4), paint.CHROME)
    for _ in s.both_sides(190):
        s.shape(box(46, 308, 96, 342, 8), paint.LAMP, 5)
    faces.grimace(s, 190, 346, 48, 38)
    faces.moustache(s, 190, 324, 98, "#c9833f")
    parts.bumper(s, 24, 342, 394, paint.STEEL)
    s.tube("M430 270V150", paint.STEEL, 3)
    s.tube(oval(430, 116, 32), paint.TAN, 32)
    s.line(oval(429, 113, 31), 21, paint.PINK)
    s.line("M404 96l6 -5M432 82l8 2M458 104l2 8M446 138l-7 4M404 130l-3 -7", 5, paint.WHITE)
    tags = (
        "sedan, police car, black paint, white paint, four wheels, siren, light bar, sunglasses, "
        "moustache, badge, food, frowning, teeth showing"
    )
    return s.finish("sarge", tags, flip=True)


def miss_doris() -> Drawing:
    s, body = Sketch("#7fb6dd"), "#f9b822"
    parts.road(s, 90, 340)
    parts.far_wheel(s, 140, 46)
    s.puff("#c9c4d4", (234, 62, 36))
    s.tube("M184 38L290 76", paint.RED, 4)
    s.solid("M92 400V150Q92 88 216 88T340 150V400Z", body, 0.18)
    for near in (0.014, 0.056, 0.098, 0.14):
        s.flank((340, 166), (340, 250), near, near + 0.03, paint.GLASS, 4)
    s.flank((340, 284), (340, 296), 0, 0.18, paint.BLACK, 1)
    s.flank((340, 316), (340, 328), 0, 0.18, paint.BLACK, 1)
    parts.wheels(s, 344, 46, 0.145, paint.SLATE)
    parts.lamps(s, 216, 128, 84, 17, paint.RED)
    s.inked(box(166, 110, 266, 140, 6), paint.CREAM)
    s.line("M180 125h72", 6)
    parts.windscreen(s, box(108, 156, 324, 270, 12))
    faces.eyes(s, 216, 220, 35, lid=0.36, tilt=14, skin=body, pupil=0.32, look=(-0.3, 0.1), gap=1.25)
    for _ in s.both_sides(216):
        s.tube("M220 212Q280 208 322 184Q312 262 262 262Q222 260 220 212Z", paint.WINE, 6)
    faces.brows(s, 216, 174, 18)
    s.shape("M76 412V340Q80 282 140 282H272Q328 282 330 340V412Z", body)
    parts.lamps(s, 203, 336, 94, 22)
    faces.lips(s, 203, 340, 42, paint.RED, -0.36)
    s.line("M150 322q-12 22 -4 48M256 322q12 22 4 48", 4)
    parts.bumper(s, 64, 330, 394, paint.BLACK)
    s.tube("M92 286L62 270V240", paint.SLATE, 6)
    with s.moved(64, 204, 22.5):
        s.shape(star(0, 0, 54, 54, 4), paint.RED, 4)
    props.lettering(s, "STOP", 64, 204, 26, paint.WHITE)
    tags = "bus, yellow paint, four wheels, big, glasses, bun, lipstick, stop sign, frowning"
    return s.finish("miss-doris", tags)


def captain_blaze() -> Drawing:
    s, body = Sketch("#93d0f0"), paint.RED
    parts.road(s)
    parts.far_wheel(s, 96, 50)
    with s.moved(448, 186, -97):
        for x in range(50, 150, 28):
            s.tube(f"M{x} -22v44", paint.CHROME, 5)
        s.tube("M0 -24H156M0 24H156", paint.CHROME, 8)
    s.solid(box(40, 146, 334, 412, 28, 8), body, 0.185)
    s.flank((330, 176), (332, 262), 0.016, 0.065, paint.GLASS)
    s.flank((334, 312), (334, 332), 0, 0.185, paint.WHITE, 1)
    for r in (42, 27, 12):
        s.inked(oval(440, 244, r * 0.72, r * 1.15), paint.CREAM)
    parts.wheels(s, 338, 50, 0.15)
    parts.windscreen(s, box(62, 172, 312, 282, 16, 4))
    faces.eyes(s, 187, 236, 35, look=(0.15, -0.1), lid=0.1, skin=body)
    faces.brows(s, 187, 188, -6, 46)
    s.shape("M96 138C86 16 288 16 278 138Z", paint.YELLOW, 12)
    s.shape("M36 152C80 110 294 110 338 152C270 170 104 170 36 152Z", paint.YELLOW)
    s.shape("M154 58Q187 36 220 58V104L187 128L154 104Z", body, 5)
    s.inked(star(187, 82, 21, 10), paint.WHITE, 3.5)
    parts.lamps(s, 187, 318, 116, 20, paint.BLUE)
    parts.lamps(s, 187, 364, 116, 20)
    faces.grin(s, 187, 312, 84, 62)
    parts.bumper(s, 26, 332, 390, height=38)
    s.line("M187 404v20", 5)
    props.sparkle(s, 260, 310, 24)
    parts.beacon(s, 360, 146, paint.BLUE)
    tags = (
        "truck, fire engine, red paint, four wheels, big, shiny, chrome, siren, ladder, helmet, hose, "
        "smiling, teeth showing"
    )
    return s.finish("captain-blaze", tags, flip=True)


def grubby_gus() -> Drawing:
    s, body = Sketch("#ecd9b4"), "#6d9a46"
    parts.road(s)
    parts.far_wheel(s, 98, 48)
    for x, y, r, colour in (
        (230, 98, 40, paint.SLATE),
        (372, 112, 36, paint.SLATE),
        (302, 88, 44, paint.BLACK),
    ):
        s.inked(f"M{x} {y - r + 4}l-16 -20l16 4l16 -6Z", colour)
        s.shape(oval(x, y, r), colour)
        parts.gleam(s, f"M{x - r * 0.6} {y - 6}q2 -14 14 -18", colour)
    s.solid(box(130, 108, 384, 392, 44, 10), body, 0.14)
    for near in (0.02, 0.08):
        s.flank((380, 160), (384, 350), near, near + 0.036, dark(body, 0.4))
    s.solid(box(40, 176, 316, 416, 26, 12), "#d9d8bd", 0.06)
    s.flank((308, 200), (312, 284), 0.014, 0.05, paint.GLASS)
    parts.wheels(s, 326, 48, 0.16, paint.SLATE)
    parts.windscreen(s, box(64, 196, 292, 298, 16, 6), "#bcdcc0")
    faces.eye_bags(s, 178, 244, 32)
    faces.eyes(s, 178, 244, 32, lid=0.5, tilt=8, skin=body, look=(0.2, 0.2))
    s.line("M104 210L160 218L178 212L196 218L252 210", 14)
    s.flat("M96 396C90 300 266 300 260 396Z", paint.STEEL, 0.7)
    for x in range(114, 250, 18):
        s.line(f"M{x} {370 + x % 4 * 5}v4", 4)
    faces.frown(s, 178, 344, 58)
    s.inked("M206 350l10 -28l12 34Z", paint.LAMP, 4)
    parts.lamps(s, 178, 352, 108, 19)
    parts.bumper(s, 28, 316, 396, paint.SLATE)
    peel = "M0 0C18 2 16 28 56 54Q22 58 6 36Q4 68 -20 76Q-22 52 -16 36Q-32 54 -62 52C-16 22 -20 4 0 0Z"
    with s.moved(112, 128):
        s.shape(peel, paint.YELLOW, 4, 5)
    s.line(
        "M52 130q-16 -16 0 -30t0 -30M450 96q-16 -16 0 -30t0 -30M478 116q-14 -14 0 -28t0 -26", 7, paint.GREEN
    )
    for x, y in ((108, 72), (158, 44)):
        s.inked(oval(x - 8, y - 10, 8) + oval(x + 9, y - 10, 8), paint.WHITE, 3)
        s.inked(oval(x, y, 9, 7), paint.BLACK, 3)
    tags = "lorry, bin lorry, green paint, four wheels, big, dirty, cargo, rubbish, flies, stubble, frowning"
    return s.finish("grubby-gus", tags)


def warden_pat() -> Drawing:
    s, body = Sketch("#f58f7c"), "#e9f0f8"
    parts.road(s, 130, 320, 0.13)
    parts.tyre(s, 196, 252, 380)
    s.solid(rounded(26, (126, 130), (322, 130), (338, 300), (300, 412), (148, 412), (110, 300)), body, 0.12)
    s.flank((326, 160), (334, 270), 0.018, 0.1, paint.GLASS)
    for step in range(4):
        fill = paint.NAVY if step % 2 else paint.YELLOW
        s.flank((336, 296), (328, 330), 0.005 + step * 0.029, 0.034 + step * 0.029, fill, 1)
    parts.wheel(s, 324, 46, 0.1)
    parts.windscreen(s, box(128, 156, 320, 286, 16, 10))
    faces.eyes(s, 224, 234, 36, lid=0.46, tilt=8, skin=paint.BLUE, look=(-0.5, 0.15), pupil=0.34)
    faces.brow(s, 180, 196, 16)
    faces.brow(s, 268, 186, -16)
    s.shape("M126 134L100 84Q230 10 358 84L326 134Z", paint.NAVY)
    s.inked(box(124, 112, 328, 140, 4, -8), paint.YELLOW)
    s.shape("M118 140H330Q300 178 212 174Q136 170 118 140Z", paint.BLACK, 4)
    s.inked(star(228, 82, 23, 14, 7), paint.CHROME, 4)
    faces.smirk(s, 222, 322, 46)
    parts.lamp(s, 224, 378, 24)
    parts.beacon(s, 396, 136, paint.ORANGE)
    s.tube("M114 312Q70 320 66 276", paint.SLATE, 7)
    for x, y, turn in ((66, 232, -10), (62, 110, 18), (76, 410, -28)):
        with s.moved(x, y, turn):
            s.shape(box(-30, -42, 30, 42, 3), paint.YELLOW, 4, 5)
            props.lettering(s, "$", 0, -10, 32)
            s.line("M-16 26h32", 4)
    tags = (
        "car, parking patrol, white paint, three wheels, small, siren, cap, badge, tickets, "
        "raised eyebrow, smiling"
    )
    return s.finish("warden-pat", tags)


def slow_moe() -> Drawing:
    s, body = Sketch("#9fb2f0"), paint.GOLD
    parts.road(s)
    s.solid(box(90, 256, 330, 400, 16), body, 0.17)
    s.solid(box(96, 136, 316, 330, 20, 8), body, 0.09)
    s.flank((312, 160), (316, 250), 0.016, 0.076, paint.GLASS)
    parts.wheel(s, 362, 72, 0.11, paint.ORANGE)
    parts.windscreen(s, box(114, 156, 298, 250, 14, 4))
    for x in (164, 248):
        faces.shut_eye(s, x, 208, 28)
        s.line(f"M{x - 16} 234q16 8 32 0", 4)
    s.inked(oval(206, 282, 26, 21), paint.WINE, 6)
    s.inked("M218 294q18 -2 16 22q-8 12 -14 0Z", "#c9f1ff", 4)
    with s.moved(204, 146, -12):
        s.shape("M-92 -6C-94 -122 94 -122 92 -6Z", paint.WHITE, 12)
        s.inked(box(-16, -98, 16, -40, 6), paint.WHITE)
        s.shape(box(-116, -14, 116, 10, 12), paint.WHITE, 5)
    s.shape("M330 326H70a42 72 0 0 0 0 144H330Z", paint.STEEL, 22)
    parts.gleam(s, "M72 346H230m20 0h20", paint.STEEL)
    s.shape(oval(330, 398, 42, 72), paint.SLATE)
    guard = box(20, 378, 342, 418, 8)
    s.flat(guard, paint.YELLOW)
    with s.inside(guard):
        for x in range(10, 340, 56):
            s.flat(f"M{x} 418l28 -40h28l-28 40Z", paint.BLACK)
    s.line(guard)
    for x, y, height in ((358, 100, 28), (402, 76, 38), (456, 52, 50)):
        props.lettering(s, "Z", x, y, height)
    props.cone(s, 440, 246, 0, 0.78)
    tags = (
        "road roller, yellow paint, three wheels, big, big tyres, hard hat, traffic cone, eyes closed, "
        "mouth open"
    )
    return s.finish("slow-moe", tags)


CAST = (sarge, miss_doris, captain_blaze, grubby_gus, warden_pat, slow_moe)
