"""Cars bought to be looked at."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, dark, light, oval, rounded, star


def sterling() -> Drawing:
    s, body = Sketch("#6f9fe0"), "#aeb5c4"
    parts.road(s)
    parts.far_wheel(s, 90, 50)
    front = "M30 412V322Q34 284 90 276H296Q346 284 350 322V412Z"
    s.sweep(front, body, 0.17)
    s.solid(box(70, 146, 326, 284, 34, 30), body, 0.115)
    s.flank((304, 172), (324, 266), 0.02, 0.1, paint.TINT, 16)
    parts.windscreen(s, box(90, 164, 308, 272, 22, 22), paint.TINT)
    faces.eyes(s, 198, 228, 35, lid=0.46, skin=body, look=(0.3, 0.12))
    faces.brow(s, 156, 186, 10)
    faces.brow(s, 242, 174, -14)
    s.shape(front, body)
    parts.wheels(s, 354, 50, 0.14)
    s.tube("M316 206C340 90 96 84 84 204", paint.BLACK, 7)
    s.tube("M80 230Q66 320 126 326", paint.BLACK, 3)
    s.inked(oval(130, 326, 13, 10), paint.BLACK)
    s.shape(box(62, 186, 94, 246, 15), paint.BLACK)
    with s.moved(366, 156, 3):
        s.tube("M-20 -76v-18h40v18", paint.BLACK, 4)
        s.shape(box(-58, -78, 58, 0, 9), paint.BROWN)
        s.line("M-58 -48H58", 4)
        s.inked(box(-9, -56, 9, -36, 3), paint.GOLD, 4)
    for _ in s.both_sides(190):
        s.shape(rounded(6, (40, 336), (106, 346), (100, 366), (40, 362)), "#e4f8ff", 4)
    faces.grin(s, 208, 318, 60, 38)
    parts.bumper(s, 22, 346, 392, paint.SLATE)
    s.shape("M178 398h24l18 68l-30 28l-30 -28Z", paint.RED)
    for _ in s.both_sides(190):
        s.inked("M190 384L126 374L152 420Z", paint.WHITE)
    s.inked(box(178, 380, 202, 406, 5, -5), paint.RED)
    props.sparkle(s, 316, 300)
    tags = (
        "sedan, grey paint, four wheels, shiny, tinted windows, tie, headset, briefcase, smiling, "
        "teeth showing, raised eyebrow"
    )
    return s.finish("sterling", tags)


def valentino() -> Drawing:
    s, body = Sketch("#ffd76a"), paint.RED
    parts.ground(s, 240)
    for _ in s.both_sides(256):
        parts.tyre(s, 34, 116, 360)
        s.shape(rounded(12, (128, 290), (22, 170), (62, 84), (150, 70), (172, 190)), body)
        s.inked(rounded(8, (150, 210), (78, 104), (138, 90)), paint.GLASS, 5)
        s.tube("M66 150l14 20", paint.CHROME, 4)
    s.shape(box(100, 160, 412, 300, 44, 56), body)
    parts.windscreen(s, box(126, 178, 386, 286, 26, 42))
    faces.eye(s, 208, 240, 36, lid=0.42, skin=body, look=(0.2, 0.15))
    faces.shut_eye(s, 302, 246, 32, -0.7)
    faces.brow(s, 204, 188, -12, 36)
    faces.brow(s, 304, 208, -8, 36)
    s.shape("M22 420L26 340Q40 276 120 278Q256 302 392 278Q472 276 486 340L490 420Q256 446 22 420Z", body, 16)
    for _ in s.both_sides(256):
        s.shape(rounded(6, (52, 310), (146, 326), (134, 346), (48, 340)), paint.LAMP, 4)
        s.inked(rounded(8, (44, 376), (116, 384), (130, 414), (42, 406)), paint.BLACK)
    parts.gleam(s, "M66 298Q94 286 134 296", body)
    props.beads(s, 256, 412, 112, 38, paint.GOLD)
    s.shape(oval(256, 468, 25), paint.GOLD, 5)
    s.inked(star(256, 468, 14, 7), paint.WHITE, 3)
    faces.grin(s, 256, 346, 88, 56)
    s.tube("M142 376Q260 376 376 350", paint.GREEN, 5)
    s.inked("M340 360q4 34 38 28q-6 -28 -38 -28Z", paint.GREEN, 4)
    s.puff("#ffc1d6", (396, 326, 18), (414, 346, 18), (390, 352, 18))
    s.line("M398 342q10 -8 0 -13q-16 0 -12 17q10 14 26 2", 4)
    props.heart(s, 256, 96, 38, paint.PINK)
    props.sparkle(s, 454, 290)
    tags = (
        "sports car, red paint, four wheels, shiny, chain, flowers, heart, winking, smiling, "
        "teeth showing, raised eyebrow"
    )
    return s.finish("valentino", tags)


def tiffany() -> Drawing:
    s, body = Sketch("#8fe0dc"), paint.PINK
    parts.road(s)
    parts.far_wheel(s, 94, 48)
    s.shape("M370 300L488 204Q496 260 474 320Z", dark(body))
    for x, y, turn, colour in ((404, 270, 12, paint.YELLOW), (352, 270, 2, paint.WHITE)):
        with s.moved(x, y, turn):
            s.line("M-16 -92C-18 -134 18 -134 16 -92", 5)
            s.shape(box(-36, -96, 36, 30, 4, 4), colour)
            props.heart(s, 6, -54, 15, paint.PURPLE)
    front = "M32 404C22 310 44 280 100 284Q192 262 286 284C340 280 362 310 352 404Z"
    s.sweep(front, body, 0.16)
    s.shape("M290 150C340 70 390 130 456 62C452 150 380 122 300 176Z", paint.PURPLE)
    s.shape("M290 150C300 80 330 76 356 44C372 110 330 112 300 170Z", paint.PURPLE)
    s.shape(box(66, 136, 318, 296, 36, 14), paint.CHROME)
    parts.windscreen(s, box(82, 152, 302, 290, 28, 12), "#d3f3f7")
    s.shape(oval(300, 152, 18), paint.PURPLE, 5)
    for x in (134, 250):
        props.heart(s, x, 220, 64, paint.WHITE)
        props.heart(s, x, 219, 46, paint.WINE)
        s.line(f"M{x - 28} 212l12 -14", 6, paint.WHITE)
    s.shape(front, body)
    s.flank((354, 318), (354, 334), 0.01, 0.15, paint.WHITE)
    parts.gleam(s, "M124 298Q160 288 200 288", body)
    parts.wheels(s, 356, 48, 0.135, paint.WHITE)
    parts.lamps(s, 192, 334, 118, 27)
    faces.lashes(s, 192, 334, 27, 118 / 27)
    faces.lips(s, 192, 342, 58, "#d81e50")
    s.flat(oval(256, 308, 5), paint.BLACK)
    parts.bumper(s, 22, 346, 394)
    props.sparkle(s, 56, 120, 30)
    props.sparkle(s, 106, 70, 18)
    tags = (
        "convertible, pink paint, four wheels, open top, shiny, chrome, vintage, sunglasses, lipstick, "
        "scarf, shopping bags, cargo, heart, eyelashes, smiling"
    )
    return s.finish("tiffany", tags, flip=True)


def lord_ashby() -> Drawing:
    s, body = Sketch("#c65468"), "#f7f0e2"
    parts.road(s, 30, 260, 0.24)
    parts.far_wheel(s, 76, 46)
    front = box(26, 298, 268, 414, 26)
    s.sweep(front, body, 0.255)
    s.solid(box(48, 176, 256, 304, 30, 14), body, 0.2)
    for near, far in ((0.014, 0.052), (0.064, 0.186)):
        s.flank((244, 202), (254, 280), near, far, paint.BLACK, 16)
    s.line("M336 256l24 -38M358 252l12 -20", 5, paint.STEEL)
    s.flank((268, 324), (268, 334), 0.008, 0.245, paint.GOLD, 2)
    parts.windscreen(s, box(64, 194, 240, 294, 16, 10))
    faces.eye(s, 112, 248, 30, lid=0.58, skin=body, look=(0, 0.4))
    faces.eye(s, 190, 244, 34, lid=0.36, skin=body, look=(-0.1, 0.2))
    faces.brow(s, 110, 212, 10, 28)
    s.shape(front, body)
    s.tube(oval(190, 244, 39), paint.GOLD, 5)
    s.line("M226 262Q256 300 238 318", 4, dark(paint.GOLD))
    parts.wheels(s, 274, 46, 0.215, paint.GOLD)
    with s.moved(152, 176, -6):
        s.shape(box(-56, -134, 56, 0, 10, -10), paint.BLACK)
        s.inked(box(-57, -40, 57, -10, 1, -2), paint.GOLD)
        s.shape("M-98 -18Q0 0 98 -18Q92 12 0 12Q-92 12 -98 -18Z", paint.BLACK, 4)
        parts.gleam(s, "M-44 -116l4 58", paint.BLACK)
    s.shape("M104 400V310L147 288L190 310V400Z", paint.GOLD)
    parts.lamps(s, 147, 364, 90, 22)
    faces.frown(s, 147, 366, 26)
    faces.moustache(s, 147, 332, 84, paint.STEEL, curled=True)
    parts.bumper(s, 16, 266, 398)
    props.bow_tie(s, 147, 420, paint.BLACK)
    with s.moved(364, 176, 14):
        s.shape("M-22 -20V-66Q-8 -80 -8 -112H8Q8 -80 22 -66V-20Z", "#2f7a52", 5)
        s.inked(box(-10, -126, 10, -92, 4), paint.GOLD)
    s.shape(box(338, 126, 398, 178, 6, -10), paint.CHROME)
    props.sparkle(s, 440, 92)
    tags = (
        "limousine, white paint, four wheels, big, shiny, chrome, tinted windows, top hat, monocle, "
        "moustache, bow tie, wine, frowning"
    )
    return s.finish("lord-ashby", tags)


def saint_volt() -> Drawing:
    s, body = Sketch("#6fcf9b"), "#f6f9fb"
    parts.road(s)
    parts.far_wheel(s, 102, 46)
    s.tube("M440 320C510 290 470 220 452 200S440 160 446 140", paint.ORANGE, 8)
    with s.moved(448, 134, 10):
        s.tube("M-11 -36v-22M11 -36v-22", paint.CHROME, 4)
        s.shape("M-28 -38H28V-18Q26 8 0 8T-28 -18Z", paint.ORANGE, 5)
    shell = "M60 422Q26 400 42 330C66 270 80 142 204 142S330 270 350 330Q362 400 336 422Z"
    s.solid(shell, body, 0.135)
    s.inked("M314 184Q392 170 424 264L350 278Q338 220 314 184Z", paint.TINT)
    parts.wheels(s, 354, 46, 0.115, paint.TEAL)
    parts.windscreen(s, "M84 280C100 200 132 166 204 166S298 200 316 280Q200 306 84 280Z", "#b9eef0")
    for x in (158, 246):
        faces.shut_eye(s, x, 244, 30)
    faces.brows(s, 202, 204, -14)
    for _ in s.both_sides(197):
        s.inked("M54 318Q94 316 122 340Q78 348 54 318Z", "#7de8f2")
    faces.smirk(s, 196, 334, 48)
    s.inked("M204 366l-26 28h18l-8 24l30 -32h-18Z", paint.YELLOW, 4)
    s.tube(oval(226, 80, 88, 24), paint.YELLOW, 12)
    s.shape("M80 226C20 220 22 160 30 130C80 140 104 180 80 226Z", paint.GREEN)
    s.line("M82 236Q68 200 48 164", 5)
    props.sparkle(s, 352, 82)
    tags = (
        "hatchback, white paint, four wheels, electric, shiny, halo, plug, plant, eyes closed, smiling, "
        "tinted windows"
    )
    return s.finish("saint-volt", tags, flip=True)


def vesper() -> Drawing:
    s, body = Sketch("#b79bdc"), paint.BLACK
    s.inked("M92 36A58 58 0 1 0 148 116A50 50 0 0 1 92 36Z", paint.LAMP)
    parts.road(s)
    parts.far_wheel(s, 92, 46)
    front = "M36 412V330L50 278L104 302H270L324 278L336 330V412Z"
    s.sweep(front, light(body, 0.08), 0.185)
    s.solid("M68 306L78 190Q186 120 304 190L318 306Z", light(body, 0.08), 0.185)
    s.flank((306, 202), (316, 282), 0.035, 0.17, paint.LAMP, 10)
    s.inked("M338 202h34q0 44 -30 72ZM448 200h-34q4 40 38 62Z", paint.PURPLE, 4)
    parts.windscreen(s, "M88 294L96 202Q188 146 288 202L298 294Z", "#d9d2ee")
    faces.eyes(s, 192, 244, 35, lid=0.48, tilt=-6, skin=paint.PURPLE, look=(0.3, 0.02))
    faces.lashes(s, 192, 244, 35)
    s.line("M146 284v10M238 284v10", 6)
    s.shape(front, light(body, 0.08))
    parts.wheels(s, 340, 46, 0.15)
    parts.lamps(s, 186, 336, 114, 24, "#d8b5ff")
    faces.lips(s, 186, 348, 46, "#b23a86", -0.2)
    parts.bumper(s, 24, 332, 396)
    for x in range(56, 320, 42):
        s.inked(f"M{x - 10} 424h20l-10 24Z", paint.CHROME, 4)
    for x, top in ((182, 110), (218, 88), (254, 116)):
        s.shape(box(x - 12, top, x + 12, 162, 5), paint.CREAM, 5, 5)
        s.inked(f"M{x} {top - 42}c22 26 10 36 0 36s-22 -10 0 -36Z", paint.ORANGE, 4)
    s.line("M376 140v24M392 140v26", 5)
    s.inked("M350 64L316 78L350 88Z", paint.GOLD, 4)
    s.shape("M346 80C344 40 394 44 394 78Q430 96 462 148Q400 150 372 140Q342 122 346 80Z", body)
    s.line("M378 98Q384 124 420 128", 4, paint.STEEL)
    faces.eye(s, 366, 72, 10)
    tags = (
        "estate, hearse, black paint, four wheels, vintage, chrome, candles, bird, moon, lipstick, "
        "eyeshadow, eyelashes, frowning"
    )
    return s.finish("vesper", tags)


def chip() -> Drawing:
    s, body = Sketch("#8fd06c"), paint.WHITE
    parts.road(s, 70, 330, 0.14)
    parts.far_wheel(s, 120, 40)
    for x, y in ((436, 156), (466, 168), (478, 204)):
        s.tube(f"M436 290L{x} {y}", paint.CHROME, 3)
        s.shape(oval(x + 6, y, 16, 10), paint.STEEL, 4, 5)
    with s.moved(436, 330, 12):
        s.shape(box(-26, -104, 26, 10, 10), paint.RED)
        s.inked(box(-29, -108, 29, -88, 5), body)
    front = "M68 424C56 330 90 300 196 300S332 330 322 424Z"
    s.tube("M392 310V130", paint.SLATE, 7)
    s.sweep(front, body, 0.13)
    s.shape(box(290, 240, 388, 312, 22), paint.TAN)
    s.tube("M92 330L100 130M302 330L296 130", paint.SLATE, 8)
    parts.windscreen(s, box(100, 176, 296, 310, 8), "#d3f3f0")
    s.solid(box(72, 96, 318, 134, 20, 14), body, 0.12)
    for x in range(104, 300, 52):
        s.inked(f"M{x} 96h26v38h-26Z", paint.PINK, 3.5)
    faces.eyes(s, 198, 250, 35, lid=0.48, skin=paint.PINK, look=(-0.2, 0.2))
    s.shape(box(92, 162, 304, 194, 8), paint.NAVY, 5)
    s.shape("M96 190Q200 170 302 190Q230 232 56 218Z", paint.BLUE, 5)
    s.shape(front, body)
    parts.wheels(s, 326, 40, 0.115)
    faces.blush(s, 194, 336, 84)
    faces.laugh(s, 194, 330, 58, 52)
    parts.lamps(s, 194, 378, 100, 17)
    parts.bumper(s, 60, 318, 406, paint.NAVY, 24)
    s.tube("M76 356Q40 350 46 322", paint.SLATE, 5)
    props.cocktail(s, 50, 326, 0, paint.LIME)
    s.line("M356 102V24", 6)
    s.inked("M356 24l66 20l-66 22Z", paint.RED)
    tags = (
        "golf cart, white paint, four wheels, small, electric, visor, cocktail, golf clubs, flag, cargo, "
        "smiling, mouth open, teeth showing, rosy cheeks"
    )
    return s.finish("chip", tags, flip=True)


CAST = (sterling, valentino, tiffany, lord_ashby, saint_volt, vesper, chip)
