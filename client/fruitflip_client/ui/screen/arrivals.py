"""Whether anyone has reached the computer that hosts, and if nobody has, why that may be."""

from functools import partial

from fruitflip_client.network.advice import Cause, likely_causes
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect

PATIENCE_SECONDS = 30
REFRESH_SECONDS = 1  # The `redraw_seconds` of a screen that shows it.
REACHED = "Someone has reached this computer."
NOBODY = "Nobody has reached this computer yet."
BUTTON_WIDTH = 200


class Arrivals:
    """A note for a host who waits. It needs 300 by 150 pixels of a sheet, or 700 by 90."""

    def __init__(self, screen: Screen) -> None:
        """Start the wait."""
        self._screen = screen  # The screen that shows it.
        self._since = screen.now  # When it was first shown.

    @property
    def causes(self) -> list[Cause]:
        """The likely causes, once nobody has come for a while."""
        server = self._screen.app.connection.hosted_here
        if server is None or server.was_reached or self._screen.now - self._since < PATIENCE_SECONDS:
            return []
        return likely_causes(server.addresses)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Draw the note from the top of an area. On someone else's server there is none."""
        if (server := self._screen.app.connection.hosted_here) is None:
            return
        causes = self.causes
        text, colour = (REACHED, theme.MINT) if server.was_reached else (NOBODY, theme.MUTED)
        if causes:
            text, colour = f"{NOBODY} Most likely: {', '.join(cause.name for cause in causes)}.", theme.GOLD
        canvas.paragraph(text, area.top_middle(theme.SMALL.size / 2), area.width, theme.SMALL, colour)
        if causes:
            down = canvas.height_of(text, area.width, theme.SMALL) + (theme.GAP + theme.CHIP_HEIGHT) / 2
            button = Rect.around(area.top_middle(down), BUTTON_WIDTH, theme.CHIP_HEIGHT)
            self._screen.controls.button(canvas, button, "What can I do?", partial(self._explain, causes, 0))

    def _explain(self, causes: list[Cause], index: int) -> None:
        """Show one cause with its remedy, and a button for the next."""
        name, remedy = causes[index]
        navigation, is_last = self._screen.app.navigation, index + 1 == len(causes)
        close, forward = partial(navigation.show_question, None), partial(self._explain, causes, index + 1)
        yes, action = ("Done", close) if is_last else ("Next cause", forward)
        title = f"{index + 1}. Is it {name}?"
        navigation.show_question(Question(title, remedy, yes, action, "Close", is_yes_safe=True))
