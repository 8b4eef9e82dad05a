"""The dialog in which a party's host sees who is only watching, and can remove them."""

from functools import partial

from fruitflip_client.ui.party.member_dialog import AFTER_REMOVAL
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import RemoveMember

SHEET = Rect.around(STAGE.centre, 620, 520)
NOBODY = "Nobody is only watching."


class WatchersDialog:
    """A sheet over the party's screen, with a row for each watcher."""

    def __init__(self, screen: Screen, close: Action) -> None:
        """Start at the top of the list."""
        self._screen = screen  # The screen that it covers.
        self._close = close  # Takes the dialog away.

    def draw(self, canvas: Canvas, party: PartyState) -> None:
        """Cover the screen."""
        canvas.dim()
        self._screen.controls.clear()
        body, [button] = draw_titled(canvas, SHEET, "Who is watching"), button_row(SHEET, 1)
        entries = [
            Entry(player.label, "Has not played", "Remove", partial(self._ask_to_remove, player))
            for player in party.watchers
        ]
        draw_list(canvas, self._screen, body._replace(height=button.y - body.y - theme.GAP), entries, NOBODY)
        self._screen.controls.button(canvas, button, "Close", self._close, primary=True)

    def _ask_to_remove(self, player: Player) -> None:
        """Ask first, since the next row takes this one's place, and a double tap would remove both."""
        remove = partial(self._screen.say, RemoveMember(player.name))
        question = Question(f"Remove {player.label}?", AFTER_REMOVAL, "Remove", remove, "Cancel")
        self._screen.app.navigation.show_question(question)
