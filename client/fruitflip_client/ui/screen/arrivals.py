"""The note that tells a host whether anyone has reached their computer, and if not, the likely causes."""

from functools import partial

from fruitflip_client.network.advice import Cause, likely_causes
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.text.catalogue import tr

PATIENCE_SECONDS = 30
REFRESH_SECONDS = 1  # How often a screen that shows the note is drawn again.
BUTTON_WIDTH = 200


class Arrivals:
    """A note for a host who waits. It needs 300 by 150 pixels of a sheet, or 700 by 90."""

    def __init__(self, screen: Screen) -> None:
        """Make the note, and start timing the wait."""
        self._screen = screen  # The screen that shows the note.
        self._since = screen.now  # When the note was first shown.

    @property
    def causes(self) -> list[Cause]:
        """The likely reasons why nobody has come. There are none until the host has waited for a while."""
        server = self._screen.app.connection.hosted_here
        if server is None or server.was_reached or self._screen.now - self._since < PATIENCE_SECONDS:
            return []
        return likely_causes(server.addresses)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Draw the note at the top of an area, unless the server is on another computer."""
        if (server := self._screen.app.connection.hosted_here) is None:
            return
        causes = self.causes
        text = tr("arrivals.someone" if server.was_reached else "arrivals.nobody")
        colour = theme.MINT if server.was_reached else theme.MUTED
        if causes:
            likely = tr("arrivals.likely", causes=", ".join(cause.name for cause in causes))
            text, colour = f"{text} {likely}", theme.GOLD
        canvas.paragraph(text, area.top_middle(theme.SMALL.size / 2), area.width, theme.SMALL, colour)
        if causes:
            down = canvas.height_of(text, area.width, theme.SMALL) + (theme.GAP + theme.CHIP_HEIGHT) / 2
            button = Rect.around(area.top_middle(down), BUTTON_WIDTH, theme.CHIP_HEIGHT)
            self._screen.controls.button(
                canvas, button, tr("arrivals.help"), partial(self._explain, causes, 0)
            )

    def _explain(self, causes: list[Cause], index: int) -> None:
        """Show one cause with its remedy, and a button for the next."""
        name, remedy = causes[index]
        navigation, is_last = self._screen.app.navigation, index + 1 == len(causes)
        close, forward = partial(navigation.show_question, None), partial(self._explain, causes, index + 1)
        yes, action = (tr("button.done"), close) if is_last else (tr("arrivals.next"), forward)
        title = tr("arrivals.cause", number=index + 1, cause=name)
        navigation.show_question(Question(title, remedy, yes, action, tr("button.close"), is_yes_safe=True))
