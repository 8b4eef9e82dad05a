"""The everyday things and the treasures on the cards."""

from drawing import palette
from drawing.canvas import Canvas
from drawing.features import draw_face
from drawing.shapes import Shape, box, circle, oval, path

KEY_TILT_DEGREES = -24
"""How far the key's blade swings to the right."""


def draw_house(canvas: Canvas) -> None:
    """A cottage with a chimney."""
    canvas.solid(palette.RED, box(48, -122, 78, -50, 4))
    canvas.solid(palette.BUTTER, box(-90, -20, 90, 142, 8))
    canvas.solid(palette.BLUE, path("M0 -140 L124 2 L-124 2").rounded(20))
    canvas.gleam(path("M-72 -36 L-28 -84"))
    canvas.stud(palette.SNOW, circle(0, -48, 19))
    canvas.stud(palette.RED, path("M-66 142 L-66 66 C-66 28 -14 28 -14 66 L-14 142"))
    canvas.fill(palette.YELLOW.lit, circle(-26, 94, 6))
    canvas.stud(palette.GLASS, box(16, 40, 66, 92, 5))
    canvas.line(path("M41 40 L41 92"), path("M16 66 L66 66"), path("M0 -66 L0 -30"), path("M-18 -48 L18 -48"))
    canvas.solid(
        palette.GREEN, path("M44 146 C32 122 58 112 68 122 C74 96 106 104 104 122 C122 124 118 146 108 146")
    )


def draw_umbrella(canvas: Canvas) -> None:
    """An open umbrella with a hooked handle."""
    canvas.tube(palette.SNOW, 8, path("M0 -150 L0 100"))
    canvas.tube(palette.RED, 17, path("M0 90 L0 126 C0 170 -56 170 -56 126"))
    canopy = path("M0 -130 C72 -130 116 -72 118 4 Q96 -20 74 6 Q54 -18 32 8 Q16 -8 0 -8").symmetric()
    with canvas.marked(palette.YELLOW, canopy):
        middle = path("M0 -130 C24 -100 32 -50 32 10").symmetric()
        sides = path("M0 -130 C50 -112 74 -60 74 10 L130 10 L130 -140").pair()
        canvas.fill(palette.VIOLET.lit, middle, *sides)
        canvas.line(middle, *sides)
    canvas.gleam(path("M-98 -36 Q-92 -66 -74 -88"), width=6)


def draw_key(canvas: Canvas) -> None:
    """An old key with a round bow."""
    blade = [box(-19, -40, 19, 166, 17), box(-70, 76, 0, 102, 7), box(-70, 126, 0, 152, 7)]
    canvas.solid(palette.YELLOW, *map(_swung, [circle(0, -98, 68), *blade]))
    canvas.solid(palette.ORANGE, _swung(box(-30, -22, 30, -4, 9)))
    canvas.punch(_swung(circle(0, -98, 25)))
    marks = [path("M-48 -118 Q-38 -144 -10 -149"), path("M-6 18 L-6 60")]
    canvas.gleam(*map(_swung, marks), width=7)


def _swung(shape: Shape) -> Shape:
    """A part of the upright key, turned to lie across the card."""
    return shape.turned(KEY_TILT_DEGREES).moved(8, 0)


def draw_crown(canvas: Canvas) -> None:
    """A jewelled crown."""
    canvas.solid(palette.CRIMSON, oval(0, 0, 84, 62))
    points = path("M0 -98 Q16 -26 46 -6 Q78 -20 104 -66 Q102 10 86 80 L0 80").symmetric()
    canvas.solid(palette.YELLOW, points)
    for pearl in (circle(0, -106, 17), *circle(102, -72, 13).pair()):
        canvas.solid(palette.SNOW, pearl)
    with canvas.marked(
        palette.SNOW, path("M0 74 Q50 74 90 66 C104 68 102 100 90 104 Q50 114 0 114").symmetric()
    ):
        canvas.fill(palette.INK, *oval(22, 93, 4, 7).pair(), *oval(66, 89, 4, 7).pair())
    canvas.stud(palette.RED, path("M0 -10 L26 22 L0 56 L-26 22").rounded(7))
    canvas.stud(palette.TEAL, *circle(58, 32, 11).pair())
    canvas.gleam(path("M-11 20 L-2 8"), path("M-88 -22 L-83 10"), width=6)


def draw_ice_cream(canvas: Canvas) -> None:
    """Two scoops and a cherry on a wafer cone."""
    with canvas.marked(palette.BISCUIT, path("M-72 16 L72 16 L0 194").rounded(18)):
        for y in range(-50, 150, 32):
            canvas.line(*path(f"M-80 {y} L80 {y + 130}").pair(), colour=palette.BROWN.lit, width=4)
    lower = path("M0 -84 C56 -84 84 -48 82 -4 C106 10 90 44 62 32 C52 54 28 50 22 38 Q12 50 0 50")
    canvas.solid(palette.STRAWBERRY, lower.symmetric())
    upper = path("M0 -152 C42 -152 62 -124 60 -94 C80 -80 64 -54 42 -64 C32 -48 16 -54 13 -60 Q8 -54 0 -54")
    with canvas.marked(palette.BROWN, upper.symmetric()):
        sprinkles = [
            path("M-6 -112 L4 -106"),
            path("M28 -120 L24 -110"),
            path("M-30 -86 L-20 -90"),
            path("M20 -86 L30 -82"),
        ]
        canvas.line(*sprinkles, colour=palette.BUTTER.lit, width=6)
    canvas.solid(palette.RED, circle(0, -164, 16))
    canvas.gleam(path("M-44 -106 Q-42 -124 -28 -134"), path("M-8 -166 L-4 -171"), width=6)
    draw_face(canvas, 0, -14, 32)
