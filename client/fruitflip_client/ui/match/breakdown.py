"""A result's breakdown: a table of where each player's points came from."""

from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.wording import figure
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.settings import SOLO, Venue
from fruitflip_shared.protocol.conclusions import BreakdownRow
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable
from fruitflip_shared.text.sentence import worded

ROW_HEIGHT = 34
LABEL_WIDTH = 190
POINTS_WIDTH = 96
RULE_HEIGHT = 2


def draw_breakdown(canvas: Canvas, sheet: Rect, replay: Replay, rows: tuple[BreakdownRow, ...]) -> None:
    """Draw the labels, a rule, and a column for each seat."""
    scorecards, settings = replay.outcome.scorecards, replay.log.settings
    top = draw_titled(canvas, sheet, tr("breakdown.title")).grown(-theme.MARGIN)._replace(height=ROW_HEIGHT)
    for index, row in enumerate(rows, 1):
        canvas.text(
            worded(row.label),
            (top.x, top.below(index).y),
            colour=theme.MUTED,
            anchor="left",
            width=LABEL_WIDTH,
        )
    total = top.below(len(rows) + 1).moved(0, theme.GAP)
    canvas.panel(total._replace(y=total.y - theme.MARGIN, height=RULE_HEIGHT), theme.RAISED, radius=0)
    canvas.text(tr("breakdown.score"), (total.x, total.y), theme.HEADING, anchor="left", width=LABEL_WIDTH)
    figures = top._replace(x=top.x + LABEL_WIDTH, width=top.width - LABEL_WIDTH)
    for seat, column in enumerate(figures.columns(len(scorecards), theme.GAP)):
        name = replay.players[seat].label
        draw_named_seat(canvas, seat, name, (column.right, column.y), column.width, "right")
        _draw_figures(canvas, column, rows, seat)
        if settings.players != SOLO and settings.venue is Venue.NETWORK:
            ping = tr("breakdown.ping", ms=replay.pings_ms[seat])
            canvas.text(
                ping,
                (column.right - POINTS_WIDTH, total.y),
                theme.SMALL,
                theme.MUTED,
                "right",
                width=column.width - POINTS_WIDTH,
            )
        score = figure(score_of(scorecards[seat].score, settings))
        canvas.text(score, (column.right, total.y), theme.HEADING, theme.SEAT_COLOURS[seat], "right")


def _draw_figures(canvas: Canvas, column: Rect, rows: tuple[BreakdownRow, ...], seat: int) -> None:
    """Draw one seat's counts and points."""
    for index, row in enumerate(rows, 1):
        y = column.below(index).y
        times, points = (figure(printable(texts[seat])) for texts in (row.times, row.points))
        canvas.text(times, (column.right - POINTS_WIDTH, y), colour=theme.MUTED, anchor="right")
        canvas.text(points, (column.right, y), theme.LABEL, anchor="right")
