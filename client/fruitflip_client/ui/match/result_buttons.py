"""A result's buttons: one main button, and a menu for everything else."""

from collections.abc import Callable
from functools import partial

from fruitflip_client.files.last_game import Company, Game
from fruitflip_client.session.state import Result
from fruitflip_client.ui.room.actions import (
    Offered,
    change_of_game,
    leave_room,
    offered_actions,
    way_to_lobby,
)
from fruitflip_client.ui.room.phrases import AFTER_PLAY, phrase_menu
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.menus import draw_more_button
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.game.settings import options_for
from fruitflip_shared.text.catalogue import tr

SMALL_WIDTH = 84
BESIDE_WIDTH = 104
BUTTON_GAP = 6


class ResultButtons:
    """What a player can do after a match."""

    def __init__(self, screen: Screen, result: Callable[[], Result | None]) -> None:
        """Make the buttons of a result that shows the finished board."""
        self._screen = screen  # The screen that they are on.
        self._result = result  # Gives the match's whole result, once that has come.
        self.shows_breakdown = False  # Whether the breakdown takes the board's place.

    def draw(self, canvas: Canvas, row: Rect) -> None:
        """Draw the main button, then any answer that goes with it, and then More."""
        offered, controls = self._offered(), self._screen.controls
        small = Rect.around(row.centre, SMALL_WIDTH, theme.BUTTON_HEIGHT)._replace(x=row.right - SMALL_WIDTH)
        beside = offered.beside if offered.main else {}
        wide = row._replace(width=small.x - row.x - BUTTON_GAP - len(beside) * (BESIDE_WIDTH + BUTTON_GAP))
        controls.buttons(canvas, wide, offered.main or offered.beside, BUTTON_GAP, bool(offered.main))
        between = small._replace(x=wide.right + BUTTON_GAP, width=small.x - wide.right - 2 * BUTTON_GAP)
        controls.buttons(canvas, between, beside, BUTTON_GAP)
        more = small if offered.main or offered.beside else small._replace(x=row.x, width=row.width)
        draw_more_button(canvas, self._screen.context, more, self._more)

    def _offered(self) -> Offered:
        """Give the room's actions. At a party, and where no match can follow, the way on is the main one."""
        screen, state, offered = self._screen, self._screen.session.state, offered_actions(self._screen)
        if state.party is not None and state.online and self._result() is not None:
            onward = tr("check.start" if state.room and state.room.leads_to_check else "button.standings")
            return Offered({onward: screen.back}, {}, offered.main | offered.beside | offered.others)
        if screen.session.error or (state.room is not None and state.room.seat is None):
            return offered._replace(main=way_to_lobby(screen) or self._way_to_menu())
        return offered._replace(beside=offered.beside or self._next_bot())

    def _next_bot(self) -> dict[str, Action]:
        """Offer the next bot, after a win that was a step up the ladder."""
        app, result = self._screen.app, self._result()
        if (
            result is None
            or not app.connection.is_private
            or not (level := app.training.next_after(result.replay))
        ):
            return {}
        return {
            tr("result.next-bot"): partial(
                app.start, Game(Company.ME, options_for(result.replay.log.settings), level)
            )
        }

    def _more(self) -> dict[str, Action]:
        """Offer other matches, other ways to look at this match, the phrases, and the ways out."""
        screen, state = self._screen, self._screen.session.state
        exits = {} if state.party is not None and state.online else way_to_lobby(screen) | self._way_to_menu()
        return (
            change_of_game(screen)
            | self._offered().others
            | self._views()
            | phrase_menu(screen, AFTER_PLAY)
            | exits
        )

    def _way_to_menu(self) -> dict[str, Action]:
        """Offer to leave the server."""
        return {
            tr("button.menu"): partial(leave_room, self._screen, partial(self._screen.app.open, Page.MENU))
        }

    def _views(self) -> dict[str, Action]:
        """Offer the other ways to look at the match, once it is over."""
        navigation, result = self._screen.app.navigation, self._result()
        if result is None:
            return {}
        return {
            tr("result.board" if self.shows_breakdown else "button.details"): self._toggle_breakdown,
            tr("button.replay"): partial(navigation.show_replay, result.replay, result.seat),
            tr("button.review"): partial(navigation.show_review, result.replay, result.seat),
        }

    def _toggle_breakdown(self) -> None:
        """Show the breakdown in place of the board, or the board again."""
        self.shows_breakdown = not self.shows_breakdown
