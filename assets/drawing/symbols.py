"""Small pictures for the screens: a result's star and crown, a lesson's pointer, and a globe."""

from PIL import Image

from drawing import palette
from drawing.canvas import Canvas
from drawing.shapes import circle, oval, path, star

SYMBOL_SIZE = (160, 160)
"""Width and height in pixels."""
GLOBE_LINE = 8
"""The width of the globe's lines, which must show when it is small."""


def star_picture() -> Image.Image:
    """A gold star."""
    canvas = Canvas(SYMBOL_SIZE)
    canvas.solid(palette.YELLOW, star(0, 6, 80))
    canvas.gleam(path("M-14 -18 L-4 -38"))
    return canvas.finished()


def crown_picture() -> Image.Image:
    """The winner's crown."""
    canvas = Canvas(SYMBOL_SIZE)
    canvas.solid(palette.YELLOW, path("M0 -58 L30 -6 L70 -40 L54 48 L-54 48 L-70 -40 L-30 -6").rounded(8))
    canvas.stud(palette.RED, circle(0, 18, 10))
    return canvas.finished()


def pointer_picture() -> Image.Image:
    """An arrow whose tip is at the picture's centre."""
    canvas = Canvas(SYMBOL_SIZE, palette.DETAIL_WIDTH)
    canvas.solid(palette.SNOW, path("M0 0 L46 42 L27 44 L37 66 L25 72 L15 49 L0 62").rounded(3))
    return canvas.finished()


def globe_picture() -> Image.Image:
    """A globe, which stands for the choice of a language."""
    canvas = Canvas(SYMBOL_SIZE)
    canvas.solid(palette.GLASS, circle(0, 0, 70))
    canvas.line(oval(0, 0, 32, 70), path("M-65 -24 L65 -24"), path("M-65 24 L65 24"), width=GLOBE_LINE)
    return canvas.finished()
