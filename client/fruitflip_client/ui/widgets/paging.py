"""Paging through a list that is too long to show at once."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.text.catalogue import tr

PAGE_BUTTON_GAP = 4


class Paging:
    """The current page of a list. If the list does not fit, its last row is a button for the next page."""

    def __init__(self) -> None:
        """Begin at the first page."""
        self._first = 0  # The index of the first item that is showing.

    def shown(self, count: int, rows: int) -> range:
        """Give the indexes of the items to show. If some do not fit, one row is left for the button."""
        if count <= rows:
            return range(count)
        first = self._first if self._first < count else 0
        return range(first, min(first + rows - 1, count))

    def turn_past(self, shown: range) -> None:
        """Go to the page after the items shown. After the last page comes the first."""
        self._first = shown.stop


def draw_page_buttons(
    canvas: Canvas, controls: Controls, row: Rect, page: int, pages: int, turn_to: Callable[[int], object]
) -> None:
    """Draw a page's number between Earlier and Later, if there are other pages."""
    if pages > 1:
        earlier, middle, later = row.columns(3, PAGE_BUTTON_GAP)
        controls.button(canvas, earlier, tr("paging.earlier"), partial(turn_to, (page - 1) % pages))
        canvas.text(
            tr("paging.page", page=page + 1, pages=pages),
            middle.centre,
            theme.SMALL,
            theme.MUTED,
            width=middle.width,
        )
        controls.button(canvas, later, tr("paging.later"), partial(turn_to, (page + 1) % pages))
