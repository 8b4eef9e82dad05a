"""Drawing a party's standings, which the server computes. Each row slides from its old rank to its new."""

from collections.abc import Callable, Sequence
from functools import partial

from fruitflip_client.ui.party.layout import SHEET, Grid, fit
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Controls
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import PartyRow
from fruitflip_shared.text.catalogue import tr

STILL_SECONDS = 1.0  # How long the old order is shown before the rows slide.
SLIDE_SECONDS = 1.2
GRIDS = (
    Grid(theme.TITLE, 1, 7),
    Grid(theme.FIGURE, 2, 9),
    Grid(theme.HEADING, 3, 12),
    Grid(theme.LABEL, 4, 16),
)
RANK_EMS = 1.3
POINTS_EMS = 1.3
CHANGE_EMS = 1.8
RECORD_WIDTH = 110
WIDE_COLUMN = 600  # A row that is wider than this also shows wins, draws and losses.
UP, DOWN = "\N{BLACK UP-POINTING TRIANGLE}", "\N{BLACK DOWN-POINTING TRIANGLE}"


def draw_standings(
    canvas: Canvas,
    controls: Controls,
    rows: Sequence[PartyRow],
    me: Player,
    age: float,
    choose: Callable[[PartyRow], object] | None = None,
) -> None:
    """Draw every row, `age` seconds after the round's end. A click on another member calls `choose`."""
    draw_sheet(canvas, SHEET)
    style, cells = fit(len(rows), SHEET.grown(-theme.GAP), GRIDS)
    for row, cell, rect in zip(rows, cells, _slide(rows, cells, age), strict=True):
        is_me = row.player == me
        if is_me or (
            choose is not None and controls.area(canvas, cell, partial(choose, row), row.player.label)
        ):
            canvas.panel(rect, theme.RAISED)
        draw_row(canvas, rect, row, style)


def _slide(rows: Sequence[PartyRow], cells: list[Rect], age: float) -> list[Rect]:
    """Give where each row is, on its way from the cell of its last rank."""
    if all(row.last_rank is None for row in rows):
        return cells
    share = min(1.0, max(0.0, (age - STILL_SECONDS) / SLIDE_SECONDS))
    left = 1 - share * share * (3 - 2 * share)  # Smoothstep.
    old_order = sorted(range(len(rows)), key=lambda index: rows[index].last_rank or len(rows))
    starts = dict(zip(old_order, cells, strict=True))
    return [
        cell.moved((starts[index].x - cell.x) * left, (starts[index].y - cell.y) * left)
        for index, cell in enumerate(cells)
    ]


def name_in_row(row: PartyRow) -> tuple[str, theme.Colour]:
    """Give a member's name and its colour. A member who is away is marked."""
    name = row.player.label
    return (name, theme.CREAM) if row.present else (tr("standings.away", name=name), theme.MUTED)


def draw_row(canvas: Canvas, rect: Rect, row: PartyRow, style: theme.TextStyle) -> None:
    """Draw a rank, a name, the ranks gained or lost, and the points. A wide row has the results too."""
    y, em, is_wide = rect.centre[1], style.size, rect.width > WIDE_COLUMN
    left, right = rect.x + RANK_EMS * em, rect.right - theme.MARGIN
    canvas.text(str(row.rank), (left, y), style, theme.MUTED, "right")
    canvas.text(str(row.points), (right, y), style, theme.GOLD, "right")
    right -= POINTS_EMS * em
    if is_wide:
        record = tr("standings.record", wins=row.wins, draws=row.draws, losses=row.losses)
        canvas.text(record, (right, y), theme.BODY, theme.MUTED, "right")
        right -= RECORD_WIDTH + theme.GAP
    if gain := (row.last_rank or row.rank) - row.rank:
        small = theme.TextStyle(max(theme.SMALL.size, round(em * 2 / 3)), bold=True)
        sign, colour = (UP, theme.MINT) if gain > 0 else (DOWN, theme.MUTED)
        canvas.text(f"{sign}{abs(gain)}", (right, y), small, colour, "right")
        right -= CHANGE_EMS * em
    name, colour = name_in_row(row)
    canvas.text(name, (left + theme.GAP, y), style, colour, "left", right - left - theme.GAP)
