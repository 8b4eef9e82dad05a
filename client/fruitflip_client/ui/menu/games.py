"""The second screen: what to play, now that it is known who is playing."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.menus import draw_more_button, pick_bot
from fruitflip_client.ui.screen.picker import (
    chosen_options,
    draw_mode_tiles,
)
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import DUEL, ENDLESS, SOLO
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.notation import Figure

QUESTION_DOWN = 116
TILES = Rect(40, 156, 1040, 250)
STARTS = Rect(140, 432, 840, 128)
HINT_DOWN = 12
EXTRAS = Rect.around(STAGE.top_middle(602), 700, 42)
EXTRA_WIDTH = 140


class Start(NamedTuple):
    """One way to start playing."""

    label: str
    """The label of its button."""
    hint: str
    """The line over the button."""
    action: Action
    """What the button does."""


class GamesScreen(Screen):
    """The screen for choosing a mode. It offers to play alone or against a bot, or else to host or join."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the modes, the ways to start, and the smaller buttons."""
        self.draw_frame(canvas)
        canvas.text(
            tr("games.title"), STAGE.top_middle(QUESTION_DOWN), theme.TITLE, theme.INK, width=theme.LINE_WIDTH
        )
        draw_mode_tiles(canvas, self.context, TILES)
        is_alone = self.app.selection.company is Company.ME
        self._draw_starts(canvas, self._starts_alone() if is_alone else self._starts_with_others())
        self._draw_extras(canvas, is_alone)

    def _draw_starts(self, canvas: Canvas, starts: list[Start]) -> None:
        """Draw the ways to start, side by side. The first is the main button."""
        sheet = STARTS if starts[1:] else Rect.around(STARTS.centre, STARTS.width / 2, STARTS.height)
        draw_sheet(canvas, sheet)
        for start, column in zip(
            starts, sheet.grown(-theme.RADIUS).columns(len(starts), theme.RADIUS), strict=True
        ):
            canvas.text(start.hint, column.top_middle(HINT_DOWN), width=column.width)
            button = column._replace(y=column.bottom - theme.MAIN_HEIGHT, height=theme.MAIN_HEIGHT)
            self.controls.button(canvas, button, start.label, start.action, primary=start is starts[0])

    def _starts_alone(self) -> list[Start]:
        """Offer solo play, timed and for Fruit endless too, and a match against a bot."""
        app, selection, starts = self.app, self.app.selection, []
        if selection.can_be_solo:
            options = selection.options(SOLO)
            best = app.results.best(settings_for(options))
            hint = tr("games.no-best") if best is None else tr("games.best", score=Figure(best))
            starts.append(Start(tr("button.play"), hint, partial(app.start, Game(Company.ME, options))))
        if selection.can_be_endless:
            endless = Game(Company.ME, replace(selection.options(SOLO), seconds=ENDLESS))
            starts.append(Start(tr("length.endless"), tr("games.endless-hint"), partial(app.start, endless)))
        hint = tr("games.bot-hint" if starts else "games.needs-two")
        return [*starts, Start(tr("games.bot"), hint, partial(pick_bot, self.context, self._play_bot))]

    def _play_bot(self, level: Level) -> None:
        """Start a match against a bot."""
        selection = self.app.selection
        self.app.start(
            Game(Company.ME, selection.options(DUEL), level, selection.handicap, best_of=selection.best_of)
        )

    def _starts_with_others(self) -> list[Start]:
        """Offer to open a room for a friend or a party for a group, and to join someone else's game."""
        selection, hosted = self.app.selection, self.app.connection.hosted
        if selection.company is Company.GROUP:
            game = Game(Company.GROUP, selection.options(DUEL), rounds=selection.rounds)
        else:
            game = Game(
                Company.FRIEND,
                selection.options(DUEL),
                handicap=selection.handicap,
                best_of=selection.best_of,
            )
        hint = tr("games.server-runs" if hosted is not None and hosted.is_running else "games.host-hint")
        return [
            Start(tr("games.host"), hint, partial(self.app.start, game)),
            Start(tr("button.join"), tr("games.join-hint"), partial(self.app.open, Page.JOIN)),
        ]

    def _draw_extras(self, canvas: Canvas, is_alone: bool) -> None:
        """Offer the options, the decks and the lesson. A player alone has more, behind a menu."""
        navigation, step = self.app.navigation, EXTRA_WIDTH + theme.GAP
        chosen = chosen_options(self.app.selection, self.app.selection.company is Company.GROUP)
        label = " · ".join([tr("options.title"), *chosen])
        self.controls.button(
            canvas, EXTRAS._replace(width=EXTRAS.width - 2 * step), label, navigation.show_options
        )
        last = EXTRAS._replace(x=EXTRAS.right - EXTRA_WIDTH, width=EXTRA_WIDTH)
        self.controls.button(canvas, last.moved(-step, 0), tr("games.deck"), navigation.show_decks)
        if is_alone:
            draw_more_button(canvas, self.context, last, self._more)
        else:
            self.controls.button(canvas, last, tr("button.how-to-play"), self.app.show_lesson)

    def _more(self) -> dict[str, Action]:
        """Offer the lesson, the ladder and ghosts."""
        app = self.app
        more: dict[str, Action] = {
            tr("button.how-to-play"): app.show_lesson,
            tr("games.ladder"): partial(app.open, Page.LADDER),
        }
        if app.selection.can_be_solo:
            more[tr("games.ghost")] = partial(app.open, Page.GHOSTS)
        return more
