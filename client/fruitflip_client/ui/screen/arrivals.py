"""The note that tells a host whether anyone has reached their computer, and if not, the likely causes."""

from functools import partial

from fruitflip_client.network.advice import Cause, likely_causes
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.wording import listed
from fruitflip_shared.text.catalogue import tr

PATIENCE_SECONDS = 30
REFRESH_SECONDS = 1  # How often a screen that shows the note is drawn again.
BUTTON_WIDTH = 200


def causes_of_silence(screen: Screen) -> list[Cause]:
    """List the likely reasons why nobody has come. There are none until the host has waited for a while."""
    server = screen.app.connection.hosted_here
    if server is None or server.was_reached or screen.now - screen.opened_at < PATIENCE_SECONDS:
        return []
    return likely_causes(server.addresses)


def draw_arrivals(canvas: Canvas, screen: Screen, area: Rect) -> None:
    """Draw the note at the top of an area, for a host only. It needs 300 by 150 pixels."""
    if (server := screen.app.connection.hosted_here) is None:
        return
    text = tr("arrivals.someone" if server.was_reached else "arrivals.nobody")
    colour = theme.MINT if server.was_reached else theme.MUTED
    if causes := causes_of_silence(screen):
        likely = tr("arrivals.likely", causes=listed([cause.name for cause in causes], "or"))
        text, colour = f"{text} {likely}", theme.GOLD
        down = canvas.height_of(text, area.width, theme.SMALL) + (theme.GAP + theme.CHIP_HEIGHT) / 2
        button = Rect.around(area.top_middle(down), BUTTON_WIDTH, theme.CHIP_HEIGHT)
        screen.controls.button(canvas, button, tr("arrivals.help"), partial(_explain, screen, causes, 0))
    canvas.paragraph(text, area.top_middle(theme.SMALL.size / 2), area.width, theme.SMALL, colour)


def _explain(screen: Screen, causes: list[Cause], index: int) -> None:
    """Show one cause with its remedy, and a button for the next."""
    name, remedy = causes[index]
    navigation, is_last = screen.app.navigation, index + 1 == len(causes)
    close, forward = partial(navigation.show_question, None), partial(_explain, screen, causes, index + 1)
    yes, action = (tr("button.done"), close) if is_last else (tr("arrivals.next"), forward)
    title = tr("arrivals.cause", number=index + 1, cause=name)
    navigation.show_question(Question(title, remedy, yes, action, tr("button.close"), is_yes_safe=True))
