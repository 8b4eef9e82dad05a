"""The button that invites someone far away, and the note that says how their link stands."""

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.system.tunnels import TunnelState
from fruitflip_shared.text.catalogue import tr


def far_button(screen: Screen) -> dict[str, Action]:
    """Offer a host to open the far link, or to close it."""
    far = screen.app.far
    if far.is_wanted:
        return {tr("far.close"): far.ask_to_close}
    return {tr("far.invite"): far.ask_to_open} if screen.app.connection.is_hosting_here else {}


def draw_far_link(canvas: Canvas, area: Rect, link: str) -> None:
    """Write the far link out beside its QR code. It is too long for a row of the list."""
    text = tr("far.is-open")
    canvas.paragraph(text, area.top_middle(theme.GAP), area.width)
    below = area.top_middle(theme.GAP + canvas.height_of(text, area.width))
    canvas.paragraph(link, below, area.width, theme.SMALL_BOLD, theme.GOLD)


def draw_far_wait(canvas: Canvas, screen: Screen, area: Rect) -> None:
    """Say that the far link is on its way. While it fails, give its program's last words too."""
    status = screen.app.far.status
    text = tr("far.failing" if status.state is TunnelState.DOWN else "far.opening")
    canvas.paragraph(text, area.top_middle(theme.MARGIN), area.width, colour=theme.GOLD)
    below = area.top_middle(theme.MARGIN + canvas.height_of(text, area.width))
    canvas.paragraph(status.detail, below, area.width, theme.SMALL, theme.MUTED)


def draw_room_needed(canvas: Canvas, screen: Screen, area: Rect) -> None:
    """In the lobby, which has no far link, say how to get one, and offer to close the tunnel."""
    canvas.paragraph(tr("far.needs-room"), area.top_middle(theme.MARGIN), area.width, colour=theme.GOLD)
    row = area._replace(y=area.bottom - theme.BUTTON_HEIGHT, height=theme.BUTTON_HEIGHT)
    screen.controls.buttons(canvas, row, far_button(screen), theme.GAP)
