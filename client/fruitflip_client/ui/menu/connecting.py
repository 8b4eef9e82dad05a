"""The screens for connecting to a server, and for failing to."""

import sys

from fruitflip_client.languages.english import in_english
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.dialogs import draw_message
from fruitflip_client.ui.views.decorations import draw_hopping_fruit
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import for_window
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.text.catalogue import tr

CAPTION_DOWN = 410


class ConnectingScreen(Screen):
    """The screen that is shown until the server has put the player in a room, a party or the lobby."""

    is_animated = True

    def draw(self, canvas: Canvas) -> None:
        """Draw hopping fruit, to show that the game has not frozen."""
        self.draw_frame(canvas)
        draw_hopping_fruit(canvas, STAGE.centre, 0 if self.app.preferences.reduced_motion else self.now)
        was_online = not self.session.state.online and self.session.state.return_request() is not None
        caption = tr("result.reconnecting" if was_online else "connecting.title")
        canvas.text(caption, STAGE.top_middle(CAPTION_DOWN), theme.HEADING, theme.INK, width=theme.LINE_WIDTH)


class ErrorScreen(Screen):
    """The screen that gives the cause of a failure, and the next step."""

    def __init__(self, context: Context) -> None:
        """Make the screen, and print the error in the terminal too."""
        super().__init__(context)
        problem = self.session.error or self.session.refusal
        self._text = for_window(problem) if problem else ""  # What went wrong.
        print(in_english(self._text), file=sys.stderr)

    def draw(self, canvas: Canvas) -> None:
        """Draw the error, with buttons to go back and, if still connected, to the lobby."""
        self.draw_frame(canvas)
        text = self._text
        buttons: dict[str, Action] = {tr("button.back"): lambda: self.app.open(self.app.navigation.page)}
        if self.session.error is None:
            buttons[tr("connecting.to-lobby")] = lambda: self.ask(Browse())
        elif (hosted := self.app.connection.hosted_here) and hosted.found_database_in_use:
            text = tr("connecting.database-in-use")
            buttons = {tr("connecting.host-unsaved"): self.app.connection.host_without_saving, **buttons}
        draw_message(canvas, self.context, tr("connecting.failed"), text, buttons)
