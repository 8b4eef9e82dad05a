"""Drawing a party's standings, which the server computes."""

from fruitflip_client.ui.party.layout import Grid, fit
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

GRIDS = (
    Grid(theme.TITLE, 1, 7),
    Grid(theme.FIGURE, 2, 9),
    Grid(theme.HEADING, 3, 12),
    Grid(theme.LABEL, 4, 16),
)
RANK_EMS = 1.3
POINTS_EMS = 1.3
TIE_BREAK = theme.TextStyle(12)


def draw_standings(canvas: Canvas, party: PartyState, sheet: Rect) -> None:
    """Draw every row on a sheet. The member's own row is highlighted."""
    draw_sheet(canvas, sheet)
    style, cells = fit(len(party.rows), sheet.grown(-theme.GAP), GRIDS)
    for row, cell in zip(party.rows, cells, strict=True):
        if row.player == party.me:
            canvas.panel(cell, theme.RAISED)
        draw_row(canvas, cell, row, style)


def draw_row(canvas: Canvas, rect: Rect, row: PartyRow, style: theme.TextStyle) -> None:
    """Draw a rank, a name and the points. The figures that break a tie go under the name."""
    y, em = rect.centre[1], style.size
    left, right = rect.x + RANK_EMS * em, rect.right - theme.GAP
    canvas.text(str(row.rank), (left, y), style, theme.MUTED, "right")
    canvas.text(str(row.points), (right, y), style, theme.GOLD, "right")
    x, width = left + theme.GAP, right - POINTS_EMS * em - left - theme.GAP
    if row.tie_break is not None:
        y -= TIE_BREAK.size / 2
        canvas.text(
            worded(row.tie_break), (x, y + (em + TIE_BREAK.size) / 2), TIE_BREAK, theme.MUTED, "left", width
        )
    name = row.player.label if row.present else tr("standings.away", name=row.player.label)
    canvas.text(name, (x, y), style, theme.CREAM if row.present else theme.MUTED, "left", width)
