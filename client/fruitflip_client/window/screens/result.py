"""The result, over the finished match: who won, where the points came from, and a rematch."""

from time import perf_counter

from fruitflip_client.session.session import Result
from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.geometry import Rect
from fruitflip_client.window.screens.base import Screen, button_row, draw_sheet
from fruitflip_client.window.theme import STAGE
from fruitflip_client.window.views.base import ModeView
from fruitflip_client.window.views.effects import Confetti
from fruitflip_client.window.views.ornaments import draw_named_seat
from fruitflip_client.wording import headline, score_of
from fruitflip_shared.settings import SOLO

# The last move is seen before the sheet covers it, and a late click at a fruit presses no button.
APPEAR_SECONDS = 0.8
SHEET_WIDTH = 660
SHEET_FURNITURE = 316  # The height of everything but the rows.
HEADLINE_DOWN = 50
STATUS_DOWN = 96
NAMES_DOWN = 146
ROW_HEIGHT = 32
LABEL_WIDTH = 190
POINTS_WIDTH = 96
RULE_HEIGHT = 2


class ResultSheet:
    """It appears a moment after the end."""

    def __init__(self, screen: Screen, result: Result, view: ModeView) -> None:
        """Work out the rows."""
        self._screen = screen  # That it lies over.
        self._result = result  # What it shows.
        outcome, seat = result.finished.outcome, result.started.seat
        self._columns = [
            view.breakdown(standing, outcome.played) for standing in outcome.standings
        ]  # By seat.
        self._is_new_best = screen.shell.new_best_in == result.started.match_id  # For solo play.
        self._confetti = Confetti() if self._is_new_best or outcome.winner == seat else None  # If deserved.
        self._age = 0.0  # Seconds since the end.

    def advance(self, seconds: float) -> None:
        """Move on by one frame."""
        self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        """Draw the sheet, once it is time to."""
        if self._age < APPEAR_SECONDS:
            return
        sheet = Rect.around(STAGE.centre, SHEET_WIDTH, SHEET_FURNITURE + ROW_HEIGHT * len(self._columns[0]))
        canvas.veil()
        if self._confetti is not None:
            self._confetti.draw(canvas, self._age - APPEAR_SECONDS)
        draw_sheet(canvas, sheet)
        title = "New best score!" if self._is_new_best else headline(self._result, self._result.started.seat)
        colour, width = theme.GOLD if self._confetti else theme.CREAM, sheet.width - 2 * theme.MARGIN
        canvas.text(title, sheet.top_middle(HEADLINE_DOWN), theme.TITLE, colour, width=width)
        canvas.text(self._status(), sheet.top_middle(STATUS_DOWN), colour=theme.MUTED, width=width)
        self._draw_table(
            canvas, sheet.grown(-2 * theme.MARGIN)._replace(y=sheet.y + NAMES_DOWN, height=ROW_HEIGHT)
        )
        self._draw_buttons(canvas, sheet)

    def _status(self) -> str:
        """Give the line under the headline: the best score, or how a rematch stands."""
        session, started = self._screen.session, self._result.started
        room = session.room
        if session.trouble or session.refusal:
            return "The server has gone, so there can be no rematch."
        if not session.online or room is None:
            return "The link was lost. Reconnecting…"
        if started.settings.players == SOLO:
            best = self._screen.shell.best(started.settings)
            return "" if best is None else f"Best score: {best}"
        me, other = room.occupants[room.seat], room.occupants[1 - room.seat]
        if other is None:
            return f"{started.players[1 - started.seat].name} has left."
        if not other.present:
            return f"{other.player.name} has lost their link."
        if me is not None and me.ready:
            return f"Waiting for {other.player.name} to accept…"
        return f"{other.player.name} is ready to play again." if other.ready else "Play again?"

    def _draw_table(self, canvas: Canvas, row: Rect) -> None:
        """Draw the labels, a rule, and a column for each seat."""
        labels = [line.label for line in self._columns[0]]
        for index, label in enumerate(labels, 1):
            canvas.text(label, (row.x, row.below(index).y), colour=theme.MUTED, anchor="left")
        total = row.below(len(labels) + 1).moved(0, theme.GAP)
        canvas.panel(total._replace(y=total.y - theme.MARGIN, height=RULE_HEIGHT), theme.RAISED, radius=0)
        canvas.text("Score", (total.x, total.y), theme.HEADING, anchor="left")
        figures = row._replace(x=row.x + LABEL_WIDTH, width=row.width - LABEL_WIDTH)
        for seat, column in enumerate(figures.columns(len(self._columns), theme.GAP)):
            self._draw_column(canvas, seat, column, total.y)

    def _draw_column(self, canvas: Canvas, seat: int, column: Rect, total_y: float) -> None:
        """Draw one seat's name, counts and points."""
        started, standing = self._result.started, self._result.finished.outcome.standings[seat]
        draw_named_seat(
            canvas, seat, started.players[seat].name, (column.right, column.y), column.width, "right"
        )
        for index, line in enumerate(self._columns[seat], 1):
            y = column.below(index).y
            canvas.text(line.times, (column.right - POINTS_WIDTH, y), colour=theme.MUTED, anchor="right")
            canvas.text(line.points, (column.right, y), theme.LABEL, anchor="right")
        score = str(score_of(standing.score, started.settings))
        canvas.text(score, (column.right, total_y), theme.HEADING, theme.SEAT_COLOURS[seat], "right")

    def _draw_buttons(self, canvas: Canvas, sheet: Rect) -> None:
        """Offer the menu, and another match if there can be one."""
        screen, session = self._screen, self._screen.session
        if session.trouble or session.refusal or session.room is None:
            screen.controls.button(canvas, button_row(sheet, 1)[0], "Menu (Esc)", screen.back, primary=True)
            return
        again = "Rematch" if len(session.room.occupants) > SOLO else "Play again"
        label = "Wait for another player" if None in session.room.occupants else again
        menu, rematch = button_row(sheet, 2)
        screen.controls.button(canvas, menu, "Menu (Esc)", screen.back)
        screen.controls.button(
            canvas, rematch, f"{label} (R)", lambda: session.offer(perf_counter()), primary=True
        )
