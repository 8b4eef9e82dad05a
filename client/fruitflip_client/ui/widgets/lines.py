"""Centred sentences, one under another."""

from collections.abc import Iterable
from typing import NamedTuple

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect

LINE_GAP = 5


class Line(NamedTuple):
    """A sentence, and how it looks."""

    text: str
    """The sentence. A blank one takes no room."""
    style: theme.TextStyle = theme.SMALL
    """Its style."""
    colour: theme.Colour = theme.MUTED
    """Its colour."""


def draw_lines(canvas: Canvas, area: Rect, lines: Iterable[Line]) -> None:
    """Draw sentences in the middle of an area. If they do not fit, they are all drawn smaller and closer."""
    shown, gap = [line for line in lines if line.text], LINE_GAP
    for size in range(theme.SMALL.size, theme.SMALLEST_SIZE - 1, -1):
        if _height_of(canvas, area, shown, gap) > area.height:
            shown, gap = [line._replace(style=line.style._replace(size=size)) for line in shown], 0
    y = area.centre[1] - _height_of(canvas, area, shown, gap) / 2
    for line in shown:
        canvas.paragraph(
            line.text, (area.centre[0], y + line.style.size / 2), area.width, line.style, line.colour
        )
        y += _height_of(canvas, area, [line], gap)


def _height_of(canvas: Canvas, area: Rect, lines: list[Line], gap: float) -> float:
    """Give the height of some sentences, wrapped to an area's width."""
    return sum(canvas.height_of(line.text, area.width, line.style) + gap for line in lines)
