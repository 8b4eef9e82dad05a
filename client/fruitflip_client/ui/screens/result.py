"""The result, over the finished match: who won, where the points came from, and a rematch."""

from functools import partial

from fruitflip_client.session.session import Session
from fruitflip_client.session.state import Result
from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.devices import Sound
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.navigation import Page
from fruitflip_client.ui.screens.base import Screen, button_row, draw_sheet
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views.base import ModeView
from fruitflip_client.ui.views.decorations import draw_named_seat
from fruitflip_client.ui.views.effects import Confetti, signed
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.wording import headline, score_of, tally_of
from fruitflip_shared.game.settings import SOLO, options_for
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.protocol.server_messages import RoomState, SaveStatus

# The last move is seen before the sheet covers it, and a late click at a fruit presses no button.
APPEAR_SECONDS = 0.8
SETTLED_SECONDS = 6  # By then the last piece of confetti has fallen.
SHEET_WIDTH = 760
SHEET_FIXED_HEIGHT = 346  # The height of everything but the rows.
HEADLINE_DOWN = 50
STATUS_DOWN = 96
NAMES_DOWN = 146
SAVE_STATUS_UP = 100
ROW_HEIGHT = 32
LABEL_WIDTH = 190
POINTS_WIDTH = 96
RULE_HEIGHT = 2
REMATCH_WIDTH = 216
UNSAVED = {
    SaveStatus.DELAYED: "This result is not saved yet. The server will keep trying.",
    SaveStatus.LOST: "The server could not save this result.",
}


