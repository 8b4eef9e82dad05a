"""Rows of a list: a title over a detail, beside a button."""

from collections.abc import Sequence
from typing import NamedTuple

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.screens.base import draw_sheet
from fruitflip_client.ui.widgets.controls import Action, Controls

ROW_HEIGHT = 52
ROW_GAP = 6
TITLE_DOWN = 14
DETAIL_DOWN = 39
BUTTON_WIDTH = 84
BUTTON_INSET = 4
HEADING_DOWN = 34
BODY_DOWN = 64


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


def draw_titled(canvas: Canvas, sheet: Rect, title: str) -> Rect:
    """Draw a sheet with a title, and give the space under that."""
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(HEADING_DOWN), theme.HEADING, width=sheet.width - theme.MARGIN)
    inner = sheet.grown(-theme.MARGIN)
    return inner._replace(y=sheet.y + BODY_DOWN, height=inner.bottom - sheet.y - BODY_DOWN)


def draw_entry(canvas: Canvas, controls: Controls, row: Rect, entry: Entry) -> None:
    """Draw one row."""
    width = row.width - (BUTTON_WIDTH + theme.GAP if entry.action else 0)
    style, colour = (theme.HEADING, theme.GOLD) if entry.is_highlighted else (theme.LABEL, theme.CREAM)
    canvas.text(
        entry.title,
        (row.x, row.y + TITLE_DOWN),
        canvas.largest_style(entry.title, width, style),
        colour,
        "left",
        width,
    )
    canvas.text(entry.detail, (row.x, row.y + DETAIL_DOWN), theme.SMALL, theme.MUTED, "left", width)
    if entry.action is not None:
        button = Rect(
            row.right - BUTTON_WIDTH, row.y + BUTTON_INSET, BUTTON_WIDTH, ROW_HEIGHT - 2 * BUTTON_INSET
        )
        controls.button(canvas, button, entry.label, entry.action)


class Pager:
    """A paged list: as many rows as fit, and a button for the next page."""

    def __init__(self, controls: Controls) -> None:
        """Start at the top."""
        self._controls = controls  # For the buttons.
        self._first = 0  # The uppermost row that is showing.

    def draw(self, canvas: Canvas, area: Rect, entries: Sequence[Entry], if_empty: str) -> None:
        """Draw the rows, or a sentence if there are none."""
        if not entries:
            canvas.paragraph(if_empty, area.top_middle(ROW_HEIGHT), area.width, theme.SMALL, theme.MUTED)
        fitting = int((area.height + ROW_GAP) // (ROW_HEIGHT + ROW_GAP))
        shown = fitting if len(entries) <= fitting else fitting - 1
        first = self._first if self._first < len(entries) and shown < fitting else 0
        row = area._replace(height=ROW_HEIGHT)
        for index in range(first, min(first + shown, len(entries))):
            draw_entry(canvas, self._controls, row.below(index - first, ROW_GAP), entries[index])
        if shown < fitting:
            label = f"More ({first + 1}-{min(first + shown, len(entries))} of {len(entries)})"
            button = row.below(shown, ROW_GAP)._replace(height=theme.CHIP_HEIGHT)
            self._controls.button(canvas, button, label, lambda: setattr(self, "_first", first + shown))
