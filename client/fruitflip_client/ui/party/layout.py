"""Where a party's screens put things, and the grid that fits a list of any length on a sheet."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.geometry import Rect

SHEET = Rect(theme.MARGIN, 120, 1072, 464)
BUTTONS = Rect(320, 598, 480, theme.BUTTON_HEIGHT)


class Grid(NamedTuple):
    """One way to lay out a list."""

    style: theme.TextStyle
    """The style of the text."""
    columns: int
    """How many cells are side by side."""
    rows: int
    """The most cells in a column."""


def fit(count: int, area: Rect, grids: Sequence[Grid]) -> tuple[theme.TextStyle, list[Rect]]:
    """Choose the first grid with enough cells. Give its text style, and its cells column by column."""
    style, columns, rows = next((grid for grid in grids if count <= grid.columns * grid.rows), grids[-1])
    depth = max(1, ceil(count / columns))
    rows = max(depth, rows if columns == 1 else rows - rows // 3)  # A short list's rows are not stretched.
    top = area._replace(height=area.height / rows).columns(columns, theme.GAP)
    return style, [top[index // depth].below(index % depth) for index in range(count)]
