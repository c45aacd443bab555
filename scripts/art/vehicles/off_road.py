"""Machines for mud, and one that has never seen any."""

from scripts.art.drawing import Drawing
from scripts.art.vehicles import faces, paint, parts, props
from scripts.art.vehicles.sketch import Sketch, box, dark, light, oval, star


def big_rick() -> Drawing:
    s, body = Sketch("#f9b572"), "#3564c4"
    parts.road(s)
    s.tube("M420 210V36", paint.CHROME, 3)
    s.shape("M424 36q36 -12 72 4l-14 26l14 28q-36 -16 -72 -2Z", paint.BLACK, 5)
    s.flat("M460 40l-22 26h14l-6 18l24 -28h-14Z", paint.YELLOW)
    parts.wheel(s, 104, 74, 0.01, paint.BLACK, knobbly=True)
    s.tube("M110 398H320M130 320L200 398L280 320M330 390L420 320", paint.RED, 10)
    s.inked(oval(204, 398, 24), paint.STEEL)
    front = box(30, 196, 338, 330, 20)
    s.sweep(front, body, 0.19)
    s.inked("M404 196H484V208L404 214Z", paint.BLACK)
    s.solid(box(62, 88, 316, 204, 18, 18), body, 0.085)
    s.flank((302, 108), (314, 186), 0.016, 0.072, paint.TINT)
    parts.windscreen(s, box(80, 104, 298, 194, 12, 14))
    faces.sunglasses(s, 189, 152, 96, paint.BLACK)
    faces.brows(s, 189, 114, 10, 52)
    s.shape(front, body)
    parts.wheel(s, 350, 72, 0.135, paint.BLACK, knobbly=True)
    parts.wheel(s, 328, 74, 0.01, paint.BLACK, knobbly=True)
    s.tube("M92 80H296", paint.BLACK, 8)
    for x in range(108, 300, 56):
        parts.lamp(s, x, 56, 24)
    for _ in s.both_sides(184):
        s.shape(box(40, 218, 80, 280, 8), paint.LAMP, 5)
    s.shape(box(90, 210, 278, 300, 16), paint.CHROME)
    faces.grimace(s, 184, 228, 80, 56)
    parts.bumper(s, 18, 340, 300, height=40)
    tags = (
        "pickup, blue paint, four wheels, big, big tyres, shiny, chrome, light bar, flag, tinted windows, "
        "sunglasses, teeth showing, frowning"
    )
    return s.finish("big-rick", tags)


def crusher() -> Drawing:
    s, body = Sketch("#c8dc78"), paint.PURPLE
    parts.ground(s, 240)
    s.shape("M166 464l4 -28l36 -4l10 -26l38 12l38 -14l14 28l36 4l4 28Z", paint.YELLOW)
    s.inked("M220 434l4 -14l30 8l32 -10l8 16Z", paint.GLASS, 4)
    for x in (204, 308):
        s.inked(oval(x, 464, 22, 12), paint.RUBBER)
    s.tube("M130 380H382M170 290L256 380L342 290", paint.STEEL, 12)
    with s.tilted(-5, 256, 240):
        for _ in s.both_sides(256):
            s.shape("M166 128C96 130 66 84 84 34C104 74 136 78 176 78Z", paint.CREAM)
        s.shape(box(130, 68, 382, 190, 24, 26), body)
        parts.windscreen(s, box(150, 86, 362, 180, 14, 20), paint.LAMP)
        faces.eyes(s, 256, 138, 36, lid=0.32, tilt=26, skin=dark(body), pupil=0.22, look=(0, 0.25))
        front = box(88, 176, 424, 322, 34)
        s.shape(front, body)
        for _ in s.both_sides(256):
            flames = "M90 300V208L108 236Q104 200 122 184Q122 214 136 226Q140 206 156 200Q146 240 170 300Z"
            s.inked(flames, paint.ORANGE, 4)
        jaws = "M164 204Q256 222 348 204C384 360 128 360 164 204Z"
        s.flat(jaws, dark(paint.WINE, 0.4))
        with s.inside(jaws):
            s.inked(oval(256, 304, 54, 34), paint.PINK)
            for x in range(160, 340, 38):
                s.inked(f"M{x} 196h40l-20 54ZM{x} 330h40l-20 {-56 + 22 * (190 < x < 300)}Z", paint.WHITE, 4)
        s.line(jaws)
    for _ in s.both_sides(256):
        parts.tyre(s, 18, 152, 264)
    tags = (
        "monster truck, purple paint, four wheels, big, big tyres, flames, horns, mouth open, "
        "teeth showing, frowning"
    )
    return s.finish("crusher", tags)


