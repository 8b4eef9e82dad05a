"""The player's own matches on a server, each with its replay."""

from functools import partial

from fruitflip_client.ui.lobby.pages import PAGE, LobbyScreen
from fruitflip_client.ui.records.rating_graph import draw_rating_graph
from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.screen.lists import ROW_GAP, ROW_HEIGHT, Entry, draw_entry
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet, draw_titled
from fruitflip_client.wording import compare, describe, when
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.outcome import Ended
from fruitflip_shared.protocol.client_messages import AskHistory, AskReplay
from fruitflip_shared.protocol.listings import History, HistoryRow, RatingTrend, ReplayFile, Verdict
from fruitflip_shared.replay import ReplayError, read_replay
from fruitflip_shared.text.catalogue import tr

MATCHES = PAGE._replace(width=700)
RATINGS = PAGE._replace(x=MATCHES.right + theme.GAP, width=PAGE.width - MATCHES.width - theme.GAP)
FIRST_ROW = MATCHES.grown(-theme.MARGIN)._replace(height=ROW_HEIGHT)
PAGING = FIRST_ROW._replace(y=MATCHES.bottom - 58, height=theme.CHIP_HEIGHT)


class HistoryScreen(LobbyScreen):
    """The lobby's History page: one page of matches at a time, newest first."""

    def __init__(self, context: Context) -> None:
        """Create the page, and ask the server for the first page."""
        super().__init__(context)
        self._history: History | None = None  # The page that is showing.
        self._starts: list[int | None] = []  # Where each page starts, up to the page that is showing.
        self._trends: tuple[RatingTrend, ...] = ()  # Each mode's ratings, last played first.
        self._mode = ""  # The mode whose ratings are drawn.
        self.session.take_page()  # Discards any page that an earlier screen asked for.
        self._turn_to([None])

    def _turn_to(self, starts: list[int | None]) -> None:
        """Ask the server for the page at the last of these starts."""
        self._starts = starts
        self.say(AskHistory(starts[-1]))

    def update(self, seconds: float, now: float) -> None:
        """Show a page or a replay that the server has sent."""
        page = self.session.take_page()
        if isinstance(page, History):
            self._history, self._trends = page, page.trends or self._trends
        elif isinstance(page, ReplayFile):
            try:
                self.app.navigation.show_replay(read_replay(page.data))
            except ReplayError:
                self.app.toasts.warn(tr("history.bad-replay"))

    def draw(self, canvas: Canvas) -> None:
        """Draw the rows, and the buttons for other pages."""
        self.draw_heading(canvas)
        draw_sheet(canvas, MATCHES)
        history = self._history
        if history is None:
            return
        self._draw_ratings(canvas, draw_titled(canvas, RATINGS, tr("history.your-rating")))
        if not history.rows:
            canvas.text(
                tr("history.empty"), MATCHES.centre, colour=theme.MUTED, width=MATCHES.width - theme.MARGIN
            )
        for index, row in enumerate(history.rows):
            watch = partial(self.say, AskReplay(row.match_id))
            entry = Entry(_title(row), _detail(row), tr("button.replay"), watch)
            draw_entry(canvas, self.controls, FIRST_ROW.below(index, ROW_GAP), entry)
        self._draw_paging(canvas, history)

    def _draw_paging(self, canvas: Canvas, history: History) -> None:
        """Offer the newer page and the older page, where they exist."""
        newer, older = PAGING.columns(2, theme.GAP)
        if len(self._starts) > 1:
            self.controls.button(
                canvas, newer, tr("history.newer"), partial(self._turn_to, self._starts[:-1])
            )
        if history.more is not None:
            self.controls.button(
                canvas, older, tr("history.older"), partial(self._turn_to, [*self._starts, history.more])
            )

    def _draw_ratings(self, canvas: Canvas, body: Rect) -> None:
        """Draw the chosen mode's rating over time."""
        trends = {trend.rating.mode: trend for trend in self._trends}
        if not trends:
            note = tr("history.no-rating")
            canvas.paragraph(note, body.top_middle(ROW_HEIGHT), body.width, theme.SMALL, theme.MUTED)
            return
        trend, chips = trends.get(self._mode, self._trends[0]), body._replace(height=theme.CHIP_HEIGHT)
        modes = {mode: tr(f"mode.{mode}") for mode in trends}
        self.controls.chips(canvas, chips, modes, trend.rating.mode, partial(setattr, self, "_mode"))
        top = chips.bottom + theme.GAP
        draw_rating_graph(canvas, body._replace(y=top, height=body.bottom - top), trend)


def _title(row: HistoryRow) -> str:
    """Say how a match ended for this player."""
    scores, verdict = [score_of(score, row.settings) for score in row.scores], row.verdict.name.lower()
    if row.opponent is None:
        return tr("history.solo", score=scores[0])
    if row.ended is Ended.FORFEIT and row.verdict in (Verdict.WON, Verdict.LOST):
        return tr(f"history-forfeit.{verdict}", name=row.opponent.label)
    title = tr(f"history-verdict.{verdict}", name=row.opponent.label)
    if row.verdict is Verdict.NONE:
        return title
    if row.race_counts is not None:
        return f"{title} · {compare(row.race_counts, 0)}"
    return f"{title} · {tr('compare.scores', first=scores[0], second=scores[-1])}"


def _detail(row: HistoryRow) -> str:
    """Say what was played and when, and give the player's record against that opponent."""
    facts = [describe(row.settings), when(row.ended_at)]
    if row.record is not None:
        won, drew, lost = row.record
        facts.append(tr("history.record", won=won, drew=drew, lost=lost))
    return " · ".join(facts)
