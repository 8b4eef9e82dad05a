"""Sheets: the large panels that screens put things on."""

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect

HEADING_DOWN = 34
BODY_DOWN = 64


def draw_sheet(canvas: Canvas, rect: Rect) -> None:
    """Draw a large panel, with an edge like a card's."""
    canvas.panel(rect.grown(theme.EDGE), theme.CREAM, theme.MARGIN + theme.EDGE)
    canvas.panel(rect, theme.SURFACE, theme.MARGIN)


def draw_titled(canvas: Canvas, sheet: Rect, title: str) -> Rect:
    """Draw a sheet with a title, and give the space under the title."""
    draw_sheet(canvas, sheet)
    canvas.text(title, sheet.top_middle(HEADING_DOWN), theme.HEADING, width=sheet.width - theme.MARGIN)
    inner = sheet.grown(-theme.MARGIN)
    return inner._replace(y=sheet.y + BODY_DOWN, height=inner.bottom - sheet.y - BODY_DOWN)


def button_row(sheet: Rect, count: int) -> list[Rect]:
    """Give the rectangles of buttons along the bottom of a sheet."""
    inner = sheet.grown(-theme.MARGIN)
    return inner._replace(y=inner.bottom - theme.BUTTON_HEIGHT, height=theme.BUTTON_HEIGHT).columns(
        count, theme.GAP
    )


def draw_label(canvas: Canvas, row: Rect, label: str, width: float) -> Rect:
    """Write a setting's name at the start of a row, and give the rest of the row."""
    canvas.label(label, row._replace(width=width - theme.GAP), theme.LABEL, anchor="left")
    return row._replace(x=row.x + width, width=row.width - width)
