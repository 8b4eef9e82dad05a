"""On the way to a server, and what went wrong on the way."""

import sys
from time import perf_counter

from fruitflip_client.window import theme
from fruitflip_client.window.kit.canvas import Canvas
from fruitflip_client.window.kit.controls import Action
from fruitflip_client.window.screens.base import Context, Screen, draw_frame
from fruitflip_client.window.screens.dialogs import draw_message
from fruitflip_client.window.theme import STAGE
from fruitflip_client.window.views.ornaments import draw_juggling
from fruitflip_shared.protocol.client_messages import Browse

CAPTION_DOWN = 410
DATABASE_IN_USE = (
    "Another window on this computer is hosting, and has the saved results. "
    "Join that game, or host a second one whose results are not saved."
)


class ConnectingScreen(Screen):
    """Shown until the server has given us a place."""

    is_animated = True

    def draw(self, canvas: Canvas) -> None:
        """Draw something that moves, so that it is plain that nothing has hung."""
        draw_frame(canvas)
        draw_juggling(canvas, STAGE.centre, 0 if self.shell.look.is_still else perf_counter())
        had_place = self.session.state.way_back() is not None
        caption = "The link was lost. Reconnecting…" if had_place else "Connecting…"
        canvas.text(caption, STAGE.top_middle(CAPTION_DOWN), theme.HEADING)


class TroubleScreen(Screen):
    """The cause of a failure, and the next step."""

    def __init__(self, context: Context) -> None:
        """Say it in the terminal too."""
        super().__init__(context)
        self._text = self.session.error or self.session.refusal or ""  # What went wrong.
        print(self._text, file=sys.stderr)

    def draw(self, canvas: Canvas) -> None:
        """Offer the way back, and the server's lobby if that is still there."""
        draw_frame(canvas)
        text = self._text
        buttons: dict[str, Action] = {"Back": lambda: self.shell.open(self.shell.page)}
        if self.session.error is None:
            buttons["Go to the lobby"] = lambda: self.ask(Browse())
        elif self.shell.is_hosting_here and self.shell.hosted and self.shell.hosted.found_database_in_use:
            text = DATABASE_IN_USE
            buttons["Host without saving"] = self.shell.host_without_saving
        draw_message(canvas, self.context, "That did not work", text, buttons)
