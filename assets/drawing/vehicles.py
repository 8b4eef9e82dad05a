"""The vehicles on the cards."""

from drawing import palette
from drawing.canvas import Canvas
from drawing.shapes import Shape, box, circle, path

ROCKET_TILT_DEGREES = 20
"""How far the rocket leans to the right."""


def draw_sailboat(canvas: Canvas) -> None:
    """A boat with two sails and a pennant."""
    canvas.solid(palette.YELLOW, path("M-8 -180 Q14 -180 46 -166 Q14 -152 -8 -152"))
    canvas.line(path("M-10 -186 L-10 80"), width=11)
    with canvas.marked(palette.SNOW, path("M-2 -130 C62 -90 104 -16 110 52 L-2 52")):
        stripes = [path(f"M0 {y} Q60 {y + 2} 120 {y - 12}") for y in (-72, -24, 24)]
        canvas.line(*stripes, colour=palette.RED.lit, width=23)
    canvas.solid(palette.BUTTER, path("M-18 -104 Q-86 -36 -108 52 L-18 52"))
    hull = path("M0 76 Q60 76 116 68 C112 116 84 148 56 148 L0 148").symmetric()
    canvas.solid(palette.BLUE, hull)
    for x in (-48, 0, 48):
        canvas.stud(palette.BUTTER, circle(x, 110, 10))
    canvas.gleam(path("M-98 86 Q-94 102 -84 114"), width=6)


def draw_rocket(canvas: Canvas) -> None:
    """A rocket that climbs on a flame."""
    flame = path("M0 80 L26 80 C48 122 20 156 0 184").symmetric()
    with canvas.marked(palette.ORANGE, _tilted(flame)):
        canvas.fill(palette.BUTTER.lit, _tilted(flame.scaled(0.55).moved(0, 50)))
    for fin in path("M48 -2 C92 16 102 62 92 114 Q72 80 36 70").pair():
        canvas.solid(palette.RED, _tilted(fin))
    canvas.solid(palette.SLATE, _tilted(box(-30, 70, 30, 96, 6)))
    with canvas.marked(palette.SNOW, _tilted(path("M0 -178 C72 -118 76 -10 42 78 L0 78").symmetric())):
        rim = path("M-70 -104 Q0 -84 70 -104")
        canvas.fill(palette.RED.lit, _tilted(Shape((*rim.points, (0, -260)))))
        canvas.line(_tilted(rim))
    canvas.solid(palette.YELLOW, _tilted(circle(0, -40, 33)))
    canvas.stud(palette.BLUE, _tilted(circle(0, -40, 19)))
    canvas.stud(palette.RED, _tilted(path("M0 22 C10 40 8 80 0 112").symmetric()))
    canvas.gleam(
        _tilted(path("M-10 -40 Q-10 -49 -2 -51")), _tilted(path("M-24 -116 Q-18 -134 -6 -148")), width=6
    )


def _tilted(shape: Shape) -> Shape:
    """A part of the upright rocket, leant into its flight."""
    return shape.turned(ROCKET_TILT_DEGREES).moved(6, 0)


def draw_car(canvas: Canvas) -> None:
    """A small round car that drives to the right."""
    _draw_luggage(canvas)
    body = path(
        "M-104 72 Q-116 72 -116 54 C-116 22 -112 2 -96 -8 C-94 -106 48 -112 62 -12 "
        "C100 -8 116 12 116 54 Q116 72 104 72"
    )
    with canvas.marked(palette.RED, body):
        canvas.stud(palette.BUTTER, circle(110, 24, 15))
        canvas.stud(palette.ORANGE, circle(-116, 26, 10))
    canvas.stud(palette.GLASS, path("M-74 -12 C-72 -44 -54 -62 -26 -64 L-26 -12"))
    canvas.stud(palette.GLASS, path("M-8 -64 C18 -60 36 -42 41 -12 L-8 -12"))
    canvas.line(path("M-17 -8 L-17 52"), path("M-2 12 L12 12"))
    canvas.gleam(path("M-92 16 Q-84 10 -56 10"), path("M4 -26 L14 -42"), path("M-56 -26 L-44 -44"), width=6)
    for bumper in box(98, 58, 119, 72, 7).pair():
        canvas.stud(palette.SNOW, bumper)
    for x in (-60, 60):
        canvas.solid(palette.SLATE, circle(x, 76, 30))
        canvas.stud(palette.SNOW, circle(x, 76, 13))


def _draw_luggage(canvas: Canvas) -> None:
    """A suitcase on the car's roof."""
    canvas.line(box(-34, -148, 0, -120, 9), width=palette.OUTLINE_WIDTH)
    with canvas.marked(palette.YELLOW, box(-60, -128, 26, -82, 9)):
        canvas.line(path("M-40 -130 L-40 -80"), path("M6 -130 L6 -80"), colour=palette.BROWN.lit, width=9)
