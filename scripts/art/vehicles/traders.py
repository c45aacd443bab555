"""Vehicles with something to sell, haul or tow."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, dark, oval, rounded, star


def sal() -> Drawing:
    s, body = Sketch("#62c4bd"), paint.YELLOW
    parts.road(s)
    parts.far_wheel(s, 96, 46)
    front = "M38 416V330Q42 280 104 274H286Q346 280 350 330V416Z"
    s.sweep(front, body, 0.165)
    s.solid(box(72, 140, 324, 284, 44, 22), body, 0.105)
    s.flank((308, 172), (322, 262), 0.018, 0.09, paint.GLASS, 14)
    for step in range(12):
        top, near = 304 + step % 2 * 20, step // 2 * 0.027
        fill = paint.BLACK if (step + step // 2) % 2 else paint.WHITE
        s.flank((348, top), (348, top + 20), near, near + 0.027, fill, 0.5)
    s.solid(box(128, 78, 282, 140, 10, 8), paint.WHITE, 0.03)
    props.lettering(s, "TAXI", 205, 109, 34)
    parts.windscreen(s, box(92, 160, 304, 270, 28, 16))
    faces.eyes(s, 198, 224, 35, lid=0.26, tilt=24, skin=body, pupil=0.26, look=(-0.1, 0.15))
    s.line("M120 174L186 202M276 174L210 202", 17)
    s.shape(front, body)
    parts.wheels(s, 354, 46, 0.135)
    parts.lamps(s, 194, 326, 120, 23)
    faces.shout(s, 194, 294, 84, 98)
    parts.bumper(s, 28, 344, 400, paint.BLACK)
    s.shape("M410 272Q440 200 408 140H484Q438 190 432 270Z", paint.CHROME, 5)
    s.line("M422 108l-8 -24M450 104V72M478 110l14 -22M52 226l-28 -14M60 190l-22 -24", 7)
    props.smoke(s, 62, 116, 25, paint.WHITE)
    s.inked(oval(84, 160, 8), paint.WHITE, 4)
    s.shape(oval(446, 140, 38, 14), paint.SLATE, 4, 5)
    tags = (
        "taxi, yellow paint, four wheels, roof sign, horn, mouth open, teeth showing, frowning, "
        "bushy eyebrows"
    )
    return s.finish("sal", tags)


def mama_jo() -> Drawing:
    s, body = Sketch("#fbd96d"), "#c23d6e"
    parts.road(s, 40, 340, 0.18)
    s.solid(box(130, 72, 380, 380, 6), paint.WHITE, 0.15)
    props.heart(s, 440, 210, 32)
    parts.wheel(s, 372, 48, 0.115)
    parts.far_wheel(s, 94, 52)
    for x in (48, 336):
        s.tube(f"M{x} 300V62q0 -16 14 -24", paint.CHROME, 13)
        s.shape(box(x - 16, 150, x + 16, 290, 8), paint.CHROME, 6)
    s.shape(box(68, 130, 316, 340, 16), body)
    parts.windscreen(s, box(84, 150, 300, 254, 12))
    faces.eyes(s, 192, 208, 34, lid=0.26, tilt=-4, skin=paint.BLUE, look=(0, 0.1))
    faces.lashes(s, 192, 208, 34)
    props.cap(s, 200, 132, 0, paint.TEAL, paint.WHITE, 1.15)
    for x in (44, 340):
        s.tube(oval(x, 256, 19), paint.GOLD, 4)
    s.solid(
        "M30 420V360Q34 316 86 316V292Q88 258 130 258H246Q288 258 290 292V316Q338 316 342 360V420Z",
        body,
        0.04,
    )
    parts.wheel(s, 358, 52)
    s.shape(box(108, 274, 268, 396, 20), paint.CHROME)
    for x in range(128, 260, 20):
        s.line(f"M{x} 286v100", 4, paint.STEEL)
    s.line("M128 314Q188 330 248 314C242 394 134 394 128 314Z", 20, paint.RED)
    faces.laugh(s, 188, 316, 60, 56)
    parts.lamps(s, 187, 360, 120, 23)
    parts.bumper(s, 20, 342, 396, height=40)
    tags = (
        "lorry, pink paint, four wheels, big, big tyres, shiny, chrome, cargo, cap, earrings, lipstick, "
        "heart, eyelashes, eyeshadow, smiling, mouth open, teeth showing"
    )
    return s.finish("mama-jo", tags, flip=True)


def vinnie_hook() -> Drawing:
    s, body = Sketch("#a9bccb"), "#8d6bbd"
    parts.road(s)
    parts.far_wheel(s, 90, 48)
    s.tube("M400 290L440 56M350 200L436 60", paint.YELLOW, 18)
    s.line("M406 252l14 -10M412 212l14 -10M419 172l14 -10M426 132l14 -10", 9)
    s.line("M466 62V150")
    s.shape(oval(446, 58, 24), paint.STEEL)
    s.tube("M466 150v20c30 12 24 52 -2 52q-20 0 -20 -22", paint.CHROME, 9)
    front = "M30 414C20 330 56 312 84 316Q92 272 184 272T284 316C312 312 348 330 338 414Z"
    s.sweep(box(60, 300, 338, 410), body, 0.18)
    s.solid(box(70, 150, 300, 310, 36, 14), body, 0.07)
    s.flank((290, 182), (298, 270), 0.016, 0.058, paint.GLASS)
    parts.windscreen(s, box(88, 170, 282, 280, 20, 8), "#c9e6c4")
    faces.eyes(s, 185, 230, 34, lid=0.44, tilt=18, skin=body, look=(0.5, 0.15), pupil=0.34)
    s.shape(front, body)
    parts.wheels(s, 342, 48, 0.145, paint.GOLD)
    with s.moved(186, 160, 7):
        s.shape("M-78 -6L-64 -96Q-30 -110 0 -88Q30 -110 64 -96L78 -6Z", paint.BLACK)
        s.inked("M-78 -6L-73 -40H73L78 -6Z", paint.RED)
        s.shape("M-134 -16Q0 -6 134 -16Q100 26 0 24T-134 -16Z", paint.BLACK, 5)
    parts.lamps(s, 184, 356, 122, 21)
    faces.grin(s, 184, 328, 88, 58)
    s.inked(box(202, 334, 236, 372, 4), paint.GOLD, 4)
    faces.moustache(s, 184, 312, 62, paint.BLACK, curled=True)
    parts.bumper(s, 20, 336, 398, paint.STEEL)
    s.tube("M70 280L46 264", paint.SLATE, 5)
    for turn in (-18, 10):
        with s.moved(48, 264, turn):
            s.shape(box(-21, -78, 21, 0, 3), "#8fd38a", 4, 5)
            props.lettering(s, "$", 0, -42, 28)
    tags = (
        "tow truck, purple paint, four wheels, hook, fedora, money, gold tooth, moustache, smiling, "
        "teeth showing"
    )
    return s.finish("vinnie-hook", tags)


def chef_patty() -> Drawing:
    s, body = Sketch("#f58f7c"), "#d5dde6"
    parts.road(s)
    parts.far_wheel(s, 94, 44)
    s.solid(box(36, 186, 306, 420, 30, 10), body, 0.21)
    s.flank((302, 232), (304, 324), 0.03, 0.18, paint.WINE, 3)
    s.flank((304, 324), (304, 340), 0.02, 0.2, paint.TAN, 3)
    for x, colour in ((366, paint.RED), (402, paint.YELLOW)):
        s.shape(f"M{x - 12} 320V282l12 -22l12 22V316Z", colour, 4, 4)
    for step in range(6):
        x = 322 + step * 26
        s.inked(f"M{x} 206h26l14 40q-13 16 -26 0Z", paint.WHITE if step % 2 else paint.RED, 4)
    parts.wheels(s, 312, 44, 0.17)
    s.shape(box(256, 152, 466, 188, 22), paint.TAN)
    s.shape(box(246, 122, 476, 156, 18), dark(paint.BROWN))
    s.inked("M262 120H460L420 148L384 130L336 154L300 130Z", paint.YELLOW)
    s.puff(paint.LIME, *((x, 112, 13) for x in range(260, 470, 20)))
    s.shape("M254 106C254 6 468 6 468 106Z", "#eaa64e", 12)
    s.line("M310 70l8 -4M350 52h9M396 62l8 4M358 82h9M424 84l7 4", 6, paint.WHITE)
    with s.moved(150, 194, -8):
        s.puff(paint.WHITE, (-56, -84, 40), (0, -108, 46), (52, -84, 38))
        s.shape(box(-66, -60, 66, 0, 5), paint.WHITE)
        s.line("M-30 -48v34M4 -48v34M36 -48v34", 3)
    parts.windscreen(s, box(58, 208, 284, 308, 16, 5))
    faces.eyes(s, 171, 260, 35, look=(0.4, -0.35), pupil=0.5)
    faces.blush(s, 171, 332, 84, 22)
    faces.laugh(s, 171, 330, 58, 54)
    s.shape("M196 346C190 306 244 302 230 346Z", paint.PINK, 4, 5)
    parts.lamps(s, 171, 372, 104, 18)
    parts.bumper(s, 24, 304, 402, paint.RED)
    tags = (
        "food truck, grey paint, four wheels, big, roof sign, chef hat, food, awning, smiling, mouth open, "
        "teeth showing, tongue out, rosy cheeks"
    )
    return s.finish("chef-patty", tags)


def sprinkles() -> Drawing:
    s, body = Sketch("#8f86dd"), "#ffc2d8"
    parts.road(s, 50, 340)
    parts.far_wheel(s, 106, 44)
    shell = "M52 420V330Q54 304 76 294V220Q78 176 130 176H280Q328 176 330 220L336 420Z"
    s.solid(shell, body, 0.17)
    s.flank((330, 216), (332, 300), 0.03, 0.14, paint.GLASS)
    s.flank((334, 322), (336, 418), 0.002, 0.172, "#86d8bd", 2)
    parts.wheels(s, 340, 44, 0.14, paint.TEAL)
    with s.moved(236, 180, 10):
        s.shape(box(-44, -54, 44, 4, 4, -16), paint.TAN)
        s.line("M-44 -44L0 2M-10 -52L38 -4M44 -44L0 2M10 -52L-38 -4", 3.5)
        s.tube("M40 -90L84 -140", paint.BROWN, 14)
        s.shape(box(-80, -90, 80, -50, 24), paint.WHITE)
        s.shape(box(-58, -120, 58, -84, 22), paint.WHITE)
        s.shape("M-34 -116Q-36 -140 -8 -144Q6 -148 8 -162Q44 -140 32 -116Z", paint.WHITE)
    parts.windscreen(s, box(94, 200, 312, 300, 20))
    faces.eye(s, 160, 248, 43, pupil=0.2, look=(0.1, 0))
    faces.eye(s, 250, 254, 34, pupil=0.26, look=(-0.1, -0.1))
    for x, y, turn, colour in (
        (70, 322, 30, paint.BLUE),
        (100, 314, -40, paint.RED),
        (316, 340, 70, paint.GREEN),
    ):
        with s.moved(x, y, turn):
            s.line("M-6 0H6", 7, colour)
    faces.laugh(s, 196, 322, 90, 68)
    parts.lamps(s, 194, 376, 116, 18)
    parts.bumper(s, 40, 334, 404, "#86d8bd")
    s.tube("M404 176V150", paint.STEEL, 7)
    s.shape("M380 136Q420 132 450 104V172Q420 154 380 158Z", paint.YELLOW, 5)
    s.shape(oval(450, 138, 13, 34), paint.ORANGE, 4, 5)
    props.note(s, 446, 74)
    props.note(s, 40, 170)
    props.note(s, 84, 96)
    tags = (
        "van, food truck, pink paint, four wheels, roof sign, ice cream, food, speakers, music, smiling, "
        "mouth open, teeth showing"
    )
    return s.finish("sprinkles", tags)


def next_day_ned() -> Drawing:
    s, body = Sketch("#c8dc78"), paint.WHITE
    parts.road(s)
    with s.tilted(-3, 346, 470):
        parts.far_wheel(s, 112, 44)
        s.shape(rounded(6, (446, 150), (500, 176), (496, 372), (456, 370)), paint.CHROME)
        s.solid("M56 420V336Q58 310 82 296L104 150Q108 128 134 128H300Q328 128 332 152L344 420Z", body, 0.15)
        s.flank((336, 262), (338, 310), 0.004, 0.15, paint.ORANGE, 2)
        s.inked(
            rounded(3, (362, 204), (408, 200), (408, 182), (444, 210), (408, 240), (408, 222), (362, 228)),
            paint.PURPLE,
            4,
        )
        parts.wheels(s, 346, 44, 0.125, paint.SLATE)
        parts.windscreen(s, box(100, 170, 322, 298, 16, 16))
        faces.eye_bags(s, 212, 236, 37)
        faces.eyes(s, 212, 236, 37, pupil=0.17, look=(0.4, 0))
        s.line("M138 232l16 4l-4 8M226 252l14 -6M142 254l14 -6", 3, paint.RED)
        faces.brows(s, 212, 180, -20)
        faces.shout(s, 200, 326, 52, 54)
        for _ in s.both_sides(200):
            s.shape(rounded(10, (70, 322), (122, 336), (118, 366), (68, 360)), paint.LAMP, 5)
        parts.bumper(s, 44, 340, 396, paint.BLACK, 32)
        s.line("M300 378l10 -8l8 8l10 -8", 4)
    props.parcel(s, 156, 134, 44, -3)
    props.parcel(s, 262, 92, 34, 16)
    props.parcel(s, 372, 76, 30, -22)
    props.parcel(s, 444, 112, 22, 30)
    props.parcel(s, 438, 482, 34, 8)
    props.sweat(s, 52, 196, 120)
    props.sweat(s, 36, 256, 90)
    tags = "van, white paint, four wheels, dented, cargo, parcels, sweat, mouth open, teeth showing"
    return s.finish("next-day-ned", tags, flip=True)


def disco_dee() -> Drawing:
    s, body = Sketch("#3f3a86"), "#e548b0"
    for beam in ("M420 70L0 0V70Z", "M420 70L0 200V320Z", "M420 70L512 240V140Z"):
        s.flat(beam, paint.LAMP, 0.22)
    parts.road(s, 50, 320)
    with s.tilted(3):
        parts.far_wheel(s, 108, 42)
        s.solid(box(56, 62, 310, 426, 36, 4), body, 0.19)
        for step, colour in enumerate((paint.YELLOW, paint.TEAL, paint.ORANGE)):
            near = 0.016 + step * 0.056
            s.flank((308, 100), (308, 170), near, near + 0.044, colour)
            s.flank((310, 226), (310, 306), near, near + 0.044, paint.LIME if step % 2 else paint.GLASS)
        parts.wheels(s, 316, 42, 0.15, paint.GOLD)
        parts.windscreen(s, box(80, 86, 286, 166, 16), paint.NAVY)
        for x in (130, 236):
            s.inked(oval(x, 126, 32), paint.TEAL)
            s.inked(oval(x, 126, 13), paint.BLACK)
        s.puff(paint.YELLOW, *((x, 188 + x % 3 * 3, 14) for x in range(56, 320, 23)))
        parts.windscreen(s, box(76, 212, 290, 312, 16))
        for x in (128, 238):
            s.shape(star(x, 264, 66, 40), paint.GOLD, 4)
            s.inked(oval(x, 266, 28), paint.PURPLE)
            s.line(f"M{x - 14} 266l12 -14", 6, paint.WHITE)
        faces.laugh(s, 183, 330, 70, 66)
        parts.lamps(s, 183, 372, 100, 18)
        parts.bumper(s, 46, 308, 408, paint.GOLD, 24)
    s.line("M440 0V30", 5, paint.CHROME)
    ball = oval(440, 72, 48)
    s.shape(ball, paint.CHROME, 12)
    with s.inside(ball):
        s.line(f"M390 48h100M390 72h100M390 96h100M440 20v100{oval(440, 72, 26, 48)}", 3)
    props.sparkle(s, 404, 44)
    for x, y, colour in ((28, 110, paint.LIME), (34, 230, paint.PINK), (24, 340, paint.YELLOW)):
        s.flat(star(x, y, 14, 7), colour)
    tags = (
        "bus, double-decker, pink paint, four wheels, big, shiny, sunglasses, disco ball, speakers, music, "
        "smiling, mouth open, teeth showing"
    )
    return s.finish("disco-dee", tags)


CAST = (sal, mama_jo, vinnie_hook, chef_patty, sprinkles, next_day_ned, disco_dee)
