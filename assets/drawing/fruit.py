"""The bouncing fruit, whose outlined bodies fill their hit circles, and the citrus-slice emblem."""

import math

from PIL import Image

from drawing import palette
from drawing.canvas import Canvas
from drawing.shapes import Shape, circle, path

FRUIT_SIZE = (320, 320)
"""Width and height in pixels."""
HIT_RADIUS = 128
"""The radius of the circle that a fruit's body fills, with its outline."""
ORANGE_OUTLINE_WIDTH = 15
"""The smaller a fruit is shown, the wider its ink, so that all three match on the screen."""
APPLE_OUTLINE_WIDTH = 12
"""The outline's width for a fruit that is shown 48 pixels wide."""
MELON_OUTLINE_WIDTH = 9
"""The outline's width for a fruit that is shown 72 pixels wide."""
MELON_TILT_DEGREES = 18
"""How far the melon leans to the right."""


def orange_picture() -> Image.Image:
    """The lightest fruit: round and dimpled, with a leaf."""
    canvas = Canvas(FRUIT_SIZE, ORANGE_OUTLINE_WIDTH)
    with canvas.marked(palette.TANGERINE, circle(0, 0, HIT_RADIUS - ORANGE_OUTLINE_WIDTH)):
        dimples = [(58, 4), (30, 34), (66, 42), (0, 66), (38, 70), (-40, 58)]
        canvas.fill(palette.RUSSET, *(circle(x, y, 7) for x, y in dimples))
    canvas.gleam(path("M-82 -14 Q-76 -52 -46 -72"), width=20)
    canvas.solid(palette.GREEN, path("M4 -92 C14 -138 58 -142 88 -128 C76 -92 42 -78 4 -92"))
    canvas.fill(palette.INK, circle(-2, -88, 15))
    return canvas.finished()


def apple_picture() -> Image.Image:
    """The darkest fruit: dented above and below, with a stalk."""
    canvas = Canvas(FRUIT_SIZE, APPLE_OUTLINE_WIDTH)
    body = path(
        "M0 -92 C18 -112 50 -110 74 -92 C100 -72 116 -42 116 -6 C116 46 84 94 44 109 C26 115 12 113 0 108"
    )
    canvas.solid(palette.CRIMSON, body.symmetric())
    canvas.solid(palette.LIME, path("M8 -112 C18 -142 52 -148 80 -138 C68 -112 38 -102 8 -112"))
    canvas.line(path("M-30 -74 Q0 -54 30 -74"), colour=palette.CRIMSON.shade, width=11)
    canvas.line(path("M0 -80 Q0 -120 -18 -146"), width=19)
    canvas.gleam(path("M-88 -8 Q-88 -50 -60 -72"), width=18)
    return canvas.finished()


def melon_picture() -> Image.Image:
    """A watermelon with wavy stripes from pole to pole."""
    canvas = Canvas(FRUIT_SIZE, MELON_OUTLINE_WIDTH)
    radius = HIT_RADIUS - MELON_OUTLINE_WIDTH
    with canvas.marked(palette.RIND, circle(0, 0, radius)):
        canvas.fill(palette.STRIPE.lit, *(_stripe(radius, degrees) for degrees in (-70, -35, 0, 35, 70)))
    canvas.gleam(path("M-94 -26 Q-84 -66 -50 -86"), width=13)
    canvas.line(path("M0 -118 C-4 -146 22 -156 28 -140").turned(MELON_TILT_DEGREES), width=11)
    return canvas.finished()


def _stripe(radius: float, longitude_degrees: float) -> Shape:
    """A rippled band along a meridian of the melon."""
    edges = []
    for side in (-1, 1):
        edge = []
        for degrees in range(181):
            polar = math.radians(degrees)
            longitude = math.radians(longitude_degrees + side * 9 + 3 * math.sin(polar * 17 + side))
            edge.append((radius * math.sin(polar) * math.sin(longitude), -radius * math.cos(polar)))
        edges.append(edge)
    return Shape((*edges[0], *reversed(edges[1]))).turned(MELON_TILT_DEGREES)


def draw_slice(canvas: Canvas, radius: float, paint: palette.Paint) -> None:
    """A citrus slice at the origin, without ink."""
    canvas.fill(paint.lit, circle(0, 0, radius))
    canvas.fill(palette.CREAM, circle(0, 0, radius * 0.88))
    segment = path("M0 -12 Q2 -12 4 -17 L23 -63 Q27 -73 17 -76 Q8 -78 0 -78").symmetric()
    canvas.fill(paint.lit, *segment.scaled(radius / 100).ring(8))
