"""Eyes, smiles and cheeks, so that all the characters look related."""

from drawing.canvas import Canvas
from drawing.palette import BLUSH, INK, PINK, WHITE
from drawing.shapes import circle, oval, path


def draw_eye(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A dark eye with a glint."""
    canvas.fill(INK, oval(x, y, radius, radius * 1.18))
    canvas.fill(WHITE, circle(x - radius * 0.28, y - radius * 0.42, radius * 0.36))


def draw_cheeks(canvas: Canvas, x: float, y: float, spread: float) -> None:
    """Two rosy cheeks, each `spread` from x."""
    cheek = oval(spread, 0, spread * 0.24, spread * 0.17)
    canvas.fill(BLUSH, *(side.moved(x, y) for side in cheek.pair()))


def draw_face(canvas: Canvas, x: float, y: float, spread: float) -> None:
    """A laughing face whose eyes are level with y, each `spread` from x."""
    draw_cheeks(canvas, x, y + spread * 0.6, spread * 1.4)
    for eye_x in (x - spread, x + spread):
        draw_eye(canvas, eye_x, y, spread * 0.29)
    mouth = path("M-11 10 Q0 12 11 10 Q14 10 13 14 C10 31 -10 31 -13 14 Q-14 10 -11 10")
    mouth = mouth.scaled(spread / 28).moved(x, y)
    canvas.fill(INK, mouth)
    canvas.fill(PINK.lit, oval(0, 20.5, 6.5, 3.5).scaled(spread / 28).moved(x, y))
