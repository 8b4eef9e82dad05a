"""A server's leaderboards: ratings for each mode, and solo bests."""

from functools import partial

from msgspec.structs import replace

from fruitflip_client.ui.lobby.pages import PAGE, LobbyScreen
from fruitflip_client.ui.screen.base import Context
from fruitflip_client.ui.screen.picker import (
    captioned,
    draw_choice,
)
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.wording import figure
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.leaderboards import best_name
from fruitflip_shared.protocol.client_messages import AskRanking
from fruitflip_shared.protocol.listings import RANKING_ROWS, Ranking
from fruitflip_shared.text.catalogue import tr

INNER = PAGE.grown(-theme.MARGIN)
CHOICES = INNER._replace(height=theme.CHIP_HEIGHT)
LIST = INNER._replace(y=INNER.y + 112, height=31)
ROW_GAP = 8
COLUMN_GAP = 60
RANK_WIDTH = 40
VALUE_WIDTH = 100


class LeaderboardsScreen(LobbyScreen):
    """The lobby's Leaderboards page. It asks the server for each leaderboard that is chosen."""

    def __init__(self, context: Context) -> None:
        """Create the page, with the ratings showing."""
        super().__init__(context)
        self._shows_solo = False  # Whether solo bests are shown, not ratings.
        self._asked: str | None = None  # The board that was last asked for.
        self._ranking: Ranking | None = None  # The server's answer.

    def _board(self) -> str | None:
        """Give the name of the chosen leaderboard, or None if these choices have no leaderboard."""
        selection = self.app.selection
        if not self._shows_solo:
            return selection.mode
        if not selection.can_be_solo:
            return None
        return best_name(settings_for(replace(selection.options(SOLO), gentle=False)))

    def update(self, seconds: float, now: float) -> None:
        """Ask for the chosen leaderboard if the choice has changed, and take the server's answer."""
        board = self._board()
        if board is not None and board != self._asked:
            self._asked, self._ranking = board, None
            self.say(AskRanking(board))
        if isinstance(page := self.session.take_page(), Ranking) and page.board == board:
            self._ranking = page

    def draw(self, canvas: Canvas) -> None:
        """Draw the choices, and under them the board."""
        self.draw_heading(canvas)
        draw_sheet(canvas, PAGE)
        modes, kinds = CHOICES.columns(2, COLUMN_GAP)
        draw_choice(canvas, self.controls, modes, self.app.selection, "mode")
        labels = {False: tr("leaderboards.ratings"), True: tr("leaderboards.solo-bests")}
        self.controls.chips(canvas, kinds, labels, self._shows_solo, partial(setattr, self, "_shows_solo"))
        mode = MODES[self.app.selection.mode]
        if self._shows_solo and mode.has_board:
            sizes = captioned(canvas, modes.below(1, ROW_GAP), tr("options.cards"))
            draw_choice(canvas, self.controls, sizes, self.app.selection, "cards")
        if self._shows_solo and not mode.scores_time:
            lengths = captioned(canvas, kinds.below(1, ROW_GAP), tr("options.length"))
            draw_choice(canvas, self.controls, lengths, self.app.selection, "seconds")
        page = self._ranking
        if self._board() is None:
            canvas.text(tr("leaderboards.no-solo"), PAGE.centre, colour=theme.MUTED, width=INNER.width)
        elif isinstance(page, Ranking) and page.board == self._board():
            self._draw_ranking(canvas, page)

    def _value(self, value: int) -> str:
        """Write a rating or a score."""
        return figure(
            score_of(value, settings_for(self.app.selection.options(SOLO))) if self._shows_solo else value
        )

    def _draw_ranking(self, canvas: Canvas, ranking: Ranking) -> None:
        """Draw the rows in two columns."""
        depth = RANKING_ROWS // 2
        for index, (row, name) in enumerate(zip(ranking.rows, ranking.names(), strict=True)):
            rect = LIST.columns(2, COLUMN_GAP)[index // depth].below(index % depth)
            value = self._value(row.value) if self._shows_solo else row.figure
            _draw_row(canvas, rect, (str(index + 1), name, value), row.is_me)
        if not ranking.rows:
            canvas.text(tr("leaderboards.empty"), PAGE.centre, colour=theme.MUTED, width=INNER.width)
        note = tr("leaderboards.about-solo" if self._shows_solo else "leaderboards.about-ratings")
        if ranking.own is not None:
            note = f"{tr('leaderboards.yours', value=self._value(ranking.own))} {note}"
        canvas.text(note, INNER.top_middle(INNER.height), theme.SMALL, theme.MUTED, width=INNER.width)


def _draw_row(canvas: Canvas, rect: Rect, cells: tuple[str, str, str], is_me: bool) -> None:
    """Draw a rank, a name and a value. The player's own row is bold and highlighted."""
    (rank, name, value), y, style = cells, rect.centre[1], theme.LABEL if is_me else theme.BODY
    if is_me:
        canvas.panel(rect, theme.RAISED)
    canvas.text(rank, (rect.x + RANK_WIDTH, y), style, theme.MUTED, "right")
    canvas.text(
        name,
        (rect.x + RANK_WIDTH + theme.GAP, y),
        style,
        anchor="left",
        width=rect.width - RANK_WIDTH - VALUE_WIDTH,
    )
    canvas.text(value, (rect.right - theme.GAP, y), theme.LABEL, theme.GOLD, "right")
