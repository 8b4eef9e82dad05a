"""A line graph, with round numbers on its vertical axis."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from math import ceil, floor

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.theme import Colour
from fruitflip_shared.text.catalogue import window_language

ROUND_DIGITS = (1, 2, 5)
DECADE = 10
MAX_STEPS = 5  # The most steps between the grid's lowest line and its highest.
GRID_LINE = 1
LINE = 3
LABEL_GAP = 8
LABEL_DOWN = 16


def round_step(span: float, most: int) -> int:
    """Give the smallest step of 1, 2, 5, 10, 20 and so on that covers a span in at most `most` steps."""
    steps: Iterable[int] = (digit * DECADE**power for power in count() for digit in ROUND_DIGITS)
    return next(step for step in steps if step * most >= span)


class Graph:
    """The scales of a line graph, and the drawing of its parts. Labels lie outside its rectangle."""

    def __init__(self, rect: Rect, points: Iterable[Point]) -> None:
        """Make a graph whose scales hold all the points. There must be at least one point."""
        xs, ys = zip(*points, strict=True)
        step = round_step(max(ys) - min(ys), MAX_STEPS)
        self.rect = rect  # The area of the lines.
        self._left, self._span = min(xs), (max(xs) - min(xs)) or 1  # The horizontal scale.
        self._lowest, self._highest = min(ys), max(*ys, min(ys) + 1)  # The vertical scale.
        # The values of the grid's lines, from the bottom.
        self._levels = range(ceil(self._lowest / step) * step, floor(self._highest) + 1, step)

    def place(self, point: Point) -> Point:
        """Give a data point's place on the stage."""
        rect, lowest, highest = self.rect, self._lowest, self._highest
        across, up = (point[0] - self._left) / self._span, (point[1] - lowest) / (highest - lowest)
        return rect.x + across * rect.width, rect.bottom - up * rect.height

    def draw_grid(self, canvas: Canvas) -> None:
        """Draw the horizontal lines, with their values on the left."""
        for level in self._levels:
            x, y = self.place((self._left, level))
            canvas.panel(Rect(x, y, self.rect.width, GRID_LINE), theme.RAISED, radius=0)
            label = window_language().figure(level)
            canvas.text(label, (x - LABEL_GAP, y), theme.SMALL, theme.MUTED, "right")

    def draw_label(self, canvas: Canvas, x: float, label: str) -> None:
        """Write a label under the graph, at a value on the horizontal axis."""
        canvas.text(label, (self.place((x, 0))[0], self.rect.bottom + LABEL_DOWN), theme.SMALL, theme.MUTED)

    def draw_line(self, canvas: Canvas, points: Sequence[Point], colour: Colour) -> None:
        """Join data points, in order."""
        for start, end in pairwise(map(self.place, points)):
            canvas.line(start, end, LINE, colour)
