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
TIE_BREAK_DOWN = 4


def draw_standings(canvas: Canvas, party: PartyState, sheet: Rect) -> None:
    """Draw every row on a sheet. Before the first round there are only names."""
    draw_sheet(canvas, sheet)
    style, cells = fit(len(party.rows), sheet.grown(-theme.GAP), GRIDS)
    for row, cell in zip(party.rows, cells, strict=True):
        if party.round:
            draw_row(canvas, cell, row, style, row.player == party.me)
        else:
            _highlight(canvas, cell, row.player == party.me)
            _draw_name(canvas, cell.grown(-theme.GAP), row, style)


def draw_row(canvas: Canvas, rect: Rect, row: PartyRow, style: theme.TextStyle, is_own: bool) -> None:
    """Draw a rank, a name, any reason for winning a tie, and the points."""
    _highlight(canvas, rect, is_own)
    y, em = rect.centre[1], style.size
    left, right = rect.x + RANK_EMS * em, rect.right - theme.GAP
    canvas.text(str(row.rank), (left, y), style, theme.MUTED, "right")
    canvas.text(str(row.points), (right, y), style, theme.GOLD, "right")
    between = rect._replace(x=left + theme.GAP, width=right - POINTS_EMS * em - left - theme.GAP)
    name = between if row.tie_break is None else _draw_tie_break(canvas, between, worded(row.tie_break))
    _draw_name(canvas, name, row, style._replace(size=min(em, int(name.height))))


def _highlight(canvas: Canvas, rect: Rect, is_own: bool) -> None:
    """Make a row stand out, if it is the member's own."""
    if is_own:
        canvas.panel(rect, theme.RAISED)


def _draw_tie_break(canvas: Canvas, rect: Rect, reason: str) -> Rect:
    """Draw the reason beside the name, or else under it, but never cut short. Give the name's space."""
    if (width := canvas.width_of(reason, theme.SMALL)) <= rect.width / 2:
        canvas.text(reason, (rect.right, rect.centre[1]), theme.SMALL, theme.MUTED, "right")
        return rect._replace(width=rect.width - width - theme.GAP)
    if canvas.width_of(reason, TIE_BREAK) > rect.width + theme.MARGIN:
        return rect
    name = rect._replace(height=rect.height - TIE_BREAK.size)
    canvas.text(reason, (rect.x, name.bottom + TIE_BREAK_DOWN), TIE_BREAK, theme.MUTED, "left")
    return name


def _draw_name(canvas: Canvas, rect: Rect, row: PartyRow, style: theme.TextStyle) -> None:
    """Draw a member's name, and say if they are away."""
    name = row.player.label if row.present else tr("standings.away", name=row.player.label)
    colour = theme.CREAM if row.present else theme.MUTED
    canvas.text(name, (rect.x, rect.centre[1]), style, colour, "left", rect.width)
