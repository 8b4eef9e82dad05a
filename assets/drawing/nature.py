"""The plants and the lights of the sky on the cards."""

from drawing import palette
from drawing.canvas import Canvas
from drawing.features import draw_face
from drawing.shapes import circle, oval, path, star


def draw_tree(canvas: Canvas) -> None:
    """A fir in three tiers, which no one takes for the mushroom."""
    canvas.solid(palette.BROWN, path("M0 90 L20 90 Q20 140 30 162 Q14 166 0 166").symmetric())
    tiers = [
        "M0 -40 L40 -40 Q66 44 114 90 Q112 112 74 104 Q58 124 28 110 Q14 120 0 120",
        "M0 -100 L26 -100 Q48 -30 92 8 Q88 30 56 22 Q40 40 22 30 Q12 38 0 38",
        "M0 -170 Q5 -170 8 -164 Q30 -112 66 -80 Q60 -58 34 -66 Q18 -52 0 -54",
    ]
    for tier in tiers:
        canvas.solid(palette.PINE, path(tier).symmetric())
    needles = path("M-9 0 Q0 12 9 0")
    places = [(10, -92), (-26, -8), (8, -20), (36, 2), (-30, 76), (6, 66), (24, 90), (56, 74)]
    canvas.line(*(needles.moved(*place) for place in places), colour=palette.LIME.lit)
    canvas.gleam(path("M-10 -130 Q-20 -108 -36 -92"), path("M-62 56 Q-72 74 -86 86"), width=6)


def draw_flower(canvas: Canvas) -> None:
    """A five-petalled flower on a leafy stem."""
    for leaf in path("M4 150 C10 96 54 74 100 80 C96 128 58 158 4 150").pair():
        canvas.solid(palette.GREEN, leaf)
    canvas.line(*path("M6 148 Q36 122 66 106").pair())
    canvas.tube(palette.GREEN, 14, path("M0 0 L0 166"))
    petal = path("M0 -20 L16 -24 C62 -62 48 -112 0 -112").symmetric()
    for turned in petal.ring(5):
        canvas.solid(palette.PINK, turned.moved(0, -54))
    canvas.gleam(*(mark.moved(0, -54) for mark in path("M-24 -78 Q-22 -94 -8 -98").ring(5)), width=6)
    canvas.solid(palette.YELLOW, circle(0, -54, 45))
    draw_face(canvas, 0, -61, 22)


def draw_mushroom(canvas: Canvas) -> None:
    """A spotted toadstool."""
    canvas.solid(palette.BISCUIT, oval(0, 2, 96, 32))
    canvas.solid(palette.IVORY, path("M0 -10 L42 -10 C44 40 68 84 60 120 Q54 148 0 148").symmetric())
    with canvas.marked(palette.RED, path("M0 -136 C74 -136 114 -68 116 -24 C116 6 60 4 0 4").symmetric()):
        spots = [(-4, -66, 26), (-74, -40, 19), (70, -42, 21), (52, -114, 20), (-54, -116, 17)]
        canvas.fill(palette.WHITE, *(circle(*spot) for spot in spots))
    canvas.gleam(path("M-82 -72 Q-76 -84 -68 -91"), width=6)
    draw_face(canvas, 0, 66, 27)


def draw_sun(canvas: Canvas) -> None:
    """A beaming sun."""
    rays = path("M-26 -68 L0 -127 L26 -68").rounded(13).ring(12)
    canvas.stud(palette.ORANGE, *rays, outline_width=palette.OUTLINE_WIDTH)
    canvas.solid(palette.YELLOW, circle(0, 0, 74))
    canvas.gleam(path("M-54 -28 Q-44 -50 -22 -57"))
    draw_face(canvas, 0, -6, 33)


def draw_moon(canvas: Canvas) -> None:
    """A sleeping crescent moon with a star."""
    crescent = path(
        "M34 -136 C-54 -142 -116 -76 -116 2 C-116 82 -56 136 12 136 C56 136 94 114 114 72 "
        "C74 92 22 82 0 40 Q-2 34 -3 26 C22 24 22 8 8 0 Q-8 -10 -10 -30 C-12 -68 2 -104 34 -136"
    )
    with canvas.marked(palette.BUTTER, crescent):
        craters = [circle(-50, -82, 12), circle(-78, -54, 7), circle(-10, 102, 11), circle(22, 108, 6)]
        canvas.fill(palette.BUTTER.shade, *craters)
    canvas.line(path("M-70 -22 Q-54 -2 -36 -20"), path("M-44 44 Q-28 66 0 58"), width=palette.OUTLINE_WIDTH)
    canvas.fill(palette.BLUSH, oval(-66, 20, 16, 12))
    canvas.gleam(path("M-100 -24 Q-98 -42 -92 -54"), width=6)
    canvas.solid(palette.YELLOW, star(0, 0, 44).turned(14).moved(72, -50))
