"""The end of a series, which fills the playing area."""

from collections.abc import Iterable

from fruitflip_client.ui.match.ending import Ending
from fruitflip_client.ui.match.result_pictures import draw_winner
from fruitflip_client.ui.room.seats import draw_wins
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.lines import Line, draw_lines
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.text.sentence import worded

SHEET = Rect(60, 104, 1000, 536)
INNER = SHEET.grown(-theme.MARGIN)
WINNER_SIZE = 176
WINNER_DOWN = 148
HEADLINE = theme.TextStyle(60, bold=True)
HEADLINE_DOWN = 284
TALLY_WIDTH = 220
NAME_DOWN = 26
WINS_DOWN = 104
STARS_DOWN = 184
STAR_SIZE = 48
WORDS = INNER._replace(y=SHEET.y + 324, height=118)
BUTTONS = Rect.around(INNER.top_middle(INNER.height - theme.MAIN_HEIGHT / 2), 440, theme.MAIN_HEIGHT)


def draw_series_end(canvas: Canvas, ending: Ending, lines: Iterable[Line]) -> None:
    """Draw the series' winner between both players' wins, over the headline and some smaller sentences."""
    draw_sheet(canvas, SHEET)
    draw_winner(canvas, ending, SHEET.top_middle(WINNER_DOWN), WINNER_SIZE)
    columns = INNER.columns(2, INNER.width - 2 * TALLY_WIDTH)
    for seat, wins in enumerate(ending.series.wins if ending.series else ()):
        column, colour = columns[seat], theme.SEAT_COLOURS[seat]
        canvas.text(
            ending.players[seat].label,
            column.top_middle(NAME_DOWN),
            theme.HEADING,
            colour,
            width=column.width,
        )
        canvas.text(str(wins), column.top_middle(WINS_DOWN), theme.HUGE, colour)
        draw_wins(canvas, ending.series, seat, column.top_middle(STARS_DOWN), STAR_SIZE)
    headline = worded(ending.conclusion.series_headline)
    canvas.text(headline, SHEET.top_middle(HEADLINE_DOWN), HEADLINE, theme.GOLD, width=INNER.width)
    draw_lines(canvas, WORDS, lines)
