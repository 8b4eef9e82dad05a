"""A server's lobby: the base class of its tabs, and the Invite tab."""

from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.invite import draw_invites
from fruitflip_client.ui.state.navigation import Tab
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_shared.text.catalogue import tr

TABS = Rect(260, 88, 600, theme.CHIP_HEIGHT)
PAGE = Rect(theme.MARGIN, 142, 1072, 496)
NARROW_PAGE = PAGE._replace(x=210, width=700)


class LobbyTab(Screen):
    """The base class of the lobby's tabs."""

    def draw_tabs(self, canvas: Canvas) -> None:
        """Draw the frame, the server's name and the tabs."""
        self.draw_frame(canvas)
        canvas.text(
            self.session.title,
            (theme.MARGIN, TABS.centre[1]),
            theme.LABEL,
            theme.INK,
            anchor="left",
            width=TABS.x - 3 * theme.GAP,
        )
        tabs = {tab: tr(f"tab.{tab}") for tab in Tab}
        self.controls.chips(canvas, TABS, tabs, self.app.navigation.tab, self.app.navigation.show_tab)


class InviteTab(LobbyTab):
    """The lobby's Invite tab: the addresses by which others can join."""

    redraw_seconds = REFRESH_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the invites."""
        self.draw_tabs(canvas)
        draw_invites(canvas, self, draw_titled(canvas, NARROW_PAGE, tr("invite.to-server")), None)
