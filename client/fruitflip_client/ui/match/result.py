"""The result, beside the finished board: who won, by how much and why, and one main button."""

from collections.abc import Callable

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.session.state import Result
from fruitflip_client.ui.match import series_end
from fruitflip_client.ui.match.breakdown import draw_breakdown
from fruitflip_client.ui.match.ending import Ending
from fruitflip_client.ui.match.result_buttons import ResultButtons
from fruitflip_client.ui.match.result_pictures import draw_final_scores, draw_stars, draw_winner
from fruitflip_client.ui.room.terms import draw_proposal
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.views.decorations import draw_hopping_fruit
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.lines import Line, draw_lines
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.protocol.server_messages import RoomState
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.notation import Figure
from fruitflip_shared.text.sentence import worded

APPEAR_SECONDS = 0.8  # The last move is seen before the sheet appears.
QUIET_SECONDS = (
    0.5  # The buttons appear so long after the sheet, and after any click that was meant for play.
)
SETTLED_SECONDS = 6  # By then the last piece of confetti has fallen.
SERIES_FALLS = 3  # How many falls of confetti the winner of a series gets, one after another.
FALL_SECONDS = 0.6
STAR_SECONDS = 0.3  # Each star appears so long after the last.
SHEET = Rect(736, 104, 356, 536)
FINISHED_BOARD = Rect(theme.MARGIN, 104, 688, 496)  # Where the board is shown.
BESIDE = FINISHED_BOARD._replace(height=SHEET.height)  # The sheet of a proposal, or of the breakdown.
INNER = SHEET.grown(-theme.RADIUS)
PICTURE_DOWN = 76
WINNER_SIZE = 96
HEADLINE = INNER._replace(y=SHEET.y + 126, height=62)
SCORES = INNER._replace(y=HEADLINE.bottom, height=72)
WINS_HEIGHT = 26
BUTTONS = INNER._replace(y=INNER.bottom - theme.MAIN_HEIGHT, height=theme.MAIN_HEIGHT)
PROPOSAL_BUTTONS = Rect.around((BESIDE.centre[0], BUTTONS.centre[1]), 480, BUTTONS.height)


