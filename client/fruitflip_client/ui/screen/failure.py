"""The screen that is shown after an unexpected error in another screen."""

from collections.abc import Callable

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.dialogs import draw_message
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_shared.text.catalogue import tr


class FailureScreen(Screen):
    """An error's message, with buttons. It does not read the game's state, which may be broken."""

    def __init__(self, context: Context, text: str, resume: Callable[[], None]) -> None:
        """Make the screen for an error's message."""
        super().__init__(context)
        self._text = text  # What happened, and where it is logged.
        self._resume = resume  # Lets the game choose its screens again.

    def draw(self, canvas: Canvas) -> None:
        """Draw the message."""
        buttons = {
            tr("button.quit"): self.app.request_close,
            tr("button.menu"): self.back,
            tr("button.try-again"): self._resume,
        }
        draw_message(canvas, self.context, tr("crash.title"), self._text, buttons)

    def back(self) -> None:
        """Leave any server, and show the menu."""
        self.app.open(Page.MENU)
        self._resume()
