"""The screen that stands in for one that has met an unexpected error."""

from collections.abc import Callable

from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.dialogs import draw_message
from fruitflip_client.ui.state.navigation import Page
from fruitflip_client.ui.widgets.canvas import Canvas


class FailureScreen(Screen):
    """A few sentences, and the ways on. It reads nothing of the game's state, which may be at fault."""

    def __init__(self, context: Context, text: str, resume: Callable[[], None]) -> None:
        """Keep the words."""
        super().__init__(context)
        self._text = text  # What happened, and where it is logged.
        self._resume = resume  # Lets the game choose its screens again.

    def draw(self, canvas: Canvas) -> None:
        """Draw the message."""
        buttons = {"Quit": self.app.request_close, "Menu": self.back, "Try again": self._resume}
        draw_message(canvas, self.context, "Something went wrong", self._text, buttons)

    def back(self) -> None:
        """Leave any server, for the menu."""
        self.app.open(Page.MENU)
        self._resume()