class ResultSheet:
    """The sheet that shows a match's result, a moment after its end."""

    def __init__(self, screen: Screen, match: MatchState, ending: Ending) -> None:
        """Begin the celebration, if there is one."""
        self._screen = screen  # The screen that it is on.
        self._match = match  # The match.
        self._ending = ending  # What is shown. An early result is replaced by the whole one.
        self._buttons = ResultButtons(screen, self._result)  # What the player can do next.
        # Whether the match set a best score. One that earned no star is not celebrated.
        self._is_new_best = (
            bool(ending.conclusion.stars) and screen.app.results.new_best_in == match.started.match_id
        )
        self._confetti: list[Confetti] = []  # Its falls. There are none with reduced motion.
        self._age = 0.0  # Seconds since the celebration began.
        self._buttons_in = APPEAR_SECONDS + QUIET_SECONDS  # Seconds until the buttons appear.
        self._celebrate()

    def _celebrate(self) -> None:
        """Play the result's sound, and for a win let confetti fall."""
        conclusion, preferences = self._ending.conclusion, self._screen.app.preferences
        is_win, is_series = self._is_new_best or conclusion.is_win, conclusion.series_headline is not None
        falls = 0 if preferences.reduced_motion or not is_win else SERIES_FALLS if is_series else 1
        self._confetti = [Confetti() for _ in range(falls)]
        is_great = self._is_new_best or (is_win and is_series)
        preferences.play_sound(Sound.BEST if is_great else Sound.WIN if is_win else Sound.END)

    def _result(self) -> Result | None:
        """Give the whole result, once the match is over."""
        return self._screen.session.state.result if self._match.finished else None

    @property
    def _room(self) -> RoomState | None:
        """The room, while we are still in it."""
        return self._screen.session.state.room

    @property
    def is_animated(self) -> bool:
        """Whether anything on it still moves, or is still to appear."""
        is_falling = self._age < SETTLED_SECONDS + len(self._confetti[1:]) * FALL_SECONDS
        return is_falling or self._buttons_in > 0 or self._match.is_live

    @property
    def is_showing(self) -> bool:
        """Whether it has appeared."""
        return self._age >= APPEAR_SECONDS

    def advance(self, seconds: float, ending: Ending | None) -> None:
        """Move on by one frame. If the whole result has ended a series, celebrate that too."""
        before, self._ending = self._ending, ending or self._ending
        if self._ending.conclusion.series_headline and not before.conclusion.series_headline:
            self._age, self._buttons_in = min(self._age, APPEAR_SECONDS), max(self._buttons_in, QUIET_SECONDS)
            self._celebrate()
        self._age += seconds
        self._buttons_in -= seconds

    def note_late_input(self) -> None:
        """Keep the buttons away from a player who is still clicking, or pressing keys, as if in play."""
        if self._buttons_in > 0:
            self._buttons_in = max(self._buttons_in, QUIET_SECONDS)

    def settle(self) -> None:
        """End the celebration."""
        self._age, self._confetti = SETTLED_SECONDS, []

    def draw(self, canvas: Canvas, draw_board: Callable[[Rect], None]) -> None:
        """Draw the end of a series, or else the sheet and what stands beside it."""
        conclusion, has_proposal = self._ending.conclusion, bool(self._room and self._room.proposal)
        if conclusion.series_headline and not (has_proposal or self._buttons.shows_breakdown):
            series_end.draw_series_end(canvas, self._ending, self._series_lines())
            self._draw_buttons(canvas, series_end.BUTTONS)
        else:
            self._draw_beside(canvas, draw_board)
            self._draw_sheet(canvas)
            self._draw_buttons(canvas, PROPOSAL_BUTTONS if has_proposal else BUTTONS)
        for index, fall in enumerate(self._confetti):
            fall.draw(canvas, self._age - APPEAR_SECONDS - index * FALL_SECONDS)

    def _draw_beside(self, canvas: Canvas, draw_board: Callable[[Rect], None]) -> None:
        """Draw an open proposal, or the breakdown, or else the finished board."""
        room, result = self._room, self._result()
        if room is not None and room.proposal is not None:
            draw_proposal(canvas, room, BESIDE)
        elif self._buttons.shows_breakdown and result is not None:
            draw_breakdown(canvas, BESIDE, result.replay, self._ending.conclusion.breakdown)
        else:
            draw_board(FINISHED_BOARD)

    def _draw_sheet(self, canvas: Canvas) -> None:
        """Draw the winner or the stars, the headline, the scores, and the smaller sentences."""
        ending, stars, centre = self._ending, self._ending.conclusion.stars, SHEET.top_middle(PICTURE_DOWN)
        draw_sheet(canvas, SHEET)
        if stars is None:
            draw_winner(canvas, ending, centre, WINNER_SIZE)
        else:
            is_still = self._screen.app.preferences.reduced_motion
            draw_stars(
                canvas,
                centre,
                stars if is_still else min(stars, (self._age - APPEAR_SECONDS) // STAR_SECONDS),
            )
        self._draw_headline(canvas)
        scores = SCORES._replace(height=SCORES.height + WINS_HEIGHT) if ending.series else SCORES
        draw_final_scores(canvas, ending, scores)
        reason, praise = worded(ending.conclusion.reason), worded(ending.conclusion.praise)
        lines = [
            Line(reason, theme.BODY, theme.CREAM),
            Line(praise, theme.LABEL, theme.MINT),
            *self._room_lines(),
        ]
        draw_lines(canvas, INNER._replace(y=scores.bottom, height=BUTTONS.y - scores.bottom), lines)

    def _draw_headline(self, canvas: Canvas) -> None:
        """Write who has won, as large as fits. A long headline takes two lines."""
        title = tr("headline.new-best") if self._is_new_best else worded(self._ending.conclusion.headline)
        canvas.label(title, HEADLINE, theme.TITLE, theme.GOLD)

    def _series_lines(self) -> list[Line]:
        """Give the sentences under the end of a series, beginning with how its last match ended."""
        conclusion = self._ending.conclusion
        last = Line(tr("result.last-match", headline=worded(conclusion.headline)), theme.LABEL, theme.CREAM)
        return [last, Line(worded(conclusion.reason)), *self._room_lines(with_standing=False)]

    def _room_lines(self, with_standing: bool = True) -> list[Line]:
        """Say how the two players stand, what comes next, and what has become of the result."""
        session, room, saved = self._screen.session, self._room, self._match.saved
        if session.error or session.refusal:
            return [Line(tr("result.host-gone"))]
        if not session.state.online or room is None:
            return [Line(tr("result.reconnecting"))]
        return [
            Line(worded(*room.standing) if with_standing else "", theme.SMALL_BOLD, theme.GOLD),
            Line(worded(room.record)),
            Line(worded(saved.note if saved else None)),
            Line(self._own_news(room), theme.SMALL_BOLD, theme.CREAM),
            Line("" if room.proposal else worded(*room.notice), theme.SMALL_BOLD, theme.CREAM),
        ]

    def _own_news(self, room: RoomState) -> str:
        """Say what only this computer knows: how a ghost did, a step up the ladder, or the best score."""
        app, result = self._screen.app, self._result()
        if result is None or result.seat is None or room.practice_link is not None:
            return ""
        best = app.results.best(result.replay.log.settings)
        news = "" if room.in_party else app.training.news(self._screen.session, result.replay)
        return news or ("" if best is None else tr("result.best", score=Figure(best)))

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        """Draw the buttons, once they are due. A visit has none, since it goes on to its check by itself."""
        if self._screen.session.state.practice_link is not None:
            draw_hopping_fruit(
                canvas, row.centre, 0 if self._screen.app.preferences.reduced_motion else self._age
            )
        elif self._buttons_in <= 0:
            self._buttons.draw(canvas, row)
