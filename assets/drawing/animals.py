"""The animals on the cards."""

from drawing import palette
from drawing.canvas import Canvas
from drawing.features import draw_cheeks, draw_eye, draw_face
from drawing.shapes import circle, oval, path


def draw_cat(canvas: Canvas) -> None:
    """A ginger cat, sitting with its tail up."""
    canvas.tube(palette.ORANGE, 24, path("M40 142 C104 150 102 100 92 78 Q84 56 102 42"))
    with canvas.marked(
        palette.ORANGE, path("M0 -10 L40 -10 C58 30 82 96 66 140 Q60 158 0 158").symmetric().moved(-10, 0)
    ):
        canvas.fill(palette.IVORY.lit, oval(-10, 48, 30, 56))
        canvas.line(path("M-82 84 L-60 90"), path("M62 84 L40 90"), colour=palette.RUSSET, width=9)
    canvas.line(path("M-10 110 L-10 150"), path("M-50 108 L-46 140"), path("M30 108 L26 140"))
    for x in (-38, 18):
        canvas.solid(palette.IVORY, oval(x, 148, 24, 15))
    _draw_cat_head(canvas)


def _draw_cat_head(canvas: Canvas) -> None:
    """The head, with pointed ears and whiskers."""
    head = path(
        "M0 -116 Q20 -116 32 -112 Q56 -146 80 -154 Q90 -156 91 -144 Q94 -110 86 -82 C116 -20 70 22 0 22"
    )
    with canvas.marked(palette.ORANGE, head.symmetric()):
        canvas.fill(palette.PINK.lit, *path("M46 -108 L79 -142 L76 -88").rounded(9).pair())
        canvas.fill(palette.IVORY.lit, oval(0, -10, 42, 30))
        stripes = [path("M0 -118 L0 -86"), *path("M20 -116 L18 -94").pair()]
        canvas.line(*stripes, colour=palette.RUSSET, width=9)
    draw_cheeks(canvas, 0, -24, 58)
    for x in (-40, 40):
        draw_eye(canvas, x, -52, 12)
    canvas.fill(palette.INK, path("M-14 -35 L14 -35 L0 -19").rounded(8))
    canvas.line(*path("M0 -24 C0 -4 20 -4 22 -15").pair())
    canvas.line(*path("M82 -38 L114 -46").pair(), *path("M80 -22 L112 -14").pair())


def draw_fish(canvas: Canvas) -> None:
    """A striped fish that swims to the left."""
    canvas.solid(
        palette.YELLOW, path("M48 0 C66 -40 92 -68 116 -66 Q122 -30 102 0 Q122 30 116 66 C92 68 66 40 48 0")
    )
    canvas.solid(palette.YELLOW, path("M-56 -62 C-44 -112 6 -126 40 -114 Q24 -84 36 -44"))
    canvas.solid(palette.YELLOW, path("M-40 62 C-32 98 0 114 24 108 Q14 82 24 48"))
    canvas.line(path("M84 -14 L102 -36"), path("M84 14 L102 36"), colour=palette.ORANGE.lit)
    body = path("M-118 4 C-112 -92 20 -112 72 0 C24 106 -108 92 -118 4")
    with canvas.marked(palette.BLUE, body):
        bands = [path("M-34 -84 Q6 0 -34 84"), path("M22 -70 Q50 0 22 70")]
        canvas.line(*bands, width=30)
        canvas.line(*bands, colour=palette.GLASS.lit, width=20)
    canvas.stud(palette.SNOW, circle(-68, -16, 19))
    draw_eye(canvas, -70, -15, 11)
    canvas.line(path("M-100 24 Q-86 42 -66 30"))
    canvas.stud(palette.YELLOW, path("M-32 22 C-10 2 12 8 12 22 C10 46 -16 44 -32 22"))
    canvas.gleam(path("M-82 -48 Q-70 -58 -54 -62"), width=6)


def draw_owl(canvas: Canvas) -> None:
    """A round-eyed owl on a branch."""
    canvas.tube(palette.BROWN, 16, path("M-104 142 Q0 126 104 136"))
    for wing in path("M70 -30 C122 -10 126 56 108 96 Q70 84 60 40").pair():
        canvas.solid(palette.BISCUIT, wing)
    body = path("M0 -116 Q30 -116 48 -110 Q70 -122 90 -142 Q98 -110 84 -84 Q96 -60 94 10 C92 90 56 126 0 126")
    with canvas.marked(palette.BROWN, body.symmetric()):
        canvas.fill(palette.IVORY.lit, oval(0, 72, 58, 62))
        feather = path("M-10 0 Q0 16 10 0")
        places = [(-16, 38), (16, 38), (-31, 62), (0, 62), (31, 62), (-16, 86), (16, 86)]
        canvas.line(*(feather.moved(*place) for place in places), colour=palette.BROWN.lit)
    canvas.stud(palette.YELLOW, *circle(40, -50, 40).pair())
    canvas.fill(palette.WHITE, *circle(40, -50, 30).pair())
    for x in (-37, 37):
        draw_eye(canvas, x, -50, 17)
    canvas.stud(palette.ORANGE, path("M0 -30 Q12 -28 13 -19 Q8 -4 0 4").symmetric())
    for x in (-44, -28, 28, 44):
        canvas.stud(palette.ORANGE, oval(x, 128, 6, 12))


def draw_butterfly(canvas: Canvas) -> None:
    """A butterfly with its wings spread."""
    for wing in path("M6 6 C70 -8 116 34 104 88 C92 140 24 132 6 50").pair():
        canvas.solid(palette.PINK, wing)
    for wing in path("M6 -16 C30 -96 96 -136 114 -104 C134 -50 100 22 6 16").pair():
        canvas.solid(palette.VIOLET, wing)
    canvas.stud(palette.YELLOW, *circle(80, -58, 19).pair())
    canvas.stud(palette.SNOW, *circle(64, 72, 16).pair())
    canvas.fill(palette.WHITE, *circle(52, -14, 7).pair(), *circle(98, -94, 6).pair())
    canvas.line(*path("M8 -76 Q12 -122 34 -138").pair(), width=palette.OUTLINE_WIDTH)
    canvas.stud(palette.PINK, *circle(36, -140, 7).pair())
    canvas.solid(palette.TEAL, oval(0, 34, 16, 66))
    canvas.solid(palette.IVORY, circle(0, -50, 32))
    draw_face(canvas, 0, -55, 16)


def draw_turtle(canvas: Canvas) -> None:
    """A swimming turtle, seen from above."""
    front = path("M46 -54 C90 -84 122 -44 118 6 C98 -4 84 -14 56 -10")
    hind = path("M56 80 C88 90 98 124 90 146 C60 144 38 126 32 104")
    for limb in (*front.pair(), *hind.pair(), path("M-13 116 Q-8 144 2 156 Q12 140 13 116")):
        canvas.solid(palette.LIME, limb)
    canvas.solid(palette.LIME, oval(0, -106, 50, 48))
    draw_face(canvas, 0, -116, 23)
    canvas.solid(palette.BISCUIT, oval(0, 30, 80, 94))
    with canvas.marked(palette.PINE, oval(0, 30, 62, 76)):
        plate = path("M0 -4 L28 12 L28 48 L0 64").symmetric()
        canvas.fill(palette.LIME.lit, plate)
        seams = [*path("M28 12 L64 -10").pair(), *path("M28 48 L64 70").pair()]
        canvas.line(plate, *seams, path("M0 -4 L0 -50"), path("M0 64 L0 110"))
    canvas.gleam(path("M-38 -12 Q-30 -26 -16 -32"), width=6)