def summit_sue() -> Drawing:
    s, body = Sketch("#a8d8f2"), paint.ORANGE
    parts.road(s)
    parts.wheel(s, 102, 60, hub=paint.BROWN, knobbly=True)
    s.shape(oval(462, 276, 30, 52), paint.RUBBER)
    front = box(52, 262, 332, 390, 14)
    s.sweep(front, body, 0.15)
    s.solid(box(70, 140, 320, 268, 12, 6), body, 0.15)
    s.flank((316, 160), (320, 248), 0.018, 0.07, paint.GLASS)
    s.flank((316, 160), (320, 248), 0.084, 0.135, paint.GLASS)
    parts.windscreen(s, box(86, 156, 304, 258, 10, 4))
    faces.eyes(s, 195, 214, 35, look=(0.1, -0.1))
    faces.lashes(s, 195, 214, 35)
    s.shape(front, body)
    s.tube("M52 290V172q0 -18 -20 -18", paint.BLACK, 12)
    s.tube("M110 140v-18H420v24M220 122v18M320 122v18", paint.BLACK, 5)
    s.shape("M44 48C150 92 380 92 482 52C476 116 420 120 264 120S54 116 44 48Z", paint.GREEN, 12)
    s.tube("M170 80v40M360 80v40", paint.YELLOW, 4)
    s.tube("M180 74L330 52", paint.TAN, 5)
    s.shape("M316 46l62 -22q16 16 4 34l-64 4Z", paint.YELLOW, 4)
    s.flat("M55 386V346q12 22 22 0t18 6t22 8t26 12H250q12 -30 26 -10t22 -14t31 4v34Z", paint.BROWN)
    for x, y, r in ((356, 300, 13), (388, 318, 9), (424, 284, 11), (124, 276, 6)):
        s.flat(star(x, y, r, r * 0.7, 6), dark(paint.BROWN))
    parts.lamps(s, 192, 306, 102, 27)
    faces.laugh(s, 192, 296, 60, 60)
    parts.bumper(s, 36, 330, 372, paint.BLACK)
    parts.wheels(s, 342, 60, 0.13, paint.BROWN, knobbly=True)
    tags = (
        "suv, orange paint, four wheels, big tyres, dirty, roof rack, cargo, spare tyre, canoe, eyelashes, "
        "smiling, mouth open, teeth showing"
    )
    return s.finish("summit-sue", tags, flip=True)


