"""The second screen: what to play, now that it is known who is playing."""

from functools import partial

from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.picker import draw_levels, draw_mode_tiles, draw_options_button
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import DUEL, SOLO
from fruitflip_shared.text.catalogue import tr

QUESTION_DOWN = 116
TILES = Rect(40, 156, 1040, 250)
EXTRAS = Rect(40, 426, 1040, 42)
START_SHEETS = Rect(160, 488, 800, 136)
EXTRA_WIDTH = 150
OPTIONS_WIDTH = 384
PLAY_HEIGHT = 60


class GamesScreen(Screen):
    """The screen for choosing a mode. It offers to play alone or against a bot, or else to host or join."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the modes, the smaller buttons, and the two ways to start."""
        self.draw_frame(canvas)
        canvas.text(tr("games.title"), STAGE.top_middle(QUESTION_DOWN), theme.TITLE, theme.INK)
        draw_mode_tiles(canvas, self.context, TILES)
        self._draw_extras(canvas)
        first, second = START_SHEETS.columns(2, theme.MARGIN)
        if self.app.selection.company is Company.ME:
            self._draw_solo(canvas, *_draw_start_sheet(canvas, first))
            self._draw_bot(canvas, *_draw_start_sheet(canvas, second))
        else:
            self._draw_host(canvas, *_draw_start_sheet(canvas, first))
            self._draw_join(canvas, *_draw_start_sheet(canvas, second))

    def _draw_extras(self, canvas: Canvas) -> None:
        """Offer the options, decks and lesson. A player alone is also offered the ladder and ghosts."""
        app = self.app
        extras: dict[str, Action] = {
            tr("games.deck"): app.navigation.show_decks,
            tr("button.how-to-play"): app.show_lesson,
        }
        if app.selection.company is Company.ME:
            extras[tr("games.ladder")] = partial(app.open, Page.LADDER)
            if app.selection.can_be_solo:
                extras[tr("games.ghost")] = partial(app.open, Page.GHOSTS)
        step = EXTRA_WIDTH + theme.GAP
        row = Rect.around(EXTRAS.centre, OPTIONS_WIDTH + len(extras) * step, EXTRAS.height)
        draw_options_button(canvas, self.context, row._replace(width=OPTIONS_WIDTH))
        first = row._replace(x=row.x + OPTIONS_WIDTH + theme.GAP, width=EXTRA_WIDTH)
        for index, (label, action) in enumerate(extras.items()):
            self.controls.button(canvas, first.moved(index * step, 0), label, action)

    def _draw_solo(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer solo play, under the score to beat."""
        if not self.app.selection.can_be_solo:
            canvas.text(tr("games.needs-two"), detail.top_middle(PLAY_HEIGHT - theme.GAP / 2))
            return
        options = self.app.selection.options(SOLO)
        best = self.app.results.best(settings_for(options))
        canvas.text(tr("games.no-best") if best is None else tr("games.best", score=best), detail.centre)
        start = partial(self.app.start, Game(Company.ME, options))
        self.controls.button(canvas, button, tr("button.play"), start, primary=True)

    def _draw_bot(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer a match against a bot, under the choice of its level."""
        selection = self.app.selection
        draw_levels(canvas, self.context, detail)
        game = Game(Company.ME, selection.options(DUEL), self.app.bot_level, selection.handicap)
        start = partial(self.app.start, game)
        self.controls.button(
            canvas, button, tr("games.bot"), start, primary=not self.app.selection.can_be_solo
        )

    def _draw_host(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer to open a room for a friend, or a party for a group."""
        selection, hosted = self.app.selection, self.app.connection.hosted
        if selection.company is Company.GROUP:
            game = Game(Company.GROUP, selection.options(DUEL), rounds=selection.rounds)
        else:
            game = Game(Company.FRIEND, selection.options(DUEL), handicap=selection.handicap)
        is_running = hosted is not None and hosted.is_running
        canvas.text(tr("games.server-runs" if is_running else "games.host-hint"), detail.centre)
        self.controls.button(canvas, button, tr("games.host"), partial(self.app.start, game), primary=True)

    def _draw_join(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer to join someone else's game."""
        canvas.text(tr("games.join-hint"), detail.centre)
        self.controls.button(canvas, button, tr("button.join"), partial(self.app.open, Page.JOIN))


def _draw_start_sheet(canvas: Canvas, rect: Rect) -> tuple[Rect, Rect]:
    """Draw the sheet of one way to play, and give the rectangles of its detail and its button."""
    draw_sheet(canvas, rect)
    inner = rect.grown(-theme.RADIUS)
    return (
        inner._replace(height=theme.CHIP_HEIGHT),
        inner._replace(y=inner.bottom - PLAY_HEIGHT, height=PLAY_HEIGHT),
    )
