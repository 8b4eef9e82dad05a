"""The window icon."""

from PIL import Image

from drawing import palette
from drawing.canvas import Canvas
from drawing.fruit import draw_slice
from drawing.shapes import box, circle

ICON_SIZE = (128, 128)
"""Width and height in pixels."""
ICON_OUTLINE_WIDTH = 4
"""The width of the outline."""
SLICE_RADIUS = 40
"""Large enough to be seen when the icon is shrunk to 16 pixels."""


def icon_picture() -> Image.Image:
    """A citrus slice on two fanned cards."""
    canvas = Canvas(ICON_SIZE, ICON_OUTLINE_WIDTH)
    card = box(-42, -54, 42, 54, 12)
    canvas.solid(palette.IVORY, card.scaled(0.92).turned(-12).moved(-11, 2))
    canvas.solid(palette.BERRY, card.turned(8).moved(8, 0))
    canvas.fill(palette.INK, circle(0, 0, SLICE_RADIUS + ICON_OUTLINE_WIDTH))
    draw_slice(canvas, SLICE_RADIUS, palette.TANGERINE)
    return canvas.finished()
