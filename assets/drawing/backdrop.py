"""The backdrop's parts: an orchard on hills, a cloud and the sun. They have no outlines."""

import math

from PIL import Image

from drawing import palette
from drawing.canvas import Canvas
from drawing.features import draw_face
from drawing.shapes import Shape, box, circle, oval

HILLS_SIZE = (1120, 240)
"""Width and height in pixels. Its two ends meet, so that it can be repeated."""
RIDGE_HEIGHT = 136
"""In pixels. Below this the hills are plain grass."""
CLOUD_SIZE = (320, 150)
"""Width and height in pixels."""
SUN_SIZE = (280, 280)
"""Width and height in pixels."""
TREES = ((-470, 1.0, palette.RED), (-360, 0.7, palette.TANGERINE), (130, 0.8, palette.TANGERINE))
"""Each tree's distance from the middle, its size and its fruit."""


def _hill(level: float, swell: float, waves: int, phase: float) -> Shape:
    """The ground under a wavy line."""
    half_width, bottom = HILLS_SIZE[0] // 2, HILLS_SIZE[1] / 2
    ridge = (
        (x, level + swell * math.sin(math.pi * waves * x / half_width + phase))
        for x in range(-half_width, half_width + 1, 4)
    )
    return Shape(((-half_width, bottom), *ridge, (half_width, bottom)))


def _draw_tree(canvas: Canvas, x: float, size: float, fruit: palette.Paint) -> None:
    """A round tree in fruit."""
    parts = (
        (palette.BROWN.lit, [box(-7, -50, 7, 0, 4)]),
        (palette.GREEN.lit, [circle(0, -88, 36), *circle(26, -62, 28).pair()]),
        (fruit.lit, [circle(*at, 7) for at in ((-30, -62), (2, -66), (32, -60), (-12, -96), (17, -92))]),
    )
    for colour, shapes in parts:
        canvas.fill(colour, *(shape.scaled(size).moved(x, 8) for shape in shapes))


def hills_picture() -> Image.Image:
    """Two rows of hills, with trees between them."""
    canvas = Canvas(HILLS_SIZE)
    canvas.fill(palette.PALE_JADE, _hill(-34, 26, 1, 2.4))
    for tree in TREES:
        _draw_tree(canvas, *tree)
    canvas.fill(palette.PALE_LIME, _hill(-6, 9, 2, 0.6))
    canvas.fill(palette.LIME.lit, _hill(1, 9, 2, 0.6))
    return canvas.finished()


def ridge_picture() -> Image.Image:
    """The hills without their plain grass, which the window fills in more cheaply."""
    return hills_picture().crop((0, 0, HILLS_SIZE[0], RIDGE_HEIGHT))


def cloud_picture() -> Image.Image:
    """A white cloud with a level base."""
    canvas = Canvas(CLOUD_SIZE)
    canvas.fill(palette.WHITE, box(-154, 0, 154, 70, 35), circle(-62, 4, 48), circle(26, -6, 64))
    return canvas.finished()


def sun_picture() -> Image.Image:
    """A laughing sun."""
    canvas = Canvas(SUN_SIZE)
    canvas.fill(palette.BUTTER.lit, *oval(0, -108, 15, 28).ring(12))
    canvas.fill(palette.YELLOW.lit, circle(0, 0, 84))
    draw_face(canvas, 0, -10, 32)
    return canvas.finished()
