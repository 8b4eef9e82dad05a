"""Rows of a list: a title over a detail, beside a button."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action, Controls
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.text.catalogue import tr

ROW_HEIGHT = 52
ROW_GAP = 6
TITLE_DOWN = 14
DETAIL_DOWN = 39
DETAIL_HEIGHT = 32  # Enough for two lines of the smallest size.
BUTTON_WIDTH = 84  # A long label makes it wider.
BUTTON_INSET = 4


class Entry(NamedTuple):
    """One row of a list."""

    title: str
    """The first line, in bold."""
    detail: str
    """The second line."""
    label: str = ""
    """The label of its button."""
    action: Action | None = None
    """What the button does; None for no button."""
    is_highlighted: bool = False
    """Whether its title is large and gold, for reading aloud."""
    short_title: str = ""
    """What is shown in place of a title that is too long for the row, if anything."""


def draw_entry(canvas: Canvas, controls: Controls, row: Rect, entry: Entry) -> None:
    """Draw one row."""
    button_width = max(BUTTON_WIDTH, canvas.width_of(entry.label, theme.SMALL_BOLD) + theme.RADIUS)
    width = row.width - (button_width + theme.GAP if entry.action else 0)
    style, colour = (theme.HEADING, theme.GOLD) if entry.is_highlighted else (theme.LABEL, theme.CREAM)
    is_long = canvas.width_of(entry.title, style._replace(size=theme.SMALLEST_SIZE)) > width
    canvas.text(
        entry.short_title if is_long and entry.short_title else entry.title,
        (row.x, row.y + TITLE_DOWN if entry.detail else row.centre[1]),
        style,
        colour,
        "left",
        width,
    )
    place = Rect(row.x, row.y + DETAIL_DOWN - DETAIL_HEIGHT / 2, width, DETAIL_HEIGHT)
    canvas.label(entry.detail, place, theme.SMALL, theme.MUTED, "left")
    if entry.action is not None:
        button = Rect(
            row.right - button_width, row.y + BUTTON_INSET, button_width, ROW_HEIGHT - 2 * BUTTON_INSET
        )
        controls.button(canvas, button, entry.label, entry.action)


def draw_list(
    canvas: Canvas,
    screen: Screen,
    area: Rect,
    items: Sequence[Any],
    if_empty: str,
    entry_of: Callable[[Any], Entry] = lambda entry: entry,
) -> None:
    """Draw as many rows as fit, and a button for the next page. Only those items are made into entries."""
    if not items:
        canvas.paragraph(if_empty, area.top_middle(ROW_HEIGHT), area.width, theme.SMALL, theme.MUTED)
    fitting, paging = int((area.height + ROW_GAP) // (ROW_HEIGHT + ROW_GAP)), screen.pagings[area]
    shown, row = paging.shown(len(items), fitting), area._replace(height=ROW_HEIGHT)
    for place, index in enumerate(shown):
        draw_entry(canvas, screen.controls, row.below(place, ROW_GAP), entry_of(items[index]))
    if len(items) > fitting:
        label = tr("paging.more-of", first=shown.start + 1, last=shown.stop, total=len(items))
        button = row.below(fitting - 1, ROW_GAP)._replace(height=theme.CHIP_HEIGHT)
        screen.controls.button(canvas, button, label, partial(paging.turn_past, shown))
