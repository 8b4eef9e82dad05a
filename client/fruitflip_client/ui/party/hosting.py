"""The screen of a window that hosts a party. The party itself is run from the host's page, in a browser."""

from functools import partial

from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.far_invite import far_button
from fruitflip_client.ui.screen.invite import draw_invites
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_shared.text.catalogue import tr

TITLE_DOWN = 116
DETAIL_DOWN = 156
SHEET = Rect(260, 184, 600, 384)
BUTTONS = Rect(140, 586, 840, theme.BUTTON_HEIGHT)


class HostingScreen(Screen):
    """The screen that says that this computer is hosting, and gives the link and the way to stop."""

    redraw_seconds = REFRESH_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the players' link, over the buttons."""
        app, party = self.app, self.session.state.party
        self.draw_frame(canvas)
        canvas.text(
            tr("hosting.title"), STAGE.top_middle(TITLE_DOWN), theme.FIGURE, theme.INK, width=theme.LINE_WIDTH
        )
        canvas.text(self._detail(), STAGE.top_middle(DETAIL_DOWN), colour=theme.INK, width=theme.LINE_WIDTH)
        body = draw_titled(canvas, SHEET, tr("hosting.link"))
        if party is None:
            canvas.paragraph(tr("hosting.no-party"), body.centre, body.width)
        else:
            draw_invites(canvas, self, body, party.code)
        stop, far, page = BUTTONS.columns(3, theme.GAP)
        self.controls.buttons(canvas, far, far_button(self), theme.GAP)
        self.controls.button(canvas, stop, tr("hosting.stop"), self.back)
        open_page = partial(app.host_page.open, app.connection.host_link)
        self.controls.button(canvas, page, tr("hosting.open-page"), open_page, primary=True)

    def _detail(self) -> str:
        """Say what the window must do, or what is wrong."""
        hosted = self.app.connection.hosted
        if not self.session.state.online:
            return tr("result.reconnecting")
        return tr("saving.failing" if hosted and not hosted.is_saving else "hosting.keep-open")

    def back(self) -> None:
        """Stop hosting."""
        self.app.ask_to_stop_hosting()
