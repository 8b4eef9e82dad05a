"""Where a party's screens put things, and the grid that fits a list of any length on a sheet."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect

SHEET = Rect(theme.MARGIN, 120, 1072, 464)
BUTTONS = Rect(theme.MARGIN, 598, 1072, theme.BUTTON_HEIGHT)
CAPTION_Y = 28
HEADLINE_Y = 76
HEADLINE = theme.TextStyle(64, bold=True)


class Grid(NamedTuple):
    """One way to lay out a list."""

    style: theme.TextStyle
    """The style of the text."""
    columns: int
    """How many cells are side by side."""
    rows: int
    """The most cells in a column."""


def fit(count: int, area: Rect, grids: Sequence[Grid], gap: float = 0) -> tuple[theme.TextStyle, list[Rect]]:
    """Choose the first grid with enough cells. Give its text style, and its cells column by column."""
    style, columns, rows = next((grid for grid in grids if count <= grid.columns * grid.rows), grids[-1])
    depth = max(1, ceil(count / columns))
    rows = max(depth, rows if columns == 1 else rows - rows // 3)  # A short list's rows are not stretched.
    top = area._replace(height=(area.height + gap) / rows - gap).columns(columns, theme.GAP)
    return style, [top[index // depth].below(index % depth, gap) for index in range(count)]


def draw_heading(canvas: Canvas, caption: str, headline: str, caption_width: float, width: float) -> None:
    """Draw a caption and a headline at the upper left. The headline shrinks to fit."""
    canvas.text(caption, (theme.MARGIN, CAPTION_Y), theme.LABEL, theme.INK, "left", caption_width)
    style = canvas.largest_style(headline, width, HEADLINE)
    canvas.text(headline, (theme.MARGIN, HEADLINE_Y), style, theme.INK, "left", width)
