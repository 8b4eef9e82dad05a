"""The first screen: choose a mode, then how to play it."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.ui import theme
from fruitflip_client.ui.canvas import Canvas
from fruitflip_client.ui.geometry import Rect
from fruitflip_client.ui.navigation import Lesson, Page
from fruitflip_client.ui.screens.base import Screen, draw_footer, draw_logo
from fruitflip_client.ui.screens.picker import (
    draw_board_sizes,
    draw_lengths,
    draw_levels,
    draw_mode_tiles,
)
from fruitflip_client.ui.theme import STAGE
from fruitflip_client.ui.views.decorations import draw_logo_decorations
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import DUEL, SOLO, MatchOptions

LOGO_CENTRE = STAGE.top_middle(76)
TILES = Rect(60, 150, 1000, 232)
OPTIONS = Rect(60, 400, 1000, theme.CHIP_HEIGHT)
PLAY_PANELS = Rect(60, 458, 1000, 172)
PROFILE = Rect(60, 30, 140, 42)
SETTINGS = PROFILE._replace(x=920)
PANEL_TITLE_DOWN = 28
PANEL_DETAIL_DOWN = 54
KEYS = {"Arrows": "move", "Enter": "choose", "Q": "quit"}


class MenuScreen(Screen):
    """The main menu. Every choice has a default, so one click starts a match."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the modes, their settings, and the three ways to play."""
        draw_logo_decorations(canvas, LOGO_CENTRE)
        draw_logo(canvas, LOGO_CENTRE, theme.LOGO)
        draw_footer(canvas, KEYS)
        draw_mode_tiles(canvas, self.context, TILES)
        lengths, sizes = OPTIONS.columns(2, theme.GAP)
        draw_lengths(canvas, self.context, lengths)
        draw_board_sizes(canvas, self.context, sizes)
        solo, bot, friends = PLAY_PANELS.columns(3, theme.GAP)
        self._draw_solo(canvas, *_draw_play_panel(canvas, solo, "On your own"))
        level = self.app.training.next_level(self.app.selection.mode)
        ladder = "all beaten" if level is None else f"{level.capitalize()} is next"
        self._draw_bot(canvas, *_draw_play_panel(canvas, bot, f"Against a bot: {ladder}"))
        self._draw_friends(canvas, *_draw_play_panel(canvas, friends, "With a friend"))
        self._draw_corners(canvas)

    def _draw_corners(self, canvas: Canvas) -> None:
        """Offer everything that is not playing."""
        app = self.app
        corners: dict[Rect, tuple[str, Action]] = {
            PROFILE: (app.profiles.identity.name, partial(app.open, Page.NAME)),
            PROFILE.below(1, theme.GAP / 2): ("How to play", self._show_lesson),
            SETTINGS: ("Settings", partial(app.open, Page.SETTINGS)),
            SETTINGS.below(1, theme.GAP / 2): ("Replays", partial(app.open, Page.REPLAYS)),
        }
        for rect, (label, action) in corners.items():
            self.controls.button(canvas, rect, label, action)

    def _show_lesson(self) -> None:
        """Explain the chosen mode, and come back."""
        self.app.navigation.show_lesson(Lesson(self.app.selection.mode, lambda: None))

    def _starting(self, start: Callable[[MatchOptions], object], options: MatchOptions) -> Action:
        """Give a button's action that starts a match, after the mode's lesson if that is due."""
        return partial(self.app.after_lesson, options.mode, partial(start, options))

    @property
    def _can_play_alone(self) -> bool:
        """Whether the chosen mode has solo play."""
        return SOLO in MODES[self.app.selection.mode].players

    def _draw_solo(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer solo play, beside the score to beat."""
        options = self.app.selection.options(SOLO)
        if not self._can_play_alone:
            canvas.text("This mode needs two players.", detail.centre, theme.SMALL, theme.MUTED)
            return
        best = self.app.results.best(settings_for(options))
        canvas.text(
            "No best score yet" if best is None else f"Best score: {best}", detail.centre, colour=theme.MUTED
        )
        play, ghost = button.columns(2, theme.GAP)
        self.controls.button(
            canvas, play, "Play", self._starting(self.app.connection.play, options), primary=True
        )
        self.controls.button(canvas, ghost, "Race a ghost", partial(self.app.open, Page.GHOSTS))

    def _draw_bot(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer the levels of bot."""
        selection = self.app.selection
        draw_levels(canvas, self.context, detail)
        start = self._starting(
            partial(self.app.connection.play, bot_level=self.app.bot_level), selection.options(DUEL)
        )
        play, ladder = button.columns(2, theme.GAP)
        self.controls.button(canvas, play, "Play the bot", start, primary=not self._can_play_alone)
        self.controls.button(canvas, ladder, "Ladder", partial(self.app.open, Page.LADDER))

    def _draw_friends(self, canvas: Canvas, detail: Rect, button: Rect) -> None:
        """Offer to host or to join."""
        is_hosting = self.app.connection.hosted is not None and self.app.connection.hosted.is_running
        hint = "Your server is running." if is_hosting else "One hosts, and the other joins."
        canvas.text(hint, detail.centre, colour=theme.MUTED)
        host, join = button.columns(2, theme.GAP)
        self.controls.button(
            canvas, host, "Host", self._starting(self.app.connection.host, self.app.selection.options(DUEL))
        )
        self.controls.button(canvas, join, "Join", lambda: self.app.open(Page.JOIN))


def _draw_play_panel(canvas: Canvas, rect: Rect, title: str) -> tuple[Rect, Rect]:
    """Draw the panel of one way to play, and give the rectangles of its detail and its button."""
    canvas.panel(rect, theme.SURFACE)
    canvas.text(title, rect.top_middle(PANEL_TITLE_DOWN), theme.LABEL)
    inner = rect.grown(-theme.GAP)
    detail = inner._replace(y=rect.y + PANEL_DETAIL_DOWN, height=theme.CHIP_HEIGHT)
    return detail, inner._replace(y=inner.bottom - theme.BUTTON_HEIGHT, height=theme.BUTTON_HEIGHT)