class ResultSheet:
    """The sheet that shows a match's result, a moment after its end."""

    def __init__(self, screen: Screen, result: Result, view: ModeView) -> None:
        """Work out the rows."""
        self._screen = screen  # The screen that it covers.
        self._replay, self._seat = replay, seat = result.replay, result.seat  # What it shows, and to whom.
        outcome = replay.outcome
        # The score's breakdown, by seat.
        self._columns = [
            view.breakdown(standing, outcome.played) + view.adjustments(standing, seat)
            for seat, standing in enumerate(outcome.standings)
        ]
        self._is_new_best = screen.app.results.new_best_in == replay.match_id  # Whether it set a best score.
        # Whether this player won, or set a best score.
        self.is_win = self._is_new_best or (seat is not None and outcome.winner == seat)
        # Only for a win, and without reduced motion.
        self._confetti = Confetti() if self.is_win and not screen.app.preferences.reduced_motion else None
        self._age = 0.0  # Seconds since the end.
        screen.app.preferences.play_sound(
            Sound.BEST if self._is_new_best else Sound.WIN if self.is_win else Sound.END
        )

    @property
    def is_animated(self) -> bool:
        """Whether anything on it still moves."""
        return self._age < SETTLED_SECONDS

    @property
    def is_showing(self) -> bool:
        """Whether it has appeared."""
        return self._age >= APPEAR_SECONDS

    def advance(self, seconds: float) -> None:
        """Move on by one frame."""
        self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        """Draw the sheet, once it is time to."""
        if not self.is_showing:
            return
        sheet = Rect.around(
            STAGE.centre, SHEET_WIDTH, SHEET_FIXED_HEIGHT + ROW_HEIGHT * len(self._columns[0])
        )
        canvas.dim()
        if self._confetti is not None:
            self._confetti.draw(canvas, self._age - APPEAR_SECONDS)
        draw_sheet(canvas, sheet)
        title = "New best score!" if self._is_new_best else headline(self._replay, self._seat)
        colour, width = theme.GOLD if self.is_win else theme.CREAM, sheet.width - 2 * theme.MARGIN
        canvas.text(title, sheet.top_middle(HEADLINE_DOWN), theme.TITLE, colour, width=width)
        canvas.text(self._status(), sheet.top_middle(STATUS_DOWN), colour=theme.MUTED, width=width)
        self._draw_table(
            canvas, sheet.grown(-2 * theme.MARGIN)._replace(y=sheet.y + NAMES_DOWN, height=ROW_HEIGHT)
        )
        canvas.text(
            self._save_status(), sheet.top_middle(sheet.height - SAVE_STATUS_UP), theme.SMALL, theme.MUTED
        )
        self._draw_buttons(canvas, button_row(sheet, 1)[0])

    def _status(self) -> str:
        """Give the line under the headline: the best score, or what comes next."""
        session = self._screen.session
        room = session.state.room
        if session.error or session.refusal:
            return "The host has left, so there can be no rematch."
        if not session.state.online or room is None:
            return "The connection was lost. Reconnecting…"
        if room.in_party:
            return "Back to the standings in a moment…"
        if room.seat is None:
            return "You will see the rematch, if there is one."
        if news := self._screen.app.training.news(session, self._replay):
            return news
        if len(room.occupants) == SOLO:
            best = self._screen.app.results.best(room.settings)
            return "" if best is None else f"Best score: {best}"
        tally = f"Wins so far: {tally_of(room.series, room.seat)}. " if room.series else ""
        return tally + _rematch_status(room, room.seat, self._replay.players[1 - room.seat].label)

    def _save_status(self) -> str:
        """Say what the server has done with the result, if it keeps any."""
        match = self._screen.session.state.match
        saved = match.saved if match else None
        if saved is None or saved.keeping is not SaveStatus.SAVED:
            return UNSAVED[saved.keeping] if saved else ""
        if self._seat is None or len(saved.ratings) <= self._seat:
            return "Saved on the server."
        rated = saved.ratings[self._seat]
        provisional = ", and still provisional" if rated.is_provisional else ""
        return f"Saved. Your rating is now {rated.rating} ({signed(rated.change)}){provisional}."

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
        """Draw one seat's name, counts, points and ping."""
        replay = self._replay
        draw_named_seat(
            canvas, seat, replay.players[seat].label, (column.right, column.y), column.width, "right"
        )
        for index, line in enumerate(self._columns[seat], 1):
            y = column.below(index).y
            canvas.text(line.times, (column.right - POINTS_WIDTH, y), colour=theme.MUTED, anchor="right")
            canvas.text(line.points, (column.right, y), theme.LABEL, anchor="right")
        if len(replay.players) > SOLO:
            ping = f"ping {replay.pings_ms[seat]} ms"
            canvas.text(ping, (column.right - POINTS_WIDTH, total_y), theme.SMALL, theme.MUTED, "right")
        score = str(score_of(replay.outcome.standings[seat].score, replay.log.settings))
        canvas.text(score, (column.right, total_y), theme.HEADING, theme.SEAT_COLOURS[seat], "right")

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        """Offer the ways out, the replay, and another match if there can be one."""
        screen, session, app = self._screen, self._screen.session, self._screen.app
        review = partial(app.navigation.show_review, self._replay, self._seat)
        if session.state.party is not None and session.state.online:
            left, right = row.columns(2, theme.GAP)
            screen.controls.button(canvas, left, "Review", review)
            screen.controls.button(canvas, right, "Standings", screen.back, primary=True)
            return
        buttons: dict[str, Action] = {"Menu": partial(app.open, Page.MENU)}
        if session.state.online and not app.connection.is_private:
            buttons["Lobby"] = partial(screen.ask, Browse())
        buttons["Replay"] = partial(app.navigation.show_replay, self._replay, self._seat)
        buttons["Review"] = review
        if app.connection.is_private and (level := app.training.next_after(self._replay)):
            buttons["Next bot"] = partial(app.connection.play, options_for(self._replay.log.settings), level)
        if again := _rematch_label(session):
            rematch = row._replace(x=row.right - REMATCH_WIDTH, width=REMATCH_WIDTH)
            screen.controls.button(
                canvas, rematch, again, lambda: session.request_rematch(screen.now), primary=True
            )
            row = row._replace(width=row.width - REMATCH_WIDTH - theme.GAP)
        for (label, action), rect in zip(buttons.items(), row.columns(len(buttons), theme.GAP), strict=True):
            screen.controls.button(canvas, rect, label, action)


def _rematch_label(session: Session) -> str:
    """Name the button that asks for another match, if this player can."""
    room = session.state.room
    if not session.state.online or room is None or room.seat is None:
        return ""
    if None in room.occupants:
        return "Wait for another (R)"
    return "Play again (R)" if len(room.occupants) == SOLO else "Rematch (R)"


def _rematch_status(room: RoomState, seat: int, rival: str) -> str:
    """Say how a rematch stands."""
    me, other = room.occupants[seat], room.occupants[1 - seat]
    if other is None:
        return f"{rival} has left."
    if not other.present:
        return f"{other.player.label} has lost their connection."
    if me is not None and me.ready:
        return f"Waiting for {other.player.label} to accept…"
    return f"{other.player.label} is ready to play again." if other.ready else "Play again?"
