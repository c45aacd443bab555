"""Everyday cars."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, dark, light, oval, rounded, star


def carpool_carol() -> Drawing:
    s, body = Sketch("#f9d9a0"), "#5f9fd6"
    parts.road(s)
    parts.far_wheel(s, 96, 46)
    shell = "M42 410C30 330 44 300 66 276L92 160Q98 134 130 132H290Q318 134 324 160L346 290Q356 350 350 410Z"
    s.solid(shell, body, 0.17)
    s.flank((326, 166), (342, 264), 0.018, 0.075, paint.GLASS)
    s.flank((326, 166), (342, 264), 0.088, 0.155, paint.GLASS)
    for x, y, colour in ((392, 304, paint.YELLOW), (432, 292, paint.PINK), (466, 290, paint.WHITE)):
        s.inked(star(x, y, 17, 9), colour, 3.5)
    parts.wheels(s, 352, 46, 0.14)
    s.tube("M196 132v-16H420v22M270 116v16M350 116v16", paint.SLATE, 5)
    s.shape(box(214, 56, 346, 112, 22), paint.RED)
    s.line("M250 58v54M312 58v54M262 56q18 -26 38 0", 5)
    ball = oval(384, 76, 36)
    s.shape(ball, paint.WHITE)
    with s.inside(ball):
        for x, y in ((382, 76), (352, 56), (408, 48), (418, 92), (364, 110)):
            s.flat(star(x, y, 14, 11), paint.BLACK)
    props.coffee(s, 144, 130, -5, 0.95)
    parts.windscreen(s, box(82, 156, 326, 284, 22, 20))
    faces.eye_bags(s, 202, 218)
    faces.eyes(s, 202, 218, lid=0.5, tilt=-10, skin=body, look=(0, 0.25), pupil=0.32)
    faces.lashes(s, 202, 222)
    for _ in s.both_sides(196):
        s.shape(rounded(12, (52, 306), (112, 318), (108, 346), (50, 342)), paint.LAMP, 5)
    faces.wobble(s, 196, 346, 52)
    s.flat(oval(292, 372, 30, 17), dark(body))
    s.line("M266 366l16 8l8 -14l12 16l16 -8M74 368l30 -6M82 380l28 -6", 4)
    with s.tilted(-4, 340, 400):
        parts.bumper(s, 32, 336, 392, paint.STEEL)
    tags = "minivan, blue paint, four wheels, dented, roof rack, cargo, stickers, coffee, football, eyelashes"
    return s.finish("carpool-carol", tags)


def learner_lee() -> Drawing:
    s, body = Sketch("#c9b8f0"), "#8fdc9a"
    parts.road(s, 70, 340, 0.13)
    parts.far_wheel(s, 120, 44)
    shell = "M74 416C58 350 70 310 96 294C100 190 130 164 212 164S322 190 330 294C350 316 352 360 342 416Z"
    s.solid(shell, body, 0.12)
    s.flank((316, 204), (330, 288), 0.02, 0.1, paint.GLASS, 20)
    parts.wheels(s, 344, 44, 0.105)
    s.solid(box(170, 62, 276, 164, 10), paint.WHITE, 0.025)
    props.lettering(s, "L", 226, 110, 62, paint.RED)
    parts.windscreen(s, box(110, 188, 316, 300, 34, 16))
    faces.eyes(s, 212, 252, 38, pupil=0.2, look=(-0.15, 0), gap=1.08)
    faces.brows(s, 212, 198, -22)
    parts.lamps(s, 208, 342, 102, 22)
    faces.grimace(s, 208, 332, 62, 50)
    parts.bumper(s, 62, 336, 398, paint.SLATE)
    for x, y, turn in ((72, 196, 130), (48, 256, 100), (380, 126, -140)):
        props.sweat(s, x, y, turn)
    s.line("M44 318q-10 20 0 40M26 326q-6 12 0 24M466 230q12 20 2 44M484 236q8 14 2 28", 5)
    props.cone(s, 54, 484, -8, 0.78)
    tags = "hatchback, green paint, four wheels, small, roof sign, traffic cone, sweat, teeth showing"
    return s.finish("learner-lee", tags)


def mildred() -> Drawing:
    s, body = Sketch("#cdeccf"), "#c3a0e3"
    parts.road(s)
    parts.far_wheel(s, 92, 46)
    front = "M36 408C22 300 70 284 112 306Q196 256 280 306C322 284 366 300 354 408Z"
    s.sweep(front, body, 0.16)
    s.solid("M88 310C84 180 120 146 206 146S324 180 322 310Z", body, 0.11)
    s.flank((312, 196), (322, 284), 0.018, 0.09, paint.GLASS, 20)
    parts.windscreen(s, box(102, 176, 306, 290, 36, 12))
    s.shape(front, body)
    parts.wheels(s, 356, 46, 0.135, paint.WHITE)
    s.puff(
        "#f1eef7",
        (88, 190, 22),
        (102, 158, 27),
        (140, 144, 26),
        (276, 144, 26),
        (312, 158, 27),
        (330, 186, 20),
    )
    props.brimmed_hat(s, 214, 128, -6, paint.PINK, paint.WINE, 0.98)
    props.flower(s, 266, 90, 30, paint.WHITE)
    faces.eyes(s, 204, 236, 37, lid=0.22, tilt=-10, skin=body, pupil=0.52, look=(0.2, 0.05), gap=1.25)
    faces.spectacles(s, 204, 236, 42, paint.WINE)
    parts.lamp(s, 70, 338, 25)
    s.inked(star(322, 336, 48, 30, 9), paint.YELLOW, 4)
    parts.lamp(s, 322, 336, 25, paint.ORANGE)
    parts.gleam(s, "M140 308Q166 296 196 295", body)
    faces.lips(s, 196, 342, 38, paint.RED, 0.35)
    s.line("M148 326q-10 16 0 32M244 326q10 16 0 32", 4)
    parts.bumper(s, 26, 346, 398)
    props.beads(s, 194, 380, 124, 56, paint.WHITE)
    tags = (
        "sedan, purple paint, four wheels, vintage, chrome, glasses, sun hat, pearls, lipstick, flowers, "
        "smiling"
    )
    return s.finish("mildred", tags, flip=True)


def rusty() -> Drawing:
    s, body = Sketch("#a9dbe6"), "#c9975a"
    parts.road(s)
    props.smoke(s, 466, 232, 19)
    props.smoke(s, 460, 168, 24)
    s.tube("M462 300V264", paint.STEEL, 10)
    parts.far_wheel(s, 96, 44)
    front = rounded(20, (44, 304), (180, 290), (346, 296), (348, 412), (40, 420))
    s.sweep(front, body, 0.16)
    s.solid(box(76, 160, 326, 304, 16, 24), body, 0.1)
    s.flank((308, 182), (324, 280), 0.018, 0.085, paint.SLATE)
    s.flank((348, 304), (348, 392), 0.02, 0.1, paint.TEAL)
    parts.windscreen(s, box(94, 178, 308, 286, 12, 18))
    s.shape(front, body)
    parts.wheel(s, 352, 34, 0.135, paint.YELLOW)
    parts.wheel(s, 352, 46, hub=paint.RUST)
    mattress = "M54 142Q210 58 414 124Q430 150 408 172Q220 122 72 190Q44 176 54 142Z"
    s.shape(mattress, paint.WHITE)
    with s.inside(mattress):
        for x in range(80, 420, 34):
            s.line(f"M{x} 80v120", 9, "#93aedb")
    s.line(mattress)
    s.tube("M330 104q18 30 14 64", paint.TAN, 3)
    s.line("M170 100V72l-46 -6l40 -26l44 22l-38 10", 5)
    faces.eye(s, 160, 238, 37, pupil=0.3, look=(-0.3, -0.1))
    faces.eye(s, 240, 244, 29, lid=0.5, skin=body, look=(0.25, 0.3))
    s.line("M300 204l-24 -14M300 204l-30 10l-10 -8M300 204l-12 28l6 20", 3.5)
    for x, y, r in ((70, 392, 20), (98, 398, 13), (300, 386, 20), (276, 394, 12), (250, 308, 11)):
        s.flat(star(x, y, r, r * 0.75, 7), paint.RUST)
    parts.lamp(s, 82, 338, 24)
    s.inked(oval(306, 334, 23), paint.BLACK)
    for turn in (35, -40):
        with s.moved(306, 334, turn):
            s.inked(box(-38, -10, 38, 10, 1), paint.CHROME, 4)
    s.inked("M128 338Q190 350 258 326C246 404 146 402 128 338Z", paint.WINE, 6)
    s.inked("M156 342v22h22v-20ZM204 341l2 20l22 -4l-2 -21Z", paint.WHITE, 4)
    with s.tilted(-9, 330, 410):
        parts.bumper(s, 28, 326, 396, paint.STEEL, 24)
    tags = (
        "sedan, brown paint, four wheels, rusty, dented, cracked glass, duct tape, dirty, smoke, cargo, "
        "mattress, smiling, mouth open, teeth showing"
    )
    return s.finish("rusty", tags)


def professor_ott() -> Drawing:
    s, body = Sketch("#f6c9b4"), "#3f8a68"
    parts.road(s)
    parts.far_wheel(s, 92, 46)
    front = box(38, 296, 334, 414, 12)
    s.sweep(front, body, 0.19)
    s.solid(box(62, 172, 322, 300, 12, 12), body, 0.19)
    for near in (0.014, 0.072, 0.13):
        s.flank((312, 192), (320, 282), near, near + 0.047, paint.GLASS, 5)
    s.flank((334, 312), (334, 372), 0.012, 0.18, paint.TAN, 4)
    parts.windscreen(s, box(80, 188, 304, 290, 10, 8))
    s.shape(front, body)
    parts.wheels(s, 338, 46, 0.155)
    s.tube("M120 170v-14H430v16M220 156v14M330 156v14", paint.CHROME, 4)
    for x, y, turn, colour in (
        (236, 150, 0, paint.WINE),
        (222, 116, -3, paint.BLUE),
        (240, 80, 4, paint.GOLD),
    ):
        with s.moved(x, y, turn):
            s.shape(box(-84, -34, 84, 0, 8), colour, 5)
            s.inked(box(-54, -25, 84, -9, 5), paint.WHITE, 3.5)
    s.tube("M376 150V136M346 124A44 44 0 0 0 408 62", paint.GOLD, 4)
    s.shape(oval(374, 94, 34), paint.GLASS)
    s.flat("M352 76q20 -14 24 2t-8 16t-2 20q-18 -10 -14 -38M386 94q16 -4 14 10t-16 12Z", paint.GREEN)
    faces.eyes(s, 192, 244, 34, lid=0.3, skin=body, look=(0.25, -0.05), gap=1.3)
    faces.spectacles(s, 192, 244, 39, paint.BROWN)
    faces.brow(s, 144, 192, 4, 36, paint.WHITE)
    faces.brow(s, 242, 180, -12, 36, paint.WHITE)
    for _ in s.both_sides(186):
        s.shape(box(52, 314, 104, 350, 5), paint.LAMP, 5)
    faces.shout(s, 186, 340, 26, 36)
    faces.moustache(s, 186, 326, 66, paint.WHITE)
    parts.bumper(s, 26, 330, 392, paint.SLATE)
    props.bow_tie(s, 186, 416, paint.RED)
    tags = (
        "estate, green paint, four wheels, vintage, roof rack, cargo, glasses, moustache, bow tie, book, "
        "globe, mouth open, teeth showing, raised eyebrow"
    )
    return s.finish("professor-ott", tags, flip=True)


def turbo_kyle() -> Drawing:
    s, body = Sketch("#7d68c9"), paint.LIME
    parts.road(s)
    s.tube("M420 310L436 180M454 300L466 180", paint.STEEL, 6)
    s.shape(rounded(8, (290, 156), (488, 140), (478, 182), (290, 196)), paint.PINK)
    s.shape(rounded(6, (466, 124), (498, 108), (490, 192), (460, 196)), paint.BLACK, 4)
    front = "M30 436L36 348Q46 314 96 308H296Q346 314 354 348L360 436Z"
    s.sweep(front, body, 0.15)
    s.solid(box(78, 196, 326, 316, 28, 28), body, 0.1)
    s.flank((306, 216), (324, 298), 0.018, 0.085, paint.TINT, 14)
    parts.windscreen(s, box(96, 212, 308, 304, 18, 20), paint.TINT)
    faces.eyes(s, 202, 262, 34, lid=0.36, tilt=18, skin=body, look=(-0.2, 0.15), pupil=0.34)
    s.shape(front, body)
    parts.gleam(s, "M72 324Q100 318 150 320", body)
    parts.wheels(s, 364, 48, 0.125, paint.PINK)
    props.cap(s, 222, 192, 8, paint.RED, paint.WHITE, 1.05)
    for _ in s.both_sides(196):
        s.shape(rounded(6, (48, 336), (130, 350), (116, 370), (50, 364)), "#d6f6ff", 4)
        s.inked(oval(74, 404, 24), paint.BLACK)
        s.inked(oval(74, 404, 10), paint.STEEL, 3)
    s.shape(box(18, 432, 350, 454, 6, 10), paint.BLACK, 5)
    faces.grin(s, 198, 372, 78, 46)
    s.shape("M200 406Q224 410 246 398C268 470 204 484 200 406Z", paint.PINK, 5)
    s.line("M224 412l5 24", 4)
    s.inked(star(414, 322, 20, 10), paint.YELLOW, 3.5)
    s.inked(oval(452, 314, 11, 14), light(paint.BLUE), 3.5)
    props.note(s, 42, 150)
    props.note(s, 108, 90)
    tags = (
        "hatchback, green paint, four wheels, spoiler, stickers, tinted windows, cap, music, smiling, "
        "teeth showing, tongue out"
    )
    return s.finish("turbo-kyle", tags)


def pip() -> Drawing:
    s, body = Sketch("#ffe9a6"), "#8fd3f0"
    parts.ground(s, 170)
    parts.tyre(s, 230, 282, 400)
    for _ in s.both_sides(256):
        parts.tyre(s, 122, 168, 390)
        parts.mirror(s, (122, 280), paint.WHITE, -34)
    s.tube("M330 150L384 120", paint.GOLD, 12)
    with s.moved(392, 114, 60):
        for _ in s.both_sides(0):
            s.shape("M0 8C76 44 76 -72 0 -14Z", paint.GOLD, 5)
            s.inked(oval(34, -8, 10), s.background, 4)
    egg = "M256 116C366 116 408 240 404 340Q402 432 256 432T108 340C104 240 146 116 256 116Z"
    s.shape(egg, body, 18)
    parts.gleam(s, "M186 156Q206 136 236 132", body)
    parts.windscreen(s, "M134 296C134 200 180 156 256 156S378 200 378 296Q256 322 134 296Z", "#e2f6f8")
    faces.eyes(s, 256, 250, 42, pupil=0.64, look=(-0.2, 0.2), gap=1.1)
    faces.brows(s, 256, 188, -20, 40)
    faces.blush(s, 256, 334, 66, 28)
    parts.lamps(s, 256, 344, 128, 26)
    faces.wobble(s, 256, 346, 22)
    s.shape("M380 380Q430 392 470 364L484 408Q430 434 376 408Z", paint.RED)
    s.shape("M114 378Q256 408 398 378L390 412Q256 448 122 412Z", paint.RED)
    s.line(
        "M164 394l-2 20M210 398v22M256 400v24M302 398v22M348 394l2 20M424 392l3 20M454 384l7 18",
        9,
        paint.WHITE,
    )
    props.sweat(s, 110, 160, 140)
    tags = "car, bubble car, blue paint, three wheels, small, vintage, scarf, rosy cheeks, wind-up key, sweat"
    return s.finish("pip", tags)


CAST = (carpool_carol, learner_lee, mildred, rusty, professor_ott, turbo_kyle, pip)
