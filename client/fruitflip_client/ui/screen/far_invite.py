"""The button that invites someone far away, and the note that says how their link stands."""

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.system.tunnels import TunnelState
from fruitflip_shared.text.catalogue import tr

MAX_DETAIL_LETTERS = 110  # Of what the tunnel's program has said. The cause is usually at the end.


def far_button(screen: Screen) -> dict[str, Action]:
    """Offer a host to open the far link, or to close it."""
    far = screen.app.far
    if far.is_wanted:
        return {tr("far.close"): far.ask_to_close}
    return {tr("far.invite"): far.ask_to_open} if screen.app.connection.is_hosting_here else {}


def draw_far_note(canvas: Canvas, screen: Screen, area: Rect) -> None:
    """Say whether the far link works. While it fails, give its program's last words too."""
    status, top = screen.app.far.status, area.top_middle(theme.GAP)
    if status.state is not TunnelState.DOWN:
        text = tr("far.is-open" if status.state is TunnelState.OPEN else "far.opening")
        canvas.paragraph(text, area.top_middle(theme.MARGIN), area.width)
        return
    text, detail = tr("far.failing"), status.detail
    canvas.paragraph(text, top, area.width, colour=theme.GOLD)
    below = (top[0], top[1] + canvas.height_of(text, area.width))
    detail = f"…{detail[-MAX_DETAIL_LETTERS:]}" if len(detail) > MAX_DETAIL_LETTERS else detail
    canvas.paragraph(detail, below, area.width, theme.SMALL, theme.MUTED)
