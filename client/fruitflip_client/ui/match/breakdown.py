"""A result's breakdown: a table of where each player's points came from."""

from fruitflip_client.ui.views.base import Line, ModeView
from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.wording import score_of
from fruitflip_shared.game.settings import SOLO, Venue
from fruitflip_shared.replay import Replay

ROW_HEIGHT = 34
LABEL_WIDTH = 190
POINTS_WIDTH = 96
RULE_HEIGHT = 2


def draw_breakdown(canvas: Canvas, sheet: Rect, replay: Replay, view: ModeView) -> None:
    """Draw the labels, a rule, and a column for each seat."""
    outcome = replay.outcome
    columns = [
        view.breakdown(scorecard, outcome.played) + view.adjustments(scorecard, seat)
        for seat, scorecard in enumerate(outcome.scorecards)
    ]
    body = draw_titled(canvas, sheet, "How the score adds up").grown(-theme.MARGIN)
    row = body._replace(height=ROW_HEIGHT)
    for index, line in enumerate(columns[0], 1):
        canvas.text(line.label, (row.x, row.below(index).y), colour=theme.MUTED, anchor="left")
    total = row.below(len(columns[0]) + 1).moved(0, theme.GAP)
    canvas.panel(total._replace(y=total.y - theme.MARGIN, height=RULE_HEIGHT), theme.RAISED, radius=0)
    canvas.text("Score", (total.x, total.y), theme.HEADING, anchor="left")
    figures = row._replace(x=row.x + LABEL_WIDTH, width=row.width - LABEL_WIDTH)
    for seat, column in enumerate(figures.columns(len(columns), theme.GAP)):
        name = replay.players[seat].label
        draw_named_seat(canvas, seat, name, (column.right, column.y), column.width, "right")
        _draw_lines(canvas, column, columns[seat])
        if len(columns) > SOLO and replay.log.settings.venue is Venue.NETWORK:
            ping = f"ping {replay.pings_ms[seat]} ms"
            canvas.text(ping, (column.right - POINTS_WIDTH, total.y), theme.SMALL, theme.MUTED, "right")
        score = str(score_of(outcome.scorecards[seat].score, replay.log.settings))
        canvas.text(score, (column.right, total.y), theme.HEADING, theme.SEAT_COLOURS[seat], "right")


def _draw_lines(canvas: Canvas, column: Rect, lines: list[Line]) -> None:
    """Draw one seat's counts and points."""
    for index, line in enumerate(lines, 1):
        y = column.below(index).y
        canvas.text(line.times, (column.right - POINTS_WIDTH, y), colour=theme.MUTED, anchor="right")
        canvas.text(line.points, (column.right, y), theme.LABEL, anchor="right")