def old_amos() -> Drawing:
    s, body = Sketch("#f3dd8c"), "#c8452f"
    parts.road(s, 60, 380)
    parts.wheel(s, 170, 100, 0.03, paint.CREAM, knobbly=True)
    parts.wheel(s, 90, 42, 0.01, paint.CREAM)
    s.tube("M90 426H260", paint.SLATE, 12)
    s.tube("M336 240V92q0 -14 14 -20", paint.SLATE, 13)
    props.smoke(s, 392, 54, 24, "#b9b2c2")
    front = "M78 410V230C78 140 274 140 274 230V410Z"
    s.solid(front, body, 0.13)
    s.flank((274, 270), (274, 350), 0.015, 0.08, paint.SLATE)
    s.tube("M346 286C366 208 466 206 490 296", body, 18)
    parts.wheel(s, 422, 112, 0.02, paint.CREAM, knobbly=True)
    parts.wheel(s, 282, 44, 0.005, paint.CREAM)
    faces.eyes(s, 176, 238, 33, lid=0.44, tilt=-10, skin=light(body, 0.25), look=(0, 0.2))
    faces.brows(s, 176, 204, -14, 44, paint.WHITE)
    s.shape("M100 306Q176 270 252 306Q256 400 176 444Q96 400 100 306Z", paint.WHITE, 12)
    s.line("M134 360q2 26 12 38M176 376v42M218 360q-2 26 -12 38", 4)
    faces.smile(s, 176, 322, 38)
    s.shape(oval(176, 286, 22, 18), light(body, 0.25), 5)
    s.tube("M156 334Q100 330 56 306", paint.GOLD, 3)
    s.inked("M66 312q-34 4 -46 -26q34 -4 46 26Z", paint.GOLD, 4)
    props.brimmed_hat(s, 180, 156, -8, paint.TAN, paint.BLUE, 1.12)
    s.line("M150 92l6 22M180 84l4 26M210 84l2 22M76 166l18 6M272 136l-12 12", 3)
    s.puff(paint.RED, (404, 130, 7), (416, 125, 8), (427, 131, 7))
    s.inked("M398 146l-20 10l20 8Z", paint.ORANGE, 4)
    s.shape("M396 156C394 124 438 126 436 164Q458 176 484 150Q494 222 436 220Q392 216 396 156Z", paint.WHITE)
    s.line("M412 152v2M426 186q14 18 36 0", 5)
    tags = (
        "tractor, red paint, four wheels, big tyres, vintage, open top, smoke, sun hat, beard, bird, smiling"
    )
    return s.finish("old-amos", tags)


def moonbeam() -> Drawing:
    s, body = Sketch("#f6b3c5"), paint.TEAL
    parts.road(s)
    parts.far_wheel(s, 104, 44)
    shell = "M54 420V220C54 130 110 116 196 116S338 130 338 220V420Z"
    s.solid(shell, paint.CREAM, 0.165)
    s.flank((338, 284), (338, 420), 0, 0.168, dark(body), 2)
    for near in (0.018, 0.068, 0.118):
        s.flank((332, 184), (338, 262), near, near + 0.038, paint.GLASS, 12)
    lower = "M54 420V292Q196 266 338 292V420Z"
    s.shape(lower, body)
    with s.inside(lower):
        for r, colour in ((128, paint.RED), (110, paint.YELLOW), (92, paint.CREAM)):
            s.inked(oval(196, 278, r, r * 0.9), colour, 4)
    s.line(lower)
    parts.windscreen(s, box(76, 180, 316, 276, 28, 6), "#d6f2f0")
    for x in (146, 246):
        s.inked(oval(x, 230, 41), "#e3b4f4", 6)
        faces.shut_eye(s, x, 230, 26)
    s.line("M187 226q9 -8 18 0")
    faces.smile(s, 196, 314, 44)
    faces.blush(s, 196, 300, 66, 14)
    parts.lamps(s, 196, 368, 114, 21)
    parts.bumper(s, 42, 338, 400, paint.WHITE)
    parts.wheels(s, 342, 44, 0.135, paint.WHITE)
    props.flower(s, 408, 314, 24, paint.PINK)
    s.tube("M64 176Q196 128 328 176", paint.GREEN, 6)
    for x, y, colour in ((78, 166, paint.PURPLE), (136, 150, paint.WHITE), (196, 144, paint.ORANGE)):
        for _ in s.both_sides(196):
            props.flower(s, x, y, 26, colour)
    for x, y, turn, colour in (
        (312, 126, -20, paint.PINK),
        (372, 134, 24, paint.GLASS),
        (342, 128, 0, paint.PURPLE),
    ):
        with s.moved(x, y, turn):
            s.shape("M-17 0L-21 -62L0 -92L21 -62L17 0Z", light(colour, 0.2), 8, 5)
            s.line("M0 -90V0", 3)
    props.sparkle(s, 250, 58)
    props.sparkle(s, 454, 70, 16)
    tags = (
        "camper, green paint, four wheels, vintage, flowers, crystals, rainbow, stickers, glasses, "
        "headband, eyes closed, smiling, rosy cheeks"
    )
    return s.finish("moonbeam", tags)


CAST = (big_rick, crusher, summit_sue, old_amos, moonbeam)
