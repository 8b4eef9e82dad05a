"""Paging through a list that is longer than its room."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.geometry import Rect

PAGE_BUTTON_GAP = 4


class Paging:
    """The place in a list whose last row, if the list does not fit, is a button for the next page."""

    def __init__(self) -> None:
        """Start at the top."""
        self._first = 0  # The uppermost item that is showing.

    def shown(self, count: int, rows: int) -> range:
        """Give the indexes to show in so many rows. If that is not all of them, the last row is left free."""
        if count <= rows:
            return range(count)
        first = self._first if self._first < count else 0
        return range(first, min(first + rows - 1, count))

    def turn_past(self, shown: range) -> None:
        """Go to the page after one, or from the last to the first."""
        self._first = shown.stop


def draw_page_buttons(
    canvas: Canvas, controls: Controls, row: Rect, page: int, pages: int, turn_to: Callable[[int], object]
) -> None:
    """Draw a page's number between Earlier and Later, if there are other pages."""
    if pages > 1:
        earlier, middle, later = row.columns(3, PAGE_BUTTON_GAP)
        controls.button(canvas, earlier, "Earlier", partial(turn_to, (page - 1) % pages))
        canvas.text(f"{page + 1} of {pages}", middle.centre, theme.SMALL, theme.MUTED)
        controls.button(canvas, later, "Later", partial(turn_to, (page + 1) % pages))
